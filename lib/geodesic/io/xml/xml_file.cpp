#include "geodesic/io/xml/xml_file.h"

#include <pugixml.hpp>

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

class XmlCopier {
 public:
  /// pugixml's offsets count bytes of UTF-8, so for other encodings `utf8` is empty and no lines are given.
  XmlCopier(std::string_view utf8, const std::string& source) : utf8_(utf8), source_(source) {}

  /// The offsets must not decrease from one call to the next.
  std::string place_at(std::ptrdiff_t offset) {
    if (utf8_.empty() || offset < 0) return source_;
    for (; offset_ < std::min(static_cast<std::size_t>(offset), utf8_.size()); ++offset_)
      line_ += utf8_[offset_] == '\n' ? 1 : 0;
    return fmt::format("{}:{}", source_, line_);
  }

  XmlElement copy_of(const pugi::xml_node& node, int depth) {
    XmlElement element = {node.name(), "", place_at(node.offset_debug()), {}};
    if (depth > kMaxXmlNesting)
      throw Error("{}: nested past the limit of {} levels", element.place, kMaxXmlNesting);
    if (++count_ > kMaxXmlElements)
      throw Error("{}: past the limit of {} elements", element.place, kMaxXmlElements);
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) {
        element.children.push_back(copy_of(child, depth + 1));
      } else {
        element.text += child.value();
      }
    }
    return element;
  }

 private:
  std::string_view utf8_;
  const std::string& source_;
  std::size_t offset_ = 0;
  std::size_t count_ = 0;
  int line_ = 1;
};

}  // namespace

XmlElement parse_xml(std::string_view bytes, const std::string& source) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  XmlCopier copier(result.encoding == pugi::encoding_utf8 ? bytes : "", source);
  if (!result)
    throw Error("{}: not valid XML: {}", copier.place_at(result.offset), lower_case(result.description()));
  XmlElement root = copier.copy_of(document.document_element(), 1);
  for (pugi::xml_node rest = document.document_element().next_sibling(); !rest.empty();
       rest = rest.next_sibling()) {
    if (rest.type() == pugi::node_element)
      throw Error("{}: not valid XML: a second root element", copier.place_at(rest.offset_debug()));
  }
  return root;
}

}  // namespace geodesic::internal
