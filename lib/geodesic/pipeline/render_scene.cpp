#include "geodesic/pipeline/render_scene.h"

#include <fmt/core.h>

#include "geodesic/core/parallel.h"
#include "geodesic/core/stopwatch.h"
#include "geodesic/halftone/halftone.h"
#include "geodesic/pipeline/render_figure.h"
#include "geodesic/radiance/render_color.h"
#include "geodesic/render/center_pass.h"

namespace geodesic::internal {
namespace {

void keep_plate(Plate plate, Rendering& result) {
  result.print = print_of(plate, result.scene.print);
  result.image = std::move(plate.image);
  result.display = {};
  result.dots = std::move(plate.dots);
  const std::optional<int> wanted = result.scene.print.dots;
  if (wanted && std::abs(static_cast<double>(result.dots.size()) / *wanted - 1) > 0.05) {
    result.warnings.push_back(
        fmt::format("print.dots: this picture gets {} dots, not {}", result.dots.size(), *wanted));
  }
}

void keep_halftone(const HalftoneSource& source, const Tracer& tracer, Stage stage, Rendering& result) {
  keep_plate(render_halftone(result.scene.halftone, result.scene.print, source, tracer, stage), result);
}

void render_style(const PlateStyle& style, const Tracer& tracer, Stage stage, Rendering& result) {
  const SceneSettings& scene = result.scene;
  if (toning_of(scene.halftone) == nullptr)
    return keep_plate(plate_for_print(style, scene.print, tracer, scene.image, stage), result);
  // A halftone stands in for the plate's own dots, and takes the tone that they would show.
  const Brightness brightness = {tracer, gains_of(scene.world.disk).only(0, style.max_order)};
  const Image flux = render_brightness(brightness, scene.image, stage.part(0.3));
  keep_halftone({flux, {style.saturation}, style.ink_color(), style.ground_color()}, tracer, stage.part(0.7),
                result);
}

/// A flow's picture is its measurement, in Jy per pixel.
Image flow_image(const Tracer& tracer, Stage stage, Rendering& result) {
  const Measurement& found =
      result.measurement.emplace(measure(tracer, result.scene.image, result.scene.units, stage));
  const Frame& frame = found.frame;
  Plane grey(frame.width, frame.height);
  fill_tile(grey, {0, 0, frame.width, frame.height}, [&](std::size_t i) { return found.brightness[i]; });
  Image image = grey_image(frame.width, frame.height, grey);
  std::ranges::copy(trace_centers({tracer, {}}, frame, result.scene.image.channels, nullptr, stage.part(0)),
                    std::back_inserter(image.channels));
  return image;
}

void render_style(const FluxStyle& style, const Tracer& tracer, Stage stage, Rendering& result) {
  const bool has_dots = result.scene.has_dots();
  const Stage tracing = stage.part(has_dots ? 0.3 : 1);
  result.image = std::holds_alternative<AnalyticFlow>(tracer.world().disk)
                     ? flow_image(tracer, tracing, result)
                     : render_flux(tracer, result.scene.image, tracing);
  result.display = style.display_for(result.image);
  if (has_dots) keep_halftone({result.image, result.display}, tracer, stage.part(0.7), result);
}

void render_style(const TableStyle& style, const Tracer& tracer, Stage stage, Rendering& result) {
  result.image = render_table(style, tracer, result.scene.image, stage);
}

void finish_image(const Run& run, Rendering& result) {
  const SceneSettings& scene = result.scene;
  if (!scene.finish.does_anything()) return;
  if (std::holds_alternative<CubemapCamera>(scene.world.camera) ||
      std::holds_alternative<EquirectangularCamera>(scene.world.camera))
    result.warnings.emplace_back(
        "finish: it treats the picture as one flat frame, so this sky will have seams");
  apply_finish(scene.finish, run.read_picture, result.image);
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
      } else if constexpr (std::is_same_v<Kind, ColorStyle>) {
        result.image = render_color({style, scene.sky, scene.image, run.read_picture}, tracer, {progress});
        result.display = style.display();
        finish_image(run, result);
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

void add_measurement(Rendering& rendering, const Run& run) {
  if (rendering.measurement) return;
  const SceneSettings& scene = rendering.scene;
  RayCounts counts;
  Progress progress(run.on_progress);
  const Stopwatch stopwatch;
  const Tracer tracer(scene.world, run.isa, counts);
  with_threads(run.threads,
               [&] { rendering.measurement = measure(tracer, scene.image, scene.units, {progress}); });
  if (scene.units.microarcseconds_per_m() && !rendering.measurement->total_flux_jy)
    rendering.warnings.emplace_back(
        "units: only a distant camera measures janskys, and not of a turbulent disk; this is the bolometric "
        "flux");
  rendering.trace_seconds += stopwatch.seconds();
  rendering.rays += counts.traced;
  rendering.failed_rays += counts.failed;
}

}  // namespace geodesic::internal
