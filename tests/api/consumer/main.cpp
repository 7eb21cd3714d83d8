#include <geodesic/api/trace.h>

int main() {
  const auto scene = geodesic::Scene::parse(R"({"disk": {"type": "none"}})");
  const auto results = geodesic::trace(scene, {{5.19, 0}, {5.2, 0}});
  return results[0].fate == geodesic::Fate::horizon && results[1].fate == geodesic::Fate::sky ? 0 : 1;
}
