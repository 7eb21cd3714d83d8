#include "geodesic/render/texture/panorama.h"

#include <utility>

#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

/// With this many samples across a texel, the midpoint rule integrates its tent to within 0.25% on each axis.
constexpr double kSamplesPerTexel = 10;

/// A point of a pixel, as a place in the panorama, with the fraction of the pixel that it stands for.
struct PixelSample {
  Point place;
  double weight;
};

/// Spreads `count` by `count` samples between the corners, by bilinear interpolation.
std::vector<PixelSample> samples_between(const SphericalQuad& corners, int count) {
  std::vector<PixelSample> samples;
  double total = 0;
  for (int i = 0; i < count * count; ++i) {
    const auto [row, column] = std::div(i, count);
    const Point t = 1.0 / count * Point{column + 0.5, row + 0.5};
    const Vec3 top = linear_mix(corners[0], corners[1], t.x);
    const Vec3 bottom = linear_mix(corners[3], corners[2], t.x);
    const Vec3 point = linear_mix(top, bottom, t.y);
    const Vec3 across = linear_mix(corners[1] - corners[0], corners[2] - corners[3], t.y);
    const double area = abs(dot(normalized(point), cross(across, bottom - top))) / squared_length(point);
    // A pixel that shows a single direction has no area, and its samples then count equally.
    samples.push_back({equirectangular_place(point), max(area, 1e-100)});
    total += samples.back().weight;
  }
  for (PixelSample& sample : samples) sample.weight /= total;
  return samples;
}

double longest_side_of(const SphericalQuad& corners) {
  double longest = 0;
  for (std::size_t i = 0; i < corners.size(); ++i)
    longest = max(longest, squared_length(corners[(i + 1) % 4] - corners[i]));
  return sqrt(longest);
}

}  // namespace

Panorama::Panorama(Texture texture, Highlights highlights, const Axes& axes)
    : whole_(std::move(texture)),
      highlights_(std::move(highlights.texels)),
      rest_(highlights_.empty() ? whole_ : whole_.clipped_to(highlights.ceiling)),
      axes_(axes),
      texel_diagonal_(length(Point{2 * kPi / whole_.width(), kPi / whole_.height()})) {}

Rgba Panorama::sample(Vec3 direction, double blur, const PixelOutlines* outlines, std::uint32_t pixel) const {
  const bool splits = outlines != nullptr && !highlights_.empty();
  const std::optional<double> diameter = splits ? outlines->diameter(pixel) : std::nullopt;
  if (!diameter) return whole_.sample_equirectangular(direction, blur);
  const std::vector<const Highlight*> near = highlights_.near(direction, *diameter + texel_diagonal_);
  if (near.empty()) return rest_.sample_equirectangular(direction, blur);
  PixelOutline outline = outlines->outline(pixel);
  for (Vec3& corner : outline.corners) corner = axes_.to_inner(corner);
  if (is_one_texel(direction, outline.corners)) return whole_.sample_equirectangular(direction, blur);
  return rest_.sample_equirectangular(direction, blur) +
         Rgba{outline.area_ratio * mean_excess(near, outline.corners), 0};
}

/// A pixel that coincides with a texel gets that texel's value unchanged, without rounding errors.
bool Panorama::is_one_texel(Vec3 direction, const SphericalQuad& corners) const {
  const Point place = equirectangular_place(direction);
  const Point half = {0.5 / whole_.width(), 0.5 / whole_.height()};
  const auto is_centered = [](double texels) { return abs(texels - 0.5 - round(texels - 0.5)) < 1e-6; };
  const auto is_corner = [&](Point offset) {
    const Vec3 corner = equirectangular_direction(place + offset);
    return std::ranges::any_of(corners, [&](Vec3 other) { return length(other - corner) < 1e-4 * half.y; });
  };
  return is_centered(place.x * whole_.width()) && is_centered(place.y * whole_.height()) &&
         std::ranges::all_of(std::array{half, -1 * half, Point{half.x, -half.y}, Point{-half.x, half.y}},
                             is_corner);
}

/// A texel that is no larger than the pixel counts as uniform over its area. One that is twice as large or
/// more counts as the tent of bilinear interpolation, so that it looks smooth. Both hold the same light.
Rgb Panorama::mean_excess(std::span<const Highlight* const> highlights, const SphericalQuad& corners) const {
  const double side = longest_side_of(corners);
  const double solid_angle = solid_angle_of(corners);
  const Vec3 center = normalized(corners[0] + corners[1] + corners[2] + corners[3]);
  const double radius = radius_about(center, corners);
  std::vector<PixelSample> samples;
  Rgb sum;
  for (const Highlight* highlight : highlights) {
    const double scale = side / highlight->narrow_side;
    const double box_share = solid_angle > 0 ? clamped_unit(2 * scale - 1) : 0;
    double weight = 0;
    const double gap = length(highlight->direction - center) - radius;
    if (box_share > 0 && gap < highlight->radius)
      weight =
          box_share * highlight->area_ratio * shared_solid_angle(highlight->corners, corners) / solid_angle;
    if (box_share < 1 && gap < texel_diagonal_) {
      const int count = 1 + static_cast<int>(kSamplesPerTexel * min(scale, 1.0));
      if (std::cmp_less(samples.size(), count * count)) samples = samples_between(corners, count);
      for (const PixelSample& sample : samples)
        weight += (1 - box_share) * sample.weight * tent_weight(*highlight, sample.place);
    }
    sum += weight * highlight->excess;
  }
  return sum;
}

double Panorama::tent_weight(const Highlight& highlight, Point place) const {
  const double turns = place.x - highlight.center.x / whole_.width();
  const double across = max(1 - abs(turns - round(turns)) * whole_.width(), 0.0);
  const double height = whole_.height();
  const double row = std::clamp(place.y * height, 0.5, height - 0.5);
  // A tent in the first or last row stays level up to the pole, and so covers 13/12 of its texel's area.
  const bool is_at_pole = highlight.center.y < 1 || highlight.center.y > height - 1;
  return across * max(1 - abs(row - highlight.center.y), 0.0) * (is_at_pole ? 12.0 / 13 : 1);
}

}  // namespace geodesic::internal
