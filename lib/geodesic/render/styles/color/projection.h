#pragma once

#include "geodesic/base/core/tile.h"
#include "geodesic/render/sky/layers.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

/// Maps the pixels of a camera to view vectors, the directions that a tracer takes. A cubemap has six faces,
/// and any other camera has one. Each face's mapping continues smoothly past its edges.
class Projection {
 public:
  Projection(const World& world, int width, int height);

  int face_count() const { return std::max(static_cast<int>(faces_.size()), 1); }
  /// Returns the frame of a single face.
  const Frame& frame() const { return frame_; }
  /// Returns the view vector at a position measured from the face's top left corner. It lies on the plane z =
  /// 1 for a planar camera, and otherwise on the unit sphere. Lengths and areas in the picture are measured
  /// on that surface.
  Vec3 view(int face, Point pixel) const;
  /// Returns the view vectors of the centres of a tile's pixels, row by row.
  std::vector<Vec3> center_views(int face, const Tile& tile) const;
  bool is_flat() const { return is_flat_; }
  /// Returns whether the view vectors are places on the image plane, and not directions.
  bool is_at_infinity() const { return camera_->is_at_infinity(); }
  /// Returns the longest side of any pixel, as a distance between view vectors.
  double pixel_length() const { return frame_.pixel_size * std::max(frame_.pixel_aspect, 1.0); }
  /// Returns the distance between view vectors that counts as one radian for optical effects. A distant
  /// camera's picture counts as 30° high.
  double radian() const { return radian_; }
  /// Returns the fraction of a pixel that lies inside the image circle. Only a fisheye gives less than 1.
  double aperture(Point pixel) const;

 private:
  Camera camera_;
  Frame frame_;
  std::vector<Axes> faces_;
  bool is_flat_;
  double radian_ = 1;
};

/// Returns the sky's right, up and forward directions, in the frame whose z axis is the hole's spin.
Axes sky_axes(const World& world, const SkySettings& sky);

}  // namespace geodesic::internal
