// Passes the values of numeric uniforms, inside uniform blocks and outside them, to a linked OpenGL program.
#pragma once

#include "geodesic/io/gl/egl_program.h"

namespace geodesic::internal {

class UniformWriter {
 public:
  /// Gives each uniform block a buffer of zeros. `program` must be in use.
  explicit UniformWriter(GLuint program);

  /// Sets a uniform that the host provides, if the shader has it. Values that its type has no room for are
  /// dropped.
  void provide(const std::string& name, std::vector<double> values);

  /// Sets the job's own uniforms. Throws if one is unknown, or if a value does not fit its type.
  void assign(const ShaderJob& job, const ShaderSource& source);

  /// The names of the numeric uniforms that neither function has set.
  const std::vector<std::string>& unset() const { return unset_; }

 private:
  std::optional<ActiveUniform> find(const std::string& name, const std::string& origin) const;
  void write(const ActiveUniform& uniform, const std::vector<double>& values);

  GLuint program_;
  std::vector<ActiveUniform> uniforms_;
  std::vector<GLuint> buffers_;  ///< There is one for each uniform block.
  std::vector<std::string> unset_;
};

}  // namespace geodesic::internal
