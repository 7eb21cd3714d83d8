#include "geodesic/jobs/rendering/render_scene.h"

#include <fmt/core.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/stopwatch.h"
#include "geodesic/jobs/rendering/exposure.h"
#include "geodesic/jobs/rendering/mass_unit.h"
#include "geodesic/jobs/rendering/memory.h"
#include "geodesic/jobs/rendering/metering.h"
#include "geodesic/render/styles/annotate_picture.h"
#include "geodesic/render/styles/halftone/halftone.h"
#include "geodesic/scene/scene_editor.h"

namespace geodesic::internal {
namespace {

Display display_of_style(const SceneSettings& scene, const Image& image, const Run& run) {
  if (scene.has_halftone()) return {};
  Display display = scene.style->display(image);
  display.white *= metered_white(scene, run);
  return display;
}

/// Applies the style's post-processing, any halftone, and any annotations.
void post_process(const RenderContext& context, Stage stage, Rendering& result) {
  const SceneSettings& scene = result.scene;
  scene.style->post_process(context, result);
  result.display = display_of_style(scene, result.image, context.run);
  if (scene.has_halftone()) {
    HalftoneTones tones = scene.style->halftone_tones(result.image);
    tones.display.white *= metered_white(scene, context.run);
    result.take_plate(render_halftone(scene.halftone, scene.print, result.image, tones,
                                      context.tracer_of(scene.world), stage));
  }
  if (scene.has_annotated_picture()) annotate_picture(context, result);
}

/// Renders the scene's light, after finding any mass unit that it lacks.
Rendering solve_and_expose(const SceneSettings& scene, const RenderContext& context, Stage stage) {
  if (!needs_mass_unit(scene) || stage.shard.is_nothing()) return expose(scene, context, stage);
  SolvedScene solved = with_mass_unit(scene, context, stage.part(0.5));
  return solved.exposure ? std::move(*solved.exposure) : expose(solved.scene, context, stage.part(0.5));
}

/// Runs `work(context, stage)` on the run's threads, and adds its rays and its time to `result`.
template <class Work>
void run_counted(const Run& run, Rendering& result, const Work& work) {
  RayCounts counts;
  Progress progress(run.on_progress, run.on_tile);
  const Stopwatch stopwatch;
  with_threads(
      run.threads,
      [&] {
        work(RenderContext{run, counts, scene_editor(), render_scene}, Stage{progress, 1, {}, run.cache});
      },
      run.stop);
  result.trace_seconds += stopwatch.seconds();
  result.rays += counts.traced;
  result.failed_rays += counts.failed;
}

void check_region(const Tile& region, int width, int height) {
  if (region.is_empty())
    throw Error("the region of {}x{} pixels is empty; it must lie within the picture, which is {}x{}",
                region.width, region.height, width, height);
  if (region.left >= 0 && region.top >= 0 && region.left <= width - region.width &&
      region.top <= height - region.height)
    return;
  throw Error("the region of {}x{} pixels at {},{} does not lie within the picture, which is {}x{}",
              region.width, region.height, region.left, region.top, width, height);
}

Image cropped(const Image& image, const Tile& region) {
  Image result = {region.width, region.height, {}};
  for (const auto& [name, pixels] : image.channels) {
    Channel part = pixels.is_uniform() ? Channel::uniform(region.width, pixels.at(0, 0))
                                       : Channel(region.width, region.height);
    for (int row = 0; row < region.height && !part.is_uniform(); ++row)
      std::copy_n(pixels.row(region.top + row).begin() + region.left, region.width, part.row(row).begin());
    result.channels.push_back({name, part});
  }
  return result;
}

void crop(const Tile& region, Rendering& rendering) {
  rendering.region = {region, rendering.image.width, rendering.image.height};
  rendering.image = cropped(rendering.image, region);
  rendering.display.origin = {region.left, region.top};
}

}  // namespace

Display display_of(const SceneSettings& scene, const Image& image, const Run& run) {
  if (scene.has_annotated_picture())
    return {.dither = !scene.has_halftone() && scene.style->display(image).dither};
  return display_of_style(scene, image, run);
}

Rendering render_region(const SceneSettings& scene, const Run& run, const std::optional<Tile>& region) {
  check_memory(scene);
  // The size of a page is known only once it is laid out.
  if (region && !scene.style->info().is_page)
    check_region(*region, scene.frame().width, scene.frame().height);
  const double exposure_share = scene.has_halftone() ? 0.3 : 1;
  Rendering result;
  run_counted(run, result, [&](const RenderContext& context, Stage stage) {
    Stage exposure = stage.part(exposure_share);
    exposure.reports_tiles = true;
    if (!scene.has_halftone() && !scene.has_annotated_picture() && !scene.style->needs_whole_picture(scene))
      exposure.region = region;
    result = solve_and_expose(scene, context, exposure);
    const Tile whole = {0, 0, result.image.width, result.image.height};
    if (region) check_region(*region, whole.width, whole.height);
    if (!stage.progress.has_reported_tiles()) exposure.finish_tile(result.image, whole);
    post_process(context, stage.part(1 - exposure_share), result);
    if (region) crop(*region, result);
    throw_if_cancelled();
    stage.progress.advance(1);
  });
  return result;
}

Rendering render_part(const SceneSettings& scene, const Run& run, Shard shard) {
  check_memory(scene);
  Rendering result;
  run_counted(run, result, [&](const RenderContext& context, Stage stage) {
    result = solve_and_expose(scene, context, {stage.progress, 1, shard, stage.cache});
  });
  result.measurement.reset();
  for (NamedChannel& channel : result.image.channels) {
    for (int row = 0; row < result.image.height && !channel.pixels.is_uniform(); ++row) {
      if (!shard.has_row(row)) std::ranges::fill(channel.pixels.row(row), 0.0F);
    }
  }
  return result;
}

void post_process_parts(Rendering& joined, const Run& run) {
  run_counted(run, joined,
              [&](const RenderContext& context, Stage stage) { post_process(context, stage, joined); });
}

void add_measurement(Rendering& rendering, const Run& run) {
  if (rendering.measurement) return;
  const SceneSettings& scene = rendering.scene;
  run_counted(run, rendering, [&](const RenderContext& context, Stage stage) {
    if (needs_mass_unit(scene)) rendering.scene = with_mass_unit(scene, context, stage.part(0)).scene;
    rendering.measurement = measure(context.tracer_of(scene.world), scene.image, scene.units, stage);
    apply_beam_and_sum_flux(scene.world, *rendering.measurement);
  });
  if (scene.units.microarcseconds_per_m() && !rendering.measurement->total_flux_jy)
    rendering.warnings.emplace_back(
        "units: only a distant camera measures janskys, and not of a turbulent disk; this is the bolometric "
        "flux");
}

}  // namespace geodesic::internal
