#include "geodesic/render/sky/particles.h"

#include "geodesic/base/color/color_ramp.h"
#include "geodesic/render/sky/random_placement.h"

namespace geodesic::internal {
namespace {

/// Spreads the particles over the sphere with the random numbers of Spacescape, in the order in which it
/// draws them. The band lies around the plane z = 0.
std::vector<SkyParticle> unmasked_particles(const ParticleKeys& layer, std::uint64_t seed) {
  SpacescapeRandom random(seed);
  std::vector<SkyParticle> particles(static_cast<std::size_t>(layer.count));
  for (SkyParticle& particle : particles) {
    const double even = 1 - 2 * random.unit();
    const double depth = linear_mix(even, std::copysign(pow(abs(even), layer.band_power), even), layer.band);
    const auto [sin, cos] = sincos(2 * kPi * random.unit());
    const double across = sqrt(std::max(1 - square(depth), 0.0));
    particle = {{across * cos, across * sin, depth}, random.unit(), {}};
  }
  return particles;
}

/// Returns a particle whose direction is uniform over the faces of a cube, where Spacescape keeps its masks.
SkyParticle candidate_on_cube(RandomSequence random) {
  const std::uint64_t face = random.bits() % 6;
  const std::array<double, 3> p = {face < 3 ? 1.0 : -1.0, random.between(-1, 1), random.between(-1, 1)};
  return {normalized(Vec3{p[face % 3], p[(face + 1) % 3], p[(face + 2) % 3]}), random.unit(), {}};
}

/// Tries random directions until the masks have let enough of them through.
std::vector<SkyParticle> masked_particles(const ParticleKeys& layer, const LayerContext& context) {
  constexpr std::size_t kRound = 4096;
  const auto count = static_cast<std::size_t>(layer.count);
  const std::size_t most_tries = std::min(10000 * count, std::max<std::size_t>(5000000, 2 * count));
  const MaskStack masks(layer.masks, context.sky_seed, context.isa);
  std::vector<SkyParticle> particles;
  for (std::size_t tries = 0; particles.size() < count && tries < most_tries; tries += kRound) {
    const std::uint64_t seed = hash_bits(context.seed_of(layer)) + tries;
    std::vector<SkyParticle> candidates(kRound);
    for (std::size_t i = 0; i < kRound; ++i) candidates[i] = candidate_on_cube(RandomSequence(seed, i));
    thin_out(candidates, masks, seed);
    particles.insert(particles.end(), candidates.begin(), candidates.end());
  }
  particles.resize(std::min(particles.size(), count));
  return particles;
}

}  // namespace

std::vector<SkyParticle> particles_of(const ParticleKeys& layer, const LayerContext& context) {
  const std::uint64_t seed = context.seed_of(layer);
  std::vector<SkyParticle> particles =
      layer.masks.empty() ? unmasked_particles(layer, seed) : masked_particles(layer, context);
  const ColorRamp ramp(layer.colors);
  for (std::size_t i = 0; i < particles.size(); ++i) {
    SkyParticle& particle = particles[i];
    RandomSequence random(hash_bits(seed + 2), i);
    particle.distance = pow(particle.distance, layer.distance_power);
    const double dimming = layer.dimming > 0 ? pow(random.unit(), layer.dimming) : 1;
    const Rgb color =
        color_in(context.space, ramp.at(layer.random_colors ? random.unit() : particle.distance));
    const double alpha = linear_mix(layer.alphas[0], layer.alphas[1], particle.distance);
    particle.color = {(layer.blend == BlendMode::factors ? dimming : alpha * dimming) * color, alpha};
  }
  return particles;
}

}  // namespace geodesic::internal
