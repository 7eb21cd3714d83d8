// Fractal noise in three dimensions, for procedural textures such as nebulae and turbulent gas. It filters
// out detail that is finer than a sample's footprint, so that it does not alias.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "geodesic/base/core/fields.h"
#include "geodesic/base/core/isa.h"
#include "geodesic/base/math/vec3.h"
#include "geodesic/base/noise/spacescape.h"

namespace geodesic::internal {

/// The function behind a noise pattern.
enum class NoiseBasis { native, spacescape };

/// The scene keys that describe a noise pattern. The help texts in fields() explain each one.
struct NoiseSettings {
  double scale = 2;
  int octaves = 8;
  double gain = 0.55;
  double lacunarity = 2;
  bool ridged = false;
  double ridge_offset = 1;
  double warp = 0;
  double warp_scale = 1;
  NoiseBasis basis = NoiseBasis::native;

  FieldTable fields();
};

/// The inputs and outputs for evaluating noise at many points at once. Each point comes with the `width` of
/// its footprint, in the same unit as its coordinates.
struct alignas(64) NoiseBatch {
  static constexpr std::size_t kCapacity = 256;
  using Column = std::array<float, kCapacity>;
  Column x{}, y{}, z{}, width{};
  Column value{};
  Column lost{};  ///< This is the fraction of the noise's variance that was filtered out of `value`.
  std::size_t count = 0;

  void set(std::size_t index, Vec3 point, double footprint) {
    assert(index < kCapacity);
    x[index] = static_cast<float>(point.x);
    y[index] = static_cast<float>(point.y);
    z[index] = static_cast<float>(point.z);
    width[index] = static_cast<float>(footprint);
  }
};

/// A sum of octaves of Perlin noise (fractional Brownian motion, or its ridged variant), with optional domain
/// warping. Its values run from about 0 to 1.
struct Noise {
  Noise(const NoiseSettings& settings, std::uint64_t seed_bits);

  /// Fills in `value` and `lost` for the batch's first `count` points.
  void evaluate(NoiseBatch& batch, Isa isa) const;
  /// Evaluates a single point. The result equals that of `evaluate` to within rounding.
  double at(Vec3 point, double width) const;

  float scale, gain, lacunarity, ridge_offset, warp, warp_scale;
  int octaves;
  bool ridged;
  std::uint32_t seed;
  NoiseBasis basis;
  PermutationTables tables;  ///< Only the basis `spacescape` fills these in.
};

/// This is the SIMD kernel behind Noise::evaluate.
template <Isa kIsa>
void evaluate_noise(const Noise& noise, NoiseBatch& batch);

}  // namespace geodesic::internal
