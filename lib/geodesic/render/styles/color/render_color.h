// Renders the picture of the color style, tile by tile, up to but not including post-processing.
#pragma once

#include <memory>

#include "geodesic/base/core/progress.h"
#include "geodesic/render/sampling/image_settings.h"
#include "geodesic/render/sampling/tiles.h"
#include "geodesic/render/sky/layer_shader.h"
#include "geodesic/render/styles/color/color_style.h"
#include "geodesic/render/styles/color/shading.h"

namespace geodesic::internal {

class ImageTracker;
class JetKind;

/// The inputs of a render, apart from the world.
struct ColorJob {
  const ColorStyle& style;
  const SkySettings& sky;
  const ImageSettings& image;
  PictureReader read_picture;
  /// If set, this draws over each rendered tile. The tile's position is in the whole picture, not in a face.
  std::function<void(const Tile&, std::span<PixelLight>)> decorate = {};
  /// Whether to use a SkyMesh where the world allows one. Without it every ray is traced, which tests compare
  /// with.
  bool interpolates_sky = true;
  const JetKind* jet = nullptr;
  /// If set, stars are drawn as trails. It makes the tracker for the layers behind the hole, or in front of
  /// it.
  std::function<std::unique_ptr<ImageTracker>(bool front)> track_stars = {};
};

/// Returns the channels R, G, B and A, followed by the style's passes and the image's data channels.
Image render_color(const ColorJob& job, const Tracer& tracer, Stage stage);

}  // namespace geodesic::internal
