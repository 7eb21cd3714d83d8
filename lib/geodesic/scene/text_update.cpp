#include "geodesic/scene/text_update.h"

#include <utility>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/scene_difference.h"
#include "geodesic/scene/text_spans.h"

namespace geodesic::internal {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";

bool has_comment(std::string_view gap) { return !trimmed(gap).empty(); }

std::string on_one_line(const Json& value) {
  if (!value.is_structured()) return value.dump();
  std::string text;
  for (const auto& member : value.items()) {
    text += (text.empty() ? "" : ", ") + (value.is_object() ? Json(member.key()).dump() + ": " : "");
    text += on_one_line(member.value());
  }
  return value.is_object() ? '{' + text + '}' : '[' + text + ']';
}

/// Joins the gaps on both sides of a member that is removed.
std::string joined_gaps(const std::string& before, std::string_view after) {
  if (has_comment(before))
    return before + std::string(after.substr(std::min(after.find_first_not_of(kWhiteSpace), after.size())));
  return has_comment(after) || after.find('\n') != std::string_view::npos ? std::string(after) : before;
}

std::optional<std::size_t> find_item(const Json& list, const Json& item) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (have_same_values(list[i], item)) return i;
  }
  return std::nullopt;
}

class TextUpdater {
 public:
  explicit TextUpdater(std::string_view text)
      : text_(text), line_end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {}

  std::string updated(const ValueSpan& span, const Json& old, const Json& now) const {
    if (have_same_values(old, now)) return between(span.begin, span.end);
    if (!old.is_structured() || old.type() != now.type()) return on_one_line(now);
    return rewritten(span, old.is_object() ? updated_keys(span, old, now) : updated_items(span, old, now));
  }

 private:
  /// The new text of each old member, or nothing if it is removed, and then that of any further members.
  using Members = std::vector<std::optional<std::string>>;

  std::string between(std::size_t begin, std::size_t end) const {
    return std::string(text_.substr(begin, end - begin));
  }

  Members updated_keys(const ValueSpan& span, const Json& old, const Json& now) const {
    Members members;
    for (const auto& member : old.items()) {
      const ValueSpan& own = span.members[members.size()];
      members.emplace_back();
      if (now.contains(member.key()))
        members.back() = between(own.start, own.begin) + updated(own, member.value(), now[member.key()]);
    }
    for (const auto& member : now.items()) {
      if (!old.contains(member.key()))
        members.emplace_back(Json(member.key()).dump() + ": " + on_one_line(member.value()));
    }
    return members;
  }

  /// An item that has only moved keeps its text.
  Members updated_items(const ValueSpan& span, const Json& old, const Json& now) const {
    Members members;
    for (std::size_t next = 0; next < now.size() || members.size() < old.size();) {
      const std::size_t slot = members.size();
      const bool has_surplus = old.size() + next > now.size() + slot;
      if (has_surplus && (next == now.size() || !find_item(now, old[slot]))) {
        members.emplace_back();
        continue;
      }
      const Json& item = now[next++];
      const bool is_unchanged = slot < old.size() && have_same_values(old[slot], item);
      const std::size_t from = is_unchanged ? slot : find_item(old, item).value_or(slot);
      members.emplace_back(from < old.size() ? updated(span.members[from], old[from], item)
                                             : on_one_line(item));
    }
    return members;
  }

  /// Returns the gap before a further member. That starts a line if an old member does.
  std::string gap_for_new_member(const ValueSpan& span) const {
    std::string gap = " ";
    for (std::size_t from = span.begin; const ValueSpan& member : span.members) {
      const std::string before = between(std::exchange(from, member.next), member.start);
      const std::size_t line = before.rfind('\n');
      if (line != std::string::npos)
        gap = line_end_ + before.substr(line + 1, before.find_first_not_of(kWhiteSpace, line) - line - 1);
    }
    return gap;
  }

  std::string rewritten(const ValueSpan& span, const Members& members) const {
    auto unwritten = std::ranges::count_if(members, [](const auto& member) { return member.has_value(); });
    std::string text(1, text_[span.begin]);
    std::optional<std::string> removed;  // The gap before the members that were just removed.
    std::size_t from = span.begin + 1;
    for (std::size_t i = 0; i < span.members.size(); ++i) {
      const ValueSpan& own = span.members[i];
      std::string gap = between(std::exchange(from, own.next), own.start);
      if (removed) gap = joined_gaps(*std::exchange(removed, std::nullopt), gap);
      if (const auto& member = members[i])
        text += gap + *member + between(own.end, own.comma) + (--unwritten > 0 ? "," : "");
      else
        removed = gap + between(own.end, own.comma);
    }
    std::string last = between(from, span.end - 1);
    if (removed && has_comment(*removed)) last = joined_gaps(*removed, last);
    const std::size_t comments_end = last.find_last_not_of(kWhiteSpace) + 1;
    text += last.substr(0, comments_end);
    std::string gap = gap_for_new_member(span);
    if (gap == " " && comments_end > 0) gap = line_end_;
    for (std::size_t i = span.members.size(); i < members.size(); ++i)
      text += (text.size() == 1 && gap == " " ? "" : gap) + members[i].value_or("") +
              (--unwritten > 0 ? "," : "");
    return text + last.substr(comments_end) + text_[span.end - 1];
  }

  std::string_view text_;
  std::string line_end_;
};

}  // namespace

std::string updated_text(const std::string& text, const std::string& source, const Json& scene) {
  const Document old(text, source);
  const ValueSpan span = spans_of(text);
  std::string result =
      text.substr(0, span.begin) + TextUpdater(text).updated(span, old.root(), scene) + text.substr(span.end);
  if (!have_same_values(Document(result, source).root(), scene))
    throw Error("{}: its text could not be updated; save the scene under another name", source);
  return result;
}

}  // namespace geodesic::internal
