#pragma once

#include "geodesic/physics/geodesics/solver.h"
#include "geodesic/render/styles/style.h"

namespace geodesic::internal {

/// The default style: the disk as a stipple of ink dots, after the plate that Luminet (1979) drew by hand.
struct PlateStyle final : StyleKind {
  static constexpr const char* kType = "plate";
  static constexpr const char* kHelp =
      "Luminet's stipple: evenly spaced round dots whose density follows the flux. Sizes are in plate units, "
      "1/61 of the frame's longer side (1 M in the default frame), so a larger render is the same plate, "
      "sharper.";
  static constexpr double kUnitsPerFrame = 61;
  static constexpr Range kDensities = {1, 20000};
  static constexpr const char* kFromTheme = "theme";

  /// A preset for the ink and the ground.
  struct Theme {
    std::string_view name, ink, ground;
  };
  static constexpr std::array<Theme, 4> kThemes = {{
      {"negative", "#ffffff", "#000000"},
      {"cream", "#1c1815", "#f4ecd8"},
      {"blueprint", "#f2f6fa", "#10305c"},
      {"transparent", "#ffffff", "transparent"},
  }};

  /// How a thin image shows its tone: by the opacity of an unbroken stroke, or by the spacing of its dots.
  enum class ArcStyle { stroke, dots };

  double density = 250;
  double saturation = 1.5;
  double dot_size = 1.4;
  int max_order = 1;
  bool arc_boost = true;
  ArcStyle arc_style = ArcStyle::stroke;
  double rim_fade = 0;
  bool doppler_fade = false;
  double paper_spacing = 0.585;
  double paper_strength = 0.33;
  const Theme* theme = kThemes.data();
  std::string ink = kFromTheme;
  std::string ground = kFromTheme;
  int seed = 0;
  int parcels = 400000;
  bool even_parcels = false;

  FieldTable fields() override;
  StyleInfo info() const override {
    return {.is_camera_view = true,
            .shows_flux = true,
            .draws_dots = true,
            .is_transparent = !ground_color(),
            .highest_order = max_order};
  }
  const PlateStyle* plate() const override { return this; }
  void simplify_for_draft(int longer_side) override;
  std::optional<Conflict> conflict(const SceneSettings& scene) const override;
  MemoryUse memory_use(const SceneSettings& scene) const override;
  std::vector<UnusedKeys> unused_keys(const SceneSettings& scene) const override;
  bool follows_clock(const SceneSettings& scene) const override;
  void render(const RenderContext& context, Stage stage, Rendering& result) const override;
  HalftoneTones halftone_tones(const Image& /*image*/) const override {
    return {{saturation}, ink_color(), ground_color()};
  }

  /// Returns the factor by which `rim_fade` dims the flux at this radius of the disk.
  double rim_factor(const Annulus& disk, double radius) const;
  Srgb ink_color() const;
  /// There is none if the ground is transparent.
  std::optional<Srgb> ground_color() const;

 private:
  FieldTable paper_and_color_fields();
};

}  // namespace geodesic::internal
