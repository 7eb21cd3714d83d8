#pragma once

#include "geodesic/render/styles/color/render_color.h"
#include "geodesic/render/styles/color/sky_mesh.h"
#include "geodesic/render/styles/color/star_field.h"
#include "geodesic/render/styles/color/tile_sampler.h"

namespace geodesic::internal {

/// Holds everything that the color style needs for one frame (the tracers, the gas, the sky's layers and the
/// stars' images) and combines their light for each tile.
class LightSources {
 public:
  LightSources(const ColorJob& job, const Tracer& tracer, Stage stage);

  /// Returns a tile's pixels row by row. Different tiles may be rendered in parallel.
  std::vector<PixelLight> light_of(int face, const Tile& tile) const;

 private:
  /// The stacks of layers behind and in front of the hole, with the settings that they refer to.
  struct Skies {
    Skies(SkySettings sky, const LayerContext& layer_context);

    SkySettings settings;
    LayerContext context;
    SkyStack behind, in_front;
  };

  std::unique_ptr<GasLight> gas_light(const ColorJob& job, const Tracer& tracer, Stage stage) const;
  std::shared_ptr<const std::vector<StarImage>> star_images(const ColorJob& job, const Lens& lens, bool front,
                                                            Stage stage) const;
  void add_glow(std::span<const Vec3> views, std::span<PixelLight> lights) const;
  void add_front_layers(int face, const Tile& tile, std::span<const Vec3> views,
                        std::span<PixelLight> lights) const;

  const World& world_;
  std::shared_ptr<const Skies> skies_;
  Projection projection_;
  /// These trace the full world, the world without its disk, empty flat space, and the disk's outline.
  Tracer tracer_, diskless_tracer_, flat_tracer_, edge_tracer_;
  SkyMesh mesh_;
  Lens lens_, diskless_lens_, flat_lens_;
  Shifts shifts_;
  std::unique_ptr<GasLight> disk_;
  std::unique_ptr<JetLight> jet_;
  Shading shading_;
  TileSampler sampler_;
  StarOccluder occluder_;
  StarField far_stars_, near_stars_;
  std::shared_ptr<std::vector<Recording>> ray_recordings_, sky_recordings_;
};

}  // namespace geodesic::internal
