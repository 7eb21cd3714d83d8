#pragma once

#include "geodesic/render/styles/style.h"
#include "geodesic/render/styles/tables/spacing.h"

namespace geodesic::internal {

/// A style whose picture is a lookup table from places on the disk to places in the camera's picture. Each
/// image order has six channels, and R, G and B repeat the direct image's x, y and jacobian.
struct InverseMapStyle final : StyleKind {
  static constexpr const char* kType = "inverse_map";
  static constexpr const char* kHelp =
      "A table of where each place of a thin disk is seen. Columns are φ from −π to π, and rows are radii "
      "from the inner edge at the top.";

  int max_order = 1;
  Spacing spacing = Spacing::log;

  FieldTable fields() override;
  StyleInfo info() const override { return {}; }
  std::optional<Conflict> conflict(const SceneSettings& scene) const override;
  MemoryUse memory_use(const SceneSettings& /*scene*/) const override { return {6.0 * (max_order + 1)}; }
  std::vector<UnusedKeys> unused_keys(const SceneSettings& scene) const override;
  bool follows_clock(const SceneSettings& /*scene*/) const override { return false; }
  void render(const RenderContext& context, Stage stage, Rendering& result) const override;
};

}  // namespace geodesic::internal
