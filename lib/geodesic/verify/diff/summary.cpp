#include "geodesic/verify/diff/summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "geodesic/base/core/shell_word.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

std::string three_digits(double value) { return fmt::format("{:.3g}", value); }
std::string percent(double share) { return fmt::format("{:.3g}%", 100 * share); }

/// Adds a cell to the "forgiven" column, which exists only if the comparison has an edge tolerance.
void add_forgiven(Table::Row& row, const Comparison& comparison, const std::string& cell) {
  if (comparison.tolerance.ray_error > 0) row.cells.insert(row.cells.begin() + 2, cell);
}

Table channel_table(const Comparison& comparison) {
  Table table = {{{{"channel", "differing", "failing", "not finite", "max abs", "mean abs", "max rel",
                    "max ulps", "worst at"}}}};
  add_forgiven(table.rows[0], comparison, "forgiven");
  for (std::size_t c = 0; c < comparison.channels.size(); ++c) {
    const ChannelErrors& e = comparison.whole.channels[c];
    table.rows.push_back({{printable(comparison.channels[c]), std::to_string(e.differing),
                           std::to_string(e.failing), std::to_string(e.non_finite), three_digits(e.max_abs),
                           three_digits(comparison.whole.mean(e.sum_abs)), three_digits(e.max_rel),
                           fmt::format("{:.0f}", e.max_ulps),
                           e.worst_row < 0 ? "" : fmt::format("{},{}", e.worst_column, e.worst_row)},
                          e.failing > 0 && !comparison.passed});
    add_forgiven(table.rows.back(), comparison, std::to_string(e.forgiven));
  }
  return table;
}

Table region_table(const Comparison& comparison) {
  Table table = {{{{"region", "pixels", "failing", "share"}}}};
  add_forgiven(table.rows[0], comparison, "forgiven");
  for (const std::string& name : comparison.channels)
    table.rows[0].cells.push_back("max abs " + printable(name));
  if (comparison.tolerance.max_flip) table.rows[0].cells.emplace_back("max FLIP");
  for (const ErrorStatistics& region : comparison.regions) {
    Table::Row row = {{region.name, std::to_string(region.pixels), std::to_string(region.failing),
                       percent(region.failing_share())},
                      !region.passed};
    add_forgiven(row, comparison, std::to_string(region.forgiven));
    for (const ChannelErrors& errors : region.channels) row.cells.push_back(three_digits(errors.max_abs));
    if (comparison.tolerance.max_flip) row.cells.push_back(three_digits(region.flip_max));
    table.rows.push_back(row);
  }
  return table;
}

std::string text_of(const Table& table) {
  std::vector<std::size_t> widths(table.rows[0].cells.size());
  for (const Table::Row& row : table.rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row.cells[i].size());
  }
  std::string text;
  for (const Table::Row& row : table.rows) {
    text += fmt::format("  {:<{}}", row.cells[0], widths[0]);
    for (std::size_t i = 1; i < widths.size(); ++i) text += fmt::format("  {:>{}}", row.cells[i], widths[i]);
    text += row.fails ? "  FAIL\n" : "\n";
  }
  return text;
}

}  // namespace

std::vector<Table> tables_of(const Comparison& comparison) {
  const auto differs = [](const ChannelErrors& errors) { return errors.differing > 0; };
  if (std::ranges::none_of(comparison.whole.channels, differs)) return {};
  if (comparison.regions.empty()) return {channel_table(comparison)};
  return {channel_table(comparison), region_table(comparison)};
}

