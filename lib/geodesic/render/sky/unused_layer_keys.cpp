#include "geodesic/render/sky/unused_layer_keys.h"

namespace geodesic::internal {
namespace {

/// Each overload returns whether the layer's own seed changes it.
bool uses_own_seed(const LayerKeys& /*layer*/) { return true; }
bool uses_own_seed(const ImageLayer& /*layer*/) { return false; }
bool uses_own_seed(const SpriteLayer& /*layer*/) { return false; }
bool uses_own_seed(const TestLayer& /*layer*/) { return false; }
bool uses_own_seed(const GalaxyLayer& layer) { return layer.arms > 0; }
bool uses_own_seed(const SunLayer& layer) { return layer.granulation > 0 || layer.corona > 0; }
bool uses_own_seed(const StarLayer& layer) { return !layer.catalog.is_named() || !layer.masks.empty(); }

/// Each overload returns whether a layer or a mask has a pattern that the sky's seed changes directly.
bool has_seeded_pattern(const LayerKeys& /*layer*/) { return false; }
bool has_seeded_pattern(const SpriteLayer& layer) {
  using Shape = SpritePicture::Shape;
  return layer.picture.shape == Shape::spiral || layer.picture.shape == Shape::edge_on;
}
bool has_seeded_pattern(const MaskKeys& /*mask*/) { return false; }
bool has_seeded_pattern(const NoiseMask& /*mask*/) { return true; }

bool uses_sky_seed(const SkyLayer& layer) {
  const auto is_seeded_mask = [](const Mask& mask) {
    return std::visit([](const auto& kind) { return has_seeded_pattern(kind); }, mask);
  };
  return std::visit([](const auto& kind) { return uses_own_seed(kind) || has_seeded_pattern(kind); },
                    layer) ||
         std::ranges::any_of(keys_of(layer).masks, is_seeded_mask);
}

template <class Layer>
UnusedKeys own_seed_rule(const Layer& layer) {
  return {!uses_own_seed(layer), "nothing in the layer depends on its seed", {"seed"}};
}

}  // namespace

bool reads_alpha(const LayerKeys& layer) {
  const auto is_alpha = [](BlendFactor factor) {
    return factor == BlendFactor::source_alpha || factor == BlendFactor::one_minus_source_alpha;
  };
  return is_alpha(layer.factors.source) || is_alpha(layer.factors.destination);
}

std::vector<UnusedKeys> unused_keys_of(const LayerKeys& layer) {
  return {{layer.blend != BlendMode::factors,
           "the layer's blend is not factors",
           {"source_factor", "destination_factor", "alpha_scale"}},
          {!reads_alpha(layer), "neither blend factor reads the alpha", {"alpha_scale"}}};
}

std::vector<UnusedKeys> unused_keys_of(const ImageLayer& layer) { return {own_seed_rule(layer)}; }
std::vector<UnusedKeys> unused_keys_of(const SpriteLayer& layer) { return {own_seed_rule(layer)}; }
std::vector<UnusedKeys> unused_keys_of(const TestLayer& layer) { return {own_seed_rule(layer)}; }

// Where two keys each switch the other off, only one is marked, so that the user can remove every marked key.
std::vector<UnusedKeys> unused_keys_of(const StarLayer& layer) {
  const Flare& flare = layer.flare;
  const bool has_catalog = layer.catalog.is_named();
  const bool has_flare_light = flare.halo > 0 || (flare.spikes > 0 && flare.spike_light > 0);
  return {own_seed_rule(layer),
          {has_catalog,
           "the stars come from a catalogue",
           {"count", "brightest", "faintest", "slope", "min_temperature", "max_temperature", "band",
            "band_width"}},
          {layer.band == 0, "the layer's band is 0", {"band_width"}},
          {has_flare_light && !has_catalog && flare.magnitude < layer.brightest,
           "no star is brighter than flare_magnitude",
           {"halo", "halo_size", "spikes", "spike_light", "spike_size", "spike_angle"}},
          {!has_flare_light, "the stars have no halo and no spikes", {"flare_magnitude"}},
          {flare.halo == 0, "the layer's halo is 0", {"halo_size"}},
          {flare.spikes == 0, "the stars have no spikes", {"spike_light", "spike_size", "spike_angle"}},
          {flare.spikes > 0 && flare.spike_light == 0,
           "the layer's spike_light is 0",
           {"spikes", "spike_size", "spike_angle"}}};
}

std::vector<UnusedKeys> unused_keys_of(const GalaxyLayer& layer) {
  return {own_seed_rule(layer),
          {layer.arms == 0, "the galaxy has no arms", {"windings", "dust", "arm_temperature"}}};
}

std::vector<UnusedKeys> unused_keys_of(const SunLayer& layer) {
  return {own_seed_rule(layer), {layer.corona == 0, "the sun has no corona", {"corona_size"}}};
}

std::vector<UnusedKeys> unused_keys_of(const PlanetLayer& layer) {
  return {{layer.atmosphere == 0, "the planet has no atmosphere", {"atmosphere_color"}},
          {layer.rings == 0, "the planet has no rings", {"ring_radii", "ring_color"}},
          {layer.tilt == 0, "the rings are seen edge-on", {"ring_color"}},
          {layer.phase == 0, "at phase 0 the light comes from the camera", {"light_angle"}}};
}

std::vector<UnusedKeys> unused_keys_of(const SpritePicture& picture) {
  using SpriteShape = SpritePicture::Shape;
  return {{picture.shape == SpriteShape::picture, "a picture file has its own colours", {"color"}},
          {picture.shape != SpriteShape::glow,
           "the shape is not glow",
           {"core", "falloff", "spikes", "spike_angle"}},
          {picture.spikes == 0, "the glow has no spikes", {"spike_angle"}}};
}

std::vector<UnusedKeys> unused_keys_of(const ParticleKeys& layer) {
  return {{layer.band == 0, "the layer's band is 0", {"band_power"}},
          {layer.colors.size() < 2, "the layer has only one colour", {"random_colors"}},
          {layer.blend == BlendMode::factors && !reads_alpha(layer),
           "neither blend factor reads the alpha",
           {"alphas"}}};
}

std::vector<UnusedKeys> unused_keys_of(const DotLayer& layer) {
  return {{(layer.random_colors || layer.colors.size() < 2) && layer.alphas[0] == layer.alphas[1],
           "a dot's distance changes neither its colour nor its alpha",
           {"distance_power"}}};
}

std::vector<UnusedKeys> unused_keys_of(const SkySettings& sky) {
  return {{sky.layers.empty(), "the sky has no layers", {"seed", "align", "blend_space"}},
          {std::ranges::none_of(sky.layers, uses_sky_seed), "nothing in the sky is random", {"seed"}}};
}

}  // namespace geodesic::internal
