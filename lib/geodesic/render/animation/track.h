// A track changes one key of a scene as time passes. `animation.tracks` lists them.
#pragma once

#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/kind.h"
#include "geodesic/render/animation/sound.h"

namespace geodesic::internal {

/// What a track must know of the scene and of its key to check itself.
struct TrackTarget {
  const SoundSettings& sound;
  Range range;                 ///< The values that the track may give.
  bool has_number;             ///< Whether the key holds a number, and not a word such as "isco".
  bool follows_another_track;  ///< Whether an earlier track changes the same key.
};

class TrackKind : public Kind<TrackKind> {
 public:
  static const std::vector<Entry>& kinds();

  std::string key;  ///< The path of the key that it changes, as for `--set`.

  /// Whether its result ignores the value that the key had before.
  virtual bool replaces_value() const = 0;
  virtual bool follows_sound() const { return false; }
  /// Checks the track, with key paths relative to it. The other functions need a track without a conflict.
  virtual std::optional<Conflict> conflict(const TrackTarget& target) const = 0;

  /// The key's value at a time, given the value that it would have without this track.
  virtual double value_at(double seconds, double before, const SoundSettings& sound) const = 0;
  /// The time in seconds after which it changes nothing more.
  virtual double end_time(const SoundSettings& sound) const = 0;

 protected:
  Field key_field() {
    return text_field("key", key,
                      {.help = "The numeric key to change, written as for `--set`, such as "
                               "camera.inclination or camera.center.0."});
  }
};

using Track = AnyKind<TrackKind>;

}  // namespace geodesic::internal
