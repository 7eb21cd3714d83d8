// The implementation of Noise, which sums octaves of Perlin noise. It works on floats and on SIMD vectors.
#pragma once

#include "geodesic/base/noise/gradient_cache.h"
#include "geodesic/base/noise/noise.h"
#include "geodesic/base/noise/permuted_perlin.h"

namespace geodesic::internal {

/// A noise value, and the fraction of the noise's variance that was filtered out of it.
template <class T>
struct NoiseValue {
  T value, lost;
};

/// What the evaluation of one noise keeps from one vector of points to the next, for its coarsest octaves.
struct NoiseCache {
  std::array<perlin::GradientCache<1>, 8> pattern;
  std::array<perlin::GradientCache<3>, 4> warp;
};

/// Steps through the octaves of the native noise. Each lattice is rotated and shifted relative to the one
/// before, which hides the lattice's axes.
template <class T>
struct NativeOctaves {
  /// The mean and the variance of the absolute value of one octave.
  static constexpr float kMeanMagnitude = 0.21F;
  static constexpr float kMagnitudeVariance = 0.025F;
  /// A ridge weights the next octave's by at most this.
  static constexpr float kHighestRidge = 1;

  Triple<T> p;
  /// The first seeds the pattern itself, and the others the noises that warp it along each axis.
  std::array<std::uint32_t, 4> seeds = {};
  NoiseCache* cache;  ///< It may be null.
  std::size_t index = 0;
  int misses = 0;  ///< The number of octaves so far in which the lanes lay in different cells.

  NativeOctaves(const Noise& noise, const Triple<T>& point, NoiseCache* kept)
      : p(rotated(point, 1.0F)), cache(kept) {
    unrolled<4>([&](auto i) { seeds[i] = noise.seed ^ static_cast<std::uint32_t>(i) * 0x27d4eb2fU; });
  }

  static Triple<T> rotated(const Triple<T>& q, float lacunarity) {
    return {mul_add(mul_add(q[1], 0.8F, q[2] * 0.6F), lacunarity, 0.37F),
            mul_add(mul_add(q[2], -0.48F, mul_add(q[0], -0.8F, q[1] * 0.36F)), lacunarity, 0.71F),
            mul_add(mul_add(q[1], -0.48F, mul_add(q[0], -0.6F, q[2] * 0.64F)), lacunarity, 0.19F)};
  }
  T signal() { return signals<1>({seeds[0]}, &NoiseCache::pattern)[0]; }
  Triple<T> warp_signals() { return signals<3>({seeds[1], seeds[2], seeds[3]}, &NoiseCache::warp); }

  /// Returns this octave of the noise for each seed, from the cache if all the lanes lie in one lattice cell.
  /// Once they have not in two octaves, the finer ones are not tested for that.
  template <std::size_t kCount, class Caches>
  std::array<T, kCount> signals(const std::array<std::uint32_t, kCount>& own_seeds,
                                Caches NoiseCache::*caches) {
    const perlin::CellPlace<T> place = perlin::place_of(p);
    if (cache != nullptr && misses < 2 && index < std::tuple_size_v<Caches>) {
      if (perlin::is_in_one_cell(place)) return (cache->*caches)[index].noises_at(place, own_seeds);
      ++misses;
    }
    std::array<T, kCount> noises;
    unrolled<kCount>([&](auto i) {
      noises[i] =
          perlin::blend_corners(place, perlin::CornerGradients<T>(perlin::cell_of(place), own_seeds[i]));
    });
    return noises;
  }

  void advance(float lacunarity) {
    ++index;
    p = rotated(p, lacunarity);
    unrolled<4>([&](auto i) { seeds[i] = seeds[i] * 0x01000193U + 0x9e3779b9U; });
  }
};

/// Steps through the octaves of Spacescape's noise, which all share one lattice. Its members are those of
/// NativeOctaves.
template <class T>
struct SpacescapeOctaves {
  static constexpr float kMeanMagnitude = 0.152F;
  static constexpr float kMagnitudeVariance = 0.0125F;
  static constexpr float kHighestRidge = 16;

  /// The pattern and the warp along x read the noise at the first point, and the other warps at the others.
  std::array<Triple<T>, 3> points;
  const PermutationTables* tables;

  SpacescapeOctaves(const Noise& noise, const Triple<T>& p, NoiseCache* /*unused*/)
      : points{p, Triple<T>{p[0] + 123.4F, p[1] + 567.8F, p[2] + 901.2F},
               Triple<T>{p[0] + 314.1F, p[1] + 159.2F, p[2] + 653.5F}},
        tables(&noise.tables) {}

