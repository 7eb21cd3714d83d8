// Splits CSV text into rows and cells, and interprets single cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace geodesic::internal {

/// Reads rows of cells, which may be quoted. A copy goes on from the same place.
class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that is not empty. Returns false at the end of the text.
  bool next();

  const std::vector<std::string>& cells() const { return cells_; }
  /// Returns a cell without the white space around it. Cells past the end of the row are empty.
  std::string_view cell(std::size_t column) const;
  /// Returns the number in a cell, if it holds one. Unless commas separate the cells, it may have a decimal
  /// comma.
  std::optional<double> number(std::size_t column) const;

  int line() const { return line_; }
  bool in_quotes() const { return in_quotes_; }
  /// Returns whether the row starts with #, as a comment does. A quote in such a row ends with the line.
  bool starts_with_hash() const { return starts_with_hash_; }
  /// Returns whether the text ends in this row, without a line ending.
  bool is_unterminated() const { return is_unterminated_; }

 private:
  void read_row();
  char take();

  std::string_view rest_;
  char separator_;
  std::vector<std::string> cells_;
  bool in_quotes_ = false;
  bool starts_with_hash_ = false;
  bool is_unterminated_ = false;
  int line_ = 0;
  int next_line_ = 1;
};

/// Returns whether a cell is empty, or holds one of the words that databases write for a missing value.
bool is_missing(std::string_view cell);

}  // namespace geodesic::internal
