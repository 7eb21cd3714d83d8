#include "geodesic/render/styles/color/render_color.h"

#include "geodesic/render/sampling/center_pass.h"
#include "geodesic/render/styles/color/light_sources.h"

namespace geodesic::internal {
namespace {

/// This limit leaves post-processing room below the largest float.
constexpr double kBrightest = 1e30;

struct LightChannel {
  const char* pass;  ///< The pass that asks for this channel. It is empty for the main picture.
  const char* name;
  void (*fill)(Channel&, const Tile&, std::span<const PixelLight>);
};

template <double (*kValue)(const PixelLight&)>
void fill_with(Channel& pixels, const Tile& tile, std::span<const PixelLight> lights) {
  fill_tile(pixels, tile, [&](std::size_t i) { return std::min(kValue(lights[i]), kBrightest); });
}

template <double Rgb::*kColor>
double total_of(const PixelLight& light) {
  return light.disk.light.*kColor + light.sky.light.*kColor;
}

template <Rgba PixelLight::*kSource, double Rgb::*kColor>
double part_of(const PixelLight& light) {
  return (light.*kSource).light.*kColor;
}

double disk_alpha_of(const PixelLight& light) { return light.disk.alpha; }
double shadow_of(const PixelLight& light) { return light.shadow; }

/// Returns a pixel's alpha, raised to at least its brightness. Otherwise light that covers nothing, such as a
/// star's, would be lost in a file with straight alpha.
double alpha_of(const PixelLight& light) {
  const double covered = light.disk.alpha + light.sky.alpha + light.shadow;
  return std::min(std::max(covered, (light.disk.light + light.sky.light).largest()), 1.0);
}

constexpr std::array<LightChannel, 12> kChannels = {{
    {"", "R", fill_with<total_of<&Rgb::r>>},
    {"", "G", fill_with<total_of<&Rgb::g>>},
    {"", "B", fill_with<total_of<&Rgb::b>>},
    {"", "A", fill_with<alpha_of>},
    {"disk", "disk.R", fill_with<part_of<&PixelLight::disk, &Rgb::r>>},
    {"disk", "disk.G", fill_with<part_of<&PixelLight::disk, &Rgb::g>>},
    {"disk", "disk.B", fill_with<part_of<&PixelLight::disk, &Rgb::b>>},
    {"disk", "disk.A", fill_with<disk_alpha_of>},
    {"sky", "background.R", fill_with<part_of<&PixelLight::sky, &Rgb::r>>},
    {"sky", "background.G", fill_with<part_of<&PixelLight::sky, &Rgb::g>>},
    {"sky", "background.B", fill_with<part_of<&PixelLight::sky, &Rgb::b>>},
    {"shadow", "shadow.Y", fill_with<shadow_of>},
}};

/// Adds the wanted channels to the image, and returns the table's entry for each.
std::vector<LightChannel> add_channels(const ColorStyle& style, Image& image) {
  std::vector<LightChannel> channels;
  for (const LightChannel& channel : kChannels) {
    if (*channel.pass != 0 && std::ranges::count(style.passes, channel.pass) == 0) continue;
    const bool is_opaque = channels.size() == Image::kAlpha && !style.info().is_transparent;
    image.channels.push_back(
        {channel.name, is_opaque ? Channel::uniform(image.width, 1) : Channel(image.width, image.height)});
    channels.push_back(channel);
  }
  return channels;
}

void mask_image_circle(const Projection& projection, const Tile& tile, std::span<PixelLight> lights) {
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const auto [row, column] = std::div(static_cast<int>(i), tile.width);
    const double open = projection.aperture({tile.left + column + 0.5, tile.top + row + 0.5});
    lights[i] = {open * lights[i].disk, open * lights[i].sky, open * lights[i].shadow};
  }
}

}  // namespace

Image render_color(const ColorJob& job, const Tracer& tracer, Stage stage) {
  const double data_share = job.image.channels.empty() ? 0 : 0.2;
  const Projection projection(tracer.world(), job.image.width, job.image.height);
  std::optional<LightSources> sources;
  if (!stage.shard.is_nothing()) sources.emplace(job, tracer, stage.part(0.1));
  const Frame frame = frame_of(tracer.world(), job.image.width, job.image.height);
  Image image = {frame.width, frame.height, {}};
  const std::vector<LightChannel> channels = add_channels(job.style, image);
  for (int face = 0; face < projection.face_count(); ++face) {
    Stage of_face = stage.part((0.9 - data_share) / projection.face_count());
    if (of_face.region) of_face.region->left -= face * projection.frame().width;
    for_each_tile(projection.frame(), of_face, [&](Tile tile) {
      std::vector<PixelLight> lights = sources->light_of(face, tile);
      tile.left += face * projection.frame().width;
      if (job.decorate) job.decorate(tile, lights);
      if (tracer.world().camera->image_circle()) mask_image_circle(projection, tile, lights);
      for (std::size_t c = 0; c < channels.size(); ++c) {
        Channel& pixels = image.channels[c].pixels;
        if (!pixels.is_uniform()) channels[c].fill(pixels, tile, lights);
      }
      stage.finish_tile(image, tile);
    });
  }
  const std::vector<NamedChannel> data = trace_centers({tracer, tracer.world().disk->gains()}, frame,
                                                       job.image.channels, nullptr, stage.part(data_share));
  image.channels.insert(image.channels.end(), data.begin(), data.end());
  return image;
}

}  // namespace geodesic::internal
