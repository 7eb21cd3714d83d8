#include "geodesic/volume/particles.h"

#include <numeric>

#include "geodesic/math/random.h"
#include "geodesic/math/shaping.h"
#include "geodesic/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kCells = 256;
constexpr double kBellWidths = 2.5;

struct Orbiter {
  Vec3 place;
  double share;  ///< Of its light: it fades in at the rim, and out at the inner edge.
};

/// It drifts inwards, with r^1.5 falling evenly, so that the integral of Ω has a closed form. Its epicycle
/// runs at κ = Ω√(1 − 6/r), taken at the middle of the drift.
Orbiter orbiter(Dice& dice, const VolumeDisk& disk, double inner_radius, double spin) {
  constexpr double kOrbitsOfDrift = 12;
  const double outer = Particles::kReach * 0.96 * disk.outer_radius;
  const double start = outer * sqrt(outer) + spin;
  const double end = inner_radius * sqrt(inner_radius) + spin;
  const double life = kOrbitsOfDrift * 2 * kPi * start;
  const double lives = dice.unit() + disk.time / life;
  const double age = lives - std::floor(lives);
  const double period = start + (end - start) * age;
  const double angle = life / (start - end) * log(start / period);
  const double mean_radius = pow(period - spin, 2.0 / 3);
  const auto epicycle =
      sincos(dice.between(0, 2 * kPi) + angle * sqrt(std::max(1 - 12 / (outer + inner_radius), 0.05)));
  const double eccentricity = dice.between(0, 0.04);
  const auto around = sincos(dice.between(0, 2 * kPi) + angle + 2 * eccentricity * epicycle.sin);
  const double r = mean_radius * (1 - eccentricity * epicycle.cos);
  const double swing = Particles::kHeight * 0.9 * disk.thickness * square(dice.unit());
  return {{r * around.cos, r * around.sin, swing * sincos(dice.between(0, 2 * kPi) + angle).sin},
          smooth_step(0, 0.25, age) * smooth_step(1, 0.95, age)};
}

}  // namespace

Particles::Particles(const VolumeDisk& disk, double inner_radius, double spin, double longest_stretch)
    : half_width_(kReach * disk.outer_radius),
      size_(disk.outer_radius / 1200),
      widest_blur_(3 * size_),
      starts_(kCells * kCells + 1) {
  std::vector<Speck> specks;
  for (std::uint64_t i = 0; i < static_cast<std::uint64_t>(disk.particles); ++i) {
    Dice dice(static_cast<std::uint64_t>(disk.seed), i);
    const auto [place, share] = orbiter(dice, disk, inner_radius, spin);
    const double gas = exp(disk.emission_index * log(length(place) / inner_radius));
    specks.push_back(
        {place, disk.particle_brightness * share * gas * 0.1 * square(size_) / (0.02 + dice.unit())});
  }
  const double reach = longest_stretch / 2 + kBellWidths * widest_blur_;
  const auto for_each_cell = [&](const auto& use) {
    for (const Speck& speck : specks) {
      for (std::size_t row = cell_of(speck.place.y - reach); row <= cell_of(speck.place.y + reach); ++row) {
        for (std::size_t column = cell_of(speck.place.x - reach); column <= cell_of(speck.place.x + reach);
             ++column)
          use(row * kCells + column, speck);
      }
    }
  };
  for_each_cell([&](std::size_t cell, const Speck&) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  specks_.resize(starts_.back());
  for_each_cell([&](std::size_t cell, const Speck& speck) { specks_[--starts_[cell]] = speck; });
}

std::size_t Particles::cell_of(double coordinate) const {
  return static_cast<std::size_t>(
      min(max((coordinate / half_width_ + 1) * (kCells / 2.0), 0.0), kCells - 1.0));
}

double Particles::light_along(Vec3 from, Vec3 to, std::array<double, 2> shares, double footprint) const {
  const double blur = std::max(size_, 0.7 * footprint);
  const double radius2 = square(kBellWidths * std::min(blur, widest_blur_));
  const Vec3 stretch = to - from;
  const double stretch2 = squared_length(stretch);
  const std::size_t cell = cell_of((from.y + to.y) / 2) * kCells + cell_of((from.x + to.x) / 2);
  double light = 0;
  for (std::uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) {
    const Vec3 offset = specks_[i].place - from;
    const double along = dot(offset, stretch);
    const double across = squared_length(offset) * stretch2 - square(along);
    if (across >= radius2 * stretch2 || along < shares[0] * stretch2 || along >= shares[1] * stretch2)
      continue;
    light += specks_[i].flux * square(1 - across / (radius2 * stretch2));
  }
  // Those too small for the ray to resolve fade out, as they would otherwise twinkle.
  return light == 0 ? 0 : light * 3 / (kPi * radius2) * square(square(std::min(widest_blur_ / blur, 1.0)));
}

}  // namespace geodesic::internal
