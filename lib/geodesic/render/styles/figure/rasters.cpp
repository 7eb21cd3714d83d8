#include "geodesic/render/styles/figure/rasters.h"

#include <map>

#include "geodesic/base/core/error.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/render/sampling/grey_picture.h"
#include "geodesic/render/styles/figure/layer_canvas.h"
#include "geodesic/render/styles/figure/light_meter.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

constexpr double kMaxRasterPixels = 0x1p26;
constexpr double kLongestSide = 32767;

void fill_picture(Raster& raster) {
  Bitmap& bitmap = raster.bitmap;
  const auto [image, display] = raster.job->picture(bitmap.width, bitmap.height);
  bitmap = bitmap_of(image, display, bitmap.box);
}

/// Traces the channel's value at each pixel. Flux is anti-aliased and is 0 off the disk; other channels are
/// sampled at pixel centres.
std::vector<float> channel_values(const Raster& raster, const FigureRun& run) {
  using enum RasterChannel::Kind;
  const std::string& name = raster.layer().channel->name;
  const RasterChannel::Kind kind = raster.layer().channel->kind;
  const RayColumn& column =
      *std::ranges::find(ray_columns(), kind == redshift ? "shift" : name, &RayColumn::name);
  ImageSettings settings = {raster.bitmap.width, raster.bitmap.height, {}, {}};
  if (kind != flux) settings = {settings.width, settings.height, 1, {"fate", std::string(column.group)}};
  Progress unreported;
  World world = raster.job->world;
  // These channels say nothing of a medium, which would take long to set up.
  if (kind != flux && world.disk->info().has_medium) world.disk = NoDisk();
  const Tracer tracer(world, run.isa, run.counts);
  const double pixel_size = frame_of(world, settings.width, settings.height).pixel_size;
  const Image image =
      render_brightness({tracer, world.disk->gains(), {}, pixel_size}, settings, {unreported});
  const Channel& plane = *image.find(kind == flux ? "R" : column.channel);
  const Channel* fates = kind == fate ? nullptr : image.find("fate.Y");
  const auto shown = static_cast<float>(static_cast<int>(column.for_disk ? Fate::disk : Fate::sky));
  std::vector<float> values;
  for (int row = 0; row < image.height; ++row) {
    for (int i = 0; i < image.width; ++i) {
      const float value = kind == redshift ? 1 / plane.at(i, row) - 1 : plane.at(i, row);
      values.push_back(fates == nullptr || fates->at(i, row) == shown ? value : NAN);
    }
  }
  return values;
}

/// Measures the light at the layer's resolution, and interpolates it to the bitmap's.
std::vector<float> measured_values(const Raster& raster) {
  const LayerJob& job = *raster.job;
  const Box& view = raster.view;
  const LightQuantity* quantity = raster.layer().quantity(job.world.disk->info());
  const SkyImage image =
      job.light->image(raster.layer().resolution, raster.aspect, raster.beam, quantity != nullptr);
  const double pixel_area = square(image.frame.pixel_size * job.units.microarcseconds_per_m().value_or(1));
  // A fraction means little where there is hardly any light.
  const bool is_fraction = quantity != nullptr && quantity->measure == LightQuantity::Measure::fraction;
  const double faintest = is_fraction ? 0.01 * image.peak_intensity() : -HUGE_VAL;
  std::vector<float> values;
  for (int row = 0; row < raster.bitmap.height; ++row) {
    for (int column = 0; column < raster.bitmap.width; ++column) {
      const Stokes light = image.at({view.left + view.width() * (column + 0.5) / raster.bitmap.width,
                                     view.top + view.height() * (row + 0.5) / raster.bitmap.height});
      const double value =
          quantity == nullptr ? light.i : quantity->value(1 / pixel_area * light, job.units.frequency);
      values.push_back(light.i > faintest ? static_cast<float>(std::clamp(value, -1e38, 1e38)) : NAN);
    }
  }
  return values;
}

