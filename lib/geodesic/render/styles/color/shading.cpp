#include "geodesic/render/styles/color/shading.h"

#include <cassert>

namespace geodesic::internal {
namespace {

constexpr double kMostTaps = 8;

/// The ellipse that a footprint covers on the sky. Its axes are the singular values and the first singular
/// vector of the matrix whose columns are the footprint's two sides on the sky.
class Ellipse {
 public:
  Ellipse(const RaySet& set, const Footprint& footprint)
      : a_(side_of(set, footprint, 0)),
        b_(side_of(set, footprint, 1)),
        mean_((dot(a_, a_) + dot(b_, b_)) / 2),
        skew_((dot(a_, a_) - dot(b_, b_)) / 2),
        shear_(dot(a_, b_)),
        spread_(sqrt(square(skew_) + square(shear_))) {}

  double squared_length() const { return mean_ + spread_; }
  double squared_width() const { return max(mean_ - spread_, 0.0); }
  Vec3 long_axis() const {
    return normalized(skew_ >= 0 ? (skew_ + spread_) * a_ + shear_ * b_
                                 : shear_ * a_ + (spread_ - skew_) * b_);
  }

 private:
  static Vec3 side_of(const RaySet& set, const Footprint& footprint, std::size_t i) {
    const RaySet::Ray& center = set.rays[footprint.center];
    const RaySet::Ray& neighbor = set.rays[footprint.neighbors[i]];
    return (neighbor.topology == center.topology ? footprint.scales[i] : 0) * (neighbor.sky - center.sky);
  }

  Vec3 a_, b_;
  double mean_, skew_, shear_, spread_;
};

struct ShadedTap {
  std::uint32_t footprint;
  std::uint32_t count;  ///< The number of taps that the footprint has.
  Rgba color;
};

/// Collects taps, and evaluates the sky for one batch of them at a time.
class TapQueue {
 public:
  TapQueue(const SkyStack& sky, std::span<const Footprint> footprints, const PixelOutlines* outlines)
      : sky_(sky), footprints_(footprints) {
    shaded_.reserve(footprints.size());
    taps_.outlines = outlines;
  }

  void add(Vec3 direction, double width, std::uint32_t footprint, double count) {
    taps_.direction[taps_.count] = direction;
    taps_.width[taps_.count] = width;
    taps_.pixel[taps_.count] = footprints_[footprint].pixel;
    owners_[taps_.count] = {footprint, static_cast<std::uint32_t>(count)};
    if (++taps_.count == SkyTaps::kCapacity) flush();
  }

  std::vector<ShadedTap> finish() {
    flush();
    return std::move(shaded_);
  }

 private:
  [[gnu::noinline]] void flush() {
    sky_.sample(taps_, composites_);
    shaded_.resize(shaded_.size() + taps_.count);
    for (std::size_t i = 0; ShadedTap & tap : std::span(shaded_).last(taps_.count)) {
      tap = {owners_[i][0], owners_[i][1], composites_[i].color};
      ++i;
    }
    taps_.count = 0;
  }

  const SkyStack& sky_;
  std::span<const Footprint> footprints_;
  SkyTaps taps_;
  /// These are the footprint of each tap, and the number of taps that it has.
  std::array<std::array<std::uint32_t, 2>, SkyTaps::kCapacity> owners_;
  std::array<LayerComposite, SkyTaps::kCapacity> composites_;
  std::vector<ShadedTap> shaded_;
};

/// Filters anisotropically, by spreading round taps along the ellipse's long axis.
[[gnu::flatten]] void add_taps(const RaySet& set, std::span<const Footprint> footprints,
                               std::uint32_t footprint, double pixel_angle, TapQueue& queue) {
  constexpr double kLongestSingleTap = 1.3;
  const Vec3 center = set.rays[footprints[footprint].center].sky;
  const Ellipse ellipse(set, footprints[footprint]);
  const double length = sqrt(ellipse.squared_length());
  if (ellipse.squared_length() <=
      square(kLongestSingleTap) * max(ellipse.squared_width(), square(pixel_angle)))
    return queue.add(center, length, footprint, 1);
  const double width = sqrt(ellipse.squared_width());
  const double count =
      min(max(round(length / std::max(width, pixel_angle) + 1.5 - kLongestSingleTap), 2.0), kMostTaps);
  const Vec3 along = ellipse.long_axis();
  for (int tap = 0; tap < count; ++tap) {
    const double offset = std::min(length, 2.0) * ((tap + 0.5) / count - 0.5);
    queue.add(normalized(center + offset * along), std::max(width, length / count), footprint, count);
  }
}

}  // namespace

void Shading::add(const RaySet& set, std::span<const Footprint> footprints, const PixelOutlines* outlines,
                  std::span<PixelLight> pixels, Recording& recording) const {
  const std::vector<Rgba> gas = disk.shade(
      set, footprints, jet == nullptr ? std::vector<Emission<Rgb>>() : jet->along(set, footprints));
  const auto open = [&](std::size_t i) {
    return footprints[i].weight * (gas.empty() ? 1 : 1 - gas[i].alpha);
  };
  for (std::size_t i = 0; i < footprints.size(); ++i) {
    const Fate fate = set.rays[footprints[i].center].fate;
    assert(footprints[i].pixel < pixels.size());
    PixelLight& pixel = pixels[footprints[i].pixel];
    if (!gas.empty()) pixel.disk += footprints[i].weight * gas[i];
    if (fate == Fate::failed) pixel.disk.light = NAN * kWhiteLight;
    if (fate == Fate::horizon) pixel.shadow += open(i);
  }
  if (!sky.has_area_layers()) return;
  const auto sample = [&] {
    TapQueue queue(sky, footprints, outlines);
    for (std::uint32_t i = 0; i < footprints.size(); ++i) {
      const RaySet::Ray& ray = set.rays[footprints[i].center];
      if (ray.fate == Fate::sky && (recording.records() || open(i) != 0))
        add_taps(set, footprints, i, pixel_angle, queue);
    }
    return queue.finish();
  };
  for (const auto& [i, count, color] : recording.replay(sample)) {
    if (open(i) == 0) continue;
    const Rgba gain =
        1.0 / count * Rgba{open(i) * shifts.sky_gain(set.rays[footprints[i].center].shift), open(i)};
    pixels[footprints[i].pixel].sky += {gain.light * color.light, gain.alpha * color.alpha};
  }
}

}  // namespace geodesic::internal
