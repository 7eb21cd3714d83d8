#pragma once

#include "geodesic/render/camera/viewpoint.h"

namespace geodesic::internal {

/// A perspective camera at a finite distance.
struct PinholeCamera final : Viewpoint {
  static constexpr const char* kType = "pinhole";
  static constexpr const char* kHelp = "A perspective view. (x, y) looks along x·right + y·up + forward.";

  /// A preset that fills in other keys.
  struct View {
    const char* name;
    double distance, inclination, vertical_fov, min_horizontal_fov;
  };
  static constexpr std::array<View, 7> kViews = {{{"custom", 60, 80, 30, 0},
                                                  {"film", 74.1, 86.56, 23, 35},
                                                  {"close", 54, 86.56, 28, 47},
                                                  {"oblique", 80, 60, 32, 33},
                                                  {"edge-on", 74, 90, 29, 35},
                                                  {"top", 88, 0, 42, 30},
                                                  {"underside", 88, 180, 42, 30}}};

  const View* view = kViews.data();
  double vertical_fov = 30;
  double min_horizontal_fov = 0;

  FieldTable fields() override;
  CameraInfo info() const override { return {.is_planar = true, .zooms_to_fit = min_horizontal_fov > 0}; }
  Frame frame(int width, int height) const override;
  Vec3 direction(Point p) const override { return {p.x, p.y, 1}; }
  /// A direction behind the camera gives a point far outside any frame.
  Point point_of(Vec3 direction) const override;
  const char* field_of_view_key(int width, int height) const override;

 private:
  FieldTable lens_fields();
};

}  // namespace geodesic::internal
