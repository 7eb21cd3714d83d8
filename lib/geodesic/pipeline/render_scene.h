#pragma once

#include "geodesic/figure/figure.h"
#include "geodesic/pipeline/run.h"
#include "geodesic/plate/dots.h"
#include "geodesic/scene/settings.h"

namespace geodesic::internal {

struct Rendering {
  SceneSettings scene;
  Image image;
  Display display;
  std::vector<Dot> dots;
  std::optional<Figure> figure;
  std::vector<std::string> warnings;
  std::uint64_t rays = 0;
  std::uint64_t failed_rays = 0;
  double trace_seconds = 0;  ///< Wall time, from the first ray in to the last pixel out.
};

Rendering render_scene(const SceneSettings& scene, const Run& run);

}  // namespace geodesic::internal
