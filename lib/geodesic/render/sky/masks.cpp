#include "geodesic/render/sky/masks.h"

#include <cassert>

#include "geodesic/base/core/unused_keys.h"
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

/// Each overload returns how much of the layer its mask lets through, from 0 to 1, before any inversion.
double mask_value(const NoiseMask& mask, Vec3 /*direction*/, double /*blur*/, double noise) {
  if (!mask.power) return smooth_step(mask.low, mask.high, noise);
  return pow(clamped_unit((noise - mask.low) / (mask.high - mask.low)), *mask.power);
}

double mask_value(const BandMask& mask, Vec3 direction, double blur, double /*noise*/) {
  const double variance = square(mask.width * kDegree);
  // The footprint is a box filter, whose variance of width²/12 adds to the band's.
  const double blurred = variance + square(std::min(blur, 2.0)) / 12;
  const double latitude = atan2(direction.y, sqrt(square(direction.x) + square(direction.z)));
  return sqrt(variance / blurred) * exp_negative(square(latitude) / (2 * blurred));
}

double mask_value(const CircleMask& mask, Vec3 direction, double blur, double /*noise*/) {
  const double edge = std::max(mask.feather * kDegree, blur / 2);
  return smooth_step(edge, -edge, angle_between(direction, {0, 0, 1}) - mask.radius * kDegree);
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
    NoiseBatch batch;
    if (entry.noise) {
      for (; batch.count < taps.count; ++batch.count)
        batch.set(batch.count, taps.direction[batch.count], taps.width[batch.count]);
      entry.noise->evaluate(batch, isa_);
    }
    const auto multiply = [&](const auto& mask) {
      for (std::size_t i = 0; i < taps.count; ++i) {
        const double open = mask_value(mask, taps.direction[i], taps.width[i], batch.value[i]);
        shares[i] *= 1 - mask.amount * (mask.invert ? open : 1 - open);
      }
    };
    std::visit(multiply, entry.mask);
  }
}

}  // namespace geodesic::internal
