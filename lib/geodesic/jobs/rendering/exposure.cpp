#include "geodesic/jobs/rendering/exposure.h"

#include <cmath>
#include <iterator>

#include "geodesic/base/core/frame_cache.h"
#include "geodesic/base/image/blur.h"
#include "geodesic/render/motion/compositing_passes.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

/// The cache key of the exposure of a scene that does not follow the clock. The animation has then had all
/// its effect through the other keys.
std::string exposure_key(SceneSettings scene) {
  scene.animation = {};
  std::string key;
  for (const Section& section : sections_of(scene)) key += cache_key(RenderStep::shading, section);
  return key;
}

/// Stores `value(column, row)` in each pixel that the stage needs.
template <class Value>
void fill_needed(Channel& pixels, const Image& image, Stage stage, const Value& value) {
  const Tile area = stage.region.value_or(Tile{0, 0, image.width, image.height});
  for_each_row(area.height, [&](int offset) {
    const int row = area.top + offset;
    for (int column = area.left; stage.shard.has_row(row) && column < area.left + area.width; ++column)
      pixels.set(column, row, value(column, row));
  });
}

/// Gives the colours memory of their own, so that post-processing leaves the cached picture unchanged.
void copy_colors(Image& image, Stage stage) {
  for (NamedChannel& channel : std::span(image.channels).first(Image::kColorChannels)) {
    if (channel.pixels.is_uniform()) continue;
    const Channel old = std::exchange(channel.pixels, Channel(image.width, image.height));
    fill_needed(channel.pixels, image, stage, [&](int x, int y) { return old.at(x, y); });
  }
}

Rendering expose_instant(const SceneSettings& scene, const RenderContext& context, Stage stage) {
  const auto render = [&] {
    Rendering result;
    result.scene = scene;
    scene.style->render(context, stage, result);
    return result;
  };
  if (stage.cache == nullptr || scene.follows_clock() || scene.has_star_trails()) return render();
  const std::string key = exposure_key(scene);
  if (!stage.cache->has_same_key("light", key)) return render();
  Rendering result = *FrameCache::get_or_make(stage.cache, "light", key, render);
  result.scene = scene;
  if (scene.post.has_effects()) copy_colors(result.image, stage);
  return result;
}

/// With `auto`, neighbouring instants are about a pixel and a half apart.
int instant_count(const SceneSettings& scene, const RenderContext& context) {
  if (const std::optional<int> count = scene.animation.shutter_samples) return *count;
  return static_cast<int>(std::clamp(std::ceil(blur_length(scene, context) / 1.5), 2.0, 64.0));
}

/// Returns the scene at one of `count` evenly spaced times while the shutter is open.
SceneSettings instant_of(const SceneSettings& scene, int index, int count) {
  const Animation& animation = scene.animation;
  const double open = animation.shutter / animation.fps;
  SceneSettings instant = at_time(scene, animation.time.value_or(0) + open * ((index + 0.5) / count - 0.5));
  instant.image = scene.image;
  instant.image.channels.clear();
  if (count > 1) instant.animation.half_instant = (2 * index < count ? 0.5 : -0.5) * open / count;
  return instant;
}

Rendering expose_light(const SceneSettings& scene, const RenderContext& context, Stage stage) {
  const Animation& animation = scene.animation;
  const StyleInfo style = scene.style->info();
  if (!animation.is_film() || animation.shutter == 0 || !style.is_camera_view || stage.shard.is_nothing())
    return expose_instant(scene, context, stage);
  const int instants = instant_count(scene, context);
  const bool needs_middle = !scene.image.channels.empty() || style.draws_dots;
  Stage each = stage.part(1.0 / (instants + (needs_middle ? 1 : 0)));
  each.reports_tiles = false;
  std::optional<Rendering> result;
  if (needs_middle) result = expose_instant(scene, context, each);
  for (int i = 0; i < instants; ++i) {
    const Rendering light = expose_instant(instant_of(scene, i, instants), context, each);
    if (!result) result = light;
    for (std::size_t c = 0; c < light.image.channels.size(); ++c) {
      const Channel& added = light.image.channels[c].pixels;
      Channel& sum = result->image.channels[c].pixels;
      if (added.is_uniform()) continue;
      if (i == 0) sum = Channel(light.image.width, light.image.height);
      fill_needed(sum, light.image, stage, [&](int x, int y) {
        return (i == 0 ? 0 : static_cast<double>(sum.at(x, y))) +
               static_cast<double>(added.at(x, y)) / instants;
      });
    }
  }
  result->scene = scene;
  result->measurement.reset();
  return std::move(*result);
}

}  // namespace

Rendering expose(const SceneSettings& scene, const RenderContext& context, Stage stage) {
  const double passes_share = scene.image.compositing_channel_count() / 10.0;
  Rendering result = expose_light(scene, context, stage.part(1 - passes_share));
  std::ranges::move(compositing_passes(scene, context, stage.part(passes_share / 2)),
                    std::back_inserter(result.image.channels));
  return result;
}

}  // namespace geodesic::internal
