#pragma once

#include "geodesic/render/styles/style.h"
#include "geodesic/render/styles/tables/spacing.h"

namespace geodesic::internal {

/// A style whose picture is a lookup table of light bending, which a shader can sample in place of tracing.
struct TableStyle final : StyleKind {
  static constexpr const char* kType = "table";
  static constexpr const char* kHelp =
      "A lookup table for shaders, at spin 0: columns are impact parameters b. It uses neither camera nor "
      "disk.";

  enum class Quantity { deflection, inverse_radius };

  Quantity quantity = Quantity::deflection;
  double min_b = 0;
  double max_b = 50;
  Spacing spacing = Spacing::linear;
  double max_angle = 540;

  FieldTable fields() override;
  StyleInfo info() const override { return {}; }
  std::optional<Conflict> conflict(const SceneSettings& scene) const override;
  std::vector<UnusedKeys> unused_keys(const SceneSettings& scene) const override;
  bool follows_clock(const SceneSettings& /*scene*/) const override { return false; }
  void render(const RenderContext& context, Stage stage, Rendering& result) const override;

  /// The impact parameter at a column. `position` runs from 0 at the left edge to 1 at the right.
  double b_at(double position) const;
};

/// The impact parameter of the photon sphere, √27.
inline constexpr double kCriticalB = 5.196152422706632;

}  // namespace geodesic::internal
