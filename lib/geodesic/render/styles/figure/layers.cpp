#include "geodesic/render/styles/figure/layers.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/files/csv.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kMaxLevels = 64;
constexpr double kHighestOrder = 8;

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

}  // namespace

double radius_of(double level, double spin) {
  const std::optional<std::size_t> word = word_in_list(level);
  return word ? std::array{horizon_radius(spin), isco_radius(spin), HUGE_VAL}.at(*word) : level;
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

FieldTable PointsLayer::fields() {
  return with_line_fields(
      {table.file_field("file", "A CSV file of at most 16 MiB."), table.hash_field("hash"),
       text_field("x_column", x_column, {.help = "The name of the column that holds x."}),
       text_field("y_column", y_column, {.help = "The name of the column that holds y."}),
       text_field("x_error_column", x_error_column,
                  {.help = "The column that holds the half-width of each error bar, if any."}),
       text_field("y_error_column", y_error_column, {.help = "The same for the half-height."}),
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
                                  {.help = "top shows the x-y plane, and side the x-z plane."}),
                     field("plunge", plunge,
                           {.help = "Joins merging bodies to their remnant with dashed lines, along the "
                                    "plunge that pictures show."}),
                     field("body_legend", body_legend,
                           {.help = "Gives each body an entry in the legend, with its mass."})});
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

LayerRequirements requirements_of(const Layer& layer, const DiskInfo& disk) {
  const auto of = [&]<class Kind>(const Kind& kind) {
    if constexpr (requires { Kind::kRequirements; }) {
      return Kind::kRequirements;
    } else {
      return kind.requirements(disk);
    }
  };
  return std::visit(of, layer);
}

std::vector<AssetUse> PointsLayer::assets() {
  const auto parse = [this](const std::string& text) {
    std::vector<std::string> names = {x_column, y_column};
    for (const std::string& name : {x_error_column, y_error_column}) {
      if (!name.empty()) names.push_back(name);
    }
    const auto columns = read_csv_columns(text, names, table.path.string());
    for (std::size_t i = 0; i < columns[0].size(); ++i) {
      points.push_back({columns[0][i], columns[1][i]});
      if (names.size() > 2)
        errors.push_back(
            {x_error_column.empty() ? 0 : columns[2][i], y_error_column.empty() ? 0 : columns.back()[i]});
    }
  };
  return {{&table, "file", true, parse, std::size_t{16} << 20U}};
}

}  // namespace geodesic::internal
