#include "geodesic/base/files/csv_totals.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

enum CellKind : std::size_t { kEmptyCell, kNumberCell, kTextCell };

CellKind kind_of_cell(std::string_view cell) {
  if (is_missing(cell)) return kEmptyCell;
  return cell.find_first_not_of("0123456789+-.,eE") == std::string_view::npos ? kNumberCell : kTextCell;
}

/// These words make a total certain, so that it can be skipped. A row with any other label is refused
/// instead.
bool is_summary_word(std::string_view word) {
  static const std::set<std::string, std::less<>> kWords = {
      "total",          "totals",     "subtotal", "grand total", "sum",     "sums",        "average",
      "mean",           "median",     "count",    "summe",       "gesamt",  "gesamtsumme", "ergebnis",
      "gesamtergebnis", "mittelwert", "somme",    "totaux",      "moyenne", "totale",      "somma",
      "suma",           "promedio",   "soma",     "totaal",      "summa",   "totalt",      "yhteensä",
      "razem",          "celkem",     "összesen", "toplam",      "Итого",   "Итог",        "Всего",
      "Сумма",          "合計",       "合计",     "总计",        "總計",    "汇总",        "集計",
      "합계",           "Σ"};
  if (word.ends_with(':')) word.remove_suffix(1);
  return word.size() < 20 && kWords.contains(lower_case(trimmed(word)));
}

bool has_summary_label(const RowReader& row) {
  return std::ranges::any_of(row.cells(), [](const std::string& cell) {
    return kind_of_cell(trimmed(cell)) == kTextCell && is_summary_word(trimmed(cell));
  });
}

/// Spreadsheets label a subtotal with the name of its group, as in "Orion Total".
bool has_group_label(const RowReader& row) {
  return std::ranges::any_of(row.cells(), [](const std::string& cell) {
    return std::ranges::any_of(split(cell, ' '), is_summary_word);
  });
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

TotalFinder::TotalFinder(std::vector<std::size_t> columns, std::size_t width)
    : columns_(std::move(columns)),
      kinds_(width),
      all_(columns_.size()),
      since_total_(all_),
      below_first_(all_) {}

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
  for (std::size_t i = 0; i < std::min(kinds_.size(), row.cells().size()); ++i)
    kinds_[i].set(kind_of_cell(row.cell(i)));
  if (rows_++ > 0) return;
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

bool TotalFinder::has_new_kind_of_cell(const RowReader& row) const {
  for (std::size_t i = 0; i < kinds_.size(); ++i) {
    if (kinds_[i].any() && !kinds_[i].test(kind_of_cell(row.cell(i)))) return true;
  }
  return false;
}

RowKind TotalFinder::classify(const RowReader& row, bool is_last) {
  const bool holds_sums = rows_ > 0 && matches(row, all_);
  const bool has_label = has_summary_label(row);
  if ((holds_sums || (rows_ > 0 && matches(row, since_total_))) && (has_label || has_group_label(row))) {
    since_total_.assign(columns_.size(), {});
    follows_total_ = true;
    return RowKind::total;
  }
  if (has_label && !labels_are_data_ && rows_ > 0 && (is_last || follows_total_))
    return RowKind::probable_total;
  if (holds_sums && rows_ > 1) {
    const int signs = static_cast<int>(is_last) + static_cast<int>(is_beyond_chance(all_)) +
                      static_cast<int>(has_new_kind_of_cell(row));
    if (signs >= 2) return RowKind::probable_total;
  }
  labels_are_data_ = labels_are_data_ || has_label;
  follows_total_ = false;
  add(row);
  return RowKind::data;
}

std::optional<int> TotalFinder::total_at_top() const {
  if (rows_ < 3 || !matches(*first_, below_first_)) return std::nullopt;
  return has_group_label(*first_) || is_beyond_chance(below_first_) ? std::optional(first_->line())
                                                                    : std::nullopt;
}

}  // namespace geodesic::internal
