#include "geodesic/base/files/csv_cells.h"

#include <algorithm>
#include <array>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {

bool RowReader::next() {
  while (!rest_.empty()) {
    read_row();
    if (std::ranges::any_of(cells_, [](const std::string& cell) { return !trimmed(cell).empty(); }))
      return true;
  }
  return false;
}

void RowReader::read_row() {
  line_ = next_line_;
  cells_.assign(1, {});
  starts_with_hash_ = rest_.starts_with('#');
  for (bool was_quoted = false; !rest_.empty();) {
    const char character = take();
    if (character == '"' && (was_quoted || trimmed(cells_.back()).empty())) {
      in_quotes_ = !in_quotes_;
      was_quoted = true;
    } else if (character == '\n' && (!in_quotes_ || starts_with_hash_)) {
      in_quotes_ = false;
      return;
    } else if (character != separator_ || in_quotes_) {
      cells_.back() += character;
    } else if (separator_ != ' ' || was_quoted || !cells_.back().empty()) {
      // A run of spaces separates once.
      cells_.emplace_back();
      was_quoted = false;
    }
  }
  is_unterminated_ = true;
}

/// Consumes and returns the next character. Every kind of line ending is returned as \n.
char RowReader::take() {
  const char character = rest_.front();
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  if (character != '\r' && character != '\n') return character;
  ++next_line_;
  return '\n';
}

std::string_view RowReader::cell(std::size_t column) const {
  return column < cells_.size() ? trimmed(cells_[column]) : "";
}

std::optional<double> RowReader::number(std::size_t column) const {
  constexpr std::string_view kTypesetMinus = "−";
  std::string text(cell(column));
  if (text.starts_with(kTypesetMinus)) text.replace(0, kTypesetMinus.size(), "-");
  if (separator_ != ',') std::ranges::replace(text, ',', '.');
  return parse_number(text);
}

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 7> kWords = {"", "null", "nan", "na", "n/a", "--", "---"};
  return cell.size() <= 4 && std::ranges::count(kWords, lower_case(cell)) > 0;
}

}  // namespace geodesic::internal
