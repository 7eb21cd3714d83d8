#include "geodesic/render/styles/color/color_style.h"

#include <fmt/core.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/render/motion/image_tracker.h"
#include "geodesic/render/overlay/system_overlay.h"
#include "geodesic/render/post/picture_surface.h"
#include "geodesic/render/styles/color/render_color.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {
namespace {

Field shifts_field(ColorStyle& style) {
  using Preset = ColorStyle::ShiftPreset;
  const auto apply = [&style] {
    const double color = style.shifts == Preset::none ? 0 : 1;
    const double brightness = style.shifts == Preset::physical ? 1 : 0;
    style.strengths = {color, brightness, color, brightness};
  };
  return preset_of(
      choice_field(
          "shifts", style.shifts,
          {{Preset::physical, "physical"}, {Preset::color, "color"}, {Preset::none, "none"}},
          {.replaces = {"doppler_color", "doppler_brightness", "gravity_color", "gravity_brightness"},
           .help = "A preset for the four `doppler_` and `gravity_` keys: shift colour and brightness, "
                   "colour alone, or nothing."}),
      apply);
}

FieldTable shading_fields(ColorStyle& style) {
  using Background = ColorStyle::Background;
  const auto strength = [](const char* key, double& member, const char* help) {
    return field(key, member, {.range = {0, 1}, .help = help});
  };
  ShiftStrengths& strengths = style.strengths;
  return {shifts_field(style),
          strength("doppler_color", strengths.doppler_color,
                   "How strongly motion shifts colour: 0 is off and 1 is physical."),
          strength("doppler_brightness", strengths.doppler_brightness,
                   "How strongly motion changes brightness: 0 is off and 1 is physical."),
          strength("gravity_color", strengths.gravity_color,
                   "How strongly gravity shifts colour: 0 is off and 1 is physical."),
          strength("gravity_brightness", strengths.gravity_brightness,
                   "How strongly gravity changes brightness: 0 is off and 1 is physical."),
          choice_field("background", style.background,
                       {{Background::black, "black"}, {Background::transparent, "transparent"}},
                       {.help = "What lies behind the sky's layers."}),
          field("passes", style.passes,
                {.words = {"disk", "sky", "shadow"},
                 .help = "Extra layers to write to an EXR file, for compositing."})};
}

FieldTable display_fields(ColorStyle& style) {
  const std::vector<std::string> names = tone_map_names();
  Choices<Tonemapper> tone_maps;
  for (const std::string& name : names) tone_maps.push_back({find_tone_map(name), name});
  return {
      field("exposure", style.exposure,
            {.unit = "stops",
             .range = {-60, 60},
             .words = {"auto"},
             .help = "Brightens or darkens 8-bit and 16-bit integer files. Other files are not affected. "
                     "`auto` meters the picture, smoothly in a film."}),
      field("exposure_compensation", style.exposure_compensation,
            {.unit = "stops", .range = {-60, 60}, .help = "It is added to the exposure that `auto` finds."}),
      choice_field(
          "tone_map", style.tone_map, tone_maps,
          {.help = "The tone curve for 8-bit and 16-bit integer files. `soft` changes nothing below 0.5."}),
      field("dither", style.dither, {.help = "Dithers 8-bit and 16-bit integer files, to hide banding."})};
}

void add_assets(const std::string& section, const std::vector<AssetUse>& uses, std::vector<AssetUse>& all) {
  for (const AssetUse& use : uses) all.emplace_back(use).key = section + '.' + use.key;
}

/// Returns what the scene lacks, if that leaves the pass empty.
std::optional<std::string> missing_subject(const std::string& pass, const SceneSettings& scene) {
  const World& world = scene.world;
  const bool has_disk = world.has_spacetime() && (world.disk->info().has_surface ||
                                                  world.disk->info().has_medium || scene.jet->exists());
  if (pass == "disk" && !has_disk && !world.system) return "disk";
  if (pass == "shadow" && !world.black_hole.present) return "hole";
  if (pass == "sky" && scene.sky.layers.empty() && !world.solver->glow()) return "sky layers";
  return std::nullopt;
}

}  // namespace

FieldTable ColorStyle::fields() {
  const Field balance = field("white_balance", white_balance,
                              {.unit = "K",
                               .range = {2000, 1e6},
                               .words = {"d65"},
                               .help = "The temperature of the blackbody that appears neutral white."});
  return joined(
      joined({balance}, first_used_in(RenderStep::shading, shading_fields(*this))),
      with_unused_keys(first_used_in(RenderStep::display, display_fields(*this)),
                       {{exposure.has_value(), "style.exposure is not auto", {"exposure_compensation"}}}));
}