  T signal() const { return permuted_perlin_noise(points[0], *tables); }
  Triple<T> warp_signals() const {
    Triple<T> signals;
    for (std::size_t i = 0; i < 3; ++i) signals[i] = permuted_perlin_noise(points[i], *tables);
    return signals;
  }
  void advance(float lacunarity) {
    for (Triple<T>& p : points) p = {p[0] * lacunarity, p[1] * lacunarity, p[2] * lacunarity};
  }
};

/// To avoid aliasing, each octave fades to its mean value as the footprint's `width` grows from one third to
/// two thirds of that octave's lattice spacing.
template <class T>
T octave_weight(const T& width) {
  return min(max(mul_add(width, -3.0F, 2.0F), 0.0F), 1.0F);
}

/// Returns the displacement of a point, as a fraction of the noise's `warp`.
template <class Octaves, class T>
Triple<T> sum_warp_octaves(const Noise& noise, Octaves octave, T width) {
  constexpr int kMostOctaves = 4;
  Triple<T> sums = {0.0F, 0.0F, 0.0F};
  float amplitude = 1;
  float total = 0;
  for (int i = 0; i < noise.octaves && i < kMostOctaves; ++i, octave.advance(noise.lacunarity)) {
    const T weight = octave_weight(width);
    if (const auto is_resolved = weight > 0.0F; any(is_resolved)) {
      const Triple<T> signals = octave.warp_signals();
      unrolled<3>([&](auto axis) {
        sums[axis] = mul_add(select(is_resolved, T(signals[axis] * weight), 0.0F), amplitude, sums[axis]);
      });
    }
    total += amplitude;
    amplitude *= noise.gain;
    width = width * noise.lacunarity;
  }
  return {sums[0] * (1 / total), sums[1] * (1 / total), sums[2] * (1 / total)};
}

template <bool kRidged, class Octaves, class T>
NoiseValue<T> sum_octaves(const Noise& noise, Octaves octave, T width) {
  const float usual_ridge = noise.ridge_offset - Octaves::kMeanMagnitude;
  const float mean_ridge = usual_ridge * usual_ridge + Octaves::kMagnitudeVariance;
  T sum = 0.0F;
  T lost = 0.0F;
  T previous = 1.0F;
  float amplitude = 1;
  float total = 0;
  float total_power = 0;
  for (int i = 0; i < noise.octaves; ++i, octave.advance(noise.lacunarity)) {
    const T weight = octave_weight(width);
    const auto is_resolved = weight > 0.0F;
    T signal = any(is_resolved) ? octave.signal() : T(0.0F);
    if constexpr (kRidged) signal = square(T(noise.ridge_offset - abs(signal))) - mean_ridge;
    signal = select(is_resolved, T(signal * weight), 0.0F);
    if constexpr (kRidged) {
      signal = signal + mean_ridge;
      sum = mul_add(signal * previous, amplitude, sum);
      previous = min(signal, Octaves::kHighestRidge);
    } else {
      sum = mul_add(signal, amplitude, sum);
    }
    lost = mul_add(mul_add(-weight, weight, 1.0F), amplitude * amplitude, lost);
    total += amplitude;
    total_power += amplitude * amplitude;
    amplitude *= noise.gain;
    width = width * noise.lacunarity;
  }
  return {sum * (1 / total), lost * (1 / total_power)};
}

/// Warps the point, and sums the octaves there. Plain noise comes out centred on 0, and ridged noise above 0.
template <class Octaves, class T>
NoiseValue<T> warped_sum(const Noise& noise, const Triple<T>& point, const T& footprint, NoiseCache* cache) {
  constexpr float kFinestWidth = 1e-6F;  // Finer detail is beyond the precision of float32.
  Triple<T> p = {point[0] * noise.scale, point[1] * noise.scale, point[2] * noise.scale};
  const T width = max(footprint, kFinestWidth) * noise.scale;
  if (noise.warp > 0) {
    const Triple<T> q = {p[0] * noise.warp_scale, p[1] * noise.warp_scale, p[2] * noise.warp_scale};
    const Triple<T> shift = sum_warp_octaves(noise, Octaves(noise, q, cache), T(width * noise.warp_scale));
    unrolled<3>([&](auto axis) { p[axis] = p[axis] + shift[axis] * noise.warp; });
  }
  if (noise.ridged) return sum_octaves<true>(noise, Octaves(noise, p, cache), width);
  return sum_octaves<false>(noise, Octaves(noise, p, cache), width);
}

/// The `cache` may be null. Otherwise it must be used with this noise only.
template <class T>
NoiseValue<T> noise_at(const Noise& noise, const Triple<T>& point, const T& footprint, NoiseCache* cache) {
  // In Spacescape's frame, z points backwards.
  NoiseValue<T> sum =
      noise.basis == NoiseBasis::native
          ? warped_sum<NativeOctaves<T>, T>(noise, point, footprint, cache)
          : warped_sum<SpacescapeOctaves<T>, T>(noise, {point[0], point[1], -point[2]}, footprint, cache);
  if (noise.ridged && noise.basis == NoiseBasis::native) return sum;
  return {sum.value * 0.5F + 0.5F, sum.lost};
}

}  // namespace geodesic::internal
