#include "geodesic/render/styles/figure/content.h"

#include <fmt/core.h>

#include "geodesic/physics/emitters/blackbody.h"
#include "geodesic/physics/geodesics/ray_polyline.h"
#include "geodesic/render/drawing/geometry.h"
#include "geodesic/render/styles/figure/curves.h"
#include "geodesic/render/styles/figure/layer_canvas.h"
#include "geodesic/render/styles/figure/profiles.h"
#include "geodesic/render/styles/figure/rasters.h"
#include "geodesic/render/styles/figure/sky_curves.h"
#include "geodesic/render/styles/figure/system_curves.h"

namespace geodesic::internal {
namespace {

constexpr Srgb kGrey = {0.45, 0.45, 0.45};
constexpr Srgb kLightGrey = {0.82, 0.82, 0.82};

/// Adds one layer to a panel's content.
class LayerBuilder {
 public:
  explicit LayerBuilder(LayerCanvas& canvas)
      : canvas_(canvas),
        content_(canvas.content),
        job_(canvas.job),
        spin_(job_.world.black_hole.spin),
        disk_(job_.world.disk->annulus(spin_)),
        tolerance_(curve_tolerance(canvas.view.width())),
        tracer_(canvas.upright_tracer()) {}

  /// This is for the kinds of layer that have files of their own.
  template <class Kind>
  void operator()(const Kind& layer) {
    add_layer(layer, canvas_);
  }

  void operator()(const IsoradialLayer& layer) {
    const LensMap lens(tracer_, layer.order);
    const Pen pen = canvas_.begin(layer, 0, layer.order);
    for (const double level : layer.levels) {
      const double radius = radius_of(level, spin_);
      if (!has_image(radius, layer.order)) continue;
      const std::string label =
          std::isinf(radius) ? "𝑟 = ∞" : fmt::format("𝑟 = {:.{}g}𝑀", radius, word_in_list(level) ? 3 : 9);
      add({on_sky(isoradial(lens, radius, tolerance_), job_.world.camera),
           pen,
           {"radius", radius, layer.order},
           layer.labels ? label : ""});
    }
  }

  void operator()(const IsophoteLayer& layer) { add_contours(layer, DiskQuantity::flux, "flux"); }
  void operator()(const RedshiftLayer& layer) { add_contours(layer, DiskQuantity::redshift, "redshift"); }

  void operator()(const ShadowLayer& layer) {
    const Polyline outline =
        on_sky(shadow_outline(spin_, job_.world.camera->inclination, tolerance_), job_.world.camera);
    const Pen pen = canvas_.begin(layer, 0, 0);
    const Srgb fill = layer.fill == ShadowFill::solid  ? pen.color
                      : layer.fill == ShadowFill::grey ? kLightGrey
                                                       : kGrey;
    if (layer.fill != ShadowFill::none)
      content_.items.emplace_back(Region{{outline}, fill, layer.fill == ShadowFill::hatched});
    add({outline, pen, {"shadow"}});
  }

  void operator()(const PointsLayer& layer) {
    LineLayer line = layer;
    if (!layer.joined) line.line_width = 0;
    const double marker_radius = layer.marker_size * kMillimetresPerPoint / 2;
    Curve curve = {layer.points,
                   canvas_.begin(line, content_.is_plot() ? canvas_.index : 2, 0, marker_radius),
                   {},
                   "",
                   marker_radius};
    for (Point& point : curve.points) point = in_data_units(point);
    ErrorBars bars = {{}, styled_pen(curve.pen.color, layer.line_width, LineStyle::solid)};
    for (std::size_t i = 0; i < layer.errors.size(); ++i) {
      for (const Point half :
           {in_data_units({layer.errors[i].x, 0}), in_data_units({0, layer.errors[i].y})}) {
        if (length(half) > 0) bars.lines.push_back({curve.points[i] - half, curve.points[i] + half});
      }
    }
    if (!bars.lines.empty()) content_.items.emplace_back(std::move(bars));
    if (curve.points.empty()) warn(layer.table.file + " has no points");
    add(curve);
  }

