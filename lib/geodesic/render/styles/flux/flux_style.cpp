#include "geodesic/render/styles/flux/flux_style.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/render/sampling/center_pass.h"
#include "geodesic/render/sampling/grey_picture.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {
namespace {

double peak_of(const Image& image) {
  float peak = std::numeric_limits<float>::min();
  for (int row = 0; row < image.height; ++row) {
    for (const float value : image.channels[0].pixels.row(row)) peak = value > peak ? value : peak;
  }
  return peak;
}

/// Whether the picture is the measurement, in Jy per pixel.
bool shows_measurement(const SceneSettings& scene) {
  return scene.world.disk->info().radiometry == Radiometry::specific_intensity ||
         scene.image.has_further_maps();
}

Channel channel_of(const Frame& frame, const std::vector<double>& map) {
  Channel pixels(frame.width, frame.height);
  fill_tile(pixels, {0, 0, frame.width, frame.height}, [&](std::size_t i) { return map[i]; });
  return pixels;
}

/// The further maps come before the data channels, because motion blur averages them as it does the picture.
void render_measurement(const Tracer& tracer, Stage stage, Rendering& result) {
  const SceneSettings& scene = result.scene;
  Measurement& found = result.measurement.emplace(measure(tracer, scene.image, scene.units, stage));
  result.image = grey_image(found.frame.width, found.frame.height, channel_of(found.frame, found.brightness));
  for (const Measurement::StokesMap& map : found.further_maps)
    result.image.channels.push_back({map.channel_name(), channel_of(found.frame, map.values)});
  std::ranges::copy(trace_centers({tracer, {}}, found.frame, scene.image.channels, nullptr, stage.part(0)),
                    std::back_inserter(result.image.channels));
  apply_beam_and_sum_flux(scene.world, found);
}

Channel seen_through_beam(const World& world, const Frame& frame, const Channel& pixels) {
  std::vector<double> map;
  for (int row = 0; row < frame.height; ++row) std::ranges::copy(pixels.row(row), std::back_inserter(map));
  apply_beam(world, frame, map);
  return channel_of(frame, map);
}

}  // namespace

FieldTable FluxStyle::fields() {
  Choices<const Colormap*> maps = {{nullptr, "grey"}};
  for (const std::string& name : colormap_names()) maps.push_back({find_colormap(name), name});
  return first_used_in(
      RenderStep::display,
      {choice_field("colormap", colormap, maps,
                    {.help = "The colour map. grey shows the flux itself, encoded as sRGB."}),
       field("white", white,
             {.unit = "F_max",
              .range = {1e-30, 1e30},
              .words = {"peak"},
              .help = "The flux at the top of the colour map; peak is the brightest pixel's. For a picture "
                      "in janskys it is in Jy per pixel."}),
       field(
           "gamma", gamma,
           {.range = {0.1, 10}, .help = "(flux/white)^(1/gamma) is shown: above 1 it lifts faint parts."})});
}

MemoryUse FluxStyle::memory_use(const SceneSettings& scene) const {
  return {scene.has_halftone() || shows_measurement(scene)
              ? 3.0 * static_cast<double>(scene.image.map_count(scene.units.frequency))
              : 1.0};
}

bool FluxStyle::needs_whole_picture(const SceneSettings& scene) const {
  return !white || shows_measurement(scene);
}

std::vector<UnusedKeys> FluxStyle::unused_keys(const SceneSettings& scene) const {
  return {{!scene.world.disk->info().has_surface && !scene.world.disk->info().has_medium,
           "there is no disk",
           {"style.white", "style.gamma"}}};
}

void FluxStyle::render(const RenderContext& context, Stage stage, Rendering& result) const {
  const SceneSettings& scene = result.scene;
  const Tracer tracer = context.tracer_of(scene.world);
  if (shows_measurement(scene)) return render_measurement(tracer, stage, result);
  result.image = render_brightness({tracer, scene.world.disk->gains(), {}, scene.frame().pixel_size},
                                   scene.image, stage);
}

/// Blurs the picture with the telescope's beam.
void FluxStyle::post_process(const RenderContext& /*context*/, Rendering& result) const {
  const World& world = result.scene.world;
  if (world.disk->info().beam_width == 0) return;
  Image& image = result.image;
  const Frame frame = frame_of(world, image.width, image.height);
  const Channel grey = seen_through_beam(world, frame, image.channels[0].pixels);
  for (NamedChannel& channel : std::span(image.channels).first(Image::kAlpha)) channel.pixels = grey;
  for (NamedChannel& channel :
       std::span(image.channels)
           .subspan(Image::kColorChannels, result.scene.image.map_count(result.scene.units.frequency) - 1))
    channel.pixels = seen_through_beam(world, frame, channel.pixels);
}

Display FluxStyle::display(const Image& image) const {
  return {white ? *white : peak_of(image), gamma, colormap};
}

GEODESIC_DEFINE_KIND(FluxStyle)

}  // namespace geodesic::internal
