// Chooses the range, scale and label of a panel's axes, for each kind of panel.
#include "geodesic/base/core/error.h"
#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {
namespace {

void frame_view(PanelContent& content, const PanelJob& job, const FigureStyle& style) {
  const Box view = view_of(job.world.camera, style.aspect);
  const double k = content.axis_units_per_data.y;
  std::string unit = job.world.camera->is_at_infinity() ? " / 𝑀" : "";
  if (content.axis_kind == AxisKind::sky && style.in_microarcseconds()) unit = " (µas)";
  content.x = {k * view.left, k * view.right, AxisScale::linear, "𝑥" + unit};
  content.y = {k * view.bottom, k * view.top, AxisScale::linear,
               (content.axis_kind == AxisKind::side ? "𝑧" : "𝑦") + unit};
  if (content.axis_kind != AxisKind::sky || style.axis_unit != FigureStyle::AxisUnit::ra_dec) return;
  content.x = {.min = -content.x.max, .max = -content.x.min, .label = "ΔRA" + unit, .is_reversed = true};
  content.y.label = "ΔDec" + unit;
}

/// Returns the points of all a plot's curves and error bars.
Polyline plotted_points(const PanelContent& content) {
  Polyline points;
  for (const Curve& curve : items_of<const Curve>(content))
    points.insert(points.end(), curve.points.begin(), curve.points.end());
  for (const ErrorBars& bars : items_of<const ErrorBars>(content)) {
    for (const Polyline& bar : bars.lines) points.insert(points.end(), bar.begin(), bar.end());
  }
  return points;
}

/// Fits an axis to one coordinate of the points, with a margin that is a share of its length. A logarithmic
/// axis ignores values below `floor` times the largest.
void fit_axis(Axis& axis, const Polyline& points, double Point::*coordinate, double margin,
              double floor = 0) {
  const bool is_log = axis.scale == AxisScale::log;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Point& point : points) {
    if (is_log && point.*coordinate <= 0) continue;
    const double value = std::clamp(point.*coordinate, -1e100, 1e100);
    low = std::min(low, is_log ? log(std::max(value, 1e-100)) : value);
    high = std::max(high, is_log ? log(std::max(value, 1e-100)) : value);
  }
  if (low > high) low = high = 0;
  if (is_log && floor > 0) low = std::max(low, high + log(floor));
  const bool is_flat = high - low <= 1e-12 * abs(high);
  const double room = !is_flat ? margin * (high - low) : is_log || high == 0 ? 1 : 0.1 * abs(high);
  axis.min = is_log ? exp(low - room) : low - room;
  axis.max = is_log ? exp(high + room) : high + room;
}

/// Returns the bounds of a plot's curves, from y = 0 upwards. `top` is the larger y.
Box extent_of(const PanelContent& content) {
  Box box = {HUGE_VAL, 1e-300, -HUGE_VAL, 0};
  for (const Point& p : plotted_points(content))
    box = {std::min(box.left, p.x), std::max(box.top, p.y), std::max(box.right, p.x), 0};
  return box.left < box.right ? box : Box{1, 1, 10, 0};
}

void frame_plot(PanelContent& content) {
  const Box data = extent_of(content);
  const double margin = 0.06 * data.width();
  content.y = {0, 1.08 * data.top};
  if (content.axis_kind == AxisKind::flux_profile) {
    content.x = {1, data.right, AxisScale::log, "𝑟 / 𝑀"};
    content.y.label = "𝐹 / 𝐹_{max}";
  } else if (content.axis_kind == AxisKind::deflection) {
    content.x = {0, data.right, AxisScale::linear, "impact parameter 𝑏 / 𝑀"};
    content.y = {0, 360, AxisScale::linear, "deflection (°)"};
  } else if (content.axis_kind == AxisKind::line_profile) {
    content.x = {data.left - margin, data.right + margin, AxisScale::linear, "𝑔 = 𝜈_{obs} / 𝜈_{em}"};
    content.y.label = "flux per unit 𝑔";
  } else {
    content.x = {std::max(data.left, 1e-30), data.right, AxisScale::log, "𝜈 (Hz)"};
    content.y = {1e-4, 2, AxisScale::log, "𝜈𝐹_{𝜈} / 𝐹_{bol}"};
  }
}

/// The layers have labelled the axes. The range goes below 0 only for a computed curve, as of Q, U or V.
void frame_light_curve(PanelContent& content) {
  const Box data = extent_of(content);
  content.x.min = data.left;
  content.x.max = data.right;
  content.y.min = 0;
  content.y.max = 1.08 * data.top;
  for (const Curve& curve : items_of<const Curve>(content)) {
    for (const Point& p : !curve.name.quantity.empty() ? curve.points : Polyline())
      content.y.min = std::min(content.y.min, p.y < 0 ? p.y - 0.08 * std::max(data.top, -p.y) : 0);
  }
}