/// Returns the axis of the colour bar, without its range.
Axis color_axis(const RasterLayer& layer, const World& world) {
  const std::string unit = world.units.length == LengthUnit::mass ? "𝑀" : "𝑟_{s}";
  const std::map<std::string, std::string> labels = {
      {"flux", "flux / 𝐹_{max}"}, {"radius", "𝑟 / " + unit},  {"azimuth", "𝜑 (rad)"},
      {"shift", "shift 𝑔"},       {"redshift", "redshift 𝑧"}, {"delay", "delay / " + unit}};
  const std::string& name = layer.channel->name;
  Axis axis = {HUGE_VAL, -HUGE_VAL, layer.scale, labels.contains(name) ? labels.at(name) : name};
  if (const LightQuantity* quantity = layer.quantity(world.disk->info())) {
    axis.label = quantity->label;
    axis.unit = quantity->unit();
  }
  if (layer.label != kAutomaticLabel) axis.label = layer.label;
  return axis;
}

/// Measured light has a range that starts at 0, or that is symmetric if the quantity has a sign.
void fit_range(Axis& axis, const Raster& raster) {
  const RasterLayer& layer = raster.layer();
  for (const double value : raster.values) {
    axis.min = value < axis.min ? value : axis.min;
    axis.max = value > axis.max ? value : axis.max;
  }
  if (layer.has_sign()) {
    axis.max = layer.min.value_or(0) < 0 ? -*layer.min : std::max(axis.max, -axis.min);
    axis.min = -layer.max.value_or(axis.max);
  } else if (raster.is_measured()) {
    axis.min = 0;
  }
  axis.max = layer.max.value_or(std::isfinite(axis.max) ? axis.max : 1);
  if (axis.scale == AxisScale::log) axis.min = std::max({axis.min, 1e-3 * axis.max, 1e-30});
  axis.min = layer.min.value_or(std::isfinite(axis.min) ? axis.min : 0);
  if (!(axis.max > axis.min)) axis.max = axis.min + std::max(1.0, abs(axis.min));
}

void push_color(Bitmap& bitmap, const Colormap& map, double share) {
  const bool shown = !std::isnan(share);
  for (const double part : shown ? map.at(share) : kWhite)
    bitmap.rgba.push_back(static_cast<std::uint8_t>(round(255 * part)));
  bitmap.rgba.push_back(shown ? 255 : 0);
}

}  // namespace

void add_layer(const RasterLayer& layer, LayerCanvas& canvas) {
  PanelContent& content = canvas.content;
  const bool is_dark = layer.is_picture() || !layer.colormap->is_light;
  // A dark background keeps white lines visible where the channel has no value.
  if (is_dark && !content.dark && !layer.is_picture() && layer.channel->kind != RasterChannel::Kind::flux)
    content.background = {{canvas.view.outline()}, {0.3, 0.3, 0.3}};
  const Axis axis = color_axis(layer, canvas.job.world);
  const auto scale =
      canvas.add_color_scale({ColorRole::raster, layer.channel->name + axis.unit + layer.label,
                              layer.is_picture() ? nullptr : layer.colormap, axis, layer.color_bar});
  content.items.emplace_back(Raster{&canvas.job, canvas.view, canvas.style.aspect,
                                    layer.takes_beam() ? canvas.use_beam() : std::nullopt, scale});
  content.dark = is_dark;
}

void trace_raster(Raster& raster, PanelContent& panel, const Box& box, const FigureRun& run) {
  const auto pixels = [&](double millimetres) {
    return std::max(1.0, round(millimetres / kMillimetresPerInch * raster.layer().dpi));
  };
  const Point size = {pixels(box.width()), pixels(box.height())};
  if (size.x * size.y > kMaxRasterPixels || std::max(size.x, size.y) > kLongestSide) {
    throw Error("{}: {}x{} pixels is past the limits of {} in all and {} a side; lower dpi",
                raster.job->place, size.x, size.y, kMaxRasterPixels, kLongestSide);
  }
  raster.bitmap = {box, static_cast<int>(size.x), static_cast<int>(size.y), {}};
  if (!raster.color_scale) return fill_picture(raster);
  raster.values = raster.is_measured() ? measured_values(raster) : channel_values(raster, run);
  fit_range(panel.color_scales[*raster.color_scale].axis, raster);
}

void color_raster(Raster& raster, const ColorScale& scale) {
  for (const float value : raster.values)
    push_color(raster.bitmap, *scale.colormap, std::isnan(value) ? value : scale.axis.share(value));
}

Bitmap color_ramp(const Colormap& colormap, const Box& box) {
  Bitmap ramp = {box, 16, 512, {}};
  for (int row = 0; row < ramp.height; ++row) {
    for (int i = 0; i < ramp.width; ++i) push_color(ramp, colormap, 1 - (row + 0.5) / ramp.height);
  }
  return ramp;
}

}  // namespace geodesic::internal
