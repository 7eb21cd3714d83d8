#include "geodesic/render/styles/figure/layers.h"

#include "geodesic/base/color/colormap.h"
#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/files/csv.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kMaxLevels = 64;
constexpr double kHighestOrder = 8;

Field scene_field(std::string& scene) {
  return changes_field("scene", scene,
                       {.help = "Keys that differ from the panel's scene, for this layer alone."});
}

Field order_field(int& order) {
  return field("order", order,
               {.range = {0, kHighestOrder}, .help = "The image order; 0 is the direct image."});
}

Field labels_field(bool& labels) {
  return field("labels", labels, {.help = "Writes each level in a gap of its line."});
}

Field radii_field(const char* key, std::vector<double>& radii, const char* help) {
  return list_field(key, radii, kMaxLevels,
                    {.unit = "M", .range = {1, 1e6}, .words = {"horizon", "isco", "infinity"}, .help = help});
}

Field may_be_empty(Field list) {
  list.min_items = 0;
  return list;
}

FieldTable with_sampling(FieldTable fields, int& max_order, int& samples) {
  fields.push_back(
      field("max_order", max_order,
            {.range = {0, 3},
             .help = "The highest image order. Orders add up with their gains, as if nothing hid them."}));
  fields.push_back(
      field("samples", samples,
            {.range = {16, 4096},
             .help = "The number of angles at which the disk is sampled; it gets half as many radii."}));
  return fields;
}

/// Returns the columns of a ray's record, followed by the redshift and the picture.
const std::vector<RasterChannel>& raster_channels() {
  using enum RasterChannel::Kind;
  static const std::vector<RasterChannel> channels = [] {
    std::vector<RasterChannel> all;
    for (const std::string& name : names_in(ray_columns()))
      all.push_back({name, name == "flux" ? flux : name == "fate" ? fate : other});
    all.insert(all.end(), {{"redshift", redshift}, {"picture", picture}});
    return all;
  }();
  return channels;
}

}  // namespace

const RasterChannel* flux_raster_channel() {
  return &*std::ranges::find(raster_channels(), RasterChannel::Kind::flux, &RasterChannel::kind);
}

double radius_of(double level, double spin) {
  const std::optional<std::size_t> word = word_in_list(level);
  return word ? std::array{horizon_radius(spin), isco_radius(spin), HUGE_VAL}.at(*word) : level;
}

FieldTable LineLayer::with_line_fields(FieldTable own) {
  own.insert(
      own.end(),
      {text_field("legend", legend, {.help = "The layer's entry in the panel's legend, if any."}),
       color_field(
           "color", color,
           {.words = {"auto"},
            .help = "The colour of the lines. auto is black, white over a raster, or in plots the next of a "
                    "colour-blind-safe set."}),
       choice_field("line", line,
                    {{LineStyle::automatic, "auto"},
                     {LineStyle::solid, "solid"},
                     {LineStyle::dashed, "dashed"},
                     {LineStyle::dotted, "dotted"},
                     {LineStyle::dash_dot, "dash_dot"}},
                    {.help = "The dash pattern. auto follows the image order, or in plots the colour."}),
       field("line_width", line_width,
             {.unit = "points", .range = {0.05, 20}, .help = "The width of the lines."}),
       scene_field(scene)});
  return own;
}

FieldTable IsoradialLayer::fields() {
  return with_line_fields(
      {radii_field("levels", levels, "The circles' radii."), order_field(order), labels_field(labels)});
}

FieldTable IsophoteLayer::fields() {
  return with_line_fields(
      {list_field("levels", levels, kMaxLevels,
                  {.unit = "F_max",
                   .range = {1e-9, 1e9},
                   .help = "The observed fluxes g⁴F/F_max to draw, without the order's gain."}),
       order_field(order), labels_field(labels)});
}

FieldTable RedshiftLayer::fields() {
  return with_line_fields(
      {list_field("levels", levels, kMaxLevels,
                  {.range = {-1, 1e9}, .help = "The redshifts to draw. A negative one is a blueshift."}),
       order_field(order), labels_field(labels)});
}

FieldTable ShadowLayer::fields() {
  return with_line_fields({choice_field("fill", fill,
                                        {{ShadowFill::hatched, "hatched"},
                                         {ShadowFill::grey, "grey"},
                                         {ShadowFill::solid, "solid"},
                                         {ShadowFill::none, "none"}},
                                        {.help = "How the inside of the shadow is filled."})});
}

FieldTable RasterLayer::fields() {
  Choices<const Colormap*> maps;
  for (const std::string& name : colormap_names()) maps.push_back({find_colormap(name), name});
  const FieldInfo limit = {
      .range = {-1e30, 1e30}, .words = {"auto"}, .help = "The value at this end of the colour map."};
  FieldTable table = {
      table_field("channel", channel, raster_channels(),
                  {.help = "The quantity to show. picture shows the layer's scene in its own style."}),
      field("dpi", dpi, {.range = {10, 2400}, .help = "The resolution. A raster has at most 2²⁶ pixels."}),
      choice_field("colormap", colormap, maps, {.help = "The colour map, unless the channel is picture."}),
      choice_field("scale", scale,
                   {{AxisScale::linear, "linear"}, {AxisScale::sqrt, "sqrt"}, {AxisScale::log, "log"}},
                   {.help = "How values map to colours. log spans three decades unless min is given."}),
      field("min", min, limit),
      field("max", max, limit),
      field("color_bar", color_bar, {.help = "Draws a colour bar, unless the channel is picture."}),
      scene_field(scene)};
  return with_unused_keys(
      std::move(table),
      {{is_picture(), "the channel is picture", {"colormap", "scale", "min", "max", "color_bar"}}});
}