std::string headline_of(const Comparison& comparison) {
  const ErrorStatistics& whole = comparison.whole;
  std::vector<std::string> facts = comparison.mismatches;
  if (whole.failing > 0 && comparison.tolerance.max_displacement) {
    facts.push_back(fmt::format("{} of {} pixels are out of place ({})", whole.failing, whole.pixels,
                                percent(whole.failing_share())));
  } else if (whole.failing > 0) {
    facts.push_back(fmt::format("{} of {} pixels fail ({})", whole.failing, whole.pixels,
                                percent(whole.failing_share())));
  } else if (facts.empty()) {
    facts.push_back(fmt::format("{}x{} pixels, {} channel{}", comparison.size.width, comparison.size.height,
                                comparison.channels.size(), comparison.channels.size() == 1 ? "" : "s"));
  }
  if (whole.forgiven > 0) facts.push_back(fmt::format("{} forgiven", whole.forgiven));
  if (comparison.tolerance.max_flip && whole.pixels > 0)
    facts.push_back(fmt::format("FLIP mean {:.4g}, max {:.4g}", whole.mean(whole.flip_sum), whole.flip_max));
  std::string text = fmt::format("{}: {}", comparison.verdict(), facts[0]);
  for (std::size_t i = 1; i < facts.size(); ++i) text += "; " + facts[i];
  return text;
}

std::string describe_thresholds(const Tolerance& tolerance) {
  std::string gates;
  const auto add = [&](std::string_view name, double value) {
    gates += fmt::format(", {} {:.4g}", name, value);
  };
  if (tolerance.max_ulps > 0) add("max_ulps", tolerance.max_ulps);
  if (tolerance.max_abs > 0) add("max_abs", tolerance.max_abs);
  if (tolerance.max_rel > 0) add("max_rel", tolerance.max_rel);
  if (tolerance.max_failing > 0) add("max_failing", tolerance.max_failing);
  if (tolerance.max_flip) add("max_flip", *tolerance.max_flip);
  if (tolerance.max_displacement) add("p99_px under", *tolerance.max_displacement);
  if (tolerance.preset != "exact") return "preset " + tolerance.preset + gates;
  return gates.empty() ? "exact" : gates.substr(2);
}

std::string describe_grade(const Grade& grade) {
  const int highest = grade.highest_order();
  const std::string orders = highest < 0    ? "no image order is"
                             : highest == 0 ? "only image order 0 is"
                                            : fmt::format("image orders up to {} are", highest);
  if (std::isnan(grade.median_px)) return orders + " in place";
  return fmt::format("median displacement {:.3g} px, 99th percentile {:.3g} px; {} in place", grade.median_px,
                     grade.p99_px, orders);
}

std::string describe_sets(const std::vector<std::string>& assignments) {
  std::string text;
  for (const std::string& assignment : assignments)
    text += (text.empty() ? "--set " : " --set ") + shell_word(assignment);
  return text;
}

std::string describe_fit(const FittedKeys& fit) {
  if (fit.set.empty())
    return fit.passed ? "no key needs to change" : "no key of the scene makes the candidate pass";
  return fmt::format("the candidate {} with {}", fit.passed ? "passes" : "still fails",
                     describe_sets(fit.set));
}

std::string describe_steps(const std::vector<NextStep>& steps) {
  std::string text;
  for (const auto& [purpose, command] : steps) text += fmt::format("  {}:\n    {}\n", purpose, command);
  return text;
}

std::string summary_of(const Comparison& comparison) {
  std::string text = headline_of(comparison) + '\n';
  for (const Cause& cause : comparison.causes) text += "  likely cause: " + cause.text + '\n';
  if (comparison.fit) text += "  fit: " + describe_fit(*comparison.fit) + '\n';
  if (comparison.grade && comparison.verdict() != "same")
    text += "  grade: " + describe_grade(*comparison.grade) + '\n';
  for (const std::string& note : comparison.all_notes()) text += "  note: " + note + '\n';
  const std::vector<Table> tables = tables_of(comparison);
  if (!tables.empty()) text += "  tolerance: " + describe_thresholds(comparison.tolerance) + '\n';
  for (const Table& table : tables) text += '\n' + text_of(table);
  if (!comparison.next_steps.empty()) text += '\n' + describe_steps(comparison.next_steps);
  return text;
}

}  // namespace geodesic::internal
