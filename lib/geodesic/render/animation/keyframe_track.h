// Keyframe animation of one numeric key of a scene.
#pragma once

#include "geodesic/render/animation/key_track.h"

namespace geodesic::internal {

/// How a value moves from one keyframe to the next. With `of_track`, a keyframe takes its track's easing.
enum class Easing { of_track, linear, ease, ease_in, ease_out, spline, step };

struct Keyframe {
  double time = 0;  ///< In seconds.
  double value = 0;
  Easing easing = Easing::of_track;

  FieldTable fields();
};

/// A track that interpolates between values given at certain times.
struct KeyframeTrack final : KeyTrack {
  static constexpr const char* kType = "keyframes";
  static constexpr const char* kHelp =
      "Sets a key by interpolating between keyframes. It is constant before the first and after the last.";

  Easing easing = Easing::linear;
  std::vector<Keyframe> keyframes;

  FieldTable fields() override;
  bool replaces_value() const override { return true; }
  std::optional<Conflict> conflict_with(const TrackTarget& target) const override;
  double value_at(double seconds, double before, const SoundSettings& sound) const override;
  std::optional<double> end_time(const TrackedScene& /*scene*/) const override {
    return keyframes.back().time;
  }
};

}  // namespace geodesic::internal
