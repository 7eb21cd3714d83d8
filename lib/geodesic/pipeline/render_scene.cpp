#include "geodesic/pipeline/render_scene.h"

#include "geodesic/core/parallel.h"
#include "geodesic/core/stopwatch.h"
#include "geodesic/pipeline/render_figure.h"
#include "geodesic/plate/plate.h"

namespace geodesic::internal {
namespace {

void render_style(const PlateStyle& style, const Tracer& tracer, Stage stage, Rendering& result) {
  Plate plate = render_plate(style, tracer, result.scene.image, stage);
  result.image = std::move(plate.image);
  result.dots = std::move(plate.dots);
}

void render_style(const FluxStyle& style, const Tracer& tracer, Stage stage, Rendering& result) {
  result.image = render_flux(tracer, result.scene.image, stage);
  result.display = style.display_for(result.image);
}

void render_style(const TableStyle& style, const Tracer& tracer, Stage stage, Rendering& result) {
  result.image = render_table(style, tracer, result.scene.image, stage);
}

}  // namespace

Rendering render_scene(const SceneSettings& scene, const Run& run) {
  Rendering result;
  result.scene = scene;
  RayCounts counts;
  Progress progress(run.on_progress);
  const Stopwatch stopwatch;
  const Tracer tracer(scene.world, run.isa, counts);
  with_threads(run.threads, [&] {
    const auto render = [&]<class Kind>(const Kind& style) {
      if constexpr (std::is_same_v<Kind, FigureStyle>) {
        render_figure(run, counts, {progress}, result);
      } else {
        render_style(style, tracer, {progress}, result);
      }
    };
    std::visit(render, scene.style);
  });
  result.trace_seconds = stopwatch.seconds();
  result.rays = counts.traced;
  result.failed_rays = counts.failed;
  return result;
}

}  // namespace geodesic::internal
