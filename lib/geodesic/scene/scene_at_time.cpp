#include "geodesic/scene/scene_at_time.h"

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

namespace geodesic::internal {
namespace {

bool is_angle(const Field& field) { return field.info.unit == "degrees" && field.info.range.min == -360; }
/// Whether the key is an angle that a track may take through any number of turns.
bool is_periodic(const std::string& path, const Field& field) {
  return is_angle(field) || path == "camera.inclination";
}
double within_turn(double degrees) { return degrees - 360 * std::trunc(degrees / 360); }

/// Sets a key, wrapped or clamped to its range, and records its old value.
void set_and_record(SceneSettings& scene, const std::string& path, const NumericKey& key, double value) {
  scene.animation.changes.emplace_back(path, key.field().get());
  const Range& range = key.field().info.range;
  const double margin = range.excludes_ends ? 1e-9 : 0;
  key.set(is_periodic(path, key.field()) ? within_turn(value)
                                         : std::clamp(value, range.min + margin, range.max - margin));
}

void apply_tracks(SceneSettings& scene) {
  const double seconds = scene.animation.seconds();
  for (const Track& track : scene.animation.tracks) {
    const NumericKey key(scene, track->key);
    set_and_record(scene, track->key, key, track->value_at(seconds, key.get().value_or(0), scene.sound));
  }
}

/// Brings the inclination back between 0° and 180°. A camera that has passed over a pole is on the far side,
/// and upside down.
void cross_poles(SceneSettings& scene) {
  const Camera before = scene.world.camera;
  const double inclination = before->inclination - 360 * round(before->inclination / 360);
  if (before->inclination >= 0 && before->inclination <= 180) return;
  const auto set = [&](const std::string& path, double value) {
    set_and_record(scene, path, NumericKey(scene, path), value);
  };
  set("camera.inclination", abs(inclination));
  if (inclination >= 0) return;
  set("camera.azimuth", before->azimuth + 180);
  set("camera.hole_tilt", before->hole_tilt + 180);
  const Viewpoint* view = scene.world.camera->viewpoint();
  for (std::size_t i = 0; view != nullptr && i < 2; ++i)
    set(fmt::format("camera.velocity.{}", i), -view->velocity[i]);
}

/// Turns the camera's position, if it has one, into the distance and the angles that rays depend on.
void apply_position(SceneSettings& scene) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  if (view == nullptr || view->placement.position.empty()) return;
  const Vec3 place = view->placement.in_hole_frame(view->placement.position);
  const double from_axis = length(Point{place.x, place.y});
  const auto set = [&](const std::string& path, double value) {
    set_and_record(scene, path, NumericKey(scene, path), value);
  };
  set("camera.distance", length(place) / scene.units.length_in_m());
  set("camera.inclination", 90 - atan2(place.z, from_axis) / (kPi / 2) * 90);
  set("camera.azimuth", from_axis == 0 ? 0 : atan2(place.y, place.x) / (kPi / 2) * 90);
}

bool moves_or_aims_camera(const std::string& path) {
  const auto starts_path = [&](const char* key) { return path.starts_with(key); };
  return std::ranges::any_of(
      std::array{"camera.inclination", "camera.azimuth", "camera.position.", "camera.look_at.", "camera.up."},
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
    if (moves_or_aims_camera(key)) NumericKey(first, key).field().set(value);
  }
  for (const Track& track : scene.animation.tracks) {
    if (!track->replaces_value() || !moves_or_aims_camera(track->key)) continue;
    const NumericKey key(first, track->key);
    key.set(track->value_at(0, key.get().value_or(0), scene.sound));
  }
  apply_position(first);
  scene.sky.anchor = view_axes(first.world.camera);
}

std::optional<Conflict> placement_conflict(const SceneSettings& scene) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  return view == nullptr ? std::nullopt : within("camera", view->placement.conflict());
}

std::optional<Conflict> set_to_its_time(SceneSettings& scene) {
  apply_tracks(scene);
  if (auto conflict = placement_conflict(scene)) return conflict;
  apply_position(scene);
  anchor_sky(scene);
  cross_poles(scene);
  scene.world.units = scene.units;
  scene.world.clock = scene.animation.clock();
  if (auto conflict = place_system(scene)) return conflict;
  if (auto conflict = select_dump(scene)) return conflict;
  if (auto conflict = find_conflict(scene)) return conflict;
  return expand_captions(scene);
}

std::optional<Conflict> track_conflict(SceneSettings& scene, std::size_t index) {
  const std::span<const Track> tracks = scene.animation.tracks;
  const std::string path = fmt::format("animation.tracks.{}", index);
  const std::string& name = tracks[index]->key;
  const bool is_timing = name == "animation.time" || name == "animation.duration" || name == "animation.fps";
  const bool picks_dumps = name == "disk.first_dump" || name == "disk.last_dump" || name == "disk.dump_step";
  if (is_timing || name.starts_with("animation.tracks") || name.starts_with("sound.") || picks_dumps)
    return Conflict{path + ".key", printable(name) + " is the same for a whole film"};
  const bool is_changed =
      std::ranges::any_of(tracks.first(index), [&](const Track& other) { return other->key == name; });
  try {
    const NumericKey key(scene, name);
    const Range range = is_periodic(name, key.field()) ? Range{-1e9, 1e9} : key.field().info.range;
    return within(path, tracks[index]->conflict({scene.sound, range, key.get().has_value(), is_changed}));
  } catch (const Error& error) {
    return Conflict{path + ".key", error.what()};
  }
}

}  // namespace

std::optional<Conflict> prepare_animation(SceneSettings& scene) {
  Animation& animation = scene.animation;
  for (std::size_t i = 0; i < animation.tracks.size(); ++i) {
    if (auto conflict = track_conflict(scene, i)) return conflict;
    animation.natural_duration =
        std::max(animation.natural_duration.value_or(0), animation.tracks[i]->end_time(scene.sound));
  }
  if (const auto& features = scene.sound.features) {
    animation.natural_duration = features->duration() - scene.sound.offset;
    if (*animation.natural_duration <= 0)
      return Conflict{"sound.offset", fmt::format("the sound ends at {:.6g} seconds", features->duration())};
  }
  if (animation.loop && !animation.frame_count())
    return Conflict{"animation.loop", "a loop needs animation.duration"};
  if (animation.frame_count() > Animation::kMaxFrames)
    return Conflict{"animation.duration", fmt::format("past the limit of {} frames", Animation::kMaxFrames)};
  animation.integrate_speed(scene.sound, scene.units.length_in_m());
  std::optional<Conflict> conflict = set_to_its_time(scene);
  if (!conflict && scene.world.system && !animation.natural_duration && animation.speed > 0)
    animation.natural_duration = (scene.world.system->history->duration - animation.start) / animation.speed;
  scene.world.clock.runs = animation.is_film();
  return conflict;
}

SceneSettings with_original_keys(SceneSettings scene) {
  for (auto& changes = scene.animation.changes; !changes.empty(); changes.pop_back())
    NumericKey(scene, changes.back().first).field().set(changes.back().second);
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
  scene.sound = {};
  return scene;
}

}  // namespace geodesic::internal
