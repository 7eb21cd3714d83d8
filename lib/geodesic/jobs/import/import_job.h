// Imports a file of Skybox Editor: a bundle, a JSON scene, or the XML of Spacescape. The work is planned in
// memory first, so that every file that it reads or writes is known before anything changes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "geodesic/base/files/file_plan.h"

namespace geodesic::internal {

/// A file that an import will write.
struct PlannedFile {
  std::filesystem::path path;
  std::string bytes;
};

struct ImportPlan {
  /// The imported file, and then each existing picture that the new scene refers to.
  std::vector<FileRole> inputs;
  /// The pictures that are unpacked from a bundle, and last the scene.
  std::vector<PlannedFile> files;
  std::vector<std::string> warnings;
};

/// Reads and converts `input`, for a scene at `output`. It writes nothing.
ImportPlan plan_import(const std::filesystem::path& input, const std::filesystem::path& output);
/// Does the same for the contents of `input`, which are already in memory.
ImportPlan plan_import_of_bytes(const std::string& bytes, const std::filesystem::path& input,
                                const std::filesystem::path& output);

/// Writes all the plan's files, or else none of them. It refuses to replace any of the inputs.
void write_import(const ImportPlan& plan);

}  // namespace geodesic::internal
