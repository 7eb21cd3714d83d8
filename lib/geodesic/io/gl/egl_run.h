// Runs a linked program once for each pixel, and reads back the four floats that it writes there.
#pragma once

#include "geodesic/io/gl/egl_program.h"

namespace geodesic::internal {

/// Throws if the driver cannot hold a picture of the job's size.
void check_size(const ShaderJob& job);

/// Draws the current program, a fragment shader, over the whole picture. The red of a pixel that it discards
/// is kUnwrittenPixel.
Image draw_picture(const ShaderJob& job);

/// Runs enough work groups of the current program, a compute shader, to cover the picture. `output` is the
/// texture that it writes to.
Image compute_picture(GLuint program, GLuint output, const ShaderJob& job);

}  // namespace geodesic::internal
