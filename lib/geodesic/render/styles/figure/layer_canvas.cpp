#include "geodesic/render/styles/figure/layer_canvas.h"

#include <fmt/core.h>

#include "geodesic/render/styles/figure/sky_curves.h"

namespace geodesic::internal {
namespace {

/// Black, followed by colours from the colour-blind-safe palette of Okabe and Ito (2002), without its yellow.
constexpr std::array<std::uint32_t, 6> kPalette = {0x000000, 0x0072b2, 0xd55e00,
                                                   0x009e73, 0xcc79a7, 0xe69f00};
constexpr std::array kLines = {LineStyle::solid, LineStyle::dashed, LineStyle::dotted, LineStyle::dash_dot};

}  // namespace

Pen styled_pen(const Srgb& color, double points, LineStyle line) {
  const double width = points * kMillimetresPerPoint;
  const double unit = std::max(width, 0.15);
  if (line == LineStyle::dashed) return {color, width, {4 * unit, 2.2 * unit}};
  if (line == LineStyle::dotted) return {color, width, {1.2 * unit, 1.8 * unit}};
  if (line == LineStyle::dash_dot) return {color, width, {6 * unit, 2 * unit, 1.2 * unit, 2 * unit}};
  return {color, width};
}

std::string name_of_order(int order) {
  return order == 0 ? "direct" : order == 1 ? "secondary" : fmt::format("order {}", order);
}

void LayerCanvas::add_plot(const LineLayer& layer, const Polyline& points, const char* name) {
  if (points.empty()) warn("there is nothing to plot");
  add({points, begin(layer, index, static_cast<int>(index)), {name}});
}

std::optional<std::size_t> LayerCanvas::add_color_scale(ColorScale scale) {
  if (scale.colormap == nullptr) return std::nullopt;
  content.color_scales.push_back(std::move(scale));
  return content.color_scales.size() - 1;
}

Pen LayerCanvas::pen_of(const LineLayer& layer, std::size_t hue, int pattern) const {
  const Srgb automatic = content.dark ? kWhite : srgb_of_code(kPalette[hue % kPalette.size()]);
  return styled_pen(parse_hex_color(layer.color).value_or(automatic), layer.line_width,
                    layer.line == LineStyle::automatic
                        ? kLines[static_cast<std::size_t>(pattern) % kLines.size()]
                        : layer.line);
}

Pen LayerCanvas::begin(const LineLayer& layer, std::size_t hue, int pattern, double marker_radius) {
  Pen pen = pen_of(layer, hue, pattern);
  if (!layer.legend.empty()) content.legend.push_back({layer.legend, pen, marker_radius});
  return pen;
}

std::optional<Beam> LayerCanvas::use_beam() {
  const PanelKeys& keys = panel.panel.keys;
  const double unit =
      keys.beam ? content.axis_units_per_data.y : job.units.microarcseconds_per_m().value_or(1);
  const double major = keys.beam.value_or(job.world.disk->info().beam_width);
  if (major == 0) return std::nullopt;
  content.beam = {major / unit, (keys.beam ? keys.beam_minor.value_or(major) : major) / unit,
                  keys.beam_angle};
  return content.beam;
}

Tracer LayerCanvas::upright_tracer() const { return {upright_world(job.world), run.isa, run.counts}; }

}  // namespace geodesic::internal
