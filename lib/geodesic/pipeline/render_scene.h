#pragma once

#include "geodesic/figure/figure.h"
#include "geodesic/halftone/print.h"
#include "geodesic/pipeline/run.h"
#include "geodesic/render/measurement.h"
#include "geodesic/scene/settings.h"

namespace geodesic::internal {

struct Rendering {
  SceneSettings scene;
  Image image;
  Display display;
  std::vector<Dot> dots;
  std::optional<Figure> figure;
  std::optional<Print> print;  ///< Of those dots.
  std::optional<Measurement> measurement;
  std::vector<std::string> warnings;
  std::uint64_t rays = 0;
  std::uint64_t failed_rays = 0;
  double trace_seconds = 0;  ///< Wall time, from the first ray in to the last pixel out.
};

Rendering render_scene(const SceneSettings& scene, const Run& run);

/// Traces the scene again for its measurement, and counts those rays too.
void add_measurement(Rendering& rendering, const Run& run);

}  // namespace geodesic::internal
