// Finds where each value of a JSON text is written. The JSON library does not say.
#pragma once

#include <string_view>
#include <vector>

namespace geodesic::internal {

/// Where a JSON value is written, as offsets into the text. Each end is just past the last character.
struct ValueSpan {
  std::size_t start = 0;  ///< The start of its key, or `begin` if it has none.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t comma = 0;  ///< The comma that follows it, or `end` if none does.
  std::size_t next = 0;   ///< Just past that comma, or `end`.
  std::vector<ValueSpan> members = {};
};

/// Returns the span of the text's top value. `Document` must have accepted the text.
ValueSpan spans_of(std::string_view text);

}  // namespace geodesic::internal
