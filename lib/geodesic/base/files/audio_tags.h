// Measures the tags that stand before and after the frames of MP3 and AAC files, so that they can be skipped.
// Each function looks at the start of `bytes` and returns 0 if no such tag is there. A size may exceed the
// bytes.
#pragma once

#include <string_view>

namespace geodesic::internal {

/// Returns the size of an ID3v2 tag, of an APE tag that has a header, or of an APE tag's footer. These have
/// signatures that are long enough to be searched for in other data.
std::size_t searchable_tag_size(std::string_view bytes);

/// Returns the size of one of those, or of an ID3v1 or Lyrics3 tag.
std::size_t tag_size(std::string_view bytes);

/// If an APE tag's footer is here, this returns the size of the items before it.
std::size_t ape_items_size(std::string_view bytes);

/// Returns the bytes that follow all tags at the start.
std::string_view after_tags(std::string_view bytes);

}  // namespace geodesic::internal
