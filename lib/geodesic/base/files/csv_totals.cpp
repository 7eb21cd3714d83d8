#include "geodesic/base/files/csv_totals.h"

#include <algorithm>
#include <cmath>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

/// Returns the text as a label, such as "total" for "Total:", or "" if it is not one.
std::string summary_label(std::string_view text) {
  static const std::set<std::string, std::less<>> kLabels = {
      "total", "totals", "subtotal", "grand total", "sum",   "average", "mean",   "median", "count",
      "summe", "gesamt", "ergebnis", "mittelwert",  "somme", "moyenne", "totale", "suma",   "totaal"};
  text = trimmed(text);
  if (text.ends_with(':')) text.remove_suffix(1);
  if (text.find_first_of("0123456789") != std::string_view::npos) return "";
  const auto found = kLabels.find(lower_case(text));
  return found == kLabels.end() ? "" : *found;
}

std::string summary_label(const RowReader& row) {
  for (const std::string& cell : row.cells()) {
    if (std::string label = summary_label(cell); !label.empty()) return label;
  }
  return "";
}

/// Spreadsheets label a subtotal with the name of its group, as in "Orion Total".
bool mentions_summary(const RowReader& row) {
  const auto is_label = [](const std::string& word) { return !summary_label(word).empty(); };
  return std::ranges::any_of(
      row.cells(), [&](const std::string& cell) { return std::ranges::any_of(split(cell, ' '), is_label); });
}

/// Returns 0.01 for "1.25", and 0 for a whole number.
double last_place_of(std::string_view number) {
  const std::size_t point = number.find_first_of(".,");
  if (point == std::string_view::npos) return 0;
  double place = 1;
  for (std::size_t i = point + 1; i < number.size() && number[i] >= '0' && number[i] <= '9'; ++i) place /= 10;
  return place;
}

}  // namespace

TotalFinder::TotalFinder(std::vector<std::size_t> columns)
    : columns_(std::move(columns)), all_(columns_.size()), since_total_(all_), below_first_(all_) {}

void TotalFinder::add(const RowReader& row) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const double term = row.number(columns_[i]).value_or(0);
    const double place = last_place_of(row.cell(columns_[i]));
    for (Sum* sum : {&all_[i], &since_total_[i], &below_first_[i]}) {
      sum->value += term;
      sum->of_magnitudes += std::abs(term);
      sum->terms += term != 0 ? 1 : 0;
      if (place > 0 && (sum->last_place == 0 || place < sum->last_place)) sum->last_place = place;
    }
  }
  if (first_) return;
  first_ = row;
  below_first_.assign(columns_.size(), {});
}

// A spreadsheet adds the numbers before it rounds them for display. The rounding errors of n terms add up to
// a standard deviation of √(n/12) last places, of which about three are allowed.
bool TotalFinder::matches(const RowReader& row, const Sums& sums) const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Sum& sum = sums[i];
    const std::optional<double> number = row.number(columns_[i]);
    const double rounding = sum.last_place * (0.5 + std::sqrt(sum.terms)) + 1e-9 * sum.of_magnitudes;
    if (!number || std::abs(*number - sum.value) > std::min(rounding, 0.003 * sum.of_magnitudes))
      return false;
  }
  return true;
}

// The corners of a square, the steps 1, 2, 3 and the centre of a symmetric pattern all match their sums by
// chance.
bool TotalFinder::is_beyond_chance(const Sums& sums) {
  int columns = 0;
  int terms = 0;
  for (const Sum& sum : sums) {
    if (sum.terms < 2 || std::abs(sum.value) <= 0.003 * sum.of_magnitudes) continue;
    ++columns;
    terms += sum.terms;
  }
  return columns >= 2 && terms >= 6;
}

bool TotalFinder::is_total(const RowReader& row) {
  const bool holds_sums = first_ && matches(row, all_);
  if ((holds_sums || (first_ && matches(row, since_total_))) && mentions_summary(row)) {
    since_total_.assign(columns_.size(), {});
    return true;
  }
  // A label that occurs twice is the name of a series.
  const std::string label = summary_label(row);
  const bool has_new_label = !label.empty() && labels_.insert(label).second;
  if (first_ && (has_new_label || (holds_sums && is_beyond_chance(all_)))) {
    total_at_end_ = total_at_end_.value_or(row.line());
  } else {
    total_at_end_.reset();
  }
  add(row);
  return false;
}

std::optional<int> TotalFinder::probable_total() const {
  const bool is_first = first_ && matches(*first_, below_first_) &&
                        (mentions_summary(*first_) || is_beyond_chance(below_first_));
  return is_first ? first_->line() : total_at_end_;
}

}  // namespace geodesic::internal
