// Finds the header of a table in CSV text, with the units of its columns.
#pragma once

#include <functional>

#include "geodesic/base/files/csv_cells.h"

namespace geodesic::internal {

/// The names and units of a table's columns.
struct CsvHeader {
  std::vector<std::string> names;
  /// These are in lower case, and empty if not stated. They come from a row below the names as in VizieR's
  /// exports, from the comments of an ECSV file, or from a name such as "ra (deg)".
  std::vector<std::string> units;

  /// Returns the columns with exactly this name. If there are none, it ignores case.
  std::vector<std::size_t> columns_named(std::string_view name) const;
  /// Returns the first of those. If there is none, it also ignores a unit after the name.
  std::optional<std::size_t> column(std::string_view name) const;
};

/// Returns the columns whose numbers the caller needs, or nothing if this row is not the header.
using ColumnChoice = std::function<std::vector<std::size_t>(const CsvHeader&)>;

struct CsvStart {
  CsvHeader header;
  int header_line;
  std::vector<std::size_t> needed;  ///< The result of the ColumnChoice.
  RowReader rows;                   ///< Its next row is the first of the data.
};

/// Tries each separator, and returns the first row that `choose` accepts. Any number of comments and up to
/// 100 other rows may precede it.
std::optional<CsvStart> find_csv_header(std::string_view text, const ColumnChoice& choose);

}  // namespace geodesic::internal
