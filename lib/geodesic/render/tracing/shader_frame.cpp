#include "geodesic/render/tracing/shader_frame.h"

#include "geodesic/physics/twins/cpu_host.h"

namespace geodesic::internal {

double span_of(const Frame& frame, const ShaderProblem& problem) {
  return problem.is_distant() ? frame.extent.x : frame.extent.y;
}

Frame as_in_shader(Frame frame, const ShaderProblem& problem) {
  CpuShader<float, NoListener> shader = {};
  shader.scene.span = static_cast<float>(span_of(frame, problem));
  frame.pixel_size = shader.pixel_size(static_cast<float>(problem.is_distant() ? frame.width : frame.height));
  frame.center = {narrowed(frame.center.x), narrowed(frame.center.y)};
  frame.rounds_to_float = true;
  return frame;
}

}  // namespace geodesic::internal