  void operator()(const RaysLayer& layer) {
    add_surroundings(layer.view == ViewPlane::side);
    const double turn = layer.view == ViewPlane::side ? kPi / 2 : 0;
    for (int order = 0; order <= layer.max_order && !layer.radii.empty(); ++order) {
      const Pen pen = canvas_.pen_of(layer, static_cast<std::size_t>(order) + 1, order);
      content_.legend.push_back({name_of_order(order), pen});
      for (const double level : layer.radii) {
        const double radius = radius_of(level, spin_);
        if (!has_image(radius, order)) continue;
        for (const Point ray :
             LensMap(tracer_, order).locate(std::array{Spoke{turn, radius}, Spoke{turn + kPi, radius}})) {
          add({projected(ray, {}, order), pen, {"ray", radius, order}});
        }
      }
    }
    const Pen pen = canvas_.begin(layer, layer.radii.empty() ? 1 : 0, 0);
    for (const double offset : layer.offsets)
      add({projected(turn == 0 ? Point{offset, 0} : Point{0, offset}, disk_, -1), pen, {"ray", offset}});
  }

  void operator()(const FluxProfileLayer& layer) { add_plot(layer, emitted_flux_profile(spin_, disk_)); }

  void operator()(const DeflectionLayer& layer) {
    add_plot(layer, deflection_profile(spin_, layer.sense == DeflectionLayer::Sense::prograde ? 1 : -1,
                                       layer.max_b));
  }

  void operator()(const LineProfileLayer& layer) {
    add_plot(layer,
             line_profile(tracer_, layer.emissivity_index, layer.bins, {layer.max_order, layer.samples}));
  }

  void operator()(const SpectrumLayer& layer) {
    const double automatic = job_.units.mass ? Blackbody(job_.units, spin_).peak_temperature() : 1e7;
    add_plot(layer, disk_spectrum(tracer_, layer.peak_temperature.value_or(automatic),
                                  {layer.max_order, layer.samples}));
  }

  void operator()(const WaveformLayer& layer) {
    const auto curves = waveforms_of(*job_.world.system->history, job_.waves, layer);
    if (curves[0].empty()) warn("there is nothing to plot");
    for (const std::size_t i : {1U, 0U})
      add({curves[i], canvas_.pen_of(layer, 2 * canvas_.index + i + 1, 0), {i == 0 ? "h_plus" : "h_cross"}});
    for (const std::size_t i : {0U, 1U})
      content_.legend.push_back({(i == 0 ? "ℎ_{+} " : "ℎ_{×} ") + layer.legend,
                                 canvas_.pen_of(layer, 2 * canvas_.index + i + 1, 0)});
  }

  void operator()(const OrbitsLayer& layer) {
    constexpr double kMarkerRadius = 0.7;
    const std::shared_ptr<const History>& history = job_.world.system->history;
    add({debris_of(history, layer), {kGrey, 0}, {}, "", 0.08});
    canvas_.begin(layer, 1, 0);
    const std::map<int, Polyline> plunges =
        layer.plunge ? plunges_of(*history, layer) : std::map<int, Polyline>();
    for (const auto& [id, points] : plunges)
      add({points,
           styled_pen(canvas_.pen_of(layer, static_cast<std::size_t>(id) + 1, 0).color, layer.line_width,
                      LineStyle::dashed),
           {"plunge", id}});
    for (const auto& [id, points] : orbits_of(*history, layer)) {
      const Pen pen = canvas_.pen_of(layer, static_cast<std::size_t>(id) + 1, 0);
      add({points, pen, {"orbit", id}});
      if (!plunges.contains(id)) add({{points.back()}, {pen.color, 0}, {}, "", kMarkerRadius});
      if (layer.body_legend)
        content_.legend.push_back({fmt::format("𝑚 = {:.3g}", mass_of(*history, id)), pen,
                                   plunges.contains(id) ? 0 : kMarkerRadius});
    }
    if (layer.body_legend && !plunges.empty())
      content_.legend.push_back({"plunge", styled_pen(kGrey, layer.line_width, LineStyle::dashed)});
  }

 private:
  void add(Curve curve) { canvas_.add(std::move(curve)); }
  void warn(const std::string& text) const { canvas_.warn(text); }

  Point in_data_units(Point on_axes) const {
    return {1 / content_.axis_units_per_data.x * on_axes.x, 1 / content_.axis_units_per_data.y * on_axes.y};
  }

