#include "geodesic/render/styles/color/star_field.h"

#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

constexpr double kKernelRadius = 2;
constexpr double kHaloReach = 8;
constexpr int kBlockSide = 8;

/// Returns the kernel (1 − r²/R²)⁴, normalized so that its integral over the plane is 1.
double star_kernel(double squared_distance, double radius) {
  const double inside = 1 - squared_distance / square(radius);
  return inside > 0 ? 5 / (kPi * square(radius)) * square(square(inside)) : 0;
}

/// Returns the fraction of each image's light that passes through the disk.
std::vector<double> transmittances_of(const std::vector<StarImage>& images, const StarOccluder* occluder) {
  std::vector<double> shares(images.size(), 1);
  parallel_chunks(occluder == nullptr ? 0 : images.size(), 1024, [&](std::size_t begin, std::size_t end) {
    std::vector<Vec3> views;
    std::vector<Footprint> footprints;
    for (std::uint32_t i = 0; i < end - begin; ++i) {
      views.push_back(images[begin + i].view);
      footprints.push_back({i, {i, i}, {0, 0}, i, 1});
    }
    const std::vector<Rgba> gas = occluder->disk.shade(occluder->lens.trace(views), footprints);
    for (std::size_t i = 0; i < gas.size(); ++i) shares[begin + i] = 1 - gas[i].alpha;
  });
  return shares;
}

double reach_of(const Flare& flare, const Projection& projection) {
  const double radian = projection.radian() * kDegree;
  return std::max(kHaloReach * std::max(flare.halo_size * radian, projection.pixel_length()),
                  flare.spike_size * radian);
}

double widest_glare(const SkyStack& stack, const Projection& projection) {
  double widest = 0;
  for (const CompositedStar& star : stack.stars()) {
    if (star.flare != nullptr) widest = std::max(widest, reach_of(*star.flare, projection));
  }
  return widest;
}

}  // namespace

std::vector<StarImage> StarField::images_of(const SkyStack& stack, const Lens& lens,
                                            const Projection& projection, Stage stage) {
  if (stack.stars().empty()) return {};
  std::vector<Vec3> places(stack.stars().size());
  std::ranges::transform(stack.stars(), places.begin(), &CompositedStar::direction);
  const double margin = std::max(kKernelRadius, DotField::reach_of(stack)) * projection.pixel_length() +
                        std::min(widest_glare(stack, projection), projection.frame().extent.x);
  return find_star_images(lens, projection, places, margin, stage);
}

StarField::StarField(const SkyStack& stack, const std::vector<StarImage>& images,
                     const StarOccluder* occluder, const Projection& projection, const Shifts& shifts)
    : projection_(projection), glare_reach_(widest_glare(stack, projection)) {
  if (images.empty()) return;
  const std::vector<CompositedStar>& stars = stack.stars();
  const std::vector<double> shares = transmittances_of(images, occluder);
  std::vector<Vec3> places;
  std::vector<DotImage> dots;
  for (std::size_t i = 0; i < images.size(); ++i) {
    const StarImage& image = images[i];
    const CompositedStar& star = stars[image.star];
    if (star.dot_radius) {
      const double gain = shares[i] * std::min<double>(image.magnification, DotField::kMostMagnification);
      dots.push_back({image.view, gain * encoded(shifts.sky_gain(image.shift), stack.space()) * star.flux,
                      *star.dot_radius});
      continue;
    }
    const Rgb flux =
        shares[i] * image.magnification * star.flux * shifts.star_light(star.temperature, image.shift);
    if (flux.largest() <= 0) continue;
    places.push_back(image.view);
    points_.push_back(flux);
    if (star.flare != nullptr && !image.is_arc)
      add_glare(*star.flare, image.view, star.flare_strength * flux);
  }
  dots_ = DotField(std::move(dots), stack.space(), projection);
  point_tree_ = PointTree(places);
  places.resize(glares_.size());
  std::ranges::transform(glares_, places.begin(), &Glare::view);
  glare_tree_ = PointTree(places);
}

