#pragma once

#include "geodesic/render/camera/viewpoint.h"

namespace geodesic::internal {

/// The unit view whose angle from the forward direction is the length of `p`, in radians.
Vec3 equidistant_view(Point p);

/// An equidistant fisheye, as planetariums use.
struct FisheyeCamera final : Viewpoint {
  static constexpr const char* kType = "fisheye";
  static constexpr const char* kHelp =
      "A dome master. The length of (x, y) is the angle from the forward direction, in radians.";

  double fov = 180;

  FieldTable fields() override;
  CameraInfo info() const override { return {.plane_unit = PlaneUnit::angle}; }
  Frame frame(int width, int height) const override;
  const char* field_of_view_key(int /*width*/, int /*height*/) const override { return "fov"; }
  Vec3 direction(Point p) const override { return equidistant_view(p); }
  Point point_of(Vec3 direction) const override;
  std::optional<double> image_circle() const override { return fov * kDegree / 2; }
};

}  // namespace geodesic::internal
