// Finds the outlines on the sky of a tile's pixels, from the rays through their centres.
#pragma once

#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/styles/color/ray_set.h"
#include "geodesic/render/texture/pixel_outlines.h"

namespace geodesic::internal {

/// Pixels are numbered row by row. One object must not be shared between threads.
class TileOutlines final : public PixelOutlines {
 public:
  /// `centers` has the rays of the tile grown by one pixel. If it is null, they are traced when first needed.
  TileOutlines(const Projection& projection, int face, const Tile& tile, const Lens& lens,
               const RaySet* centers = nullptr)
      : projection_(projection), face_(face), tile_(tile), lens_(lens), centers_(centers) {}

  std::optional<double> diameter(std::uint32_t pixel) const override;
  PixelOutline outline(std::uint32_t pixel) const override;

 private:
  const RaySet& centers() const;
  /// Columns and rows count from the tile's top left pixel, and start at −1.
  std::size_t index_of(int column, int row) const;
  Vec3 view_direction(Point in_tile) const;
  Vec3 top_left_corner(int column, int row) const;
  double area_ratio(int column, int row) const;

  const Projection& projection_;
  int face_;
  Tile tile_;
  const Lens& lens_;
  const RaySet* centers_;
  mutable std::vector<Vec3> own_views_;
  mutable RaySet own_centers_;
};

}  // namespace geodesic::internal
