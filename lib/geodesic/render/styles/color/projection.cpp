#include "geodesic/render/styles/color/projection.h"

#include <cassert>

#include "geodesic/base/math/shaping.h"
#include "geodesic/render/camera/pose.h"

namespace geodesic::internal {

Projection::Projection(const World& world, int width, int height)
    : camera_(world.camera), frame_(frame_of(world, width, height)), is_flat_(camera_->info().is_planar) {
  if (camera_->is_at_infinity()) radian_ = frame_.extent.y / (30 * kDegree);
  for (const CameraFace& face : camera_->faces()) faces_.push_back(face.axes);
  if (faces_.empty()) return;
  frame_.width = frame_.height;
  frame_.extent.x = frame_.extent.y;
}

Vec3 Projection::view(int face, Point pixel) const {
  assert(face >= 0 && face < face_count());
  const Point p = frame_.at(pixel.x, pixel.y);
  if (is_flat_) return {p.x, p.y, 1};
  if (faces_.empty()) return camera_->direction(p);
  return faces_[static_cast<std::size_t>(face)].to_outer(normalized({p.x, p.y, 1}));
}

[[gnu::flatten]] std::vector<Vec3> Projection::center_views(int face, const Tile& tile) const {
  std::vector<Vec3> views(static_cast<std::size_t>(tile.width) * static_cast<std::size_t>(tile.height));
  auto next = views.begin();
  for (int row = tile.top; row < tile.top + tile.height; ++row) {
    for (int column = tile.left; column < tile.left + tile.width; ++column)
      *next++ = view(face, {column + 0.5, row + 0.5});
  }
  return views;
}

double Projection::aperture(Point pixel) const {
  const std::optional<double> radius = camera_->image_circle();
  if (!radius) return 1;
  return coverage(*radius - length(frame_.at(pixel.x, pixel.y)), frame_.pixel_size);
}

Axes sky_axes(const World& world, const SkySettings& sky) {
  if (sky.align == SkySettings::Alignment::spin) return {{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}};
  return sky.anchor.value_or(view_axes(world.camera));
}

}  // namespace geodesic::internal
