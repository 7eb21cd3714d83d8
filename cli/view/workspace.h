// The folder in which the viewer may write, and the scenes that it may open.
#pragma once

#include <filesystem>

#include "commands.h"
#include "geodesic/scene/document.h"

namespace cli {

/// What messages call the scene that the page sends. Its lines and columns are not those of any file.
inline constexpr const char* kEditedScene = "the edited scene";

/// Removes that name, with its line and column, from the start of a message.
std::string without_place(const std::string& message);

/// The page names a scene as {"file": NAME} within the folder, or as {"shipped": NAME}.
class Workspace {
 public:
  /// `scene` is the argument of the command. For a shipped scene's name, the folder is the working directory.
  explicit Workspace(const std::string& scene);

  const std::filesystem::path& folder() const { return folder_; }
  const Json& first_source() const { return first_source_; }

  /// These all throw a Refusal if the name leads out of the folder, by itself or through a link.
  std::filesystem::path file_of(const Json& source) const;
  std::filesystem::path path_in_folder(const std::string& name) const;
  /// Returns the names of the files that exist, and that an output of this name could replace.
  std::vector<std::string> files_at_risk(const std::string& name) const;

  /// Returns the keys that the source's file holds now.
  Json document_of(const Json& source) const;
  /// Checks the keys in `document` of a request, with the `size` that it may give. Paths count from its
  /// `source`.
  geodesic::Scene scene_of(const Json& request) const;

 private:
  void check_inside(const std::filesystem::path& path, const std::string& name) const;

  std::filesystem::path folder_;
  Json first_source_;
};

}  // namespace cli
