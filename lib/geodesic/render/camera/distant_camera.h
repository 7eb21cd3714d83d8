#pragma once

#include "geodesic/render/camera/camera.h"

namespace geodesic::internal {

/// An orthographic camera. Its rays are parallel at infinity, and (x, y) are their impact parameters in M
/// (Bardeen 1973).
struct DistantCamera final : CameraKind {
  static constexpr const char* kType = "distant";
  static constexpr const char* kHelp = "A telescope at infinity. (x, y) is the offset on the sky in M.";

  double field_width = 61;
  std::array<double, 2> center = {0, -1.5};
  double position_angle = 0;
  std::array<double, 2> safe_area = {0, 0};

  FieldTable fields() override;
  CameraInfo info() const override { return {.plane_unit = PlaneUnit::length, .is_planar = true}; }
  /// East is to the left, so an angle from north through east runs anticlockwise.
  double tilt() const override { return hole_tilt + position_angle; }
  void remove_tilt() override { hole_tilt = position_angle = 0; }
  Observer observer(double spin) const override;
  Frame frame(int width, int height) const override;
  const char* field_of_view_key(int /*width*/, int /*height*/) const override { return "field_width"; }
  Vec3 direction(Point p) const override { return {p.x, p.y, 1}; }
  Point point_of(Vec3 direction) const override { return {direction.x, direction.y}; }
};

}  // namespace geodesic::internal
