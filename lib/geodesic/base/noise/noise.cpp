#include "geodesic/base/noise/noise.h"

#include <cassert>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/math/random.h"
#include "geodesic/base/noise/octaves.h"

namespace geodesic::internal {

FieldTable NoiseSettings::fields() {
  FieldTable table = {
      field("scale", scale,
            {.unit = "per radian", .range = {1e-3, 1e4}, .help = "Features of the coarsest octave."}),
      field("octaves", octaves, {.range = {1, 16}, .help = "Those too fine for a pixel fade out."}),
      field("gain", gain, {.range = {0, 2}, .help = "Each octave's strength over the last one's."}),
      field("lacunarity", lacunarity,
            {.range = {1, 8}, .help = "An octave's frequency over that of the octave before."}),
      field("ridged", ridged, {.help = "Filaments in place of clouds."}),
      field("ridge_offset", ridge_offset, {.range = {0, 4}, .help = "A ridge is (this − abs(noise))²."}),
      field("warp", warp, {.range = {0, 64}, .help = "How far other noise drags it, in features."}),
      field("warp_scale", warp_scale, {.range = {1e-2, 100}, .help = "That noise's scale over this one's."}),
      choice_field(
          "noise", basis, {{NoiseBasis::native, "native"}, {NoiseBasis::spacescape, "spacescape"}},
          {.help = "The noise function. With `spacescape`, a seed gives the same clouds as in Spacescape and "
                   "Skybox Editor. That noise has less contrast, and its ridges run from 0.5 to 1."})};
  return with_unused_keys(std::move(table),
                          {{!ridged, "the noise is not ridged", {"ridge_offset"}},
                           {warp == 0, "the noise's warp is 0", {"warp_scale"}},
                           {octaves == 1, "the noise has one octave", {"gain", "lacunarity"}},
                           {octaves > 1 && gain == 0, "the noise's gain is 0", {"octaves", "lacunarity"}}});
}

Noise::Noise(const NoiseSettings& settings, std::uint64_t seed_bits)
    : scale(static_cast<float>(settings.scale)),
      gain(static_cast<float>(settings.gain)),
      lacunarity(static_cast<float>(settings.lacunarity)),
      ridge_offset(static_cast<float>(settings.ridge_offset)),
      warp(static_cast<float>(settings.warp)),
      warp_scale(static_cast<float>(settings.warp_scale)),
      octaves(settings.octaves),
      ridged(settings.ridged),
      seed(static_cast<std::uint32_t>(RandomSequence(seed_bits, 0).bits())),
      basis(settings.basis),
      tables(basis == NoiseBasis::spacescape ? PermutationTables(seed_bits) : PermutationTables()) {}

void Noise::evaluate(NoiseBatch& batch, Isa isa) const {
  assert(batch.count <= NoiseBatch::kCapacity);
  with_isa(isa, [&]<Isa kIsa>() { evaluate_noise<kIsa>(*this, batch); });
}

[[gnu::flatten]] double Noise::at(Vec3 point, double width) const {
  const Triple<float> p = {static_cast<float>(point.x), static_cast<float>(point.y),
                           static_cast<float>(point.z)};
  return noise_at(*this, p, static_cast<float>(width), nullptr).value;
}

}  // namespace geodesic::internal
