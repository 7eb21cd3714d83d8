// The keys that a figure can give for all its panels, and that each panel can replace.
#pragma once

#include "geodesic/render/styles/figure/axis.h"
#include "geodesic/render/styles/figure/layer_base.h"

namespace geodesic::internal {

/// A key that is not set in a panel has the figure's value.
struct PanelKeys {
  std::string x_label = kAutomaticLabel;
  std::string y_label = kAutomaticLabel;
  std::optional<AxisScale> x_scale, y_scale;
  std::optional<double> beam, beam_minor;
  double beam_angle = 0;

  FieldTable fields();
  /// Returns these keys of a panel, with the figure's in place of those that it has not set.
  PanelKeys completed_by(const PanelKeys& figure) const;
};

}  // namespace geodesic::internal
