// Recognises the total rows of a spreadsheet, by their labels and by their arithmetic.
#pragma once

#include <bitset>

#include "geodesic/base/files/csv_cells.h"

namespace geodesic::internal {

enum class RowKind {
  data,
  total,           ///< It is labelled as a total, and holds the sums of the rows above.
  probable_total,  ///< Only one of those is true.
};

/// Is given the rows of a table in order.
class TotalFinder {
 public:
  /// `columns` are those whose numbers are used, in a table of `width` columns.
  TotalFinder(std::vector<std::size_t> columns, std::size_t width);

  RowKind classify(const RowReader& row, bool is_last);

  /// After the last row, this returns the line of the first if that probably holds the sums of the others.
  std::optional<int> total_at_top() const;

 private:
  /// The sum of one column, and what is needed to judge a match with it.
  struct Sum {
    double value = 0;
    double of_magnitudes = 0;
    double last_place = 0;  ///< The value of the finest decimal place, or 0 if all terms are whole numbers.
    int terms = 0;          ///< The number of terms other than 0.
  };
  using Sums = std::vector<Sum>;
  using CellKinds = std::bitset<3>;  ///< Whether a column has had empty cells, numbers and text.

  void add(const RowReader& row);
  bool matches(const RowReader& row, const Sums& sums) const;
  static bool is_beyond_chance(const Sums& sums);
  bool has_new_kind_of_cell(const RowReader& row) const;

  std::vector<std::size_t> columns_;
  std::vector<CellKinds> kinds_;
  Sums all_, since_total_, below_first_;
  std::optional<RowReader> first_;
  int rows_ = 0;
  bool follows_total_ = false;
  bool labels_are_data_ = false;  ///< Whether an earlier row of data had a label such as "total".
};

}  // namespace geodesic::internal