FieldTable PointsLayer::fields() {
  return with_line_fields(
      {table.file_field("file", "A CSV file of at most 16 MiB."), table.hash_field("hash"),
       text_field("x_column", x_column, {.help = "The name of the column that holds x."}),
       text_field("y_column", y_column, {.help = "The name of the column that holds y."}),
       field("joined", joined, {.help = "Draws a line through the points, in their order."}),
       field("marker_size", marker_size,
             {.unit = "points", .range = {0, 50}, .help = "The diameter of the markers; 0 draws none."})});
}

FieldTable RaysLayer::fields() {
  return with_line_fields(
      {choice_field("view", view, {{ViewPlane::side, "side"}, {ViewPlane::top, "top"}},
                    {.help = "side shows the x-z plane, and top the x-y plane. The camera is towards +x."}),
       may_be_empty(radii_field(
           "radii", radii,
           "Draws the rays that show these radii: at x = 0 on the sky for side, and y = 0 for top.")),
       field("max_order", max_order,
             {.range = {0, 3}, .help = "The highest image order of the rays that show `radii`."}),
       may_be_empty(list_field(
           "offsets", offsets, 256,
           {.unit = "M",
            .range = {-1e4, 1e4},
            .help = "Draws more rays, given by their y on the sky for side, or their x for top."}))});
}

FieldTable DeflectionLayer::fields() {
  return with_line_fields(
      {field("max_b", max_b, {.unit = "M", .range = {2, 1e6}, .help = "The largest impact parameter."}),
       choice_field("sense", sense, {{Sense::prograde, "prograde"}, {Sense::retrograde, "retrograde"}},
                    {.help = "Whether the rays pass the hole in the direction of the gas, or against it."})});
}

FieldTable LineProfileLayer::fields() {
  return with_line_fields(with_sampling(
      {field("emissivity_index", emissivity_index,
             {.range = {-10, 20}, .help = "The gas emits as r^−index, equally in all directions."}),
       field("bins", bins,
             {.range = {4, 10000}, .help = "The number of bins between the lowest and highest g."})},
      max_order, samples));
}

FieldTable SpectrumLayer::fields() {
  return with_line_fields(
      with_sampling({field("peak_temperature", peak_temperature,
                           {.unit = "K",
                            .range = {1, 1e12},
                            .words = {"auto"},
                            .help = "The gas's own temperature where the disk emits F_max. auto "
                                    "follows `units`, or is 1e7 with no mass."})},
                    max_order, samples));
}

FieldTable LightCurveLayer::fields() {
  return with_line_fields(
      {field("start", start,
             {.unit = "M", .range = {-1e7, 1e7}, .help = "The time at the plot's left edge."}),
       field("orbits", orbits,
             {.range = {0.01, 1000}, .help = "The time shown, in orbits of the first hot spot."}),
       field("samples", samples, {.range = {4, 1e5}, .help = "The number of time steps."}),
       field("max_order", max_order, {.range = {0, 3}, .help = "The highest image order."}),
       field("by_order", by_order, {.help = "Also draws each order alone."})});
}

FieldTable SystemLayer::with_times(FieldTable own) {
  return with_line_fields(
      joined(std::move(own),
             {field("from", from,
                    {.range = {-1e24, 1e24},
                     .help = "The first time shown. A negative one counts back from the end."}),
              field("to", to, {.range = {-1e24, 1e24}, .words = {"end"}, .help = "The last time shown."})}));
}

FieldTable OrbitsLayer::fields() {
  return with_times({choice_field("view", view, {{ViewPlane::top, "top"}, {ViewPlane::side, "side"}},
                                  {.help = "top shows the x-y plane, and side the x-z plane."})});
}

AxisKind axis_kind_of(const Layer& layer) {
  const auto of = []<class Kind>(const Kind& kind) {
    if constexpr (std::is_same_v<Kind, RaysLayer>) {
      return kind.view == ViewPlane::side ? AxisKind::side : AxisKind::top;
    } else if constexpr (std::is_same_v<Kind, OrbitsLayer>) {
      return kind.view == ViewPlane::side ? AxisKind::orbits_side : AxisKind::orbits_top;
    } else {
      return Kind::kAxisKind;
    }
  };
  return std::visit(of, layer);
}

std::optional<Conflict> RasterLayer::conflict() const {
  if (scale == AxisScale::log && min.value_or(1) <= 0) return Conflict{"min", "a log scale starts above 0"};
  if (min && max && *max <= *min) return Conflict{"max", "it must be above min"};
  return std::nullopt;
}

std::vector<AssetUse> PointsLayer::assets() {
  const auto parse = [this](const std::string& text) {
    const auto columns = read_csv_columns(text, {x_column, y_column}, table.path.string());
    for (std::size_t i = 0; i < columns[0].size(); ++i) points.push_back({columns[0][i], columns[1][i]});
  };
  return {{&table, "file", true, parse, std::size_t{16} << 20U}};
}

}  // namespace geodesic::internal
