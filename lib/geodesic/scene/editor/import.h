// Converts the scenes of Skybox Editor, a separate program for designing skies, to this project's scene
// format.
#pragma once

#include <functional>
#include <optional>

#include "geodesic/base/files/xml_element.h"

namespace geodesic::internal {

/// The converted scene as JSON, and a warning for each setting that could not be carried over exactly.
struct ImportedScene {
  std::string json;
  std::vector<std::string> warnings;
};

/// Takes the name of a picture that a layer uses, and returns the path that the new scene is to give for it,
/// or nothing if there is no such file.
using PictureFinder = std::function<std::optional<std::string>(const std::string& name)>;

/// Imports version 2 of the editor's JSON format. Messages call the text `source`.
ImportedScene import_editor_json(std::string text, const std::string& source,
                                 const PictureFinder& find_picture);

/// Imports the XML format of Spacescape, the editor's forerunner.
ImportedScene import_editor_xml(const XmlElement& root, const PictureFinder& find_picture);

}  // namespace geodesic::internal
