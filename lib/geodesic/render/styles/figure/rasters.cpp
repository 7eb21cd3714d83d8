#include "geodesic/render/styles/figure/rasters.h"

#include <map>

#include "geodesic/base/core/error.h"
#include "geodesic/render/sampling/grey_picture.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

constexpr double kMaxRasterPixels = 0x1p26;
constexpr double kLongestSide = 32767;

void fill_picture(Raster& raster) {
  Bitmap& bitmap = raster.bitmap;
  const auto [image, display] = raster.job->picture(bitmap.width, bitmap.height);
  for (const std::uint8_t code : display_codes<std::uint8_t>(image, display)) {
    bitmap.rgba.push_back(code);
    if (image.is_opaque() && bitmap.rgba.size() % 4 == 3) bitmap.rgba.push_back(255);
  }
}

/// Traces the channel's value at each pixel. Flux is anti-aliased and is 0 off the disk; other channels are
/// sampled at pixel centres.
std::vector<float> channel_values(const Raster& raster, const FigureRun& run) {
  using enum RasterChannel::Kind;
  const auto& [name, kind] = *raster.layer().channel;
  const RayColumn& column =
      *std::ranges::find(ray_columns(), kind == redshift ? "shift" : name, &RayColumn::name);
  ImageSettings settings = {raster.bitmap.width, raster.bitmap.height, {}, {}};
  if (kind != flux) settings = {settings.width, settings.height, 1, {"fate", std::string(column.group)}};
  Progress unreported;
  const World& world = raster.job->world;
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

Axis color_axis(const Raster& raster) {
  const std::string unit = raster.job->world.units.length == LengthUnit::mass ? "𝑀" : "𝑟_{s}";
  const std::map<std::string, std::string> labels = {
      {"flux", "flux / 𝐹_{max}"}, {"radius", "𝑟 / " + unit},  {"azimuth", "𝜑 (rad)"},
      {"shift", "shift 𝑔"},       {"redshift", "redshift 𝑧"}, {"delay", "delay / " + unit}};
  const RasterLayer& layer = raster.layer();
  const std::string& name = layer.channel->name;
  Axis axis = {HUGE_VAL, -HUGE_VAL, layer.scale, labels.contains(name) ? labels.at(name) : name};
  for (const double value : raster.values) {
    axis.min = value < axis.min ? value : axis.min;
    axis.max = value > axis.max ? value : axis.max;
  }
  axis.max = layer.max.value_or(std::isfinite(axis.max) ? axis.max : 1);
  if (axis.scale == AxisScale::log) axis.min = std::max({axis.min, 1e-3 * axis.max, 1e-30});
  axis.min = layer.min.value_or(std::isfinite(axis.min) ? axis.min : 0);
  if (!(axis.max > axis.min)) axis.max = axis.min + std::max(1.0, abs(axis.min));
  return axis;
}

void push_color(Bitmap& bitmap, const Colormap& map, double share) {
  const bool shown = !std::isnan(share);
  for (const double part : shown ? map.at(share) : kWhite)
    bitmap.rgba.push_back(static_cast<std::uint8_t>(round(255 * part)));
  bitmap.rgba.push_back(shown ? 255 : 0);
}

}  // namespace

void trace_raster(Raster& raster, const Box& box, const FigureRun& run) {
  const auto pixels = [&](double millimetres) {
    return std::max(1.0, round(millimetres / kMillimetresPerInch * raster.layer().dpi));
  };
  const Point size = {pixels(box.width()), pixels(box.height())};
  if (size.x * size.y > kMaxRasterPixels || std::max(size.x, size.y) > kLongestSide) {
    throw Error("{}: {}x{} pixels is past the limits of {} in all and {} a side; lower dpi",
                raster.job->place, size.x, size.y, kMaxRasterPixels, kLongestSide);
  }
  raster.bitmap = {box, static_cast<int>(size.x), static_cast<int>(size.y), {}};
  if (raster.layer().is_picture()) return fill_picture(raster);
  raster.values = channel_values(raster, run);
  raster.colors = color_axis(raster);
}

void color_raster(Raster& raster) {
  const Colormap& map = *raster.layer().colormap;
  for (const float value : raster.values)
    push_color(raster.bitmap, map, std::isnan(value) ? value : raster.colors.share(value));
}

Bitmap color_ramp(const Raster& raster, const Box& box) {
  Bitmap ramp = {box, 16, 512, {}};
  for (int row = 0; row < ramp.height; ++row) {
    for (int i = 0; i < ramp.width; ++i)
      push_color(ramp, *raster.layer().colormap, 1 - (row + 0.5) / ramp.height);
  }
  return ramp;
}

}  // namespace geodesic::internal
