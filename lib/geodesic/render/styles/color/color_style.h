// The color style, which shows the disk and the sky in true colour. The help texts in color_style.cpp explain
// its keys.
#pragma once

#include "geodesic/render/styles/style.h"

namespace geodesic::internal {

/// The power to which each part of a frequency shift is applied: 0 turns it off, and 1 is physical.
struct ShiftStrengths {
  double doppler_color = 1;
  double doppler_brightness = 1;
  double gravity_color = 1;
  double gravity_brightness = 1;
};

/// This is the style for film frames and skyboxes. The rendering itself is in render_color.h.
struct ColorStyle final : StyleKind {
  static constexpr const char* kType = "color";
  static constexpr const char* kHelp = "The disk and the sky in true colour, as scene-linear radiance.";

  enum class ShiftPreset { physical, color, none };
  enum class Background { black, transparent };

  std::optional<double> white_balance;
  ShiftPreset shifts = ShiftPreset::physical;
  ShiftStrengths strengths;
  Background background = Background::black;
  std::vector<std::string> passes;
  std::optional<double> exposure = 0;
  double exposure_compensation = 0;
  Tonemapper tone_map = find_tone_map("soft");
  bool dither = true;
  /// Only this many of the brightest stars are drawn. No key sets it, so it affects only drafts.
  std::size_t most_stars = SIZE_MAX;

  FieldTable fields() override;
  StyleInfo info() const override {
    return {.is_camera_view = true,
            .shows_sky = true,
            .has_post_processing = true,
            .shows_systems = true,
            .shows_false_color = true,
            .is_transparent = background == Background::transparent,
            .meters_exposure = !exposure};
  }
  void simplify_for_draft(int longer_side) override;
  std::vector<AssetUse> assets(SceneSettings& scene) override;
  std::optional<Conflict> conflict(const SceneSettings& scene) const override;
  MemoryUse memory_use(const SceneSettings& scene) const override;
  bool follows_clock(const SceneSettings& scene) const override;
  bool needs_whole_picture(const SceneSettings& scene) const override;
  void render(const RenderContext& context, Stage stage, Rendering& result) const override;
  void post_process(const RenderContext& context, Rendering& result) const override;
  Display display(const Image& image) const override;
};

}  // namespace geodesic::internal
