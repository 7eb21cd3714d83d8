#include "geodesic/io/csv.h"

#include <algorithm>
#include <optional>

#include "geodesic/core/error.h"
#include "geodesic/core/text.h"

namespace geodesic::internal {
namespace {

constexpr int kMostRowsAboveHeader = 100;

class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that is not empty. False at the end.
  bool next() {
    while (!rest_.empty()) {
      read_row();
      if (std::ranges::any_of(cells_, [](const std::string& cell) { return !trimmed(cell).empty(); }))
        return true;
    }
    return false;
  }

  const std::vector<std::string>& cells() const { return cells_; }
  int line() const { return line_; }
  char separator() const { return separator_; }
  bool in_quotes() const { return in_quotes_; }

 private:
  void read_row() {
    line_ = next_line_;
    cells_.assign(1, {});
    for (bool was_quoted = false; !rest_.empty();) {
      const char character = take();
      if (character == '"' && (was_quoted || trimmed(cells_.back()).empty())) {
        in_quotes_ = !in_quotes_;
        was_quoted = true;
      } else if (character == '\n' && !in_quotes_) {
        return;
      } else if (character == separator_ && !in_quotes_) {
        cells_.emplace_back();
        was_quoted = false;
      } else {
        cells_.back() += character;
      }
    }
  }

  /// Every kind of line end comes back as \n.
  char take() {
    const char character = rest_.front();
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    if (character != '\r' && character != '\n') return character;
    ++next_line_;
    return '\n';
  }

  std::string_view rest_;
  char separator_;
  std::vector<std::string> cells_;
  bool in_quotes_ = false;
  int line_ = 0;
  int next_line_ = 1;
};

struct Table {
  RowReader rows;  ///< At the header.
  std::vector<std::string> header;
};

Table find_table(std::string_view text, const std::vector<std::string>& names, const std::string& source) {
  for (const char separator : {',', ';', '\t'}) {
    RowReader rows(text, separator);
    for (int skipped = 0; skipped <= kMostRowsAboveHeader && rows.next(); ++skipped) {
      std::vector<std::string> header;
      for (const std::string& cell : rows.cells()) header.push_back(lower_case(trimmed(cell)));
      const auto is_there = [&](const std::string& name) { return std::ranges::count(header, name) > 0; };
      if (std::ranges::all_of(names, is_there)) return {rows, header};
    }
  }
  throw Error("{}:1: expected UTF-8 text with a header row that names the columns {}", source,
              listed(names, "and"));
}

std::size_t column_of(const Table& table, const std::string& name, const std::string& source) {
  if (std::ranges::count(table.header, name) > 1) {
    throw Error("{}:{}: two columns are named {}", source, table.rows.line(), name);
  }
  return static_cast<std::size_t>(std::ranges::find(table.header, name) - table.header.begin());
}

void check_shape(const Table& table, const std::string& source) {
  const RowReader& rows = table.rows;
  if (rows.in_quotes()) throw Error("{}:{}: a quote is never closed", source, rows.line());
  for (std::size_t i = table.header.size(); i < rows.cells().size(); ++i) {
    if (trimmed(rows.cells()[i]).empty()) continue;
    throw Error("{}:{}: {} cells under a header of {}; a decimal comma must be written as a point", source,
                rows.line(), rows.cells().size(), table.header.size());
  }
}

double number_in(const Table& table, std::size_t column, const std::string& source) {
  const RowReader& rows = table.rows;
  const std::string cell = column < rows.cells().size() ? rows.cells()[column] : "";
  std::string pointed = cell;
  if (rows.separator() != ',') std::ranges::replace(pointed, ',', '.');
  if (const auto number = parse_number(pointed)) return *number;
  throw Error("{}:{}: column {}: expected a number such as -1.5, found {}", source, rows.line(),
              table.header[column], trimmed(cell).empty() ? "nothing" : in_quotes(cell));
}

}  // namespace

std::vector<std::vector<double>> read_csv_columns(std::string_view text,
                                                  const std::vector<std::string>& names,
                                                  const std::string& source) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Table table = find_table(text, names, source);
  std::vector<std::size_t> places(names.size());
  std::ranges::transform(names, places.begin(),
                         [&](const std::string& name) { return column_of(table, name, source); });
  std::vector<std::vector<double>> columns(names.size());
  while (table.rows.next()) {
    check_shape(table, source);
    for (std::size_t i = 0; i < places.size(); ++i) columns[i].push_back(number_in(table, places[i], source));
  }
  return columns;
}

}  // namespace geodesic::internal
