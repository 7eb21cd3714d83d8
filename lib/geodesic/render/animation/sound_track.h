#pragma once

#include "geodesic/render/animation/key_track.h"

namespace geodesic::internal {

/// A track that makes a key follow a feature of the scene's sound, such as its loudness or its beat.
struct SoundTrack final : KeyTrack {
  static constexpr const char* kType = "sound";
  static constexpr const char* kHelp =
      "Adds `gain` times a signal from the sound to a key, as far as the key's range allows.";

  AudioSignal signal = AudioSignal::loudness;
  double gain = 1;
  double wobble = 0;

  FieldTable fields() override;
  bool replaces_value() const override { return false; }
  bool follows_sound() const override { return true; }
  std::optional<Conflict> conflict_with(const TrackTarget& target) const override;
  double value_at(double seconds, double before, const SoundSettings& sound) const override;
  std::optional<double> end_time(const TrackedScene& scene) const override {
    return scene.sound().features->duration();
  }
};

}  // namespace geodesic::internal
