// Draws the layers of series_layers.h.
#include <fmt/core.h>

#include "geodesic/render/drawing/geometry.h"
#include "geodesic/render/styles/figure/layer_canvas.h"
#include "geodesic/render/styles/figure/light_curve.h"
#include "geodesic/render/styles/figure/light_meter.h"

namespace geodesic::internal {
namespace {

/// Converts a time in M to the layer's unit.
double shown_time(double time, const SeriesLayer& layer, const LayerJob& job) {
  const TimeUnit& unit = *layer.time_unit;
  if (unit.kind == TimeUnit::Kind::date) return job.units.mjd_after(time - job.first_time);
  return unit.kind == TimeUnit::Kind::mass ? time : time * job.units.seconds_per_m() / unit.seconds;
}

std::string time_label(const TimeUnit& unit) {
  if (unit.kind == TimeUnit::Kind::date) return "MJD";
  return unit.kind == TimeUnit::Kind::mass ? "𝑡 / 𝑀" : fmt::format("𝑡 ({})", unit.name);
}

/// Returns the layer's samples. A plot has no image that would show light being cut off, so this warns of it.
const std::vector<LightSample>& checked_series(const SeriesLayer& layer, const LayerCanvas& canvas) {
  const std::vector<LightSample>& samples = canvas.job.light->series(layer);
  const bool is_bright_at_edge =
      std::ranges::any_of(samples, [](const LightSample& sample) { return sample.edge_intensity > 0.2; });
  if (is_bright_at_edge || canvas.job.world.disk->first_spot_radius().value_or(0) > canvas.view.width() / 2)
    canvas.warn("the source reaches past camera.field_width, and its light there is not counted");
  return samples;
}

void add_spot_curves(const LightCurveLayer& layer, LayerCanvas& canvas) {
  std::vector<Polyline> curves = light_curves(canvas.upright_tracer(), layer);
  Polyline total(curves.front().size());
  for (Polyline& curve : curves) {
    for (std::size_t i = 0; i < total.size(); ++i) {
      total[i].x = curve[i].x = shown_time(curve[i].x, layer, canvas.job);
      total[i].y += curve[i].y;
    }
  }
  canvas.content.y.label = "flux / 𝐹_{max}𝑀^{2}";
  canvas.add_plot(layer, total, LightCurveLayer::kType);
  for (int order = 0; layer.by_order && order <= layer.max_order; ++order) {
    const Pen pen = canvas.pen_of(layer, canvas.index + static_cast<std::size_t>(order) + 1, order + 1);
    canvas.content.legend.push_back({name_of_order(order), pen});
    canvas.add({curves[static_cast<std::size_t>(order)], pen, {LightCurveLayer::kType, {}, order}});
  }
}

double named_flux(const Stokes& flux, std::string_view name) {
  const auto* found = std::ranges::find(kStokesParameters, name, &StokesParameter::name);
  return found == kStokesParameters.end() ? linear_polarization(flux) : flux.*found->value;
}

/// Unicode's mathematical italic capitals are in alphabetical order.
std::string italic_capital(char letter) {
  return utf8_of(std::u32string(1, U'𝐴' + static_cast<char32_t>(letter - 'A')));
}

void add_flux_density_curves(const LightCurveLayer& layer, LayerCanvas& canvas) {
  canvas.content.y.label = "flux density";
  canvas.content.y.unit = "Jy";
  if (layer.stokes.empty()) canvas.warn("there is nothing to plot");
  const std::vector<LightSample>& samples = checked_series(layer, canvas);
  for (std::size_t i = canvas.index; const std::string& name : layer.stokes) {
    Polyline points;
    for (const LightSample& sample : samples)
      points.push_back({shown_time(sample.time, layer, canvas.job), named_flux(sample.flux, name)});
    LineLayer line = layer;
    if (layer.stokes != std::vector<std::string>{"I"})
      line.legend = italic_capital(name[0]) + ' ' + layer.legend;
    canvas.add({points, canvas.begin(line, i, static_cast<int>(i)), {"flux_" + name}});
    ++i;
  }
}

/// A path, and the time of each of its points in the layer's unit.
struct TimedPath {
  Polyline points;
  std::vector<double> times;

  /// Returns the index of the point that ends the segment at a time. The path must have two points.
  std::size_t segment_end(double time) const {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    return std::clamp<std::size_t>(after, 1, times.size() - 1);
  }

