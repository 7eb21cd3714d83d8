#include "geodesic/render/animation/free_fall_track.h"

#include <fmt/format.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/math/bisection.h"
#include "geodesic/physics/geodesics/free_fall.h"
#include "geodesic/render/animation/animation.h"
#include "geodesic/render/camera/viewpoint.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {
namespace {

/// These limits allow about 200 orbits in the search for the fall's end, and ten times as many in a film.
constexpr int kStepsToFindEnd = 200000;
constexpr int kStepsInFilm = 2000000;

/// The camera must be at a finite distance, and its observer must be possible there.
FallingBody starting_body(const World& world) {
  const Viewpoint& view = *world.camera->viewpoint();
  const double spin = world.black_hole.spin;
  Vec3 velocity = view.own_velocity();
  if (view.motion != Motion::falling) {
    const double fall_speed = falling_observer(spin, view.radius(), view.inclination).fall_speed;
    velocity =
        added_velocities(added_velocities(velocity, view.observer_velocity(spin)), {0, 0, -fall_speed});
  }
  return {.radius = view.radius(),
          .inclination = view.inclination,
          .azimuth = view.azimuth,
          .velocity = velocity};
}

/// Returns the time of the scene's clock for a camera at this event, apart from a constant. See
/// Clock::camera_delay.
double clock_time_of(const FallingBody& body) { return body.time - body.radius - 2 * log(body.radius); }

}  // namespace

FieldTable FreeFallTrack::fields() {
  return {field("end_radius", end_radius,
                {.unit = "M",
                 .range = {0.01, 1e9},
                 .words = {"auto"},
                 .help = "The radius at which the fall, and by default the film, ends. `auto` is a quarter "
                         "of the way from the inner horizon to the outer."})};
}

std::vector<std::string> FreeFallTrack::keys() const {
  return {"camera.distance",   "camera.inclination", "camera.azimuth", "camera.velocity.0",
          "camera.velocity.1", "camera.velocity.2",  "black_hole.spin"};
}

double FreeFallTrack::end_radius_at(double spin) const {
  return end_radius.value_or(0.75 * inner_horizon_radius(spin) + 0.25 * horizon_radius(spin));
}

std::optional<Conflict> FreeFallTrack::conflict(const TrackedScene& scene, bool follows_another) const {
  const World& world = scene.world();
  const Viewpoint* view = world.camera->viewpoint();
  const double spin = world.black_hole.spin;
  const double end = end_radius_at(spin);
  if (view == nullptr) return Conflict{"", "a distant camera cannot fall; set camera.type to pinhole"};
  if (!world.black_hole.present || scene.has_system()) return Conflict{"", "a free fall needs a single hole"};
  if (follows_another) return Conflict{"", "an earlier track moves the camera or changes the spin"};
  if (end < inner_horizon_radius(spin) + 2 * Viewpoint::kHorizonClearance)
    return Conflict{"end_radius", fmt::format("{} M is not clear of the inner horizon, which is at {:.10g} M",
                                              end, inner_horizon_radius(spin))};
  if (view->radius() <= end)
    return Conflict{"end_radius", fmt::format("the camera starts at {} M, which is not beyond {:.10g} M",
                                              view->radius(), end)};
  if (view->motion != Motion::falling && view->reaches_horizon(spin))
    return Conflict{"",
                    R"(the camera starts at or inside the horizon, where camera.observer must be "falling")"};
  if ((view->motion != Motion::falling && length(view->observer_velocity(spin)) >= 1) ||
      length(view->own_velocity()) >= 1)
    return Conflict{
        "",
        "the camera would start at the speed of light or more; check camera.observer and camera.velocity"};
  if (!scene.animation().duration && scene.animation().loop)
    return Conflict{"", "a fall does not loop; for an orbit, set animation.duration"};
  return std::nullopt;
}

void FreeFallTrack::apply(double seconds, TrackedScene& scene) const {
  const double spin = scene.world().black_hole.spin;
  const double unit = scene.length_unit();
  const FallingBody start = starting_body(scene.world());
  const double proper_time = scene.animation().elapsed_at(seconds);
  const std::optional<FallingBody> body =
      fall_freely(spin, start, proper_time, end_radius_at(spin), kStepsInFilm);
  if (!body)
    throw Error("{}: at {:.6g} seconds: the free fall is past the limit of about 2000 orbits",
                scene.animation().place, seconds);
  if (!scene.world().camera->viewpoint()->placement.position.empty())
    scene.set("camera.position", std::vector<double>());
  scene.set("camera.hole_size", std::string("auto"));
  scene.set("camera.observer", std::string("falling"));
  scene.set("camera.coordinates", std::string("ingoing"));
  scene.set("camera.velocity", std::vector{body->velocity.x, body->velocity.y, body->velocity.z});
  scene.set_number("camera.distance", body->radius / unit);
  scene.set_number("camera.inclination", body->inclination);
  scene.set_number("camera.azimuth", body->azimuth);
  // The gas's clock follows the camera's coordinate time, and not its proper time.
  scene.set_number(
      "animation.start",
      (scene.animation().start + clock_time_of(*body) - clock_time_of(start) - proper_time) / unit);
}

std::optional<double> FreeFallTrack::end_time(const TrackedScene& scene) const {
  const Animation& animation = scene.animation();
  const double spin = scene.world().black_hole.spin;
  const double longest = animation.elapsed_at(Animation::kMaxSeconds);
  const std::optional<FallingBody> end =
      fall_freely(spin, starting_body(scene.world()), longest, end_radius_at(spin), kStepsToFindEnd);
  if (!end || end->proper_time >= longest) return std::nullopt;
  return bisect(0, Animation::kMaxSeconds,
                [&](double seconds) { return animation.elapsed_at(seconds) >= end->proper_time; });
}

GEODESIC_DEFINE_KIND(FreeFallTrack)

}  // namespace geodesic::internal
