#include "geodesic/render/sky/masks.h"

#include <cassert>

#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/math/array_functions.h"
#include "geodesic/base/math/point.h"
#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {

FieldTable MaskKeys::fields_with(FieldTable own) {
  UnusedKeys switched_off = {amount == 0, "the mask's amount is 0", {"invert"}};
  for (const Field& own_field : own) switched_off.keys.emplace_back(own_field.key);
  FieldTable table =
      joined(std::move(own),
             {field("amount", amount,
                    {.range = {0, 1},
                     .help = "The mask's strength: 0 hides nothing, and 1 can hide the layer completely."}),
              field("invert", invert, {.help = "Swaps the hidden and the visible parts."})});
  return with_unused_keys(std::move(table), {switched_off});
}

FieldTable NoiseMask::fields() {
  return fields_with(joined(
      {field("seed", seed, {.range = {0, 2147483647}, .help = "The seed of the noise."}),
       field("low", low, {.range = {0, 1}, .help = "Where the noise is below this, the layer is hidden."}),
       field("high", high,
             {.range = {0, 1}, .help = "Where the noise is above this, the layer is fully visible."}),
       field("power", power,
             {.range = {0.01, 100},
              .words = {"smooth"},
              .help = "Between `low` and `high`, the mask is a straight ramp raised to this power, or else a "
                      "smooth step."})},
      noise.fields()));
}

FieldTable BandMask::fields() {
  return fields_with({field(
      "width", width,
      {.unit = "degrees", .range = {0.01, 180}, .help = "The band's standard deviation in latitude."})});
}

FieldTable CircleMask::fields() {
  return fields_with(
      {field("radius", radius,
             {.unit = "degrees", .range = {0, 180}, .help = "The radius at which the layer is half hidden."}),
       field("feather", feather,
             {.unit = "degrees", .range = {0, 180}, .help = "Half the width of the soft edge."})});
}

namespace {

static_assert(SkyTaps::kCapacity <= kValueArraySize);

/// What a mask may need besides its keys.
struct MaskInputs {
  const SkyTaps& taps;
  const std::optional<Noise>& noise;
  Isa isa;
};

/// Each overload finds how much of the layer its mask lets through at each tap, from 0 to 1, before any
/// inversion.
void find_openings(const NoiseMask& mask, const MaskInputs& inputs, ValueArray& open) {
  const SkyTaps& taps = inputs.taps;
  NoiseBatch batch;
  batch.count = taps.count;
  for (std::size_t i = 0; i < taps.count; ++i) batch.set(i, taps.direction[i], taps.width[i]);
  inputs.noise.value().evaluate(batch, inputs.isa);
  for (std::size_t i = 0; i < taps.count; ++i) {
    open[i] = mask.power
                  ? pow(clamped_unit((batch.value[i] - mask.low) / (mask.high - mask.low)), *mask.power)
                  : smooth_step(mask.low, mask.high, batch.value[i]);
  }
}

void find_openings(const BandMask& mask, const MaskInputs& inputs, ValueArray& open) {
  const SkyTaps& taps = inputs.taps;
  const ArrayFunctions& functions = ArrayFunctions::of(inputs.isa);
  const double deviation = mask.width * kDegree;
  ValueArray across;
  ValueArray sharpness;
  for (std::size_t i = 0; i < taps.count; ++i) {
    open[i] = taps.direction[i].y;
    across[i] = sqrt(square(taps.direction[i].x) + square(taps.direction[i].z));
    // The footprint is a box filter, whose variance of width²/12 adds to the band's.
    sharpness[i] = 1 / sqrt(square(deviation) + square(min(taps.width[i], 2.0)) * (1.0 / 12));
  }
  functions.atan2(open, across, taps.count);
  for (std::size_t i = 0; i < taps.count; ++i) open[i] = -0.5 * square(open[i] * sharpness[i]);
  functions.exp(open, taps.count);
  for (std::size_t i = 0; i < taps.count; ++i) open[i] *= deviation * sharpness[i];
}

void find_openings(const CircleMask& mask, const MaskInputs& inputs, ValueArray& open) {
  const SkyTaps& taps = inputs.taps;
  ValueArray forward;
  for (std::size_t i = 0; i < taps.count; ++i) {
    open[i] = length(Point{taps.direction[i].x, taps.direction[i].y});
    forward[i] = taps.direction[i].z;
  }
  ArrayFunctions::of(inputs.isa).atan2(open, forward, taps.count);
  for (std::size_t i = 0; i < taps.count; ++i) {
    const double edge = std::max(mask.feather * kDegree, taps.width[i] / 2);
    open[i] = smooth_step(edge, -edge, open[i] - mask.radius * kDegree);
  }
}

}  // namespace

MaskStack::MaskStack(const std::vector<Mask>& masks, int sky_seed, Isa isa) : isa_(isa) {
  for (const Mask& mask : masks) {
    entries_.push_back({mask, {}});
    if (const auto* patches = std::get_if<NoiseMask>(&mask))
      entries_.back().noise.emplace(patches->noise, combined_seed(sky_seed, patches->seed));
  }
}

void MaskStack::apply(const SkyTaps& taps, std::span<double> shares) const {
  assert(taps.count <= SkyTaps::kCapacity && taps.count <= shares.size());
  for (const Entry& entry : entries_) {
    const auto multiply = [&](const auto& mask) {
      ValueArray open;
      find_openings(mask, {taps, entry.noise, isa_}, open);
      for (std::size_t i = 0; i < taps.count; ++i)
        shares[i] *= 1 - mask.amount * (mask.invert ? open[i] : 1 - open[i]);
    };
    std::visit(multiply, entry.mask);
  }
}

}  // namespace geodesic::internal
