#include <algorithm>
#include <vector>

#include "geodesic/base/math/random.h"
#include "geodesic/render/camera/engines.h"
#include "geodesic/render/post/picture_surface.h"
#include "geodesic/render/post/point_spread.h"
#include "geodesic/render/post/spherical_blur.h"

namespace geodesic::internal {
namespace {

/// The page of any picture of the sphere is a panorama, on which the filters work too.
class SphericalSurface : public PictureSurface {
 public:
  SphericalSurface(int width, int height, int page_width, int page_height)
      : width_(width), height_(height), page_width_(page_width), page_height_(page_height) {}

  Channel blurred_by(const Channel& prepared, Point size) const final {
    return from_page(blurred_on_sphere(prepared, page_width_, page_height_, 2 * kPi * size));
  }

  /// The page is padded with what lies beyond its edges. A slight blur then closes the pattern around the
  /// poles.
  Channel convolved(const Channel& prepared, const Texture& point_spread, double Rgb::*color,
                    double size) const final {
    const int margin =
        2 + static_cast<int>(std::min(size / 2 * std::max(point_spread.height_over_width(), 1.0), 0.5) *
                             page_width_);
    const int width = page_width_ + 2 * margin;
    const int height = page_height_ + 2 * margin;
    const Channel padded = channel_from(width, height, [&](int column, int row) {
      return page_texel(prepared, column - margin, row - margin);
    });
    const Channel spread =
        convolve_point_spread(point_spread, color, size * page_width_ / width, padded, width, height);
    const Channel page = channel_from(page_width_, page_height_, [&](int column, int row) {
      return spread.at(column + margin, row + margin);
    });
    return blurred_by(page, std::max(1.0, width / 1024.0) / page_width_ * Point{1, 1});
  }

  /// It scales the stereographic projection, which is smooth everywhere, even opposite the middle.
  Channel shrunk(const Channel& channel, double factor) const final {
    return channel_from(width_, height_, [&](int column, int row) {
      const Vec3 to = direction_of(column, row);
      const double stretch = 2 * factor / (1 + to.z + square(factor) * (1 - to.z));
      const Vec3 from = stretch * Vec3{to.x, to.y, (1 + to.z - square(factor) * (1 - to.z)) / (2 * factor)};
      return square(stretch) * value_towards(channel, from);
    });
  }

  double outwardness(int column, int row) const final { return (1 - direction_of(column, row).z) / 2; }

  /// The grains fill a lattice in space, which the sphere cuts through.
  double grain_at(int column, int row, int frame_index) const final {
    const double across = std::min<double>(kGrainsAcross, page_width_);
    const Vec3 place = across / (2 * kPi) * axes_facing(17, 29, 41).to_inner(direction_of(column, row)) +
                       Vec3{256, 256, 256};
    const auto layer = [&](double z) {
      return interpolated({place.x, place.y}, [&](int i, int j) {
        const int cell = (static_cast<int>(z) * 512 + j) * 512 + i;
        return random_unit(frame_index, RandomStream::grain, static_cast<std::uint64_t>(cell)) - 0.5;
      });
    };
    const double below = std::floor(place.z);
    return 5.5 * across / kGrainsAcross * linear_mix(layer(below), layer(below + 1), place.z - below);
  }

  Point page_size() const final {
    return {static_cast<double>(page_width_), static_cast<double>(page_height_)};
  }

 protected:
  /// Directions are unit vectors, with z in the middle of the page.
  virtual Vec3 direction_of(int column, int row) const = 0;
  virtual double value_towards(const Channel& channel, Vec3 direction) const = 0;
  virtual Channel from_page(const Channel& page) const = 0;

  Vec3 page_direction(Point p) const {
    return equirectangular_direction({p.x / page_width_, p.y / page_height_});
  }
  Point page_point(Vec3 direction) const {
    const Point place = equirectangular_place(direction);
    return {place.x * page_width_, place.y * page_height_};
  }
  double page_value(const Channel& page, Point p) const {
    return interpolated(p - Point{0.5, 0.5},
                        [&](int column, int row) { return page_texel(page, column, row); });
  }

 private:
  /// A row beyond a pole lies on the opposite meridian.
  float page_texel(const Channel& page, int column, int row) const {
    if (row >= 0 && row < page_height_ && column >= 0 && column < page_width_) return page.at(column, row);
    const int turned = column + (row < 0 || row >= page_height_ ? page_width_ / 2 : 0);
    return page.at((turned % page_width_ + page_width_) % page_width_, mirrored(row, page_height_));
  }

  int width_, height_, page_width_, page_height_;
};

class PanoramaSurface final : public SphericalSurface {
 public:
  PanoramaSurface(int width, int height) : SphericalSurface(width, height, width, height) {}

