#include "geodesic/render/styles/color/star_field.h"

#include <cassert>
#include <map>
#include <numeric>
#include <tuple>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

constexpr double kKernelRadius = 2;
constexpr double kHaloReach = 8;
/// Stars are looked up for a block of pixels at a time, and each is drawn into the quarters that it reaches.
constexpr int kBlockSide = 8;

/// A rectangle of a tile's pixels, and a ball that holds their view vectors.
class PixelGroup {
 public:
  /// The part of the square that lies outside the tile is left out.
  PixelGroup(const Tile& tile, std::span<const Vec3> views, int left, int top, int side)
      : stride_(tile.width),
        left_(left),
        top_(top),
        right_(std::min(left + side, tile.width)),
        bottom_(std::min(top + side, tile.height)) {
    if (left_ >= right_ || top_ >= bottom_) return;
    center_ = 0.5 * (views[index_of(left_, top_)] + views[index_of(right_ - 1, bottom_ - 1)]);
    for_each([&](std::size_t i) { radius_ = max(radius_, squared_length(views[i] - center_)); });
    radius_ = sqrt(radius_);
  }

  Vec3 center() const { return center_; }
  double radius() const { return radius_; }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int row = top_; row < bottom_; ++row) {
      for (int column = left_; column < right_; ++column) visit(index_of(column, row));
    }
  }

 private:
  std::size_t index_of(int column, int row) const {
    const int index = row * stride_ + column;
    return static_cast<std::size_t>(index);
  }

  int stride_, left_, top_, right_, bottom_;
  Vec3 center_;
  double radius_ = 0;
};

/// Spreads a star by the kernel (1 − r²/R²)⁴, which is normalized so that its integral over the plane is 1.
void draw_point(const PixelGroup& group, Vec3 view, Rgb flux, double radius, std::span<const Vec3> views,
                std::span<PixelLight> pixels) {
  if (squared_length(group.center() - view) > square(group.radius() + radius)) return;
  const double falloff = 1 / square(radius);
  const Rgb peak = 5 / kPi * falloff * flux;
  group.for_each([&](std::size_t i) {
    pixels[i].sky.light += square(square(max(1 - falloff * squared_length(views[i] - view), 0.0))) * peak;
  });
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
    const std::vector<Rgba> gas = occluder->disk.shade(occluder->lens.trace(views), footprints, {});
    for (std::size_t i = 0; i < gas.size(); ++i) shares[begin + i] = 1 - gas[i].alpha;
  });
  return shares;
}

/// `share` is the fraction of the light that passes through the disk.
Rgb observed_flux(const CompositedStar& star, const StarImage& image, double share, const Shifts& shifts,
                  BlendSpace space) {
  if (!star.dot_radius)
    return share * image.magnification * star.flux * shifts.star_light(star.temperature, image.shift);
  const double gain = share * std::min<double>(image.magnification, DotField::kMostMagnification);
  return gain * encoded(shifts.sky_gain(image.shift), space) * star.flux;
}

/// Gathers the images that have a flare. An arc has far more pieces than pixels, so those in one pixel are
/// joined.
class GlareSources {
 public:
  struct Source {
    std::size_t star;
    Vec3 view;
    Rgb flux;
  };

  explicit GlareSources(double pixel_length) : pixel_length_(pixel_length) {}

  void add(const StarImage& image, Rgb flux) {
    const Vec3 cell = 1 / pixel_length_ * image.view;
    const std::size_t index =
        !image.is_arc
            ? sources_.size()
            : by_cell_.try_emplace({image.star, round(cell.x), round(cell.y), round(cell.z)}, sources_.size())
                  .first->second;
    if (index == sources_.size()) return sources_.push_back({image.star, image.view, flux});
    Source& source = sources_[index];
    source.flux += flux;
    if (flux.largest() > 0)
      source.view = source.view + flux.largest() / source.flux.largest() * (image.view - source.view);
  }

  const std::vector<Source>& all() const { return sources_; }

 private:
  double pixel_length_;
  std::vector<Source> sources_;
  std::map<std::tuple<std::size_t, double, double, double>, std::size_t> by_cell_;
};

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

