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
  int height() const { return levels_[0].height; }
  double height_over_width() const { return static_cast<double>(height()) / width(); }
  Rgba texel(int column, int row) const { return levels_[0].at(column, row); }

  /// Returns a copy in which no component of the light exceeds `ceiling`. It shares the finest level.
  Texture clipped_to(float ceiling) const;

  /// Samples the texture as a rectangle with x from −1 to 1, square texels, y upwards and the origin at its
  /// centre. It is transparent outside. `blur` is the filter's width, in the unit of x.
  Rgba sample_planar(Point p, double blur) const;
  /// Samples the texture as an equirectangular panorama centred on the forward direction. `blur` is the
  /// filter's width, in radians.
  Rgba sample_equirectangular(Vec3 direction, double blur) const;

 private:
  using Texels = std::vector<std::array<float, 4>>;

  struct Level {
    int width, height;
    std::shared_ptr<const Texels> texels;
    float ceiling = std::numeric_limits<float>::infinity();

    Rgba at(int column, int row) const;
    Rgba at_or_clear(int column, int row) const;
    /// Wraps around in longitude and continues across the poles.
    Rgba at_wrapped(int column, int row) const;
  };

  explicit Texture(const Level& finest);

  static Level filled(int width, int height, const std::function<Rgba(int, int)>& texel);
  static Level halved(const Level& level);
  /// The coordinates of `place` run from 0 to 1, starting at the top left. `texels` is the filter's width on
  /// the finest level.
  template <Rgba (Level::*kTexel)(int, int) const>
  Rgba filtered(Point place, double texels) const;

  std::vector<Level> levels_;
};

/// Convert between a direction and its place in a panorama that is centred on the forward direction. The
/// place's coordinates run from 0 to 1, starting at the top left.
Point equirectangular_place(Vec3 direction);
Vec3 equirectangular_direction(Point place);

/// Reads a picture file, as docs/picture-files.md describes. A cube map becomes a panorama. Values that are
/// negative or not finite become 0.
Texture load_texture(const Asset& asset, PictureReader read);
/// Calls load_texture only once for all the frames of a film. `cache` may be null.
std::shared_ptr<const Texture> cached_texture(const Asset& asset, PictureReader read, FrameCache* cache);

}  // namespace geodesic::internal
