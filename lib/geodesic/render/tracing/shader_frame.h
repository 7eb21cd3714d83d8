// Reproduces the float32 pixel coordinates of an exported shader, so that the CPU traces exactly the same
// rays.
#pragma once

#include "geodesic/physics/twins/problem.h"
#include "geodesic/render/camera/frame.h"

namespace geodesic::internal {

/// The size on the image plane from which the shader derives its pixels: the frame's width for a distant
/// camera, and its height for a pinhole.
double span_of(const Frame& frame, const ShaderProblem& problem);

/// The same frame, with exactly the pixel centres that the shader computes.
Frame as_in_shader(Frame frame, const ShaderProblem& problem);

}  // namespace geodesic::internal
