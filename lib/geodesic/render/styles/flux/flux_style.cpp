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

bool is_specific_intensity(const SceneSettings& scene) {
  return scene.world.disk->info().radiometry == Radiometry::specific_intensity;
}

Channel channel_of(const Measurement& measurement) {
  const Frame& frame = measurement.frame;
  Channel grey(frame.width, frame.height);
  fill_tile(grey, {0, 0, frame.width, frame.height},
            [&](std::size_t i) { return measurement.brightness[i]; });
  return grey;
}

/// The picture of a specific intensity is its measurement, in Jy per pixel.
void render_measurement(const Tracer& tracer, Stage stage, Rendering& result) {
  const SceneSettings& scene = result.scene;
  Measurement& found = result.measurement.emplace(measure(tracer, scene.image, scene.units, stage));
  result.image = grey_image(found.frame.width, found.frame.height, channel_of(found));
  std::ranges::copy(trace_centers({tracer, {}}, found.frame, scene.image.channels, nullptr, stage.part(0)),
                    std::back_inserter(result.image.channels));
  apply_beam_and_sum_flux(scene.world, found);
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
              .help = "The flux at the top of the colour map; peak is the brightest pixel's."}),
       field(
           "gamma", gamma,
           {.range = {0.1, 10}, .help = "(flux/white)^(1/gamma) is shown: above 1 it lifts faint parts."})});
}

MemoryUse FluxStyle::memory_use(const SceneSettings& scene) const {
  return {scene.has_halftone() || is_specific_intensity(scene) ? 3.0 : 1.0};
}

bool FluxStyle::needs_whole_picture(const SceneSettings& scene) const {
  return !white || is_specific_intensity(scene);
}

std::vector<UnusedKeys> FluxStyle::unused_keys(const SceneSettings& scene) const {
  return {{!scene.world.disk->info().has_surface && !scene.world.disk->info().has_medium,
           "there is no disk",
           {"style.white", "style.gamma"}}};
}

void FluxStyle::render(const RenderContext& context, Stage stage, Rendering& result) const {
  const SceneSettings& scene = result.scene;
  const Tracer tracer = context.tracer_of(scene.world);
  if (is_specific_intensity(scene)) return render_measurement(tracer, stage, result);
  result.image = render_brightness({tracer, scene.world.disk->gains(), {}, scene.frame().pixel_size},
                                   scene.image, stage);
}

/// Blurs the picture with the telescope's beam.
void FluxStyle::post_process(const RenderContext& /*context*/, Rendering& result) const {
  const World& world = result.scene.world;
  if (world.disk->info().beam_width == 0) return;
  Image& image = result.image;
  Measurement seen = {frame_of(world, image.width, image.height), {}, {}, {}};
  for (int row = 0; row < image.height; ++row)
    std::ranges::copy(image.channels[0].pixels.row(row), std::back_inserter(seen.brightness));
  apply_beam_and_sum_flux(world, seen);
  const Channel grey = channel_of(seen);
  for (NamedChannel& channel : std::span(image.channels).first(Image::kAlpha)) channel.pixels = grey;
}

Display FluxStyle::display(const Image& image) const {
  return {white ? *white : peak_of(image), gamma, colormap};
}

GEODESIC_DEFINE_KIND(FluxStyle)

}  // namespace geodesic::internal
