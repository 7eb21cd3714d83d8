// Recognises the tags that stand before and after the frames of MP3 and AAC files, so that they can be
// skipped.
#pragma once

#include <string_view>

namespace geodesic::internal {

/// Returns how many bytes to skip for a tag at the start of `bytes`, or 0 if there is none. That is all of an
/// ID3 tag, even if it exceeds the bytes, but only the header or footer of an APE or Lyrics3 tag.
std::size_t tag_size(std::string_view bytes);

/// Returns whether a tag starts here whose signature is too long to occur by chance. ID3v1's is not.
bool is_certainly_tag(std::string_view bytes);

/// Returns the bytes that follow all tags at the start.
std::string_view after_tags(std::string_view bytes);

}  // namespace geodesic::internal
