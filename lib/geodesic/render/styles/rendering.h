// What a style is given to render with, and what it gives back.
#pragma once

#include "geodesic/render/annotations/annotation_painter.h"
#include "geodesic/render/styles/figure/figure.h"
#include "geodesic/render/styles/flux/measurement.h"
#include "geodesic/render/styles/halftone/print.h"
#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/render/tracing/run.h"

namespace geodesic::internal {

/// The results of rendering one scene.
struct Rendering {
  SceneSettings scene;
  Image image;
  std::optional<Crop> region;  ///< If it is set, `image` holds only these pixels of the picture.
  Display display;
  std::vector<Dot> dots;
  std::optional<Figure> figure;
  std::optional<Print> print;      ///< The dots as they lie on paper.
  std::optional<Drawing> page;     ///< An annotated picture without dots, for vector files.
  std::vector<DrawnLabel> labels;  ///< Those on a camera's picture, in pixels.
  std::optional<Measurement> measurement;
  std::vector<std::string> warnings;
  std::uint64_t rays = 0;
  std::uint64_t failed_rays = 0;
  double trace_seconds = 0;  ///< The wall time from the first ray to the last pixel.

  /// Takes over the plate's picture, dots and warnings.
  void take_plate(Plate plate);
};

struct RenderContext {
  const Run& run;
  RayCounts& counts;
  const SceneEditor& editor;
  /// Renders another scene from start to finish, for a style that shows one inside its own picture.
  Rendering (*render_scene)(const SceneSettings&, const Run&);

  /// Calls `render_scene` as part of this job, whose counts take its rays.
  Rendering render_inner(const SceneSettings& scene) const {
    Rendering inner = render_scene(scene, run.nested());
    counts.traced += inner.rays;
    counts.failed += inner.failed_rays;
    return inner;
  }

  Tracer tracer_of(const World& world) const { return {world, run.isa, counts}; }
};

}  // namespace geodesic::internal
