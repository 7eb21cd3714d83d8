// time_trace SCENE THREADS prints the least time, in seconds, that geodesic::trace takes for the scene's
// pixels.
#include <chrono>
#include <iostream>

#include "geodesic/api/trace.h"

namespace {

constexpr int kSide = 1000;

double least_seconds(const std::string& name, int threads) {
  const auto scene = geodesic::Scene::load(name, {"image.width=1000", "image.height=1000"});
  std::vector<geodesic::Ray> rays(std::size_t{kSide} * kSide);
  for (int i = 0; geodesic::Ray & ray : rays) {
    ray = geodesic::pixel_center(scene, i % kSide, i / kSide);
    ++i;
  }
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int run = 0; run < 7; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<geodesic::RayResult> results = geodesic::trace(scene, rays, {.threads = threads});
    least = std::min<std::chrono::duration<double>>(least, std::chrono::steady_clock::now() - start);
  }
  return least.count();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::cout << least_seconds(arguments.at(0), std::stoi(arguments.at(1))) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
