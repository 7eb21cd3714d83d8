// Composites the layers of a sky. Layers that cover an area are sampled in batches of directions, and stars
// are collected in a list, to be drawn as points.
#pragma once

#include "geodesic/render/sky/layer_shader.h"

namespace geodesic::internal {

/// A star whose flux has been dimmed by the layers above its own.
struct CompositedStar {
  Vec3 direction;
  Rgb flux;  ///< This does not yet include the colour of the star's temperature.
  double temperature = 0;
  const Flare* flare = nullptr;  ///< This is null if the star is too faint to have a flare.
  double flare_strength = 0;     ///< From 0 to 1, so that flares fade in with brightness.
  /// If the star is a dot, this is its radius in pixels. `flux` is then the sum of what it adds to all
  /// pixels, in the sky's blend space.
  std::optional<double> dot_radius = {};
};

/// The layers in front of the hole if `front` is true, and otherwise those behind it. The settings must
/// outlive the stack.
class SkyStack {
 public:
  SkyStack(const SkySettings& sky, bool front, LayerContext context);

  /// Returns whether there is any layer other than stars.
  bool has_area_layers() const { return !layers_.empty(); }
  /// Composites all layers except stars, for each tap, and gives linear light. The taps are in the sky's
  /// frame. Some blends are not linear in what lies behind the layers. Their composites are exact for the
  /// light in `backdrops`, or for black if that is empty.
  void sample(const SkyTaps& taps, std::span<LayerComposite> composites,
              std::span<const Rgb> backdrops = {}) const;
  const std::vector<CompositedStar>& stars() const { return stars_; }
  BlendSpace space() const { return space_; }

 private:
  struct Layer {
    FragmentShader shader;
    MaskStack mask_stack;
    Axes axes;
    LayerBlend blend;
    double opacity;
  };

  /// What the other layers do at some stars, in the blend space.
  struct Surroundings {
    std::array<Rgb, SkyTaps::kCapacity> below, transmittance_above;
  };

  static void put_on(std::span<const Layer> layers, const SkyTaps& taps,
                     std::span<LayerComposite> composites);
  /// In these three, `first_above` is the index in `layers_` of the first layer that can hide the stars.
  Surroundings surroundings_of(const SkyTaps& taps, std::size_t first_above, bool needs_below) const;
  void add_stars(const StarLayer& layer, std::size_t first_above, const LayerContext& context);
  void add_stars(const DotLayer& layer, std::size_t first_above, const LayerContext& context);

  BlendSpace space_;
  bool has_factors_ = false;
  std::vector<Layer> layers_;
  std::vector<CompositedStar> stars_;
};

}  // namespace geodesic::internal