// The limit is 1,500 stars at 240 pixels, and 96,000 at 960.
void ColorStyle::simplify_for_draft(int longer_side) {
  const double scale = longer_side / 240.0;
  most_stars = static_cast<std::size_t>(1500 * std::max(scale * scale * scale, 1.0));
}

std::vector<AssetUse> ColorStyle::assets(SceneSettings& scene) {
  std::vector<AssetUse> all;
  for (std::size_t i = 0; i < scene.sky.layers.size(); ++i)
    add_assets(fmt::format("sky.layers.{}", i), keys_of(scene.sky.layers[i]).assets(), all);
  add_assets("disk", scene.world.disk->textures(), all);
  all.push_back({&scene.post.point_spread, "finish.point_spread"});
  return all;
}

std::optional<Conflict> ColorStyle::conflict(const SceneSettings& scene) const {
  return within("sky", scene.sky.conflict());
}

MemoryUse ColorStyle::memory_use(const SceneSettings& scene) const {
  constexpr double kBytesPerStar = 150;
  return {3 + 3 * static_cast<double>(passes.size()) + (scene.post.scattered_share() > 0 ? 4 : 0),
          kBytesPerStar * scene.sky.star_count().value_or(0)};
}

bool ColorStyle::follows_clock(const SceneSettings& scene) const {
  return scene.world.disk->surface_look().has_pattern() || scene.jet->changes_with_time();
}

bool ColorStyle::needs_whole_picture(const SceneSettings& scene) const { return scene.post.has_effects(); }

void ColorStyle::render(const RenderContext& context, Stage stage, Rendering& result) const {
  const SceneSettings& scene = result.scene;
  ColorJob job = {*this, scene.sky, scene.image, context.run.read_picture};
  job.jet = &*scene.jet;
  if (scene.has_star_trails()) {
    job.track_stars = [&](bool front) {
      return std::make_unique<ImageTracker>(scene, scene.animation.half_instant, 8,
                                            front ? TrackedThing::unlensed_sky : TrackedThing::sky, context);
    };
  }
  std::optional<SystemOverlay> overlay;
  if (scene.world.system && !stage.shard.is_nothing()) {
    overlay.emplace(scene.world, scene.frame(), scene.overlay, scene.tendex, ThermalPalette(white_balance),
                    stage.cache);
    job.decorate = [&](const Tile& tile, std::span<PixelLight> pixels) { overlay->draw(tile, pixels); };
  }
  if (scene.world.system && scene.sky.layers.empty() && !scene.world.system->holes.empty())
    result.warnings.emplace_back(
        "sky.layers: holes show only against a sky, and there is none; the scene binary has one to copy");
  for (const std::string& pass : passes) {
    if (const auto subject = missing_subject(pass, scene))
      result.warnings.push_back(
          fmt::format("style.passes: {} would be empty, because this scene has no {}", pass, *subject));
  }
  result.image = render_color(job, context.tracer_of(scene.world), stage);
}

void ColorStyle::post_process(const RenderContext& context, Rendering& result) const {
  const SceneSettings& scene = result.scene;
  const Run& run = context.run;
  if (!scene.post.has_effects()) return;
  const Camera& camera = scene.world.camera;
  const std::unique_ptr<PictureSurface> surface =
      camera->info().wraps_around ? spherical_surface(camera, result.image.width, result.image.height)
                                  : flat_surface(result.image.width, result.image.height);
  const Asset& picture = scene.post.point_spread;
  const auto point_spread =
      picture.is_named() ? cached_texture(picture, run.read_picture, run.cache) : nullptr;
  const double frame_index = std::min(round(scene.animation.seconds() * scene.animation.fps), 1e9);
  internal::post_process(scene.post, *surface, point_spread.get(), run.rasterize,
                         static_cast<int>(frame_index), result.image);
}

Display ColorStyle::display(const Image& /*image*/) const {
  const double stops = exposure.value_or(exposure_compensation);
  const double whole = round(stops);
  return {.white = approx_exp2(-whole) * exp((whole - stops) * std::numbers::ln2),
          .tone_map = tone_map,
          .dither = dither};
}

GEODESIC_DEFINE_KIND(ColorStyle)

}  // namespace geodesic::internal
