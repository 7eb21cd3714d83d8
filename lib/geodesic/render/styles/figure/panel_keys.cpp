#include "geodesic/render/styles/figure/panel_keys.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"

namespace geodesic::internal {

FieldTable PanelKeys::fields() {
  const Choices<std::optional<AxisScale>> scales = {
      {std::nullopt, "auto"}, {AxisScale::linear, "linear"}, {AxisScale::log, "log"}};
  const FieldInfo label = {
      .help = "The label of this axis, with its unit. auto is the axis's own, or in a panel the figure's."};
  const FieldInfo scale = {
      .help =
          "The scale of a plot's axis. A panel of points alone becomes a plot if it has a scale or a label."};
  FieldTable table = {
      text_field("x_label", x_label, label),
      text_field("y_label", y_label, label),
      choice_field("x_scale", x_scale, scales, scale),
      choice_field("y_scale", y_scale, scales, scale),
      field("beam", beam,
            {.unit = "axis units",
             .range = {0, 1e9},
             .words = {"auto"},
             .help = "The full width at half maximum of a telescope's beam, which blurs rasters of light and "
                     "polarisation ticks. auto is disk.beam, or in a panel the figure's."}),
      field("beam_minor", beam_minor,
            {.unit = "axis units",
             .range = {1e-9, 1e9},
             .words = {"auto"},
             .help = "Its width across its major axis. auto makes it round."}),
      angle_field("beam_angle", beam_angle, "The direction of its major axis, east of north.")};
  return with_unused_keys(
      std::move(table), {{beam.value_or(0) == 0, "beam is not given beside it", {"beam_minor", "beam_angle"}},
                         {!beam_minor, "the beam is round", {"beam_angle"}}});
}

PanelKeys PanelKeys::completed_by(const PanelKeys& figure) const {
  PanelKeys keys = beam ? *this : figure;
  keys.x_label = x_label == kAutomaticLabel ? figure.x_label : x_label;
  keys.y_label = y_label == kAutomaticLabel ? figure.y_label : y_label;
  keys.x_scale = x_scale ? x_scale : figure.x_scale;
  keys.y_scale = y_scale ? y_scale : figure.y_scale;
  return keys;
}

}  // namespace geodesic::internal