  Channel for_filtering(const Channel& channel) const override { return channel; }
  Point on_page(int column, int row) const override { return {column + 0.5, row + 0.5}; }

 protected:
  Vec3 direction_of(int column, int row) const override { return page_direction(on_page(column, row)); }
  double value_towards(const Channel& channel, Vec3 direction) const override {
    return page_value(channel, page_point(direction));
  }
  Channel from_page(const Channel& page) const override { return page; }
};

class CubeSurface final : public SphericalSurface {
 public:
  CubeSurface(std::vector<CameraFace> faces, int side)
      : SphericalSurface(kCubeFaces * side, side, 4 * side, 2 * side),
        faces_(std::move(faces)),
        side_(side),
        page_x_(kCubeFaces * side, side),
        page_y_(kCubeFaces * side, side) {
    for_each_row(side, [&](int row) {
      for (int column = 0; column < kCubeFaces * side; ++column) {
        const Point p = page_point(view_of(column / side, column % side, row));
        page_x_.set(column, row, p.x);
        page_y_.set(column, row, p.y);
      }
    });
  }

  /// Each pixel of the page takes four samples, because those of the cube are smaller near its corners.
  Channel for_filtering(const Channel& channel) const override {
    std::vector<Vec3> equator;
    std::vector<Vec3> meridian;
    equator.reserve(8 * static_cast<std::size_t>(side_));
    meridian.reserve(4 * static_cast<std::size_t>(side_));
    for (int i = 0; i < 8 * side_; ++i)
      equator.push_back(page_direction({i / 2.0 + 0.25, static_cast<double>(side_)}));
    for (int i = 0; i < 4 * side_; ++i) meridian.push_back(page_direction({2.0 * side_, i / 2.0 + 0.25}));
    return channel_from(4 * side_, 2 * side_, [&](int column, int row) {
      double sum = 0;
      for (std::size_t i = 0; i < 4; ++i) {
        const Vec3& around = equator[2 * static_cast<std::size_t>(column) + i % 2];
        const Vec3& above = meridian[2 * static_cast<std::size_t>(row) + i / 2];
        sum += value_towards(channel, {above.z * around.x, above.y, above.z * around.z});
      }
      return sum / 4;
    });
  }

  Point on_page(int column, int row) const override {
    return {page_x_.at(column, row), page_y_.at(column, row)};
  }

 protected:
  Vec3 direction_of(int column, int row) const override {
    return view_of(column / side_, column % side_, row);
  }

  double value_towards(const Channel& channel, Vec3 direction) const override {
    const FacePlace place = place_of(direction);
    return interpolated(place.pixel,
                        [&](int column, int row) { return cube_texel(channel, place.face, column, row); });
  }

  Channel from_page(const Channel& page) const override {
    return channel_from(kCubeFaces * side_, side_,
                        [&](int column, int row) { return page_value(page, on_page(column, row)); });
  }

 private:
  struct FacePlace {
    int face;
    Point pixel;  ///< The centre of the face's first pixel is (0, 0).
  };

  const Axes& axes_of(int face) const { return faces_[static_cast<std::size_t>(face)].axes; }

  Vec3 view_of(int face, int column, int row) const {
    return axes_of(face).to_outer(
        normalized({(2 * column + 1.0) / side_ - 1, 1 - (2 * row + 1.0) / side_, 1}));
  }

  FacePlace place_of(Vec3 direction) const {
    const double largest = std::max({abs(direction.x), abs(direction.y), abs(direction.z)});
    int face = 0;
    while (face + 1 < kCubeFaces && dot(axes_of(face).forward, direction) < largest) ++face;
    const Vec3 seen = side_ / (2 * largest) * axes_of(face).to_inner(direction);
    return {face, {(side_ - 1) / 2.0 + seen.x, (side_ - 1) / 2.0 - seen.y}};
  }

  /// A pixel beyond the edge of its face is the nearest one of the next face.
  float cube_texel(const Channel& channel, int face, int column, int row) const {
    if (row >= 0 && row < side_ && column >= 0 && column < side_)
      return channel.at(face * side_ + column, row);
    const FacePlace place = place_of(view_of(face, column, row));
    const auto nearest = [&](double at) { return std::clamp(static_cast<int>(round(at)), 0, side_ - 1); };
    return channel.at(place.face * side_ + nearest(place.pixel.x), nearest(place.pixel.y));
  }

  std::vector<CameraFace> faces_;
  int side_;
  Channel page_x_, page_y_;
};

}  // namespace

std::unique_ptr<PictureSurface> spherical_surface(const Camera& camera, int width, int height) {
  assert(camera->info().wraps_around);
  if (camera->faces().empty()) return std::make_unique<PanoramaSurface>(width, height);
  return std::make_unique<CubeSurface>(camera->faces(), height);
}

}  // namespace geodesic::internal
