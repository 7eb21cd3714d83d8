// The shaders of the flat nebula and the volumetric nebula.
#include <numeric>

#include "geodesic/base/color/color_ramp.h"
#include "geodesic/base/math/four_floats.h"
#include "geodesic/base/math/shaping.h"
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

/// A colour and its alpha.
using PackedRgba = FourFloats;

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
    for (std::size_t first = 0; first < taps.count; first += 4) {
      const FourFloats lost = four_at(&batch.lost[first]);
      const Between columns = place_of(four_at(&batch.value[first]));
      const Between rows =
          between(FourFloats{sqrt(lost[0]), sqrt(lost[1]), sqrt(lost[2]), sqrt(lost[3])} * kRows, kRows);
      unrolled<4>([&](auto lane) {
        const PackedRgba color = looked_up(columns, rows, lane);
        if (first + lane < taps.count) use(first + lane, Rgba{{color[0], color[1], color[2]}, color[3]});
      });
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
        const PackedRgba color = in_row(0, place_of(repeated(value)), 0);
        sum += weights[tap] * Rgba{{color[0], color[1], color[2]}, color[3]};
      }
      table_.push_back(packed(1 / total * sum));
    }
  }

  /// Four places, each between two entries of the table.
  struct Between {
    FourIntegers index;
    FourFloats fraction;
  };

  static Between between(FourFloats places, std::size_t last) {
    const auto at_most = [](FourFloats x, FourFloats limit) { return x < limit ? x : limit; };
    const FourFloats end = repeated(static_cast<double>(last));
    const FourFloats limited = at_most(places > 0 ? places : FourFloats(), end);
    const auto index = __builtin_convertvector(at_most(limited, end - 1), FourIntegers);
    return {index, limited - __builtin_convertvector(index, FourFloats)};
  }

  Between place_of(FourFloats values) const { return between(values * kColumnsPerUnit, columns_); }

  PackedRgba in_row(int row, const Between& columns, std::size_t lane) const {
    const PackedRgba* entry = &table_[static_cast<std::size_t>(row) * (columns_ + 1)] + columns.index[lane];
    return entry[0] + columns.fraction[lane] * (entry[1] - entry[0]);
  }

  PackedRgba looked_up(const Between& columns, const Between& rows, std::size_t lane) const {
    const PackedRgba sharper = in_row(rows.index[lane], columns, lane);
    return sharper + rows.fraction[lane] * (in_row(rows.index[lane] + 1, columns, lane) - sharper);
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
