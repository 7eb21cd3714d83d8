// The surface that a picture covers: a flat frame, or the whole sphere, on which no effect may leave a seam.
#pragma once

#include <cmath>
#include <memory>

#include "geodesic/base/image/blur.h"
#include "geodesic/render/camera/camera.h"
#include "geodesic/render/texture/texture.h"

namespace geodesic::internal {

/// The parts of post-processing that depend on the shape of the picture. Sizes are fractions of its width,
/// which on a sphere is a full turn.
class PictureSurface {
 public:
  virtual ~PictureSurface() = default;

  /// Prepares a channel for the next two functions, which return channels of the picture again.
  virtual Channel for_filtering(const Channel& channel) const = 0;
  /// `size` holds the horizontal and the vertical standard deviation.
  virtual Channel blurred_by(const Channel& prepared, Point size) const = 0;
  virtual Channel convolved(const Channel& prepared, const Texture& point_spread, double Rgb::*color,
                            double size) const = 0;
  /// Shrinks a channel towards the middle of the picture by this factor, and conserves its light.
  virtual Channel shrunk(const Channel& channel, double factor) const = 0;

  /// It rises from 0 in the middle of the picture to 1 at its corners, with the square of the distance.
  virtual double outwardness(int column, int row) const = 0;
  /// Returns the noise of film grain, with a variance of about 1 or less.
  virtual double grain_at(int column, int row, int frame_index) const = 0;

  /// Bars and captions are laid out on a flat page. These give its size and a pixel's centre on it, in its
  /// pixels.
  virtual Point page_size() const = 0;
  virtual Point on_page(int column, int row) const = 0;
};

std::unique_ptr<PictureSurface> flat_surface(int width, int height);
/// The camera must be a panorama or a cube map.
std::unique_ptr<PictureSurface> spherical_surface(const Camera& camera, int width, int height);

/// The number of grains of film across the picture.
inline constexpr double kGrainsAcross = 1440;

/// Interpolates bilinearly between the values at whole coordinates.
template <class Value>
double interpolated(Point p, const Value& value) {
  const Point corner = {std::floor(p.x), std::floor(p.y)};
  const auto x = static_cast<int>(corner.x);
  const auto along = [&](int y) { return linear_mix<double>(value(x, y), value(x + 1, y), p.x - corner.x); };
  return linear_mix(along(static_cast<int>(corner.y)), along(static_cast<int>(corner.y) + 1), p.y - corner.y);
}

/// Returns the channel that has `value(column, row)` in each pixel.
template <class Value>
Channel channel_from(int width, int height, const Value& value) {
  Channel result(width, height);
  for_each_row(height, [&](int row) {
    for (int column = 0; column < width; ++column) result.set(column, row, value(column, row));
  });
  return result;
}

}  // namespace geodesic::internal
