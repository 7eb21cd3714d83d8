// Finds the pictures that the layers of an imported file name, and chooses where those of a bundle are
// unpacked.
#pragma once

#include <optional>
#include <set>

#include "geodesic/io/zip/zip_archive.h"
#include "geodesic/jobs/import/import_job.h"

namespace geodesic::internal {

/// Adds each picture to a plan, as a file to read or a file to write. Each function returns the picture's
/// path as the new scene gives it, or nothing if there is no such picture.
class ImportedPictures {
 public:
  ImportedPictures(const std::filesystem::path& input, std::filesystem::path output, ImportPlan& plan);

  /// Looks in the folder of the imported file, and in its folder `assets`, where an unpacked bundle has them.
  std::optional<std::string> beside_input(const std::string& name);
  /// Looks among the entries whose names begin with `folder`. The picture is unpacked beside the scene, under
  /// a name that no different file has.
  std::optional<std::string> from_bundle(const ZipArchive& archive, const std::string& folder,
                                         const std::string& name);

 private:
  std::string place_beside_scene(const std::string& name, std::string bytes);
  void add_input(const std::filesystem::path& path);

  std::filesystem::path input_folder_, output_;
  ImportPlan& plan_;
  std::map<std::string, std::optional<std::string>> unpacked_;
  /// These are in lower case, because many file systems take no account of case.
  std::set<std::string> taken_names_;
};

}  // namespace geodesic::internal
