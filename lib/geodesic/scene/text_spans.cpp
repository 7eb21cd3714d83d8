#include "geodesic/scene/text_spans.h"

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

class SpanScanner {
 public:
  explicit SpanScanner(std::string_view text)
      : text_(text), at_(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0) {}

  ValueSpan scan(bool has_key) {
    ValueSpan span = {.start = skip_space()};
    if (has_key) {
      skip_string();
      at_ = skip_space() + 1;
    }
    span.begin = skip_space();
    if (text_[at_] == '{' || text_[at_] == '[')
      span.members = scan_members();
    else if (text_[at_] == '"')
      skip_string();
    else
      at_ = std::min(text_.find_first_of(",]}/ \t\r\n", at_), text_.size());
    span.end = span.comma = span.next = at_;
    return span;
  }

 private:
  std::vector<ValueSpan> scan_members() {
    const bool has_keys = text_[at_++] == '{';
    std::vector<ValueSpan> members;
    while (text_[skip_space()] != (has_keys ? '}' : ']')) {
      ValueSpan& member = members.emplace_back(scan(has_keys));
      if (text_[skip_space()] != ',') continue;
      member.comma = at_++;
      member.next = at_;
    }
    ++at_;
    return members;
  }

  /// Skips comments too, and returns the new offset.
  std::size_t skip_space() {
    for (at_ = text_.find_first_not_of(" \t\r\n", at_); text_[at_] == '/';
         at_ = text_.find_first_not_of(" \t\r\n", at_))
      at_ = text_[at_ + 1] == '/' ? text_.find_first_of("\r\n", at_) : text_.find("*/", at_ + 2) + 2;
    return at_;
  }

  void skip_string() {
    for (++at_; text_[at_] != '"'; ++at_) at_ += text_[at_] == '\\' ? 1U : 0U;
    ++at_;
  }

  std::string_view text_;
  std::size_t at_;
};

}  // namespace

ValueSpan spans_of(std::string_view text) { return SpanScanner(text).scan(false); }

}  // namespace geodesic::internal
