// Post-processing for the color style: bloom and other lens effects, film grain, letterboxing and captions. A
// scene sets them in its `finish` section, whose keys post_processing_fields.cpp explains.
#pragma once

#include "geodesic/base/image/drawing.h"
#include "geodesic/render/texture/texture.h"

namespace geodesic::internal {

class PictureSurface;

/// A line of text that is drawn on the picture.
struct Caption {
  enum class Alignment { left, center, right };

  std::string text;
  std::array<double, 2> at = {0.5, 0.93};
  Alignment align = Alignment::center;
  double size = 0.025;
  std::string color = "#c8c8c8";
  std::string expanded_text =
      {};  ///< The scene reader sets this to `text` with the scene's values substituted.

  FieldTable fields();
};

/// The settings of the effects. Each is off by default, and sizes are fractions of the frame's width.
struct PostProcessing {
  double threshold = 0.55;
  double bloom = 0;
  double bloom_size = 0.0021;
  double flare = 0;
  double flare_size = 0.09;
  double streak = 0;
  double streak_size = 0.12;
  Asset point_spread;
  double point_spread_share = 0.2;
  double point_spread_size = 0.25;
  double glow = 0;
  double glow_size = 0.02;
  double fringing = 0;
  double vignette = 0;
  double grain = 0;
  std::optional<double> letterbox;
  std::vector<Caption> captions;

  FieldTable fields();

  /// Returns the fraction of bright light that bloom, flare, streak and point spread redistribute together.
  double scattered_share() const {
    return bloom + flare + streak + (point_spread.is_named() ? point_spread_share : 0);
  }
  bool has_effects() const {
    return scattered_share() + glow + fringing + vignette + grain > 0 || letterbox || !captions.empty();
  }
};

/// Applies the effects to the first four channels, which must be R, G, B and A. `point_spread` may be null,
/// and `frame_index` seeds the grain.
void post_process(const PostProcessing& settings, const PictureSurface& surface, const Texture* point_spread,
                  DrawingRasterizer rasterize, int frame_index, Image& image);

}  // namespace geodesic::internal
