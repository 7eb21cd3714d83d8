// Joins a shader and the files that it includes into one text, and remembers where each line came from.
#pragma once

#include "geodesic/io/gl/capture.h"

namespace geodesic::internal {

struct LineOrigin {
  std::size_t file;    ///< An index into ExpandedShader::files.
  std::size_t number;  ///< The first line of a file is 1.
};

struct ExpandedShader {
  std::string text;                          ///< Each of its lines ends in "\n".
  std::vector<LineOrigin> lines;             ///< There is one for each line of `text`.
  std::vector<std::filesystem::path> files;  ///< The shader's own file is the first.

  /// Rewrites a driver's log so that each message begins with its file and line, and is followed by the text
  /// of that line. Each line of the result starts with a line break.
  std::string cite_lines(const std::string& log) const;
};

/// Reads a shader or a file that it includes. Throws if the file is too large or is not text.
std::string read_shader_text(const std::filesystem::path& path);

/// Replaces each #include with its file, which is sought beside the file that includes it and then in the
/// job's include folders. One that is not found becomes an #error, since it may be in an unused branch.
ExpandedShader expand_includes(const ShaderJob& job);

}  // namespace geodesic::internal
