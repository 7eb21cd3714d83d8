#include "geodesic/physics/emitters/particles.h"

#include <cassert>
#include <numeric>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/random.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kCells = 256;
/// A particle's profile ends at this many blur widths from its centre.
constexpr double kProfileWidths = 2.5;
/// The angle, in radians, that the innermost orbit should turn between two snapshots.
constexpr double kAngleBetweenSnapshots = 0.25;
/// The time step of the finite difference that gives a particle's velocity.
constexpr double kDifferenceStep = 1e-3;

struct OrbitState {
  Vec3 place;
  double visibility;  ///< It fades in at the outer edge, and out at the inner edge.
};

/// Returns a particle's state at `time`. It drifts inwards with r^1.5 falling at a constant rate, so that the
/// integral of Ω = 1/(r^1.5 + a) has a closed form. Its radial epicycle has the Schwarzschild frequency
/// κ = Ω√(1 − 6/r), with the root evaluated halfway between the edges.
OrbitState orbit_state(RandomSequence& random, const VolumeDisk& disk, double inner_radius, double spin,
                       double time) {
  constexpr double kOrbitsOfDrift = 12;
  const double outer = Particles::kReach * 0.96 * disk.outer_radius;
  const double start = outer * sqrt(outer) + spin;
  const double end = inner_radius * sqrt(inner_radius) + spin;
  const double life = kOrbitsOfDrift * 2 * kPi * start;
  const double lives = random.unit() + (disk.time + time) / life;
  const double age = lives - std::floor(lives);
  const double period = start + (end - start) * age;
  const double angle = life / (start - end) * log(start / period);
  const double mean_radius = pow(period - spin, 2.0 / 3);
  const auto epicycle =
      sincos(random.between(0, 2 * kPi) + angle * sqrt(std::max(1 - 12 / (outer + inner_radius), 0.05)));
  const double eccentricity = random.between(0, 0.04);
  const auto azimuth = sincos(random.between(0, 2 * kPi) + angle + 2 * eccentricity * epicycle.sin);
  const double r = mean_radius * (1 - eccentricity * epicycle.cos);
  const double vertical_amplitude = Particles::kHeight * 0.9 * disk.thickness * square(random.unit());
  return {
      {r * azimuth.cos, r * azimuth.sin, vertical_amplitude * sincos(random.between(0, 2 * kPi) + angle).sin},
      smooth_step(0, 0.25, age) * smooth_step(1, 0.95, age)};
}

/// Returns the time at which to evaluate a particle, and its visibility. In a loop, each particle jumps back
/// by one period at a random time of its own, and fades out around the jump.
std::pair<double, double> time_and_visibility(int seed, std::uint64_t index, const Clock& clock,
                                              double time) {
  if (clock.loop == 0) return {time, 1};
  const double start = random_unit(seed, RandomStream::recycling, index);
  const double age = start + time / clock.loop - std::floor(start + time / clock.loop);
  return {(age - start) * clock.loop, smooth_step(0, 0.1, std::min(age, 1 - age))};
}

/// A box with sides along the axes.
struct Box {
  Vec3 low, high;

  void include(Vec3 p) {
    low = {min(low.x, p.x), min(low.y, p.y), min(low.z, p.z)};
    high = {max(high.x, p.x), max(high.y, p.y), max(high.z, p.z)};
  }
};

/// Returns the box around the segments from `first` up to `end`, with a margin.
Box box_around(const ParticleSegments& segments, std::size_t first, std::size_t end, Vec3 margin) {
  const auto at = [](const NodePlaces& places, std::size_t i) {
    return Vec3{places.x[i], places.y[i], places.z[i]};
  };
  const Vec3 start = at(segments.from, first) + segments.first_share[first] * at(segments.step, first);
  Box box = {start, start};
  for (std::size_t i = first + 1; i < end; ++i) box.include(at(segments.from, i));
  box.include(at(segments.from, end - 1) + segments.last_share[end - 1] * at(segments.step, end - 1));
  return {box.low - margin, box.high + margin};
}

}  // namespace

