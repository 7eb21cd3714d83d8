#pragma once

#include "geodesic/render/animation/track.h"

namespace geodesic::internal {

/// A track that lets the camera fall from where the scene puts it.
struct FreeFallTrack final : TrackKind {
  static constexpr const char* kType = "free_fall";
  static constexpr const char* kHelp =
      "The camera follows a timelike geodesic from its place and velocity in the scene. Its own clock runs "
      "at `animation.speed`.";

  std::optional<double> end_radius;

  FieldTable fields() override;
  std::vector<std::string> keys() const override;
  bool replaces_value() const override { return false; }
  bool reads_camera() const override { return true; }
  std::optional<Conflict> conflict(const TrackedScene& scene, bool follows_another) const override;
  void apply(double seconds, TrackedScene& scene) const override;
  std::optional<double> end_time(const TrackedScene& scene) const override;

 private:
  double end_radius_at(double spin) const;
};

}  // namespace geodesic::internal
