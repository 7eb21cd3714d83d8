// Formats the result of an image comparison as text and tables, for both the terminal and the reports.
#pragma once

#include "geodesic/verify/diff/comparison.h"

namespace geodesic::internal {

/// A table of text, whose first row holds the column headings.
struct Table {
  struct Row {
    std::vector<std::string> cells;
    bool fails = false;
  };
  std::vector<Row> rows;
};

/// Returns a table of the errors by channel, and one by region if there are regions. It returns no tables if
/// the images are identical.
std::vector<Table> tables_of(const Comparison& comparison);

/// Returns a one-line result, such as "different: 12 of 4096 pixels fail (0.293%)".
std::string headline_of(const Comparison& comparison);

/// Describes the thresholds of a tolerance, as in "preset float32, max_abs 1e-05, max_rel 0.002".
std::string describe_thresholds(const Tolerance& tolerance);

std::string describe_grade(const Grade& grade);
std::string describe_fit(const FittedKeys& fit);
/// Returns the flags that make these changes, as a shell reads them.
std::string describe_sets(const std::vector<std::string>& assignments);
/// Returns two indented lines for each step.
std::string describe_steps(const std::vector<NextStep>& steps);

/// Returns the headline, the likely causes, the grade, the notes, the tables and the next steps, as lines of
/// text.
std::string summary_of(const Comparison& comparison);

}  // namespace geodesic::internal
