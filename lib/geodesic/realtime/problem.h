#pragma once

#include "geodesic/core/isa.h"
#include "geodesic/trace/batch.h"

namespace geodesic::internal {

namespace glsl {
#include "geodesic/realtime/glsl/scene.glsl"
}

enum class ShaderTrace { twin, marcher };

/// All that decides a float32 trace's bits, on the CPU and on a GPU alike.
struct ShaderProblem {
  ShaderTrace trace;
  glsl::Scene scene;
  bool opaque;
};

template <Isa kIsa>
void trace_like_shader(const ShaderProblem& problem, const RayBatch& rays, Wanted wanted,
                       TracedBatch& result);

}  // namespace geodesic::internal
