#include "geodesic/base/files/csv_header.h"

#include <algorithm>
#include <array>
#include <map>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

constexpr int kMaxRowsAboveHeader = 100;

/// Divides "ra (deg)" or "ra [deg]" into the name and the unit.
std::pair<std::string_view, std::string_view> name_and_unit(std::string_view title) {
  const std::size_t open = title.find_last_of("([");
  if (open == std::string_view::npos || open == 0 || !(title.ends_with(')') || title.ends_with(']')))
    return {title, ""};
  return {trimmed(title.substr(0, open)), trimmed(title.substr(open + 1, title.size() - open - 2))};
}

bool differs_only_in_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower_case(a) == lower_case(b);
}

CsvHeader header_in_row(const RowReader& rows) {
  CsvHeader header;
  for (std::size_t i = 0; i < rows.cells().size(); ++i) {
    const std::string_view name =
        i == 0 && rows.starts_with_hash() ? trimmed(rows.cell(0).substr(1)) : rows.cell(i);
    header.names.emplace_back(name.empty() ? rows.cell(i) : name);
    header.units.push_back(lower_case(name_and_unit(name).second));
  }
  return header;
}

/// Returns the value that follows `key` in a line of YAML.
std::optional<std::string_view> yaml_value(std::string_view line, std::string_view key) {
  for (std::size_t at = line.find(key); at != std::string_view::npos; at = line.find(key, at + 1)) {
    const std::string_view before = trimmed(line.substr(0, at));
    if (before.empty() || std::string_view("#-{,").find(before.back()) == std::string_view::npos) continue;
    line.remove_prefix(at + key.size());
    line.remove_prefix(std::min(line.find_first_not_of(" '\""), line.size()));
    return trimmed(line.substr(0, line.find_first_of(",}'\"")));
  }
  return std::nullopt;
}

/// The comments at the top of an ECSV file give each column's name, and then its unit (Astropy's APE 6).
void read_ecsv_units(std::string_view text, CsvHeader& header) {
  std::map<std::string_view, std::string_view> units;
  for (std::string_view name; text.starts_with('#');) {
    const std::string_view line = text.substr(0, text.find('\n'));
    name = yaml_value(line, "name: ").value_or(name);
    if (const auto unit = yaml_value(line, "unit: ")) units.emplace(name, *unit);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    if (units.contains(header.names[i])) header.units[i] = lower_case(units[header.names[i]]);
  }
}

bool is_row_of_dashes(const RowReader& rows, const std::vector<std::size_t>& needed) {
  return std::ranges::all_of(needed, [&](std::size_t i) {
    return !rows.cell(i).empty() && rows.cell(i).find_first_not_of('-') == std::string_view::npos;
  });
}

/// Without a row of dashes below it, a row counts as units only if the needed columns have the units of a
/// catalogue.
bool is_row_of_units(const RowReader& rows, const std::vector<std::size_t>& needed) {
  constexpr std::array<std::string_view, 8> kUnits = {"deg",   "degrees", "rad",   "h",
                                                      "hours", "h:m:s",   "d:m:s", "mag"};
  if (std::ranges::any_of(needed, [&](std::size_t i) { return rows.number(i).has_value(); })) return false;
  RowReader below = rows;
  return (below.next() && is_row_of_dashes(below, needed)) || std::ranges::any_of(needed, [&](std::size_t i) {
           return std::ranges::count(kUnits, lower_case(rows.cell(i))) > 0;
         });
}

/// Moves past the row of units and the row of dashes, each of which may be absent.
void read_rows_below_header(CsvStart& start) {
  RowReader ahead = start.rows;
  if (!ahead.next()) return;
  if (!is_row_of_dashes(ahead, start.needed) && is_row_of_units(ahead, start.needed)) {
    for (std::size_t i = 0; i < start.header.units.size(); ++i) {
      if (!ahead.cell(i).empty()) start.header.units[i] = lower_case(ahead.cell(i));
    }
    start.rows = ahead;
    if (!ahead.next()) return;
  }
  if (is_row_of_dashes(ahead, start.needed)) start.rows = ahead;
}

std::optional<CsvStart> first_header(RowReader rows, bool in_comments, const ColumnChoice& choose) {
  for (int skipped = 0; skipped <= kMaxRowsAboveHeader && rows.next();) {
    if (!rows.starts_with_hash()) ++skipped;
    if (rows.starts_with_hash() != in_comments) continue;
    CsvHeader header = header_in_row(rows);
    std::vector<std::size_t> needed = choose(header);
    if (!needed.empty()) return CsvStart{std::move(header), rows.line(), std::move(needed), rows};
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::size_t> CsvHeader::columns_named(std::string_view name) const {
  const bool is_exact = std::ranges::find(names, name) != names.end();
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (is_exact ? names[i] == name : differs_only_in_case(names[i], name)) columns.push_back(i);
  }
  return columns;
}

std::optional<std::size_t> CsvHeader::column(std::string_view name) const {
  if (const std::vector<std::size_t> columns = columns_named(name); !columns.empty()) return columns[0];
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (differs_only_in_case(name_and_unit(names[i]).first, name)) return i;
  }
  return std::nullopt;
}

// A header may start with #, as NumPy writes it. That is tried last, because a comment may also list the
// columns.
std::optional<CsvStart> find_csv_header(std::string_view text, const ColumnChoice& choose) {
  const bool is_ecsv = text.starts_with("# %ECSV");
  for (const bool in_comments : {false, true}) {
    for (const char separator : std::string_view(is_ecsv ? ", " : ",;\t|")) {
      std::optional<CsvStart> start = first_header(RowReader(text, separator), in_comments, choose);
      if (!start) continue;
      if (is_ecsv) read_ecsv_units(text, start->header);
      read_rows_below_header(*start);
      return start;
    }
  }
  return std::nullopt;
}

}  // namespace geodesic::internal
