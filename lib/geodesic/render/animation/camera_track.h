#pragma once

#include "geodesic/render/animation/camera_motion.h"
#include "geodesic/render/animation/track.h"
#include "geodesic/render/camera/placement.h"

namespace geodesic::internal {

/// A track that plays the motion of a camera from another program.
struct CameraTrack final : TrackKind {
  static constexpr const char* kType = "camera";
  static constexpr const char* kHelp =
      "Moves and aims a pinhole camera as a Nuke .chan or glTF file says, and sets its field of view. The "
      "hole is at the file's origin.";

  Asset file;
  double scale = 1;
  UpAxis up_axis = UpAxis::y;
  std::optional<double> start;
  std::string rotation_order = "ZXY";
  std::string node;
  std::string animation;

  FieldTable fields() override;
  std::vector<std::string> keys() const override;
  bool replaces_value() const override { return true; }
  std::vector<AssetUse> assets() override;
  std::optional<double> frame_rate() const override { return motion_.frame_rate; }
  std::optional<Conflict> conflict(const TrackedScene& scene, bool follows_another) const override;
  void apply(double seconds, TrackedScene& scene) const override;
  std::optional<double> end_time(const TrackedScene& scene) const override;

 private:
  bool is_chan() const;
  void read(const std::string& bytes);
  /// The amount by which the file's time advances in a second of film.
  double pace(const TrackedScene& scene) const;

  CameraMotion motion_;
};

}  // namespace geodesic::internal
