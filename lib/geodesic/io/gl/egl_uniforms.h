// Passes the values of uniform variables to a linked OpenGL program.
#pragma once

#include <GLES3/gl3.h>

#include "geodesic/io/gl/capture.h"

namespace geodesic::internal {

/// Sets the image size under its common names, such as iResolution, then iSampleRate, and then the job's own
/// uniforms. `program` must be in use. It throws if a uniform is unknown or a value does not fit its type.
void set_uniforms(GLuint program, const ShaderJob& job);

}  // namespace geodesic::internal
