#include "geodesic/render/styles/figure/raster_layer.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

/// Returns the columns of a ray's record, followed by the redshift, the picture and the measures of light.
const std::vector<RasterChannel>& raster_channels() {
  using enum RasterChannel::Kind;
  static const std::vector<RasterChannel> channels = [] {
    std::vector<RasterChannel> all;
    for (const std::string& name : names_in(ray_columns()))
      all.push_back({name, name == "flux" ? flux : name == "fate" ? fate : other});
    all.insert(all.end(), {{"redshift", redshift}, {"picture", picture}});
    for (const LightQuantity& quantity : light_quantities()) all.push_back({quantity.name, light, &quantity});
    return all;
  }();
  return channels;
}

}  // namespace

const RasterChannel* flux_raster_channel() {
  return &*std::ranges::find(raster_channels(), RasterChannel::Kind::flux, &RasterChannel::kind);
}

const LightQuantity* RasterLayer::quantity(const DiskInfo& disk) const {
  const bool is_intensity =
      channel == flux_raster_channel() && disk.radiometry == Radiometry::specific_intensity;
  return is_intensity ? light_quantities().data() : channel->quantity;
}

FieldTable RasterLayer::fields() {
  const FieldInfo limit = {
      .range = {-1e30, 1e30}, .words = {"auto"}, .help = "The value at this end of the colour map."};
  FieldTable table = {
      preset_of(table_field(
                    "channel", channel, raster_channels(),
                    {.help = "The quantity to show. picture shows the layer's scene in its own style. Those "
                             "after it need janskys, and are in K, Jy/µas² or per cent."}),
                [this] { colormap = has_sign() ? find_colormap("coolwarm") : colormap; }),
      field("dpi", dpi, {.range = {10, 2400}, .help = "The resolution. A raster has at most 2²⁶ pixels."}),
      resolution_field(resolution),
      colormap_field(
          colormap, false,
          "The colour map, unless the channel is picture. For Q, U and V the default is coolwarm."),
      choice_field("scale", scale,
                   {{AxisScale::linear, "linear"}, {AxisScale::sqrt, "sqrt"}, {AxisScale::log, "log"}},
                   {.help = "How values map to colours. log spans three decades unless min is given."}),
      field("min", min, limit),
      field("max", max, limit),
      field("color_bar", color_bar, {.help = "Draws a colour bar, unless the channel is picture."}),
      text_field("label", label,
                 {.help = "The name of the quantity beside the colour bar. A physical unit is added to it."}),
      layer_scene_field(scene)};
  return with_unused_keys(
      std::move(table),
      {{is_picture(), "the channel is picture", {"colormap", "scale", "min", "max", "color_bar", "label"}},
       {!takes_beam(), "this channel is traced at dpi", {"resolution"}},
       {!color_bar, "color_bar is false", {"label"}}});
}

std::optional<Conflict> RasterLayer::conflict() const {
  if (has_sign() && scale != AxisScale::linear)
    return Conflict{"scale", "Q, U and V take both signs, so their scale is linear"};
  if (scale == AxisScale::log && min.value_or(1) <= 0) return Conflict{"min", "a log scale starts above 0"};
  if (min && max && *max <= *min) return Conflict{"max", "it must be above min"};
  return std::nullopt;
}

LayerRequirements RasterLayer::requirements(const DiskInfo& disk) const {
  const LightQuantity* measured = quantity(disk);
  return {.exact_distant_view = false,
          .janskys = measured != nullptr,
          .polarized_light = measured != nullptr && measured->needs_polarization};
}

}  // namespace geodesic::internal
