#include "geodesic/render/animation/key_track.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {

std::optional<Conflict> KeyTrack::conflict(const TrackedScene& scene, bool follows_another) const {
  const bool is_timing = key == "animation.time" || key == "animation.duration" || key == "animation.fps";
  const bool picks_dumps = key == "disk.first_dump" || key == "disk.last_dump" || key == "disk.dump_step";
  if (is_timing || key.starts_with("animation.tracks") || key.starts_with("sound.") || picks_dumps)
    return Conflict{"key", printable(key) + " is the same for a whole film"};
  try {
    return conflict_with(
        {scene.sound(), scene.range_of(key), scene.number(key).has_value(), follows_another});
  } catch (const Error& error) {
    return Conflict{"key", error.what()};
  }
}

void KeyTrack::apply(double seconds, TrackedScene& scene) const {
  scene.set_number(key, value_at(seconds, scene.number(key).value_or(0), scene.sound()));
}

Field KeyTrack::key_field() {
  return text_field("key", key,
                    {.help = "The numeric key to change, written as for `--set`, such as "
                             "camera.inclination or camera.center.0."});
}

}  // namespace geodesic::internal
