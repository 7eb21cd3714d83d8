#include "geodesic/render/styles/color/tile_outlines.h"

namespace geodesic::internal {
namespace {

/// Four vectors around a corner of a pixel, as their sum and their differences along the two axes.
struct CornerStencil {
  Vec3 sum, across, down;

  /// The vectors are in the order top left, top right, bottom left and bottom right.
  explicit CornerStencil(const std::array<Vec3, 4>& v)
      : sum(v[0] + v[1] + v[2] + v[3]),
        across(v[1] - v[0] + (v[3] - v[2])),
        down(v[2] - v[0] + (v[3] - v[1])) {}

  Vec3 at(Point offset) const { return normalized(sum + offset.x * across + offset.y * down); }

  /// Inverts `at`, by Cramer's rule. At a pole of a panorama the differences are dependent, and the sum alone
  /// is right.
  Point offset_of(Vec3 direction) const {
    const double determinant = dot(direction, cross(across, down));
    if (abs(determinant) <= 1e-9 * (squared_length(across) + squared_length(down))) return {};
    const Vec3 aside = sum - dot(sum, direction) * direction;
    return -1 / determinant * Point{dot(direction, cross(aside, down)), dot(direction, cross(across, aside))};
  }
};

}  // namespace

const RaySet& TileOutlines::centers() const {
  if (centers_ != nullptr) return *centers_;
  if (own_views_.empty()) {
    own_views_ = projection_.center_views(face_, tile_.grown_by(1));
    own_centers_ = lens_.trace(own_views_);
  }
  return own_centers_;
}

std::size_t TileOutlines::index_of(int column, int row) const {
  const int index = (row + 1) * (tile_.width + 2) + column + 1;
  return static_cast<std::size_t>(index);
}

Vec3 TileOutlines::view_direction(Point in_tile) const {
  return normalized(projection_.view(face_, {tile_.left + in_tile.x, tile_.top + in_tile.y}));
}

std::optional<double> TileOutlines::diameter(std::uint32_t pixel) const {
  const std::div_t place = std::div(static_cast<int>(pixel), tile_.width);
  const std::span<const RaySet::Ray> rays = centers().rays;
  const auto ray = [&](int right, int down) -> const RaySet::Ray& {
    return rays[index_of(place.rem + right, place.quot + down)];
  };
  const RaySet::Ray& center = ray(0, 0);
  const double pixel_angle = projection_.pixel_length() / projection_.radian();
  if (center.fate != Fate::sky || bends_sharply(ray(-1, 0), center, ray(1, 0), pixel_angle) ||
      bends_sharply(ray(0, -1), center, ray(0, 1), pixel_angle))
    return std::nullopt;
  double farthest = 0;
  for (const RaySet::Ray* diagonal : {&ray(-1, -1), &ray(1, -1), &ray(-1, 1), &ray(1, 1)}) {
    if (diagonal->topology != center.topology) return std::nullopt;
    farthest = max(farthest, squared_length(diagonal->sky - center.sky));
  }
  // A diagonal neighbour is about one diameter away.
  return 1.1 * sqrt(farthest);
}

/// The corner's view vector is a weighted sum of those of the four centres around it. The same sum of their
/// rays is exact where the lens only rotates the view, and accurate to second order elsewhere.
Vec3 TileOutlines::top_left_corner(int column, int row) const {
  const RaySet& set = centers();
  std::array<Vec3, 4> views;
  std::array<Vec3, 4> skies;
  for (std::size_t i = 0; i < views.size(); ++i) {
    const std::size_t index =
        index_of(column - 1 + static_cast<int>(i % 2), row - 1 + static_cast<int>(i / 2));
    views[i] = normalized(set.views[index]);
    skies[i] = set.rays[index].sky;
  }
  if (projection_.is_at_infinity()) return CornerStencil(skies).at({});
  const Vec3 corner = view_direction({static_cast<double>(column), static_cast<double>(row)});
  return CornerStencil(skies).at(CornerStencil(views).offset_of(corner));
}

/// Sums the pixel's solid angle over parts that are small enough to have nearly straight sides.
double TileOutlines::area_ratio(int column, int row) const {
  constexpr double kLongestPart = 0.04;
  const int parts =
      projection_.is_flat() ? 1 : 1 + static_cast<int>(projection_.pixel_length() / kLongestPart);
  if (parts == 1) return 1;
  const auto solid_angle = [&](double x, double y, double side) {
    return solid_angle_of({view_direction({x, y}), view_direction({x + side, y}),
                           view_direction({x + side, y + side}), view_direction({x, y + side})});
  };
  const double side = 1.0 / parts;
  double sum = 0;
  for (int j = 0; j < parts; ++j) {
    for (int i = 0; i < parts; ++i) sum += solid_angle(column + i * side, row + j * side, side);
  }
  return sum > 0 ? solid_angle(column, row, 1) / sum : 1;
}

PixelOutline TileOutlines::outline(std::uint32_t pixel) const {
  const auto [row, column] = std::div(static_cast<int>(pixel), tile_.width);
  return {{top_left_corner(column, row), top_left_corner(column + 1, row),
           top_left_corner(column + 1, row + 1), top_left_corner(column, row + 1)},
          area_ratio(column, row)};
}

}  // namespace geodesic::internal
