#include "geodesic/base/math/random.h"
#include "geodesic/render/post/picture_surface.h"
#include "geodesic/render/post/point_spread.h"

namespace geodesic::internal {
namespace {

class FlatSurface final : public PictureSurface {
 public:
  FlatSurface(int width, int height)
      : width_(width), height_(height), corner2_(squared_length(from_center(0, 0)) + 1) {}

  Channel for_filtering(const Channel& channel) const override { return channel; }
  Channel blurred_by(const Channel& prepared, Point size) const override {
    return blurred(prepared, width_, height_, width_ * size);
  }
  Channel convolved(const Channel& prepared, const Texture& point_spread, double Rgb::*color,
                    double size) const override {
    return convolve_point_spread(point_spread, color, size, prepared, width_, height_);
  }

  Channel shrunk(const Channel& channel, double factor) const override {
    return channel_from(width_, height_, [&](int column, int row) {
      const Point from = factor * from_center(column, row) + Point{width_ / 2.0 - 0.5, height_ / 2.0 - 0.5};
      return square(factor) * interpolated(from, [&](int i, int j) {
               return channel.at(mirrored(i, width_), mirrored(j, height_));
             });
    });
  }

  double outwardness(int column, int row) const override {
    return squared_length(from_center(column, row)) / corner2_;
  }

  /// The noise is weaker in pixels that average several grains.
  double grain_at(int column, int row, int frame_index) const override {
    const double grains = kGrainsAcross / width_;
    const auto grain = [first = static_cast<std::uint64_t>(frame_index) << 32U](int i, int j) {
      return 3.46 * (random_unit(j, RandomStream::grain, first + static_cast<std::uint64_t>(i)) - 0.5);
    };
    return grains >= 1 ? grain(column, row) / grains
                       : 1.3 * interpolated(grains * Point{column + 0.5, row + 0.5}, grain);
  }

  Point page_size() const override { return {static_cast<double>(width_), static_cast<double>(height_)}; }
  Point on_page(int column, int row) const override { return {column + 0.5, row + 0.5}; }

 private:
  Point from_center(int column, int row) const {
    return {column + 0.5 - width_ / 2.0, row + 0.5 - height_ / 2.0};
  }

  int width_, height_;
  double corner2_;
};

}  // namespace

std::unique_ptr<PictureSurface> flat_surface(int width, int height) {
  return std::make_unique<FlatSurface>(width, height);
}

}  // namespace geodesic::internal
