#pragma once

#include "geodesic/render/styles/style.h"

namespace geodesic::internal {

/// The style for measurements: a grey picture whose values are the observed flux.
struct FluxStyle final : StyleKind {
  static constexpr const char* kType = "flux";
  static constexpr const char* kHelp =
      "Observed bolometric flux: linear, grey, in units of F_max. "
      "Its keys shape 8-bit and 16-bit integer files only.";

  const Colormap* colormap = nullptr;  ///< Null is grey.
  std::optional<double> white = 1;     ///< Without a value, it is the brightest pixel's.
  double gamma = 1;

  FieldTable fields() override;
  StyleInfo info() const override {
    return {
        .is_camera_view = true, .shows_flux = true, .shows_systems = true, .shows_specific_intensity = true};
  }
  MemoryUse memory_use(const SceneSettings& scene) const override;
  bool needs_whole_picture(const SceneSettings& scene) const override;
  std::vector<UnusedKeys> unused_keys(const SceneSettings& scene) const override;
  bool follows_clock(const SceneSettings& /*scene*/) const override { return false; }
  void render(const RenderContext& context, Stage stage, Rendering& result) const override;
  void post_process(const RenderContext& context, Rendering& result) const override;
  Display display(const Image& image) const override;
};

}  // namespace geodesic::internal