  bool has_image(double radius, int order) const {
    const std::optional<std::string> reason = why_no_image(job_.world, radius, order);
    if (reason) warn(fmt::format("radius {} occurs nowhere: {}", radius, *reason));
    return !reason;
  }

  template <class Kind>
  void add_contours(const Kind& layer, DiskQuantity quantity, const char* name) {
    const auto curves = contours(LensMap(tracer_, layer.order), disk_, quantity, layer.levels, tolerance_);
    const Pen pen = canvas_.begin(layer, 0, layer.order);
    for (std::size_t i = 0; i < curves.size(); ++i) {
      const double level = layer.levels[i];
      if (curves[i].empty())
        warn(fmt::format("{} {} occurs nowhere in image order {}", name, level, layer.order));
      const std::string label = number_label(level, level == 0 ? 0 : decimals_for(layer.levels));
      for (const Polyline& line : curves[i])
        add({on_sky(line, job_.world.camera), pen, {name, level, layer.order}, layer.labels ? label : ""});
    }
  }

  template <class Kind>
  void add_plot(const Kind& layer, const Polyline& points) {
    canvas_.add_plot(layer, points, Kind::kType);
  }

  Polyline projected(Point ray, const Annulus& disk, int last_crossing) const {
    const double far =
        2 * (length(canvas_.view.center()) + canvas_.view.width() + abs(canvas_.view.height()));
    const RayPolyline path = ray_polyline({spin_, job_.world.camera->observer(spin_), disk},
                                          {ray.x, ray.y, 1}, {far, 0.02, last_crossing});
    if (path.fate == Fate::failed) ++canvas_.run.counts.failed;
    Polyline points;
    for (const auto& point : path.points)
      points.push_back({point[0], point[content_.axis_kind == AxisKind::side ? 2 : 1]});
    return points;
  }

  void add_surroundings(bool side) {
    if (std::ranges::count(content_.legend, "ISCO", &LegendEntry::text) > 0) return;
    if (disk_.exists() && side) {
      for (const double sign : {-1.0, 1.0})
        add({{{sign * disk_.inner_radius, 0}, {sign * disk_.outer_radius, 0}}, {kLightGrey, 1.2}});
    } else if (disk_.exists()) {
      Polyline hole = circle({}, disk_.inner_radius);
      std::ranges::reverse(hole);
      content_.items.emplace_back(Region{{circle({}, disk_.outer_radius), hole}, {0.93, 0.93, 0.93}});
    }
    content_.items.emplace_back(Region{{circle({}, horizon_radius(spin_))}});
    for (const auto& [name, radius, line] :
         {std::tuple{"photon orbit", photon_orbit_radius(spin_), LineStyle::dotted},
          {"ISCO", isco_radius(spin_), LineStyle::dash_dot}}) {
      add({circle({}, radius), styled_pen(kGrey, 0.5, line)});
      content_.legend.push_back({name, styled_pen(kGrey, 0.5, line)});
    }
  }

  LayerCanvas& canvas_;
  PanelContent& content_;
  const LayerJob& job_;
  double spin_;
  Annulus disk_;
  double tolerance_;
  Tracer tracer_;
};

}  // namespace

Box view_of(const Camera& camera, double aspect) {
  const Frame frame = camera->frame(static_cast<int>(round(1e6 * aspect)), 1000000);
  const Point half = 0.5 * frame.extent;
  return {frame.center.x - half.x, frame.center.y + half.y, frame.center.x + half.x, frame.center.y - half.y};
}

PanelContent content_of(const PanelJob& job, const FigureStyle& style, const FigureRun& run) {
  PanelContent content;
  content.title = job.panel.title;
  content.axis_kind = job.axis_kind;
  if (content.axis_kind == AxisKind::sky && style.in_microarcseconds()) {
    const double scale = job.units.microarcseconds_per_m().value();
    content.axis_units_per_data = {style.axis_unit == FigureStyle::AxisUnit::ra_dec ? -scale : scale, scale};
  }
  for (const LayerJob& layer : job.layers) {
    const std::size_t first_item = content.items.size();
    LayerCanvas canvas = {content, job, layer, style, run, content.layers.size()};
    std::visit(LayerBuilder(canvas), layer.layer);
    content.layers.push_back({layer.place, first_item, content.items.size()});
  }
  set_axes(content, job, style);
  return content;
}

}  // namespace geodesic::internal
