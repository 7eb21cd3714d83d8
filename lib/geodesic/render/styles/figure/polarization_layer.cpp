#include "geodesic/render/styles/figure/polarization_layer.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/drawing/geometry.h"
#include "geodesic/render/styles/figure/layer_canvas.h"
#include "geodesic/render/styles/figure/light_meter.h"

namespace geodesic::internal {
namespace {

/// The light of one cell of the grid of ticks.
struct TickCell {
  Point center;
  Stokes light;

  double fraction() const { return linear_polarization(light) / light.i; }
};

/// Returns the mean of the light over a square cell, as a telescope with such pixels would measure it.
Stokes mean_light(const SkyImage& image, Point center, double side) {
  const int count = static_cast<int>(std::ceil(side / image.frame.pixel_size));
  Stokes sum;
  for (int row = 0; row < count; ++row) {
    for (int column = 0; column < count; ++column)
      sum = sum + image.at(center + side * Point{(column + 0.5) / count - 0.5, (row + 0.5) / count - 0.5});
  }
  return 1.0 / (count * count) * sum;
}

std::vector<TickCell> cells_of(const SkyImage& image, const Box& view, int columns) {
  const double side = view.width() / columns;
  const int rows = std::max(1, static_cast<int>(abs(view.height()) / side + 1e-6));
  std::vector<TickCell> cells;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Point center = view.center() + side * Point{column - (columns - 1) / 2.0, (rows - 1) / 2.0 - row};
      cells.push_back({center, mean_light(image, center, side)});
    }
  }
  return cells;
}

/// Returns the unit vector of the electric field on the image plane. Its position angle is χ = ½ atan2(U, Q),
/// east of north, and east is to the left.
Point electric_direction(const Stokes& light) {
  const auto [sin, cos] = sincos(atan2(light.u, light.q) / 2);
  return {-sin, cos};
}

template <class Value>
double largest_of(const std::vector<TickCell>& cells, const Value& value) {
  double largest = 0;
  for (const TickCell& cell : cells) largest = std::max(largest, value(cell));
  return largest;
}

}  // namespace

FieldTable PolarizationLayer::fields() {
  FieldTable table = with_line_fields(
      {field("count", count,
             {.range = {2, 64},
              .help = "The number of cells across the panel. Each tick shows the mean light of its cell."}),
       choice_field("direction", direction,
                    {{Direction::electric, "electric"}, {Direction::magnetic, "magnetic"}},
                    {.help = "electric draws the electric vector, and magnetic turns it by 90°."}),
       choice_field("length", length,
                    {{Length::polarized_intensity, "polarized_intensity"}, {Length::uniform, "uniform"}},
                    {.help = "Whether a tick's length is proportional to √(Q² + U²)."}),
       field("min_intensity", min_intensity,
             {.range = {0, 1},
              .help = "A cell has no tick if its I is below this share of the brightest cell's."}),
       field("min_polarized", min_polarized, {.range = {0, 1}, .help = "The same limit for √(Q² + U²)."}),
       colormap_field(colormap, true, "Colours the ticks by the polarised fraction, and adds a colour bar."),
       field("max_fraction", max_fraction,
             {.unit = "per cent",
              .range = {1e-3, 100},
              .words = {"auto"},
              .help = "The polarised fraction at the top of the colour map."}),
       resolution_field(resolution)});
  return with_unused_keys(std::move(table), {{colormap == nullptr, "colormap is none", {"max_fraction"}}});
}

void add_layer(const PolarizationLayer& layer, LayerCanvas& canvas) {
  const SkyImage image = canvas.job.light->image(layer.resolution, canvas.style.aspect, canvas.use_beam());
  std::vector<TickCell> cells = cells_of(image, canvas.view, layer.count);
  const double peak = largest_of(cells, [](const TickCell& cell) { return cell.light.i; });
  const double polarized_peak =
      largest_of(cells, [](const TickCell& cell) { return linear_polarization(cell.light); });
  // Far below the peak, a blurred image holds only rounding errors.
  std::erase_if(cells, [&](const TickCell& cell) {
    return cell.light.i <= std::max(layer.min_intensity - 1e-12, 1e-9) * peak ||
           linear_polarization(cell.light) <= std::max(layer.min_polarized - 1e-12, 0.0) * polarized_peak;
  });
  if (cells.empty()) return canvas.warn("no cell of the frame has enough polarised light for a tick");

  const double top = layer.max_fraction.value_or(100 * largest_of(cells, std::mem_fn(&TickCell::fraction)));
  const auto scale = canvas.add_color_scale(
      {ColorRole::polarization, "fraction", layer.colormap, {0, top, AxisScale::linear, "|𝑚| (%)"}});
  const Pen pen = canvas.begin(layer, 0, 0);
  for (const TickCell& cell : cells) {
    const Point electric = electric_direction(cell.light);
    const double share = layer.length == PolarizationLayer::Length::uniform
                             ? 0.8
                             : linear_polarization(cell.light) / polarized_peak;
    const Point half =
        share * canvas.view.width() / layer.count / 2 *
        (layer.direction == PolarizationLayer::Direction::electric ? electric : perpendicular(electric));
    canvas.add({{cell.center - half, cell.center + half},
                pen,
                {PolarizationLayer::kType, cell.fraction()},
                "",
                0,
                scale,
                100 * cell.fraction(),
                canvas.content.dark});
  }
}

}  // namespace geodesic::internal