/// Centres the plane of Q and U on unpolarised light, with equal scales and a line along each axis.
void frame_stokes_plane(PanelContent& content, double aspect) {
  double reach = 1e-100;
  for (const Point& p : plotted_points(content)) reach = std::max({reach, abs(p.x) / aspect, abs(p.y)});
  content.y.max = 1.35 * reach;
  content.x.max = aspect * content.y.max;
  content.x.min = -content.x.max;
  content.y.min = -content.y.max;
  content.x.label_spacing = content.y.label_spacing = 2.8;
  content.has_zero_lines = true;
}

void frame_data(PanelContent& content, const PanelKeys& keys) {
  content.x = {.scale = keys.x_scale.value_or(AxisScale::linear), .label = "𝑥", .may_use_powers = true};
  content.y = {.scale = keys.y_scale.value_or(AxisScale::linear), .label = "𝑦", .may_use_powers = true};
  fit_axis(content.x, plotted_points(content), &Point::x, 0.05);
  fit_axis(content.y, plotted_points(content), &Point::y, 0.05);
}

/// Gives the axes the scales that the user has chosen, and ranges that suit them.
void change_scales(PanelContent& content, const PanelKeys& keys) {
  if (const AxisScale scale = keys.x_scale.value_or(content.x.scale);
      std::exchange(content.x.scale, scale) != scale) {
    fit_axis(content.x, plotted_points(content), &Point::x, 0);
    content.x.may_use_powers = true;
  }
  if (const AxisScale scale = keys.y_scale.value_or(content.y.scale);
      std::exchange(content.y.scale, scale) != scale) {
    fit_axis(content.y, plotted_points(content), &Point::y, 0.05, 1e-4);
    content.y.may_use_powers = true;
  }
}

/// The user's label gives its own unit, so the numbers then have no prefix.
void relabel(Axis& axis, const std::string& label) {
  if (label == kAutomaticLabel) return;
  axis.label = label;
  axis.unit.clear();
  axis.may_use_powers = true;
}

/// Fits the axes to a waveform or to orbits. Orbits get equal scales on both axes, and debris is ignored.
void frame_system(PanelContent& content, double aspect) {
  Point low = {HUGE_VAL, HUGE_VAL};
  Point high = -1 * low;
  for (const Curve& curve : items_of<const Curve>(content)) {
    for (const Point& p : curve.pen.width > 0 ? curve.points : Polyline()) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
  }
  if (low.x > high.x) std::tie(low, high) = std::pair(Point{0, 0}, Point{1, 0});
  if (content.axis_kind == AxisKind::waveform) {
    const double peak = std::max({-low.y, high.y, 1e-30});
    content.x = {low.x, high.x, AxisScale::linear, "𝑡 − 𝐷"};
    content.y = {-1.15 * peak, 1.15 * peak, AxisScale::linear, "ℎ𝐷 / 𝑀"};
    return;
  }
  const Point middle = 0.5 * (low + high);
  const double size = std::max(high.y - low.y, (high.x - low.x) / aspect);
  const double half = size > 1e-9 * length(middle) ? 0.56 * size : 1 + length(middle);
  content.x = {middle.x - aspect * half, middle.x + aspect * half, AxisScale::linear, "𝑥"};
  content.y = {middle.y - half, middle.y + half, AxisScale::linear,
               content.axis_kind == AxisKind::orbits_top ? "𝑦" : "𝑧"};
}

void limit(Axis& axis, std::optional<double> min, std::optional<double> max, char name) {
  axis.min = min.value_or(axis.min);
  axis.max = max.value_or(axis.max);
  if (axis.min < axis.max && (axis.scale != AxisScale::log || axis.min > 0)) return;
  throw Error("style.panels: {0}_min and {0}_max give an axis from {1} to {2}; it must rise{3}", name,
              axis.min, axis.max, axis.scale == AxisScale::log ? ", from above 0" : "");
}

void fit_plot(PanelContent& content, const PanelKeys& keys, double aspect) {
  switch (content.axis_kind) {
    case AxisKind::waveform:
    case AxisKind::orbits_top:
    case AxisKind::orbits_side:
      return frame_system(content, aspect);
    case AxisKind::data:
      return frame_data(content, keys);
    case AxisKind::stokes_plane:
      return frame_stokes_plane(content, aspect);
    case AxisKind::light_curve:
      return frame_light_curve(content);
    default:
      return frame_plot(content);
  }
}

void frame_any_plot(PanelContent& content, const Panel& panel, double aspect) {
  fit_plot(content, panel.keys, aspect);
  change_scales(content, panel.keys);
  limit(content.x, panel.limits.x_min, panel.limits.x_max, 'x');
  limit(content.y, panel.limits.y_min, panel.limits.y_max, 'y');
}

}  // namespace

void set_axes(PanelContent& content, const PanelJob& job, const FigureStyle& style) {
  if (content.is_plot()) {
    frame_any_plot(content, job.panel, style.aspect);
  } else {
    frame_view(content, job, style);
  }
  relabel(content.x, job.panel.keys.x_label);
  relabel(content.y, job.panel.keys.y_label);
}

}  // namespace geodesic::internal
