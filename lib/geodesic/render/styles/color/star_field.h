// Draws the lensed images of point stars, with their halos and diffraction spikes.
#pragma once

#include "geodesic/base/math/point_tree.h"
#include "geodesic/render/sampling/tiles.h"
#include "geodesic/render/styles/color/dot_field.h"
#include "geodesic/render/styles/color/shading.h"
#include "geodesic/render/styles/color/star_search.h"

namespace geodesic::internal {

/// What is needed to find how much of a star's light the disk blocks.
struct StarOccluder {
  Lens lens;
  const GasLight& disk;
};

/// The images of a sky stack's stars, ready to be drawn. Each is spread by a smooth kernel two pixels in
/// radius, so that its total hardly depends on where it falls between pixels.
class StarField {
 public:
  /// Finds the images that can affect the picture. The lens must have no disk.
  static std::vector<StarImage> images_of(const SkyStack& stack, const Lens& lens,
                                          const Projection& projection, std::size_t most_stars, Stage stage);

  /// `occluder` is null if nothing can hide the stars. `projection` must outlive this object.
  StarField(const SkyStack& stack, const std::vector<StarImage>& images, const StarOccluder* occluder,
            const Projection& projection, const Shifts& shifts);

  /// Adds the stars to the sky's light in a tile. `views` holds the view vector of each pixel, row by row.
  void draw(const Tile& tile, std::span<const Vec3> views, std::span<PixelLight> pixels) const;

 private:
  /// The halo and the spikes around one image.
  struct Glare {
    Vec3 view;
    Rgb flux;
    Flare flare;
    double reach;
    std::vector<Vec3> spikes;
  };

  void add_glare(const Flare& flare, Vec3 view, Rgb flux);
  double glare_at(const Glare& glare, Vec3 view) const;
  void draw_block(const Tile& tile, int left, int top, std::span<const Vec3> views,
                  std::span<PixelLight> pixels) const;

  const Projection& projection_;
  std::vector<Rgb> points_;
  PointTree point_tree_;
  std::vector<Glare> glares_;
  PointTree glare_tree_;
  double glare_reach_;
  DotField dots_;
};

}  // namespace geodesic::internal
