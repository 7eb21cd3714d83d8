// The contents of an XML file, apart from the library that parses it.
#pragma once

#include <string>
#include <vector>

namespace geodesic::internal {

/// An element without its attributes and comments.
struct XmlElement {
  std::string name;
  std::string text;   ///< The element's own text in UTF-8, with entities replaced.
  std::string place;  ///< The file's name, and the line if it is known, for messages.
  std::vector<XmlElement> children;
};

}  // namespace geodesic::internal
