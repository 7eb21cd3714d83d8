#include "geodesic/render/camera/viewpoint.h"

#include <cassert>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/math/bisection.h"
#include "geodesic/physics/spacetime/kerr.h"
#include "geodesic/physics/spacetime/tetrad.h"

namespace geodesic::internal {
namespace {

Choices<Motion> motions() {
  return {{Motion::zamo, "zamo"},
          {Motion::at_rest, "static"},
          {Motion::orbit, "orbit"},
          {Motion::falling, "falling"}};
}

Field velocity_field(std::vector<double>& velocity) {
  Field result =
      list_field("velocity", velocity, 3,
                 {.unit = "c",
                  .range = {-1, 1, true},
                  .help = "The camera's velocity relative to `observer`, as [right, up, towards the hole]."});
  result.min_items = 3;
  return result;
}

Field coordinates_field(Coordinates& coordinates) {
  return choice_field("coordinates", coordinates,
                      {{Coordinates::automatic, "auto"},
                       {Coordinates::boyer_lindquist, "boyer_lindquist"},
                       {Coordinates::ingoing, "ingoing"}},
                      {.help = "The coordinates of a falling camera's azimuth and time. `auto` is `ingoing` "
                               "if the camera, or its film, reaches the horizon."});
}

/// Returns the angular radius α of the shadow, in radians, for an observer at rest: sin²α = 27(r − 2)/r³
/// (Synge 1966). It holds at spin 0, for a Schwarzschild radial coordinate r ≥ 2.
double shadow_radius(double radius) {
  assert(radius >= 2);
  return atan2(sqrt(27 * (radius - 2)), (radius - 3) * sqrt(radius + 6));
}

}  // namespace

std::string name_of(Motion motion) { return name_of(motion, motions()); }

FieldTable Viewpoint::fields_with(FieldTable own) {
  own.insert(
      own.begin(),
      {inclination_field(),
       field("distance", distance,
             {.unit = "M",
              .range = {kLeastRadius, 1e20},
              .help = "The camera's Boyer-Lindquist radius. It is outside the horizon, or for a falling "
                      "observer outside the inner horizon. Only a system allows more than 10⁹."})});
  own.insert(own.end(),
             {angle_field("azimuth", azimuth, "The camera's angle φ around the spin axis."),
              angle_field("yaw", yaw, "Turns the camera to the right."),
              angle_field("pitch", pitch, "Turns the camera upwards."),
              angle_field("roll", roll, "Rolls the camera anticlockwise."),
              choice_field("observer", motion, motions(),
                           {.help = "How the camera moves: with zero angular momentum, at rest, orbiting at "
                                    "the gas's rate, or falling from rest at infinity."}),
              velocity_field(velocity), coordinates_field(coordinates),
              angle_field("hole_longitude", hole_longitude, "Moves the hole to the right."),
              angle_field("hole_latitude", hole_latitude, "Moves the hole upwards."),
              angle_field("hole_tilt", hole_tilt, "Turns the hole and its disk anticlockwise."),
              field("hole_size", hole_size,
                    {.unit = "degrees",
                     .range = {1e-6, 170},
                     .words = {"auto"},
                     .help = "Overrides `distance`, so that the shadow has this radius for a static observer "
                             "at spin 0."})});

  return with_unused_keys(std::move(own),
                          {{!placement.position.empty(),
                            "camera.position overrides it",
                            {"distance", "inclination", "azimuth", "hole_size"}},
                           {motion != Motion::falling, "camera.observer is not falling", {"coordinates"}},
                           {hole_size.has_value(), "camera.hole_size overrides it", {"distance"}}});
}

double Viewpoint::radius() const {
  if (!hole_size || !placement.position.empty()) return distance;
  return bisect(2.0, 1e9, [&](double r) { return shadow_radius(r) < *hole_size * kDegree; });
}

bool Viewpoint::reaches_horizon(double spin) const {
  return radius() < horizon_radius(spin) + kHorizonClearance;
}

bool Viewpoint::has_ingoing_coordinates(double spin) const {
  if (motion != Motion::falling) return false;
  return coordinates == Coordinates::automatic ? reaches_horizon(spin) : coordinates == Coordinates::ingoing;
}

Observer Viewpoint::observer(double spin) const {
  if (has_ingoing_coordinates(spin)) return falling_observer(spin, radius(), inclination);
  return zero_angular_momentum_observer(spin, radius(), inclination);
}

Vec3 Viewpoint::observer_velocity(double spin) const {
  if (motion == Motion::zamo || has_ingoing_coordinates(spin)) return {};
  const double r = radius();
  const SinCos<double> polar = sincos_degrees(inclination);
  const Tetrad<double> zamo = zamo_tetrad(KerrMetric<double>(spin, r, polar), polar.sin);
  // A fall from rest at infinity keeps E = 1 and L = 0, so its Lorentz factor is 1/lapse.
  if (motion == Motion::falling) return {0, 0, sqrt(1 - square(zamo.lapse))};
  return {zamo.orbital_speed(motion == Motion::orbit ? orbit_angular_velocity(spin, sqrt(r)) : 0), 0, 0};
}

}  // namespace geodesic::internal
