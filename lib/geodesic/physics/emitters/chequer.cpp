#include "geodesic/physics/emitters/chequer.h"

#include <fmt/core.h>

namespace geodesic::internal {

Srgb chequer_color(const DiskPart& part) {
  const char* top = part.is_far ? "#f2653f" : "#ffc145";
  const char* underside = part.is_far ? "#4a90f0" : "#4fe0c8";
  return parse_hex_color(part.order >= 2 ? "#f4d9ff" : part.is_top ? top : underside).value();
}

std::vector<std::pair<std::string, Srgb>> chequer_key(double inclination) {
  std::vector<std::pair<std::string, Srgb>> key;
  for (const int order : {0, 1}) {
    const bool is_top = (inclination <= 90) == (order == 0);
    // A camera in the plane sees both faces in both orders.
    const char* image = inclination == 90 ? "" : order == 0 ? ": direct image" : ": secondary image";
    for (const bool is_far : {false, true})
      key.emplace_back(
          fmt::format("{}, {} half{}", is_top ? "Top" : "Underside", is_far ? "far" : "near", image),
          chequer_color({is_top, is_far, order}));
  }
  key.emplace_back("Photon ring: all later images", chequer_color({true, false, 2}));
  return key;
}

}  // namespace geodesic::internal
