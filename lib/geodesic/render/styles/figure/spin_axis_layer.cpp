#include "geodesic/render/styles/figure/spin_axis_layer.h"

#include "geodesic/render/styles/figure/layer_canvas.h"
#include "geodesic/render/styles/figure/sky_curves.h"

namespace geodesic::internal {

FieldTable SpinAxisLayer::fields() {
  return with_line_fields(
      {field("from", from,
             {.unit = "M",
              .range = {-1e7, 1e7},
              .help = "The distance of the arrow's tail from the hole, on the sky. A negative one lies on "
                      "the opposite side."}),
       field("to", to, {.unit = "M", .range = {-1e7, 1e7}, .help = "The same for its head."}),
       text_field("label", label, {.help = "The text beside its head."})});
}

std::optional<Conflict> SpinAxisLayer::conflict() const {
  return from == to ? std::optional(Conflict{"to", "it must differ from `from`"}) : std::nullopt;
}

void add_layer(const SpinAxisLayer& layer, LayerCanvas& canvas) {
  const Polyline line = on_sky({{0, layer.from}, {0, layer.to}}, canvas.job.world.camera);
  const Pen pen = canvas.begin(layer, 0, 0);
  canvas.add({line, pen, {SpinAxisLayer::kType}});
  canvas.content.items.emplace_back(Arrowhead{line[1], line[1] - line[0], pen});
  if (!layer.label.empty()) canvas.content.items.emplace_back(Annotation{line[1], layer.label, pen.color});
}

}  // namespace geodesic::internal