/// Returns the indices of the brightest stars. If all are wanted, they are in order.
std::vector<std::size_t> brightest_of(const std::vector<CompositedStar>& stars, std::size_t count) {
  std::vector<std::size_t> indices(stars.size());
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  if (count >= stars.size()) return indices;
  std::ranges::nth_element(indices, indices.begin() + static_cast<std::ptrdiff_t>(count), std::greater(),
                           [&](std::size_t star) { return std::pair(stars[star].flux.largest(), star); });
  indices.resize(count);
  std::ranges::sort(indices);
  return indices;
}

}  // namespace

std::vector<StarImage> StarField::images_of(const SkyStack& stack, const Lens& lens,
                                            const Projection& projection, std::size_t most_stars,
                                            Stage stage) {
  if (stack.stars().empty()) return {};
  const std::vector<std::size_t> chosen = brightest_of(stack.stars(), most_stars);
  std::vector<Vec3> places(chosen.size());
  std::ranges::transform(chosen, places.begin(),
                         [&](std::size_t star) { return stack.stars()[star].direction; });
  const double margin = std::max(kKernelRadius, DotField::reach_of(stack)) * projection.pixel_length() +
                        std::min(widest_glare(stack, projection), projection.frame().extent.x);
  std::vector<StarImage> images = find_star_images(lens, projection, places, margin, stage);
  for (StarImage& image : images) image.star = chosen[image.star];
  return images;
}

StarField::StarField(const SkyStack& stack, const std::vector<StarImage>& images,
                     const StarOccluder* occluder, const Projection& projection, const Shifts& shifts)
    : projection_(projection), glare_reach_(widest_glare(stack, projection)) {
  if (images.empty()) return;
  const std::vector<CompositedStar>& stars = stack.stars();
  const std::vector<double> shares = transmittances_of(images, occluder);
  std::vector<Rgb> fluxes(images.size());
  parallel_chunks(images.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      fluxes[i] =
          observed_flux(stars[images[i].star], images[i], images[i].share * shares[i], shifts, stack.space());
  });
  std::vector<Vec3> places;
  places.reserve(images.size());
  points_.reserve(images.size());
  std::vector<DotImage> dots;
  GlareSources glare_sources(projection.pixel_length());
  for (std::size_t i = 0; i < images.size(); ++i) {
    const StarImage& image = images[i];
    const CompositedStar& star = stars[image.star];
    const Rgb flux = fluxes[i];
    if (star.dot_radius) dots.push_back({image.view, flux, *star.dot_radius});
    if (star.dot_radius || flux.largest() <= 0) continue;
    places.push_back(image.view);
    points_.push_back(flux);
    if (star.flare != nullptr) glare_sources.add(image, star.flare_strength * flux);
  }
  for (const GlareSources::Source& source : glare_sources.all())
    add_glare(*stars[source.star].flare, projection.is_flat() ? source.view : normalized(source.view),
              source.flux);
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

void StarField::draw_block(const Tile& tile, int left, int top, std::span<const Vec3> views,
                           std::span<PixelLight> pixels) const {
  constexpr int kHalf = kBlockSide / 2;
  const PixelGroup block(tile, views, left, top, kBlockSide);
  const auto quarter = [&](int right, int down) {
    return PixelGroup(tile, views, left + right, top + down, kHalf);
  };
  std::optional<std::array<PixelGroup, 4>> quarters;
  const double radius = kKernelRadius * projection_.pixel_length();
  point_tree_.for_each_within(block.center(), block.radius() + radius, [&](std::size_t point, Vec3 view) {
    if (!quarters) quarters = {quarter(0, 0), quarter(kHalf, 0), quarter(0, kHalf), quarter(kHalf, kHalf)};
    for (const PixelGroup& group : *quarters) draw_point(group, view, points_[point], radius, views, pixels);
    return true;
  });
  glare_tree_.for_each_within(block.center(), block.radius() + glare_reach_, [&](std::size_t index, Vec3) {
    const Glare& glare = glares_[index];
    block.for_each([&](std::size_t i) { pixels[i].sky.light += glare_at(glare, views[i]) * glare.flux; });
    return true;
  });
}

void StarField::draw(const Tile& tile, std::span<const Vec3> views, std::span<PixelLight> pixels) const {
  assert(views.size() == pixels.size() && std::ssize(pixels) == std::ptrdiff_t{tile.width} * tile.height);
  dots_.draw(views, pixels);
  for (int top = 0; top < tile.height && !points_.empty(); top += kBlockSide) {
    for (int left = 0; left < tile.width; left += kBlockSide) draw_block(tile, left, top, views, pixels);
  }
}

}  // namespace geodesic::internal
