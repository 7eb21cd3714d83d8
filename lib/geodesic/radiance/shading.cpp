#include "geodesic/radiance/shading.h"

namespace geodesic::internal {
namespace {

constexpr double kMostTaps = 8;

/// The ellipse that a footprint covers on the sky.
struct Ellipse {
  Vec3 long_axis;
  double length, width;
};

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

/// Collects taps, and paints them a batch at a time.
class TapQueue {
 public:
  TapQueue(const SkyStack& sky, std::span<Light> pixels) : sky_(sky), pixels_(pixels) {}

  void add(Vec3 direction, double width, std::uint32_t pixel, Rgba gain) {
    taps_.direction[taps_.count] = direction;
    taps_.width[taps_.count] = width;
    targets_[taps_.count] = {pixel, gain};
    if (++taps_.count == SkyTaps::kCapacity) flush();
  }

  void flush() {
    sky_.paint(taps_, coats_);
    for (std::size_t i = 0; i < taps_.count; ++i) {
      const auto& [pixel, gain] = targets_[i];
      pixels_[pixel].sky += {gain.light * coats_[i].color.light, gain.alpha * coats_[i].color.alpha};
    }
    taps_.count = 0;
  }

 private:
  const SkyStack& sky_;
  std::span<Light> pixels_;
  SkyTaps taps_;
  std::array<Coat, SkyTaps::kCapacity> coats_;
  std::array<std::pair<std::uint32_t, Rgba>, SkyTaps::kCapacity> targets_;
};

void add_taps(Vec3 center, const Ellipse& ellipse, double pixel_angle, std::uint32_t pixel, Rgba gain,
              TapQueue& queue) {
  const double count =
      min(max(round(ellipse.length / std::max(ellipse.width, pixel_angle) + 0.2), 1.0), kMostTaps);
  const double width = std::max(ellipse.width, ellipse.length / count);
  if (count == 1) return queue.add(center, width, pixel, gain);
  const Vec3 along = normalized(ellipse.long_axis);
  for (int tap = 0; tap < count; ++tap) {
    const double offset = std::min(ellipse.length, 2.0) * ((tap + 0.5) / count - 0.5);
    queue.add(normalized(center + offset * along), width, pixel, 1 / count * gain);
  }
}

}  // namespace

void Shading::add(const RaySet& set, std::span<const Footprint> footprints, std::span<Light> pixels) const {
  const std::vector<Rgba> gas = disk.shade(set, footprints);
  TapQueue queue(sky, pixels);
  for (std::size_t i = 0; i < footprints.size(); ++i) {
    const Footprint& footprint = footprints[i];
    const RaySet::Ray& ray = set.rays[footprint.center];
    Light& pixel = pixels[footprint.pixel];
    double open = footprint.weight;
    if (!gas.empty()) {
      pixel.disk += open * gas[i];
      open *= 1 - gas[i].alpha;
    }
    if (ray.fate == Fate::failed) pixel.disk.light = NAN * kWhiteLight;
    if (ray.fate == Fate::horizon) pixel.shadow += open;
    if (ray.fate != Fate::sky || open == 0 || !sky.has_paint()) continue;
    add_taps(ray.sky, ellipse_of(set, footprint), pixel_angle, footprint.pixel,
             {open * shifts.sky_gain(ray.shift), open}, queue);
  }
  queue.flush();
}

}  // namespace geodesic::internal
