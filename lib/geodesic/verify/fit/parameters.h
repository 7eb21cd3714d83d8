// The numbers that a fit may vary. Most are keys of the scene, and the others model mistakes that no key can.
#pragma once

#include <array>
#include <bitset>

#include "geodesic/render/tracing/world.h"
#include "geodesic/verify/diff/regions.h"
#include "geodesic/verify/fit/least_squares.h"
#include "geodesic/verify/fit/marched_ray.h"

namespace geodesic::internal {

enum class Parameter : std::size_t {
  log_field_of_view,
  inclination,
  log_distance,
  spin,
  azimuth,
  aim_right,  ///< These three are yaw, pitch and roll, or a distant camera's center and hole_tilt.
  aim_up,
  roll,
  log_radius_unit,  ///< The candidate's unit of radius, in M.
  offset_right,     ///< These two move the place that each pixel samples, and are in pixels.
  offset_down,
  log_stretch,  ///< This widens the field of view, and leaves its height alone.
  newtonian,    ///< The rest are the members of MarchFaults.
  extra_bending,
  constant_speed,
  position_fixed,
  position_per_radius,
  velocity_fixed,
  velocity_per_radius
};

inline constexpr std::size_t kParameterCount = static_cast<std::size_t>(Parameter::velocity_per_radius) + 1;

/// A value for each parameter. Lengths are in M, and angles in degrees.
struct Parameters {
  std::array<double, kParameterCount> values = {};

  double& operator[](Parameter which) { return values[static_cast<std::size_t>(which)]; }
  double operator[](Parameter which) const { return values[static_cast<std::size_t>(which)]; }
  MarchFaults faults() const;
};

using ParameterSet = std::bitset<kParameterCount>;

/// Returns the set of the parameters from `first` to `last`.
constexpr ParameterSet parameters_from(Parameter first, Parameter last) {
  return {(2ULL << static_cast<std::size_t>(last)) - (1ULL << static_cast<std::size_t>(first))};
}
constexpr ParameterSet only(Parameter which) { return parameters_from(which, which); }

inline constexpr ParameterSet kKeyParameters = parameters_from(Parameter::log_field_of_view, Parameter::roll);
inline constexpr ParameterSet kCommonMistakes =
    parameters_from(Parameter::log_field_of_view, Parameter::azimuth);
inline constexpr ParameterSet kRareMistakes = parameters_from(Parameter::aim_right, Parameter::log_stretch);
inline constexpr ParameterSet kAimMistakes = parameters_from(Parameter::aim_right, Parameter::roll);
inline constexpr ParameterSet kSamplingMistakes =
    parameters_from(Parameter::offset_right, Parameter::log_stretch);
inline constexpr ParameterSet kLawFaults = parameters_from(Parameter::newtonian, Parameter::constant_speed);
inline constexpr ParameterSet kStepFaults =
    parameters_from(Parameter::position_fixed, Parameter::velocity_per_radius);
inline constexpr ParameterSet kMarchFaults =
    parameters_from(Parameter::newtonian, Parameter::velocity_per_radius);

std::vector<Parameter> members_of(const ParameterSet& set);

ParameterScale scale_of(Parameter which);

/// Connects the parameters with the hole and the camera of a world.
class WorldParameters {
 public:
  WorldParameters(const World& world, Size size);

  const Parameters& given() const { return given_; }
  /// The parameters that mean something for this world.
  const ParameterSet& available() const { return available_; }

  /// Returns the camera's key for a parameter, such as "vertical_fov" or "center.0", or "" if there is none.
  std::string camera_key(Parameter which) const;
  /// Returns the value of that key, or the spin. This undoes the logarithm of the parameters that have one.
  static double key_value(Parameter which, double value);
  static double parameter_value(Parameter which, double key_value);

  /// Returns the world with these values and without its disk, or nothing if its camera would be impossible.
  std::optional<World> world_with(const Parameters& values) const;

 private:
  struct CameraKey {
    Parameter parameter;
    std::string key;
    std::optional<std::size_t> item = {};
  };

  World world_;
  std::vector<CameraKey> keys_;
  Parameters given_;
  ParameterSet available_;
};

}  // namespace geodesic::internal
