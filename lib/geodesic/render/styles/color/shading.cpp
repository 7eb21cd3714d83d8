#include "geodesic/render/styles/color/shading.h"

#include <cassert>

namespace geodesic::internal {
namespace {

constexpr double kMostTaps = 8;

/// The ellipse that a footprint covers on the sky.
struct Ellipse {
  Vec3 long_axis;
  double length, width;
};

/// The axes are the singular values and the first singular vector of the matrix whose columns are the
/// footprint's two sides on the sky.
Ellipse ellipse_of(const RaySet& set, const Footprint& footprint) {
  const RaySet::Ray& center = set.rays[footprint.center];
  const auto side = [&](std::size_t i) {
    const RaySet::Ray& neighbor = set.rays[footprint.neighbors[i]];
    return neighbor.topology == center.topology ? footprint.scales[i] * (neighbor.sky - center.sky) : Vec3();
  };
  const Vec3 a = side(0);
  const Vec3 b = side(1);
  const double mean = (dot(a, a) + dot(b, b)) / 2;
  const double skew = (dot(a, a) - dot(b, b)) / 2;
  const double shear = dot(a, b);
  const double spread = sqrt(square(skew) + square(shear));
  return {skew >= 0 ? (skew + spread) * a + shear * b : shear * a + (spread - skew) * b, sqrt(mean + spread),
          sqrt(std::max(mean - spread, 0.0))};
}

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
    shaded_.push_back({footprint, static_cast<std::uint32_t>(count), {}});
    if (++taps_.count == SkyTaps::kCapacity) flush();
  }

  std::vector<ShadedTap> finish() {
    flush();
    return std::move(shaded_);
  }

 private:
  void flush() {
    sky_.sample(taps_, composites_);
    for (std::size_t i = 0; i < taps_.count; ++i)
      shaded_[shaded_.size() - taps_.count + i].color = composites_[i].color;
    taps_.count = 0;
  }

  const SkyStack& sky_;
  std::span<const Footprint> footprints_;
  SkyTaps taps_;
  std::array<LayerComposite, SkyTaps::kCapacity> composites_;
  std::vector<ShadedTap> shaded_;
};

/// Filters anisotropically, by spreading round taps along the ellipse's long axis.
void add_taps(Vec3 center, const Ellipse& ellipse, double pixel_angle, std::uint32_t footprint,
              TapQueue& queue) {
  const double count =
      min(max(round(ellipse.length / std::max(ellipse.width, pixel_angle) + 0.2), 1.0), kMostTaps);
  const double width = std::max(ellipse.width, ellipse.length / count);
  if (count == 1) return queue.add(center, width, footprint, 1);
  const Vec3 along = normalized(ellipse.long_axis);
  for (int tap = 0; tap < count; ++tap) {
    const double offset = std::min(ellipse.length, 2.0) * ((tap + 0.5) / count - 0.5);
    queue.add(normalized(center + offset * along), width, footprint, count);
  }
}

}  // namespace

void Shading::add(const RaySet& set, std::span<const Footprint> footprints, const PixelOutlines* outlines,
                  std::span<PixelLight> pixels, Recording& recording) const {
  const std::vector<Rgba> gas = disk.shade(set, footprints);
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
        add_taps(ray.sky, ellipse_of(set, footprints[i]), pixel_angle, i, queue);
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