void StarField::add_glare(const Flare& flare, Vec3 view, Rgb flux) {
  const Axes upright = projection_.is_flat() ? Axes() : axes_facing(view);
  Glare glare = {view, flux, flare, reach_of(flare, projection_), {}};
  for (int spike = 0; spike < flare.spikes; ++spike) {
    const auto [sin, cos] = sincos_degrees(flare.spike_angle + 360.0 * spike / flare.spikes);
    glare.spikes.push_back(cos * upright.right + sin * upright.up);
  }
  glares_.push_back(std::move(glare));
}

// The profiles are artistic. The halo follows (1 + r²/s²)⁻², and a spike fades as (1 − x/L)³ along its
// length. Neither is ever narrower than a pixel.
double StarField::glare_at(const Glare& glare, Vec3 view) const {
  // This is the fraction of the halo's light that is left after the window cuts off its tail.
  constexpr double kWindowedShare = 0.8988;
  const Flare& flare = glare.flare;
  const Vec3 offset = view - glare.view;
  const double distance2 = squared_length(offset);
  if (distance2 >= square(glare.reach)) return 0;
  const double radian = projection_.radian() * kDegree;
  const double size2 = square(std::max(flare.halo_size * radian, projection_.pixel_length()));
  const double window = std::max(1 - distance2 / (square(kHaloReach) * size2), 0.0);
  double light = flare.halo * square(window / (1 + distance2 / size2)) / (kWindowedShare * kPi * size2);
  const double extent = std::max(flare.spike_size * radian, 4 * projection_.pixel_length());
  const double width = std::max(extent / 50, 1.5 * projection_.pixel_length());
  for (const Vec3& spike : glare.spikes) {
    const double along = dot(offset, spike);
    const double inside = 1 - (distance2 - square(along)) / square(width);
    if (inside <= 0 || along <= -width || along >= extent) continue;
    const double rest = 1 - std::max(along, 0.0) / extent;
    light += flare.spike_light / flare.spikes * coverage(along, 2 * width) * 4 * square(rest) * rest /
             extent * 35 / 32 * square(inside) * inside / width;
  }
  return light;
}

void StarField::draw_block(std::span<const std::size_t> block, std::span<const Vec3> views,
                           std::span<PixelLight> pixels) const {
  const Vec3 center = 0.5 * (views[block.front()] + views[block.back()]);
  double spread2 = 0;
  for (const std::size_t i : block) spread2 = std::max(spread2, squared_length(views[i] - center));
  const double radius = kKernelRadius * projection_.pixel_length();
  point_tree_.for_each_within(center, sqrt(spread2) + radius, [&](std::size_t point, Vec3 view) {
    for (const std::size_t i : block) {
      const double distance2 = squared_length(views[i] - view);
      if (distance2 < square(radius)) pixels[i].sky.light += star_kernel(distance2, radius) * points_[point];
    }
    return true;
  });
  glare_tree_.for_each_within(center, sqrt(spread2) + glare_reach_, [&](std::size_t index, Vec3) {
    for (const std::size_t i : block)
      pixels[i].sky.light += glare_at(glares_[index], views[i]) * glares_[index].flux;
    return true;
  });
}

void StarField::draw(const Tile& tile, std::span<const Vec3> views, std::span<PixelLight> pixels) const {
  assert(views.size() == pixels.size() && std::ssize(pixels) == std::ptrdiff_t{tile.width} * tile.height);
  dots_.draw(views, pixels);
  std::vector<std::size_t> block;
  for (int top = 0; top < tile.height && !points_.empty(); top += kBlockSide) {
    for (int left = 0; left < tile.width; left += kBlockSide) {
      block.clear();
      for (int row = top; row < std::min(top + kBlockSide, tile.height); ++row) {
        for (int column = left; column < std::min(left + kBlockSide, tile.width); ++column)
          block.push_back(static_cast<std::size_t>(row * tile.width + column));
      }
      draw_block(block, views, pixels);
    }
  }
}

}  // namespace geodesic::internal
