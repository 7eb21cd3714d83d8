// Recognises the total rows of a spreadsheet, by their labels and by their arithmetic.
#pragma once

#include <set>

#include "geodesic/base/files/csv_cells.h"

namespace geodesic::internal {

/// Is given the rows of a table in order.
class TotalFinder {
 public:
  /// `columns` are those whose numbers are used.
  explicit TotalFinder(std::vector<std::size_t> columns);

  /// Returns whether the row is certainly a total: it is labelled as one, and holds the sums of the rows
  /// above.
  bool is_total(const RowReader& row);

  /// After the last row, this returns the line of a row that is probably a total. Such a row ends the table
  /// and has either the label or the sums, or begins it and has the sums.
  std::optional<int> probable_total() const;

 private:
  /// The sum of one column, and what is needed to judge a match with it.
  struct Sum {
    double value = 0;
    double of_magnitudes = 0;
    double last_place = 0;  ///< The value of the finest decimal place, or 0 if all terms are whole numbers.
    int terms = 0;          ///< The number of terms other than 0.
  };
  using Sums = std::vector<Sum>;

  void add(const RowReader& row);
  bool matches(const RowReader& row, const Sums& sums) const;
  static bool is_beyond_chance(const Sums& sums);

  std::vector<std::size_t> columns_;
  Sums all_, since_total_, below_first_;
  std::optional<RowReader> first_;
  std::set<std::string> labels_;     ///< The labels, such as "mean", of the rows that were taken as data.
  std::optional<int> total_at_end_;  ///< The line of the probable total, if the table were to end here.
};

}  // namespace geodesic::internal
