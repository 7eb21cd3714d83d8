// Reads a golden manifest, the JSON file that lists the cases which the command `golden` checks.
#pragma once

#include <filesystem>

#include "geodesic/io/gl/capture.h"
#include "geodesic/verify/diff/diff_settings.h"

namespace geodesic::internal {

inline constexpr int kManifestVersion = 1;

/// One case of a manifest. At least two of `scene`, `image` (the golden image) and `candidate` are set, to
/// paths that can be opened as they are.
struct GoldenCase {
  std::string name;
  std::filesystem::path scene, image, candidate;
  std::vector<std::string> sets;
  ShaderInputs inputs;
  DiffSettings settings;                ///< Its size is also that of a render or a capture.
  std::filesystem::path manifest = {};  ///< The file that lists this case.

  /// Whether the candidate is a shader, judged by its extension.
  bool has_shader() const { return is_shader_file(candidate); }
};

std::vector<GoldenCase> read_manifest(const std::filesystem::path& path);

}  // namespace geodesic::internal
