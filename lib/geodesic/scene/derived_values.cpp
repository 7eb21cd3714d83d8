#include "geodesic/scene/derived_values.h"

#include <fmt/core.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/render/styles/figure/curves.h"

namespace geodesic::internal {
namespace {

double spin_of(const SceneSettings& scene) {
  if (!scene.world.has_spacetime())
    throw Error("a derived value needs a single hole, and a solver other than artistic");
  return scene.world.black_hole.spin;
}

double inner_radius_of(const SceneSettings& scene) {
  const Annulus midplane = scene.world.disk->midplane(spin_of(scene));
  if (!midplane.exists()) throw Error("there is no disk with an inner edge");
  return midplane.inner_radius;
}

double horizon_of(const SceneSettings& scene) { return horizon_radius(spin_of(scene)); }
double photon_orbit_of(const SceneSettings& scene) { return photon_orbit_radius(spin_of(scene)); }
double isco_of(const SceneSettings& scene) { return isco_radius(spin_of(scene)); }
double isco_period_of(const SceneSettings& scene) {
  return 2 * kPi / orbit_angular_velocity(spin_of(scene), sqrt(isco_of(scene)));
}

/// This is the speed that an observer without angular momentum measures (Bardeen, Press and Teukolsky 1972,
/// eq. 3.10).
double isco_speed_of(const SceneSettings& scene) {
  const double a = spin_of(scene);
  const double r = isco_of(scene);
  return (r * r - 2 * a * sqrt(r) + a * a) / (sqrt(r * r - 2 * r + a * a) * (r * sqrt(r) + a));
}

/// Gas at the ISCO has the energy √(1 − 2/(3r)) for each unit of rest mass (Bardeen 1970).
double efficiency_of(const SceneSettings& scene) { return 100 * (1 - sqrt(1 - 2 / (3 * isco_of(scene)))); }

double shadow_width_of(const SceneSettings& scene) {
  const auto [left, right] = std::ranges::minmax(
      shadow_outline(spin_of(scene), scene.world.camera->inclination, 1e-4), {}, &Point::x);
  return right.x - left.x;
}

template <auto kLength>
double in_scene_unit(const SceneSettings& scene) {
  return kLength(scene) / scene.units.length_in_m();
}

template <auto kTime>
double in_seconds(const SceneSettings& scene) {
  if (!scene.units.mass) throw Error("a value in kilometres or seconds needs units.mass");
  return kTime(scene) * scene.units.seconds_per_m();
}

template <auto kLength>
double in_kilometres(const SceneSettings& scene) {
  return in_seconds<kLength>(scene) * kLightSpeedCgs / 1e5;
}

double shadow_angle_of(const SceneSettings& scene) {
  const std::optional<double> scale = scene.units.microarcseconds_per_m();
  if (!scale) throw Error("a value in microarcseconds needs units.mass and units.distance");
  return *scale * shadow_width_of(scene);
}

constexpr std::array<DerivedValue, 12> kDerivedValues = {
    {{"horizon", false, in_scene_unit<horizon_of>},
     {"photon_orbit", false, in_scene_unit<photon_orbit_of>},
     {"isco", false, in_scene_unit<isco_of>},
     {"inner_radius", false, in_scene_unit<inner_radius_of>},
     {"isco_period", false, in_scene_unit<isco_period_of>},
     {"isco_speed", false, isco_speed_of},
     {"efficiency", false, efficiency_of},
     {"shadow_width", false, in_scene_unit<shadow_width_of>},
     {"horizon_km", true, in_kilometres<horizon_of>},
     {"isco_km", true, in_kilometres<isco_of>},
     {"isco_period_s", true, in_seconds<isco_period_of>},
     {"shadow_width_uas", true, shadow_angle_of}}};

}  // namespace

std::span<const DerivedValue> derived_values() { return kDerivedValues; }

std::string rounded_for_caption(double value) {
  const std::string scientific = fmt::format("{:.2e}", value);
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  if (exponent < -2 || exponent > 4)
    return fmt::format("{} × 10^{{{}{}}}", scientific.substr(0, scientific.find('e')),
                       exponent < 0 ? "−" : "", std::abs(exponent));
  return fmt::format("{:.{}f}", parse_number(scientific).value_or(0), std::max(2 - exponent, 0));
}

}  // namespace geodesic::internal