  Point at(double time) const {
    const std::size_t end = segment_end(time);
    const double span = times[end] - times[end - 1];
    return points[end - 1] +
           (span > 0 ? (time - times[end - 1]) / span : 0) * (points[end] - points[end - 1]);
  }
};

/// Returns about `count` round times. The last is left out if it would lie on the first, as on a closed path.
std::vector<Tick> marked_times(const TimedPath& path, int count) {
  std::vector<Tick> ticks = round_values(path.times.front(), path.times.back(), count);
  if (ticks.size() > 2 &&
      length(path.at(ticks.back().value) - path.at(ticks.front().value)) < 0.02 * length_of(path.points))
    ticks.pop_back();
  return ticks;
}

void add_time_marks(const TimedPath& path, const TimedPathLayer& layer, const Srgb& color,
                    LayerCanvas& canvas) {
  const TimeUnit& unit = *layer.time_unit;
  const Axis times = {path.times.front(), path.times.back(), AxisScale::linear, time_label(unit)};
  const auto scale = canvas.add_color_scale({ColorRole::time, unit.name, layer.colormap, times});
  const double radius = (layer.colormap == nullptr ? 1.3 : 2.1) * kMillimetresPerPoint;
  std::string suffix = unit.kind == TimeUnit::Kind::mass   ? "𝑀"
                       : unit.kind == TimeUnit::Kind::date ? ""
                                                           : std::string(" ") + unit.name;
  for (const auto& [time, label] : marked_times(path, layer.marks)) {
    canvas.add({{path.at(time)}, {color, 0}, {"mark", time}, "", radius, scale, time});
    // Only the first label gives the unit.
    if (layer.labels)
      canvas.content.items.emplace_back(Annotation{path.at(time), label + std::exchange(suffix, ""), color});
  }
}

/// Adds the path, its marks, and an arrowhead halfway between the first two marks.
void add_timed_path(const TimedPath& path, const TimedPathLayer& layer, const char* name,
                    LayerCanvas& canvas) {
  const Pen pen = canvas.begin(layer, canvas.content.is_plot() ? canvas.index : 0, 0);
  canvas.add({path.points, pen, {name}});
  if (path.times.empty() || path.times.back() <= path.times.front())
    return canvas.warn("there is no path to draw");
  const std::vector<Tick> marks = marked_times(path, std::max(layer.marks, 2));
  const double time = marks.size() < 2 ? path.times.front() : (marks[0].value + marks[1].value) / 2;
  const std::size_t end = path.segment_end(time);
  canvas.content.items.emplace_back(Arrowhead{path.at(time), path.points[end] - path.points[end - 1], pen});
  if (layer.marks > 0) add_time_marks(path, layer, pen.color, canvas);
}

/// Returns the path through the points that `place` gives for the layer's samples.
template <class Place>
TimedPath path_of(const SeriesLayer& layer, const LayerCanvas& canvas, const Place& place) {
  TimedPath path;
  for (const LightSample& sample : checked_series(layer, canvas)) {
    if (const std::optional<Point> point = place(sample)) {
      path.points.push_back(*point);
      path.times.push_back(shown_time(sample.time, layer, canvas.job));
    }
  }
  return path;
}

}  // namespace

void add_layer(const LightCurveLayer& layer, LayerCanvas& canvas) {
  canvas.content.x.label = time_label(*layer.time_unit);
  (layer.is_in_janskys(canvas.job.world.disk->info()) ? add_flux_density_curves : add_spot_curves)(layer,
                                                                                                   canvas);
}

void add_layer(const CentroidLayer& layer, LayerCanvas& canvas) {
  const auto place = [](const LightSample& sample) { return sample.centroid; };
  add_timed_path(path_of(layer, canvas, place), layer, CentroidLayer::kType, canvas);
}

void add_layer(const StokesLoopLayer& layer, LayerCanvas& canvas) {
  canvas.content.x.label = layer.normalized ? "𝑄 / 𝐼" : "𝑄";
  canvas.content.y.label = layer.normalized ? "𝑈 / 𝐼" : "𝑈";
  canvas.content.x.unit = canvas.content.y.unit = layer.normalized ? "" : "Jy";
  const auto place = [&](const LightSample& sample) -> std::optional<Point> {
    if (layer.normalized && !sample.centroid) return std::nullopt;
    return (layer.normalized ? 1 / sample.flux.i : 1) * Point{sample.flux.q, sample.flux.u};
  };
  add_timed_path(path_of(layer, canvas, place), layer, StokesLoopLayer::kType, canvas);
}

}  // namespace geodesic::internal
