#include "geodesic/render/styles/figure/light_paths_layer.h"

#include "geodesic/physics/emitters/chequer.h"
#include "geodesic/physics/geodesics/ray_polyline.h"
#include "geodesic/render/drawing/geometry.h"
#include "geodesic/render/lens/lens_map.h"
#include "geodesic/render/styles/figure/layer_canvas.h"
#include "geodesic/render/styles/figure/sky_curves.h"

namespace geodesic::internal {
namespace {

class LightPathPainter {
 public:
  LightPathPainter(const LightPathsLayer& layer, LayerCanvas& canvas)
      : layer_(layer),
        canvas_(canvas),
        world_(canvas.job.world),
        disk_(world_.annulus()),
        turn_(sincos_degrees(90 - world_.camera->inclination)) {}

  void add_sky() {
    canvas_.content.side_turn = 90 - world_.camera->inclination;
    canvas_.content.background = {{canvas_.view.outline()}, parse_hex_color(layer_.background).value()};
    canvas_.content.dark = luminance_of(canvas_.content.background->color) < 0.5;
  }

  void add_paths(int order) {
    if (world_.disk->gains().of(order) == 0) return;
    const LensMap lens(canvas_.upright_tracer(), order);
    for (int i = 0; i < layer_.count; ++i) {
      const double radius = linear_mix(disk_.inner_radius, disk_.outer_radius, (i + 0.5) / layer_.count);
      if (why_no_image(world_, radius, order)) continue;
      for (const Point place : lens.locate(std::array{Spoke{kPi / 2, radius}, Spoke{-kPi / 2, radius}}))
        add_path(place, radius, order);
    }
  }

  void add_hole_and_disk() {
    const Polyline horizon = circle({}, horizon_radius(world_.black_hole.spin));
    canvas_.content.items.emplace_back(Region{{horizon}});
    canvas_.add({horizon, styled_pen({0.6, 0.6, 0.65}, 0.5, LineStyle::solid)});
    for (const bool is_top : {false, true}) {
      for (const double side : {-1.0, 1.0}) {
        const double thickness = (is_top ? 0.005 : -0.005) * canvas_.view.width();
        Polyline face = Box{side * disk_.inner_radius, 0, side * disk_.outer_radius, thickness}.outline();
        for (Point& point : face) point = levelled(point);
        canvas_.content.items.emplace_back(Region{{face}, chequer_color({is_top, side < 0, 0})});
      }
    }
  }

 private:
  /// Turns a point (x, z) so that the camera lies along +x.
  Point levelled(Point p) const {
    return {turn_.cos * p.x + turn_.sin * p.y, turn_.cos * p.y - turn_.sin * p.x};
  }

  /// Leaves out a path that a nearer part of an opaque disk blocks.
  void add_path(Point place, double radius, int order) {
    const Box& view = canvas_.view;
    const double spin = world_.black_hole.spin;
    const double far = 2 * (length(view.center()) + view.width() + abs(view.height()) + radius);
    const RayPolyline path =
        ray_polyline({spin, world_.camera->observer(spin), disk_.opaque ? disk_ : Annulus()},
                     {place.x, place.y, 1}, {far, 0.02, order});
    if (path.points.size() < 2) return;
    const auto [x, y, z] = path.points.back();
    if (abs(length(Point{x, y}) / radius - 1) > 1e-3) return;
    const bool is_top = path.points[path.points.size() - 2][2] > z;
    const Pen pen = styled_pen(chequer_color({is_top, x < 0, order}), layer_.line_width, LineStyle::solid);
    Polyline points;
    for (const auto& point : path.points) points.push_back(levelled({point[0], point[2]}));
    canvas_.add({points, pen, {"ray", radius, order}});
    const Box before_edge = {-far, -far, view.right - 0.03 * view.width(), far};
    const std::vector<Polyline> parts = parts_inside(points, OrientedBox::of(before_edge));
    if (!parts.empty()) canvas_.content.items.emplace_back(Arrowhead{parts.front().front(), {1, 0}, pen});
  }

  const LightPathsLayer& layer_;
  LayerCanvas& canvas_;
  const World& world_;
  Annulus disk_;
  SinCos<double> turn_;
};

}  // namespace

FieldTable LightPathsLayer::fields() {
  return {field("count", count,
                {.range = {1, 64}, .help = "The number of evenly spaced radii from which light starts."}),
          field("max_order", max_order,
                {.range = {0, 3}, .help = "The highest image order whose light is shown."}),
          field("line_width", line_width,
                {.unit = "points", .range = {0.01, 20}, .help = "The width of the paths."}),
          color_field("background", background, {.help = "The colour of the panel."}),
          layer_scene_field(scene)};
}

void add_layer(const LightPathsLayer& layer, LayerCanvas& canvas) {
  LightPathPainter painter(layer, canvas);
  painter.add_sky();
  for (int order = layer.max_order; order >= 0; --order) painter.add_paths(order);
  painter.add_hole_and_disk();
}

}  // namespace geodesic::internal
