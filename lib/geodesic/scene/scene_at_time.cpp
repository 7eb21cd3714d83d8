#include "geodesic/scene/scene_at_time.h"

#include <set>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/physics/nbody/history.h"
#include "geodesic/render/camera/pose.h"
#include "geodesic/scene/captions.h"
#include "geodesic/scene/dump_series.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/numeric_key.h"
#include "geodesic/scene/scene_editor.h"
#include "geodesic/scene/systems.h"
#include "geodesic/scene/tracked_keys.h"

namespace geodesic::internal {
namespace {

/// Brings the inclination back between 0° and 180°. A camera that has passed over a pole is on the far side,
/// and upside down.
void cross_poles(SceneSettings& scene) {
  const Camera before = scene.world.camera;
  const double inclination = before->inclination - 360 * round(before->inclination / 360);
  if (before->inclination >= 0 && before->inclination <= 180) return;
  TrackedKeys keys(scene);
  keys.set_number("camera.inclination", abs(inclination));
  if (inclination >= 0) return;
  keys.set_number("camera.azimuth", before->azimuth + 180);
  keys.set_number("camera.hole_tilt", before->hole_tilt + 180);
  const Viewpoint* view = scene.world.camera->viewpoint();
  for (std::size_t i = 0; view != nullptr && i < 2; ++i)
    keys.set_number(fmt::format("camera.velocity.{}", i), -view->velocity[i]);
}

/// Turns the camera's position, if it has one, into the distance and the angles that rays depend on.
void apply_position(SceneSettings& scene) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  if (view == nullptr || view->placement.position.empty()) return;
  const Vec3 place = view->placement.in_hole_frame(view->placement.position);
  const double from_axis = length(Point{place.x, place.y});
  TrackedKeys keys(scene);
  keys.set_number("camera.distance", length(place) / scene.units.length_in_m());
  keys.set_number("camera.inclination", 90 - atan2(place.z, from_axis) / (kPi / 2) * 90);
  keys.set_number("camera.azimuth", from_axis == 0 ? 0 : atan2(place.y, place.x) / (kPi / 2) * 90);
}

std::optional<Conflict> placement_conflict(const SceneSettings& scene) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  return view == nullptr ? std::nullopt : within("camera", view->placement.conflict());
}

std::optional<Conflict> apply_tracks(SceneSettings& scene, double seconds) {
  TrackedKeys keys(scene);
  for (const Track& track : scene.animation.tracks) {
    if (track->reads_camera() && !placement_conflict(scene)) apply_position(scene);
    track->apply(seconds, keys);
  }
  if (auto conflict = placement_conflict(scene)) return conflict;
  apply_position(scene);
  return std::nullopt;
}

/// Returns whether the tracks take a falling camera to the horizon. It tries evenly spaced times.
bool film_reaches_horizon(const SceneSettings& scene) {
  constexpr int kIntervals = 64;
  const Animation& animation = scene.animation;
  const Viewpoint* view = scene.world.camera->viewpoint();
  if (animation.tracks.empty() || view == nullptr || view->motion != Motion::falling) return false;
  const double length = animation.duration.value_or(animation.natural_duration.value_or(0));
  for (int i = kIntervals; i >= 0; --i) {
    SceneSettings then = scene;
    if (apply_tracks(then, length * i / kIntervals)) continue;
    if (then.world.camera->viewpoint()->reaches_horizon(then.world.black_hole.spin)) return true;
  }
  return false;
}

/// One set of coordinates must serve a whole film, or its picture would jump at the horizon.
void choose_coordinates(SceneSettings& scene) {
  if (scene.animation.reaches_horizon &&
      scene.world.camera->viewpoint()->coordinates == Coordinates::automatic)
    TrackedKeys(scene).set("camera.coordinates", std::string("ingoing"));
}

bool moves_or_aims_camera(const std::string& path) {
  const auto starts_path = [&](const char* key) { return path.starts_with(key); };
  return std::ranges::any_of(
      std::array{"camera.inclination", "camera.azimuth", "camera.position", "camera.look_at", "camera.up"},
      starts_path);
}

/// Fixes the sky's orientation to the camera's axes at the start of the film, so that the sky does not follow
/// the camera.
void anchor_sky(SceneSettings& scene) {
  if (scene.animation.tracks.empty()) return;
  SceneSettings first;
  first.world.camera = scene.world.camera;
  first.units = scene.units;
  auto changes = scene.animation.changes;
  std::ranges::reverse(changes);
  for (const auto& [key, value] : changes) {
    if (moves_or_aims_camera(key)) field_on_path(first, key).field.set(value);
  }
  first.animation.fps = scene.animation.fps;
  TrackedKeys keys(first);
  for (const Track& track : scene.animation.tracks) {
    if (track->replaces_value() && std::ranges::any_of(track->keys(), moves_or_aims_camera))
      track->apply(0, keys);
  }
  apply_position(first);
  scene.sky.anchor = view_axes(first.world.camera);
}

