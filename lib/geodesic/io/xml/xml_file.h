// Parses XML, with pugixml.
#pragma once

#include <string_view>

#include "geodesic/base/files/xml_element.h"

namespace geodesic::internal {

inline constexpr int kMaxXmlNesting = 32;
inline constexpr std::size_t kMaxXmlElements = 100000;

/// Returns the root element of a file in UTF-8, UTF-16, UTF-32 or Latin-1. Messages call the file `source`.
/// Nothing that the file refers to is opened, and the entities that it defines are not expanded.
XmlElement parse_xml(std::string_view bytes, const std::string& source);

}  // namespace geodesic::internal
