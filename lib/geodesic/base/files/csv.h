// Reading of numeric tables from CSV text, in the dialects that spreadsheets and astronomical archives write.
#pragma once

#include "geodesic/base/files/csv_header.h"
#include "geodesic/base/files/csv_totals.h"

namespace geodesic::internal {

/// Reads CSV text row by row. Cells may be quoted, and may be separated by commas, semicolons, tabs or
/// vertical bars, or in ECSV by spaces. Empty rows and comments are skipped. A spreadsheet's total row is
/// skipped if it is certainly one, and refused at the end of the text if it probably is.
class CsvRows {
 public:
  /// Error messages refer to the text as `source`, and to the columns that `choose` looks for as `wanted`.
  /// The text must outlive this object.
  CsvRows(std::string_view text, const ColumnChoice& choose, const std::string& wanted, std::string source);

  const CsvHeader& header() const { return table_.header; }
  /// Moves to the next row. Returns false at the end of the text.
  bool next();
  const RowReader& row() const { return table_.rows; }
  /// Returns the number in the current row's cell, or throws Error if the cell holds anything else.
  double number(std::size_t column) const;
  /// Throws an Error that names the source, the current line and the column.
  [[noreturn]] void fail(std::size_t column, const std::string& cause) const;

 private:
  bool skip_to_next_row();
  void check_cells() const;

  std::string source_;
  CsvStart table_;
  TotalFinder totals_;
};

/// Reads the named columns, and returns one vector of numbers for each.
std::vector<std::vector<double>> read_csv_columns(std::string_view text,
                                                  const std::vector<std::string>& names,
                                                  const std::string& source);

}  // namespace geodesic::internal
