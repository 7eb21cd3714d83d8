// Filtered textures, and their loading from picture files.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "geodesic/base/color/rgb.h"
#include "geodesic/base/core/progress.h"
#include "geodesic/base/files/asset.h"
#include "geodesic/base/image/stored_image.h"
#include "geodesic/base/math/point.h"
#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// A mipmapped picture in linear light with premultiplied alpha. Lookups are trilinear (Williams 1983).
class Texture {
 public:
  /// Fills the texture by calling `texel(column, row)` in parallel. Both sides must be at least 1.
  Texture(int width, int height, const std::function<Rgba(int, int)>& texel);

  int width() const { return levels_[0].width; }
  double height_over_width() const { return static_cast<double>(levels_[0].height) / levels_[0].width; }

  /// Samples the texture as a rectangle with x from −1 to 1, square texels, y upwards and the origin at its
  /// centre. It is transparent outside. `blur` is the filter's width, in the unit of x.
  Rgba sample_planar(Point p, double blur) const;
  /// Samples the texture as an equirectangular panorama centred on the forward direction. `blur` is the
  /// filter's width, in radians.
  Rgba sample_equirectangular(Vec3 direction, double blur) const;

 private:
  struct Level {
    int width, height;
    std::vector<std::array<float, 4>> texels;

    Rgba at(int column, int row) const;
    Rgba at_or_clear(int column, int row) const;
    /// Wraps around in longitude and continues across the poles.
    Rgba at_wrapped(int column, int row) const;
  };

  static Level filled(int width, int height, const std::function<Rgba(int, int)>& texel);
  static Level halved(const Level& level);
  /// The coordinates of `place` run from 0 to 1, starting at the top left. `texels` is the filter's width on
  /// the finest level.
  template <Rgba (Level::*kTexel)(int, int) const>
  Rgba filtered(Point place, double texels) const;

  std::vector<Level> levels_;
};

/// Reads a picture file. Integer formats are taken to be sRGB with straight alpha. Values that are negative
/// or not finite become 0.
Texture load_texture(const Asset& asset, PictureReader read);
/// Calls load_texture only once for all the frames of a film. `cache` may be null.
std::shared_ptr<const Texture> cached_texture(const Asset& asset, PictureReader read, FrameCache* cache);

}  // namespace geodesic::internal
