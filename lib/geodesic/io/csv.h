#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace geodesic::internal {

/// The named columns of a CSV text, as a vector of numbers each. `source` names the text in errors.
///
/// The header is the first row that has all the names, in any case. Cells may be quoted, and separated by
/// commas, semicolons or tabs; with the last two, a decimal comma is read too. Empty rows are skipped.
std::vector<std::vector<double>> read_csv_columns(std::string_view text,
                                                  const std::vector<std::string>& names,
                                                  const std::string& source);

}  // namespace geodesic::internal
