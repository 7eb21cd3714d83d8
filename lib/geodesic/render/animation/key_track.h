#pragma once

#include "geodesic/render/animation/track.h"

namespace geodesic::internal {

/// What a track must know of the scene and of its key to check itself.
struct TrackTarget {
  const SoundSettings& sound;
  Range range;                 ///< The values that the track may give.
  bool has_number;             ///< Whether the key holds a number, and not a word such as "isco".
  bool follows_another_track;  ///< Whether an earlier track changes the same key.
};

/// The base of the tracks that change one numeric key.
struct KeyTrack : TrackKind {
  std::string key;  ///< The path of the key that it changes, as for `--set`.

  std::vector<std::string> keys() const final { return {key}; }
  std::optional<Conflict> conflict(const TrackedScene& scene, bool follows_another) const final;
  void apply(double seconds, TrackedScene& scene) const final;
  virtual std::optional<Conflict> conflict_with(const TrackTarget& target) const = 0;

 protected:
  Field key_field();
};

}  // namespace geodesic::internal