/// The user may never have typed the key that is at fault.
Conflict with_track_hint(Conflict conflict, const SceneSettings& scene) {
  const std::vector<Track>& tracks = scene.animation.tracks;
  const auto track = std::ranges::find_if(
      tracks, [&](const Track& other) { return other->keys().size() > 1 && other->changes(conflict.path); });
  if (track != tracks.end())
    conflict.cause += fmt::format(" (animation.tracks.{} puts the camera there)", track - tracks.begin());
  return conflict;
}

std::optional<Conflict> set_to_its_time(SceneSettings& scene) {
  if (auto conflict = apply_tracks(scene, scene.animation.seconds())) return conflict;
  choose_coordinates(scene);
  anchor_sky(scene);
  cross_poles(scene);
  scene.world.units = scene.units;
  scene.world.clock = scene.animation.clock();
  if (auto conflict = place_system(scene)) return conflict;
  if (auto conflict = select_dump(scene)) return conflict;
  if (auto conflict = find_conflict(scene)) return with_track_hint(*conflict, scene);
  return expand_captions(scene);
}

/// Checks the tracks, and finds the time at which the last of them ends.
std::optional<Conflict> prepare_tracks(SceneSettings& scene) {
  Animation& animation = scene.animation;
  if (animation.tracks.empty()) return std::nullopt;
  const bool reads_camera =
      std::ranges::any_of(animation.tracks, [](const Track& track) { return track->reads_camera(); });
  if (auto conflict = reads_camera ? placement_conflict(scene) : std::nullopt) return conflict;
  SceneSettings placed = scene;
  if (reads_camera) apply_position(placed);
  const TrackedKeys keys(placed);
  std::set<std::string> changed;
  for (std::size_t i = 0; i < animation.tracks.size(); ++i) {
    const std::vector<std::string> paths = animation.tracks[i]->keys();
    const bool follows_another =
        std::ranges::any_of(paths, [&](const std::string& path) { return changed.contains(path); });
    if (auto conflict = animation.tracks[i]->conflict(keys, follows_another))
      return within(fmt::format("animation.tracks.{}", i), conflict);
    changed.insert(paths.begin(), paths.end());
  }
  animation.integrate_speed(keys);
  placed.animation.speed_integral = animation.speed_integral;
  for (const Track& track : animation.tracks)
    animation.natural_duration = std::max(animation.natural_duration, track->end_time(keys));
  return std::nullopt;
}

}  // namespace

std::optional<Conflict> prepare_animation(SceneSettings& scene) {
  Animation& animation = scene.animation;
  if (auto conflict = prepare_tracks(scene)) return conflict;
  if (const auto& features = scene.sound.features) {
    animation.natural_duration = features->duration() - scene.sound.offset;
    if (*animation.natural_duration <= 0)
      return Conflict{"sound.offset", fmt::format("the sound ends at {:.6g} seconds", features->duration())};
  }
  if (animation.loop && !animation.frame_count())
    return Conflict{"animation.loop", "a loop needs animation.duration"};
  if (animation.frame_count() > Animation::kMaxFrames)
    return Conflict{"animation.duration", fmt::format("past the limit of {} frames", Animation::kMaxFrames)};
  animation.reaches_horizon = film_reaches_horizon(scene);
  std::optional<Conflict> conflict = set_to_its_time(scene);
  if (!conflict && scene.world.system && !animation.natural_duration && animation.speed > 0)
    animation.natural_duration = (scene.world.system->history->duration - animation.start) / animation.speed;
  scene.world.clock.runs = animation.is_film();
  return conflict;
}

SceneSettings with_original_keys(SceneSettings scene) {
  for (auto& changes = scene.animation.changes; !changes.empty(); changes.pop_back())
    field_on_path(scene, changes.back().first).field.set(changes.back().second);
  return scene;
}

SceneSettings at_time(SceneSettings scene, double seconds) {
  scene = with_original_keys(std::move(scene));
  scene.animation.time = seconds;
  std::optional<Conflict> conflict = set_to_its_time(scene);
  if (!conflict && !scene.animation.tracks.empty())
    conflict = scene.style->nested_conflict(scene, scene_editor());
  if (conflict)
    throw Error("{}: at {:.6g} seconds: {}: {}", scene.animation.place, seconds, conflict->path,
                conflict->cause);
  return scene;
}

SceneSettings at_frame(const SceneSettings& scene, int frame) {
  return at_time(scene, scene.animation.time_of_frame(frame));
}

SceneSettings frozen(SceneSettings scene) {
  Animation& animation = scene.animation;
  if (animation.is_film()) animation.time = animation.seconds();
  if (!animation.duration && animation.loop) animation.duration = animation.natural_duration;
  if (animation.speed_integral)
    animation.start = scene.world.clock.now - animation.speed * animation.seconds();
  animation.tracks.clear();
  animation.changes.clear();
  animation.speed_integral.reset();
  animation.reaches_horizon = false;
  scene.sound = {};
  return scene;
}

}  // namespace geodesic::internal
