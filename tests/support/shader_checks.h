// Test helpers that run a sample shader and compare its output with a scene, all in memory.
#pragma once

#include "geodesic/base/core/parallel.h"
#include "geodesic/io/gl/capture.h"
#include "geodesic/verify/fit/fit_scene.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {

/// Runs a shader of tests/data/shaders, at its own size unless one is given.
inline StoredImage sample_output(const std::string& name, const ShaderInputs& inputs,
                                 std::optional<Size> size = {}) {
  ShaderJob job = read_shader(in_repository("tests/data/shaders/" + name), inputs);
  if (size) std::tie(job.width, job.height) = std::pair{size->width, size->height};
  return {name, capture(job).image};
}

inline DiffSettings data_settings(const std::string& preset, bool fit = false) {
  return {.channels = {"flux", "radius", "azimuth", "order"}, .tolerance = {preset}, .fit = fit};
}

inline Comparison checked_against(const SceneSettings& scene, const StoredImage& candidate,
                                  const DiffSettings& settings) {
  Comparison result;
  with_threads(
      2, [&] { result = diff_and_fit_scene(scene, "scene", candidate, settings, fastest_run()).result; });
  return result;
}

inline std::vector<std::string> cause_types(const Comparison& result) {
  std::vector<std::string> types(result.causes.size());
  std::ranges::transform(result.causes, types.begin(), &Cause::type);
  return types;
}

}  // namespace geodesic::internal
