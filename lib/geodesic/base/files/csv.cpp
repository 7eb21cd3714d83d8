#include "geodesic/base/files/csv.h"

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

CsvStart start_of_table(std::string_view text, const ColumnChoice& choose, const std::string& wanted,
                        const std::string& source) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (trimmed(text).empty()) throw Error("{}: the file is empty", source);
  std::optional<CsvStart> start = find_csv_header(text, choose);
  if (!start)
    throw Error("{}:1: expected UTF-8 text with a header row that names the columns {}", source, wanted);
  for (const std::size_t column : start->needed) {
    const std::string& name = start->header.names[column];
    if (start->header.columns_named(name).size() > 1)
      throw Error("{}:{}: two columns are named {}", source, start->header_line, printable(name));
  }
  return std::move(*start);
}

/// A row of data may also start with #, in a name such as "#1" or in a spreadsheet's error such as "#DIV/0!".
bool is_comment(const RowReader& row, const std::vector<std::size_t>& needed) {
  const std::string_view first = row.cell(0);
  const bool is_error = first.find(' ') == std::string_view::npos &&
                        (first == "#N/A" || first.ends_with('!') || first.ends_with('?'));
  return row.starts_with_hash() && !is_error &&
         std::ranges::none_of(needed, [&](std::size_t i) { return row.number(i).has_value(); }) &&
         (first.size() == 1 || first[1] < '0' || first[1] > '9');
}

}  // namespace

CsvRows::CsvRows(std::string_view text, const ColumnChoice& choose, const std::string& wanted,
                 std::string source)
    : source_(std::move(source)),
      table_(start_of_table(text, choose, wanted, source_)),
      totals_(table_.needed) {}

/// Moves past any comments. In VizieR's exports, one of them announces each table.
bool CsvRows::skip_to_next_row() {
  int second_table = 0;
  while (table_.rows.next()) {
    if (!is_comment(row(), table_.needed)) {
      if (second_table == 0) return true;
      throw Error("{}:{}: a second table begins here; export one table to each file", source_, second_table);
    }
    if (row().cell(0).starts_with("#Table\t") || row().cell(0) == "#Table") second_table = row().line();
  }
  return false;
}

void CsvRows::check_cells() const {
  if (row().in_quotes()) throw Error("{}:{}: a quote is never closed", source_, row().line());
  for (std::size_t i = header().names.size(); i < row().cells().size(); ++i) {
    if (row().cell(i).empty()) continue;
    throw Error("{}:{}: {} cells under a header of {}; a decimal comma must be written as a point", source_,
                row().line(), row().cells().size(), header().names.size());
  }
}

bool CsvRows::next() {
  while (skip_to_next_row()) {
    check_cells();
    if (!totals_.is_total(row())) return true;
  }
  if (const std::optional<int> line = totals_.probable_total())
    throw Error(
        "{}:{}: this row looks like a spreadsheet's total of the other rows; delete it, or if it is data, "
        "move "
        "it between them",
        source_, *line);
  return false;
}

double CsvRows::number(std::size_t column) const {
  if (const auto value = row().number(column)) return *value;
  fail(column, "expected a number such as -1.5, found " +
                   (row().cell(column).empty() ? "nothing" : in_quotes(row().cell(column))));
}

void CsvRows::fail(std::size_t column, const std::string& cause) const {
  throw Error("{}:{}: column {}: {}", source_, row().line(), printable(header().names[column]), cause);
}

std::vector<std::vector<double>> read_csv_columns(std::string_view text,
                                                  const std::vector<std::string>& names,
                                                  const std::string& source) {
  const ColumnChoice choose = [&](const CsvHeader& header) -> std::vector<std::size_t> {
    std::vector<std::size_t> chosen;
    for (const std::string& name : names) {
      const std::vector<std::size_t> found = header.columns_named(name);
      if (found.empty()) return {};
      chosen.push_back(found[0]);
    }
    return chosen;
  };
  CsvRows rows(text, choose, listed(names, "and"), source);
  const std::vector<std::size_t> chosen = choose(rows.header());
  std::vector<std::vector<double>> columns(names.size());
  while (rows.next()) {
    for (std::size_t i = 0; i < names.size(); ++i) columns[i].push_back(rows.number(chosen[i]));
  }
  return columns;
}

}  // namespace geodesic::internal