Particles::Particles(const VolumeDisk& disk, double inner_radius, double spin, const Clock& clock,
                     double longest_segment)
    : spin_(spin),
      half_width_(kReach * disk.outer_radius),
      size_(disk.outer_radius / 1200),
      finest_blur_(disk.detail > 0 ? size_ / 8 : size_),
      widest_blur_(3 * size_),
      snapshots_(1) {
  assert(disk.particles > 0);
  if (clock.runs && clock.travel_time) {
    // The snapshots span the light's travel time from the near edge to the far one, and once more around the
    // hole.
    times_.first_lag = -half_width_ - 2 * log(half_width_);
    const double span = 2 * half_width_ + 50;
    const double wanted = span * orbit_angular_velocity(spin, sqrt(inner_radius)) / kAngleBetweenSnapshots;
    snapshots_.resize(
        static_cast<std::size_t>(std::clamp(wanted + 2, 4.0, std::min(48.0, 1e6 / disk.particles))));
    times_.last_index = static_cast<double>(snapshots_.size() - 1);
    times_.lag_step = span / times_.last_index;
    drift_ = (longest_segment / 2 + kProfileWidths * widest_blur_) / 2;
  }
  parallel_for(snapshots_.size(), [&](std::size_t index) {
    std::vector<DiskParticle> particles(static_cast<std::size_t>(disk.particles));
    for (std::size_t i = 0; i < particles.size(); ++i) {
      const auto [time, loop_visibility] = time_and_visibility(
          disk.seed, i, clock, clock.now - times_.first_lag - times_.lag_step * static_cast<double>(index));
      RandomSequence random(static_cast<std::uint64_t>(disk.seed), i);
      RandomSequence replay = random;
      const auto [place, visibility] = orbit_state(random, disk, inner_radius, spin, time);
      const double gas = exp(disk.emission_index * log(length(place) / inner_radius));
      particles[i] = {place, disk.particle_brightness * visibility * gas * 0.1 * square(size_) /
                                 (0.02 + random.unit()) * loop_visibility};
      if (times_.lag_step > 0)
        particles[i].velocity =
            1 / kDifferenceStep *
            (orbit_state(replay, disk, inner_radius, spin, time + kDifferenceStep).place - place);
    }
    snapshots_[index] = sorted(particles);
  });
}

Particles::Snapshot Particles::sorted(const std::vector<DiskParticle>& particles) const {
  Snapshot snapshot = {std::vector<std::uint32_t>(kCells * kCells + 1), particles};
  const auto start_of = [&](const DiskParticle& particle) -> std::uint32_t& {
    return snapshot.starts[cell_of(particle.place.y) * kCells + cell_of(particle.place.x)];
  };
  for (const DiskParticle& particle : particles) ++start_of(particle);
  std::partial_sum(snapshot.starts.begin(), snapshot.starts.end(), snapshot.starts.begin());
  for (const DiskParticle& particle : particles) {
    snapshot.particles[--start_of(particle)] = particle;
    snapshot.max_vertical_speed = std::max(snapshot.max_vertical_speed, abs(particle.velocity.z));
  }
  return snapshot;
}

std::size_t Particles::cell_of(double coordinate) const {
  const double place = (coordinate / half_width_ + 1) * (kCells / 2.0);
  return static_cast<std::uint32_t>(min(max(place, 0.0), kCells - 1.0));
}

NodeValues Particles::light_near(const SegmentRun& run, double radius, Isa isa) const {
  const Snapshot& snapshot = snapshots_[static_cast<std::size_t>(run.segments.snapshot[run.first])];
  const Box box = box_around(
      run.segments, run.first, run.end,
      {radius + drift_, radius + drift_, radius + times_.lag_step / 2 * snapshot.max_vertical_speed});
  NodeValues light = {};
  std::array<const DiskParticle*, 64> near;
  std::size_t count = 0;
  const auto add_light = [&] {
    with_isa(isa,
             [&]<Isa kIsa>() { add_particle_light<kIsa>(run.segments, near.data(), count, radius, light); });
    count = 0;
  };
  const std::size_t first_column = cell_of(box.low.x);
  const std::size_t last_column = cell_of(box.high.x);
  for (std::size_t row = cell_of(box.low.y), last_row = cell_of(box.high.y); row <= last_row; ++row) {
    const std::uint32_t end = snapshot.starts[row * kCells + last_column + 1];
    for (std::uint32_t i = snapshot.starts[row * kCells + first_column]; i < end; ++i) {
      const Vec3& place = snapshot.particles[i].place;
      // The particles are gathered without a branch, which would be unpredictable.
      near[count] = &snapshot.particles[i];
      count += static_cast<std::size_t>(min(min(place.z - box.low.z, box.high.z - place.z),
                                            min(place.y - box.low.y, box.high.y - place.y)) > 0);
      if (count == near.size()) add_light();
    }
  }
  if (count > 0) add_light();
  return light;
}

double Particles::light_along(const NodeChain& chain, double footprint, Isa isa) const {
  constexpr double kLeastTransmittance = 0.01;
  const double blur = std::max(finest_blur_, 0.7 * footprint);
  const double radius = kProfileWidths * std::min(blur, widest_blur_);
  ParticleSegments segments;
  with_isa(isa, [&]<Isa kIsa>() { find_segments<kIsa>(chain, spin_, times_, segments); });
  std::size_t visible = 0;
  while (visible + 1 < kNodes && chain.transmittance[visible + 1] > kLeastTransmittance) ++visible;
  double sum = 0;
  for (std::size_t first = 0, end = 0; first < visible; first = end) {
    end = times_.lag_step > 0 ? first + 1 : visible;
    while (end < visible && segments.snapshot[end] == segments.snapshot[first]) ++end;
    const NodeValues light = light_near({segments, first, end}, radius, isa);
    for (std::size_t i = first; i < end; ++i) sum += chain.transmittance[i + 1] * light[i];
  }
  // Particles that are too small for the ray to resolve fade out, since they would otherwise flicker.
  return sum == 0 ? 0 : sum * 3 / (kPi * square(radius)) * square(square(std::min(widest_blur_ / blur, 1.0)));
}

}  // namespace geodesic::internal
