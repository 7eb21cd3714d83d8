// The inputs and the entry point of the float32 kernel that the twins of shaders share with exported
// shaders.
#pragma once

#include <optional>

#include "geodesic/base/core/isa.h"
#include "geodesic/physics/geodesics/batch.h"

namespace geodesic::internal {

namespace glsl {
#include "geodesic/physics/twins/glsl/scene.glsl"
}

/// The function of glsl/ that traces a ray.
enum class ShaderTrace { twin, marcher, posed_marcher, kerr_twin };

/// The arguments of the shader's `set_spin` and `place_camera`, which an exported shader takes as uniforms.
struct ShaderUniforms {
  float spin;
  std::array<float, 3> position, forward, up;
};

/// Everything that determines the bits of a float32 trace, on the CPU and on a GPU alike.
struct ShaderProblem {
  ShaderTrace trace;
  glsl::Scene scene;
  bool opaque;
  /// If there are any, the shader derives the rest of `scene` from them before it traces.
  std::optional<ShaderUniforms> uniforms = {};
  /// Whether crossings inside the ISCO are hits. No scene asks for that, and `set_spin` rules it out, but a
  /// fit needs their places.
  bool reaches_inside_isco = false;

  bool is_distant() const { return scene.distant != 0; }
};

/// Traces a batch of rays on the CPU with the shader's arithmetic. Any uniforms must have been applied.
template <Isa kIsa>
void trace_like_shader(const ShaderProblem& problem, const RayBatch& rays, RayOutputs wanted,
                       TracedBatch& result);

/// Rounds a constant to float32. Tiny numbers become 0, so that no product of them is denormal.
inline float narrowed(double value) { return abs(value) < 1e-9 ? 0 : static_cast<float>(value); }

}  // namespace geodesic::internal
