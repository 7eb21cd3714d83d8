// The shaders of the flat nebula and the volumetric nebula.
#include <numeric>

#include "geodesic/base/math/shaping.h"
#include "geodesic/render/sky/color_ramp.h"
#include "geodesic/render/sky/layer_shader.h"
#include "geodesic/render/sky/random_placement.h"

namespace geodesic::internal {
namespace {

/// Estimates the standard deviation of the unfiltered noise from random samples.
double standard_deviation_of(const Noise& noise) {
  constexpr int kProbes = 1024;
  RandomSequence random(0, 0);
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kProbes; ++i) {
    const double value = noise.at((1 + 16 / noise.scale) * random_direction(random), 0);
    sum += value;
    squares += square(value);
  }
  return sqrt(std::max(squares / kProbes - square(sum / kProbes), 0.0));
}

/// A colour and its alpha in one SIMD register, which every CPU has.
using PackedRgba = float __attribute__((vector_size(16)));

/// Maps a nebula's noise to colour, through a table whose columns are noise values. The mapping is not
/// linear, so octaves that are filtered out would still have changed the average colour. To account for that,
/// each row is blurred by more of the noise's variance than the row before.
class Clouds {
 public:
  /// The colours are in the sky's blend space, and `is_premultiplied` says whether they include the density.
  Clouds(const NebulaLayer& layer, bool is_premultiplied, const LayerContext& context)
      : noise_(layer.noise, context.seed_of(layer)),
        isa_(context.isa),
        columns_(kColumnsPerUnit * (layer.overshoot ? 4 : 1)) {
    const ColorRamp ramp(layer.colors);
    const double highest =
        layer.overshoot ? exp(log(100.0) / layer.power) : 1;  // The density stays under 100.
    for (std::size_t i = 0; i <= columns_; ++i) {
      const double above = (static_cast<double>(i) / kColumnsPerUnit - layer.shelf) /
                           std::max(layer.ceiling - layer.shelf, 1e-9);
      const double density = pow(std::clamp(above, 0.0, highest), layer.power);
      const Rgb color =
          color_in(context.space, layer.overshoot ? ramp.extrapolated(density) : ramp.at(density));
      const double alpha = layer.solid ? 1 : density;
      table_.push_back(packed({is_premultiplied ? alpha * color : color, alpha}));
    }
    const double spread = standard_deviation_of(noise_);
    for (std::size_t row = 1; row <= kRows; ++row) add_blurred_row(spread * static_cast<double>(row) / kRows);
  }

  /// Calls `use(i, colour)` for each tap, with the noise sampled on a sphere of the given radius.
  template <class Use>
  [[gnu::flatten]] void at(const SkyTaps& taps, double radius, const Use& use) const {
    NoiseBatch batch;
    batch.count = taps.count;
    for (std::size_t i = 0; i < taps.count; ++i)
      batch.set(i, radius * taps.direction[i], radius * taps.width[i]);
    noise_.evaluate(batch, isa_);
    for (std::size_t i = 0; i < taps.count; ++i) {
      const PackedRgba color = looked_up(batch.value[i], batch.lost[i]);
      use(i, Rgba{{color[0], color[1], color[2]}, color[3]});
    }
  }

 private:
  static constexpr std::size_t kColumnsPerUnit = 512;
  static constexpr std::size_t kRows = 8;

  static PackedRgba packed(Rgba color) {
    return PackedRgba{static_cast<float>(color.light.r), static_cast<float>(color.light.g),
                      static_cast<float>(color.light.b), static_cast<float>(color.alpha)};
  }

  void add_blurred_row(double spread) {
    constexpr std::size_t kTaps = 49;
    const auto deviations = [](std::size_t tap) { return 6.0 * static_cast<double>(tap) / (kTaps - 1) - 3; };
    std::array<double, kTaps> weights = {};
    for (std::size_t tap = 0; tap < kTaps; ++tap) weights[tap] = exp_negative(square(deviations(tap)) / 2);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t column = 0; column <= columns_; ++column) {
      Rgba sum;
      for (std::size_t tap = 0; tap < kTaps; ++tap) {
        const double value = static_cast<double>(column) / kColumnsPerUnit + spread * deviations(tap);
        const PackedRgba color = in_row(0, place_of(static_cast<float>(value)));
        sum += weights[tap] * Rgba{{color[0], color[1], color[2]}, color[3]};
      }
      table_.push_back(packed(1 / total * sum));
    }
  }

  /// A place between two entries of the table.
  struct Between {
    std::size_t index;
    float fraction;
  };

  static Between between(float place, std::size_t last) {
    const float limited = min(max(place, 0.0F), static_cast<float>(static_cast<int>(last)));
    const int index = std::min(static_cast<int>(limited), static_cast<int>(last) - 1);
    return {static_cast<std::size_t>(index), limited - static_cast<float>(index)};
  }

  Between place_of(float value) const { return between(value * kColumnsPerUnit, columns_); }

  PackedRgba in_row(std::size_t row, Between column) const {
    const std::size_t index = row * (columns_ + 1) + column.index;
    return table_[index] + column.fraction * (table_[index + 1] - table_[index]);
  }

  PackedRgba looked_up(float value, float lost) const {
    const Between column = place_of(value);
    const Between row = between(sqrt(lost) * kRows, kRows);
    const PackedRgba sharper = in_row(row.index, column);
    return sharper + row.fraction * (in_row(row.index + 1, column) - sharper);
  }

  Noise noise_;
  Isa isa_;
  std::size_t columns_;
  std::vector<PackedRgba> table_;
};

}  // namespace

FragmentShader fragment_shader_of(const NebulaLayer& layer, const LayerContext& context) {
  const bool has_factors = layer.blend == BlendMode::factors;
  const bool limits_alpha = layer.overshoot && !has_factors;
  return [clouds = Clouds(layer, !has_factors, context), limits_alpha](const SkyTaps& taps,
                                                                       std::vector<Fragment>& fragments) {
    fragments.resize(fragments.size() + taps.count);
    const std::span<Fragment> added = std::span(fragments).last(taps.count);
    clouds.at(taps, 1, [&](std::size_t i, Rgba color) {
      added[i].tap = i;
      added[i].color = {color.light, limits_alpha ? min(color.alpha, 1.0) : color.alpha};
    });
  };
}

FragmentShader fragment_shader_of(const VolumeLayer& layer, const LayerContext& context) {
  return
      [clouds = Clouds(layer, true, context), layer](const SkyTaps& taps, std::vector<Fragment>& fragments) {
        const double depth = layer.density / layer.steps;
        const auto [inner, outer] = layer.radii;
        std::array<Rgba, SkyTaps::kCapacity> colors;
        for (int step = 0; step < layer.steps; ++step) {
          clouds.at(taps, inner + (outer - inner) * (step + 0.5) / layer.steps, [&](std::size_t i, Rgba gas) {
            // The opacity 1 − e^−τ is approximated by τ/(1 + τ), which also keeps a thick slab's light
            // finite.
            const double thickness = depth * layer.absorption * gas.alpha;
            colors[i] = over(colors[i], 1 / (1 + thickness) * Rgba{depth * gas.light, thickness});
          });
        }
        for (std::size_t i = 0; i < taps.count; ++i) fragments.push_back({i, colors[i]});
      };
}

}  // namespace geodesic::internal
