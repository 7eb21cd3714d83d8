#include "geodesic/render/sky/sky_stack.h"

#include <cassert>

#include "geodesic/base/math/shaping.h"
#include "geodesic/render/sky/particles.h"
#include "geodesic/render/sky/random_placement.h"
#include "geodesic/render/sky/stars.h"

namespace geodesic::internal {
namespace {

/// Converts a composite that was made on top of `backdrop` to linear light, and takes the backdrop out of it.
LayerComposite without_backdrop(const LayerComposite& composite, Rgb backdrop, BlendSpace space) {
  const Rgb total = decoded(composite.color.light, space);
  const Rgb slope = decoded(composite.transmittance, space);
  const auto at_most_total = [](double part, double whole, double behind) {
    return part * behind > whole ? whole / behind : part;
  };
  const Rgb transmittance = {at_most_total(slope.r, total.r, backdrop.r),
                             at_most_total(slope.g, total.g, backdrop.g),
                             at_most_total(slope.b, total.b, backdrop.b)};
  return {{decoded(total - transmittance * backdrop, BlendSpace::linear), composite.color.alpha},
          transmittance};
}

}  // namespace

SkyStack::SkyStack(const SkySettings& sky, bool front, LayerContext context) : space_(sky.blend_space) {
  context.space = space_;
  std::vector<std::function<void()>> star_layers;
  const auto add = [&]<class Kind>(const Kind& layer) {
    if constexpr (requires { add_stars(layer, 0, context); }) {
      star_layers.emplace_back([&, first_above = layers_.size()] { add_stars(layer, first_above, context); });
    } else {
      // A solo layer has nothing below it to multiply, so it is drawn normally.
      const BlendMode mode =
          layer.blend == BlendMode::multiply && !sky.solo.empty() ? BlendMode::normal : layer.blend;
      // These layers have already used their masks, to remove whole sprites.
      constexpr bool kIsThinned = std::is_same_v<Kind, ScatterLayer> || std::is_same_v<Kind, BillboardLayer>;
      layers_.push_back(
          {fragment_shader_of(layer, context),
           MaskStack(kIsThinned ? std::vector<Mask>() : layer.masks, context.sky_seed, context.isa),
           layer.axes(),
           {mode, layer.factors, layer.brightness},
           layer.opacity});
      has_factors_ = has_factors_ || mode == BlendMode::factors;
    }
  };
  for (std::size_t i = 0; i < sky.layers.size(); ++i) {
    if (sky.shows(i) && keys_of(sky.layers[i]).front == front) std::visit(add, sky.layers[i]);
  }
  for (const auto& add_layer : star_layers) add_layer();
}

void SkyStack::sample(const SkyTaps& taps, std::span<LayerComposite> composites,
                      std::span<const Rgb> backdrops) const {
  assert(taps.count <= SkyTaps::kCapacity && taps.count <= composites.size());
  static constexpr LayerComposite kEmpty;
  std::fill_n(composites.begin(), taps.count, kEmpty);
  if (space_ == BlendSpace::linear && !has_factors_) return put_on(layers_, taps, composites);
  const auto backdrop = [&](std::size_t i) {
    return backdrops.empty() ? Rgb() : decoded(backdrops[i], BlendSpace::linear);
  };
  for (std::size_t i = 0; i < taps.count; ++i) composites[i].color.light = encoded(backdrop(i), space_);
  put_on(layers_, taps, composites);
  for (std::size_t i = 0; i < taps.count; ++i)
    composites[i] = without_backdrop(composites[i], backdrop(i), space_);
}

void SkyStack::put_on(std::span<const Layer> layers, const SkyTaps& taps,
                      std::span<LayerComposite> composites) {
  SkyTaps turned = taps;
  std::vector<Fragment> fragments;
  fragments.reserve(taps.count);
  std::array<double, SkyTaps::kCapacity> shares{};
  for (const Layer& layer : layers) {
    const bool is_turned = layer.axes != Axes();
    for (std::size_t i = 0; is_turned && i < taps.count; ++i)
      turned.direction[i] = layer.axes.to_inner(taps.direction[i]);
    fragments.clear();
    layer.shader(is_turned ? turned : taps, fragments);
    if (fragments.empty()) continue;
    shares.fill(layer.opacity);
    layer.mask_stack.apply(is_turned ? turned : taps, shares);
    layer.blend.apply(fragments, shares, composites);
  }
}

SkyStack::Surroundings SkyStack::surroundings_of(const SkyTaps& taps, std::size_t first_above,
                                                 bool needs_below) const {
  Surroundings result;
  std::array<LayerComposite, SkyTaps::kCapacity> composites;
  // How much light a layer with factors lets through can depend on the colour below it.
  if (needs_below || has_factors_) put_on(std::span(layers_).first(first_above), taps, composites);
  for (std::size_t i = 0; i < taps.count; ++i) {
    result.below[i] = composites[i].color.light;
    composites[i].transmittance = kWhiteLight;
  }
  put_on(std::span(layers_).subspan(first_above), taps, composites);
  for (std::size_t i = 0; i < taps.count; ++i) result.transmittance_above[i] = composites[i].transmittance;
  return result;
}

void SkyStack::add_stars(const StarLayer& layer, std::size_t first_above, const LayerContext& context) {
  const std::vector<Star> stars = layer.stars(context);
  const std::size_t offset = stars_.size();
  stars_.resize(offset + stars.size());
  for_taps_at(stars, [&](std::size_t first, const SkyTaps& taps) {
    const Surroundings around = surroundings_of(taps, first_above, false);
    for (std::size_t i = 0; i < taps.count; ++i) {
      const Star& star = stars[first + i];
      const double flux = layer.opacity * layer.brightness * flux_of_magnitude(star.magnitude);
      const double flaring = clamped_unit(layer.flare.magnitude - star.magnitude);
      const Rgb above = around.transmittance_above[i];
      const bool is_linear = space_ == BlendSpace::linear && !has_factors_;
      stars_[offset + first + i] = {star.direction, flux * (is_linear ? above : decoded(above, space_)),
                                    star.temperature, flaring > 0 ? &layer.flare : nullptr, flaring};
    }
  });
}

void SkyStack::add_stars(const DotLayer& layer, std::size_t first_above, const LayerContext& context) {
  const std::vector<SkyDot> dots = dots_of(layer, context);
  const LayerBlend blend = {layer.blend, layer.factors, layer.brightness};
  const std::size_t offset = stars_.size();
  stars_.resize(offset + dots.size());
  for_taps_at(dots, [&](std::size_t first, const SkyTaps& taps) {
    const Surroundings around = surroundings_of(taps, first_above, layer.blend != BlendMode::add);
    for (std::size_t i = 0; i < taps.count; ++i) {
      const SkyDot& dot = dots[first + i];
      stars_[offset + first + i] = {
          .direction = dot.direction,
          .flux = layer.opacity * around.transmittance_above[i] * dot.change_to(around.below[i], blend),
          .dot_radius = dot.size / 2};
    }
  });
}

}  // namespace geodesic::internal
