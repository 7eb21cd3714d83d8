// Reads a catalogue of stars from CSV.
#include <fmt/format.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/csv.h"
#include "geodesic/render/sky/star_catalog_columns.h"
#include "geodesic/render/sky/star_catalog_values.h"
#include "geodesic/render/sky/stars.h"

namespace geodesic::internal {
namespace {

constexpr double kSunlikeKelvin = 5800;
/// Brighter rows of the HYG database are skipped, because its first row is the Sun, at magnitude −26.7.
constexpr double kBrighterThanAnyStar = -20;

std::vector<std::size_t> needed_catalog_columns(const CsvHeader& header) {
  const CatalogColumns columns = catalog_columns(header);
  if (columns.positions.empty() || columns.magnitudes.empty()) return {};
  return {columns.positions[0].longitude.index, columns.positions[0].latitude.index, columns.magnitudes[0]};
}

/// Turns the current row of a table into a star.
class StarReader {
 public:
  explicit StarReader(const CsvRows& rows) : rows_(rows), columns_(catalog_columns(rows.header())) {}

  bool is_sun(const Star& star) const { return columns_.has_sun && star.magnitude <= kBrighterThanAnyStar; }

  /// Returns nothing if the archive has no position or no magnitude for this star.
  std::optional<Star> star() {
    if (!columns_.is_from_archive) return star_from(columns_.positions[0], columns_.magnitudes[0]);
    const std::size_t cells = rows_.row().cells().size();
    if (rows_.row().is_unterminated() && cells < rows_.header().names.size())
      rows_.fail(cells, "the file is cut short");
    const auto position = std::ranges::find_if(columns_.positions, [&](const PositionColumns& pair) {
      return has(pair.longitude.index) || has(pair.latitude.index);
    });
    const auto magnitude =
        std::ranges::find_if(columns_.magnitudes, [&](std::size_t column) { return has(column); });
    if (position == columns_.positions.end() || magnitude == columns_.magnitudes.end()) return std::nullopt;
    return star_from(*position, *magnitude);
  }

  /// Returns whether the right ascensions so far could as well be hours as degrees.
  bool is_ambiguous() const { return largest_unproven_ >= 0 && largest_unproven_ <= 24; }

 private:
  Star star_from(const PositionColumns& position, std::size_t magnitude) {
    return {direction(position), within(magnitude, rows_.number(magnitude), -30, 30), temperature()};
  }

  bool has(std::size_t column) const { return !is_missing(rows_.row().cell(column)); }

  double within(std::size_t column, double value, double low, double high) const {
    if (value < low || value > high)
      rows_.fail(column, fmt::format("{} is outside {} to {}", value, low, high));
    return value;
  }

  std::optional<double> sexagesimal(std::size_t column) const {
    return rows_.row().number(column) ? std::nullopt : parse_sexagesimal(rows_.row().cell(column));
  }

  double angle(std::size_t column) const {
    const std::optional<double> value = sexagesimal(column);
    return value ? *value : rows_.number(column);
  }

  double degrees(AngleColumn column, double low, double high) const {
    if (column.unit == AngleUnit::unknown || column.unit == AngleUnit::hours) {
      const std::string& unit = rows_.header().units[column.index];
      rows_.fail(column.index, "expected the unit (deg) or (rad) after its name, found " +
                                   (unit.empty() ? "none" : in_quotes(unit)));
    }
    const double value = angle(column.index);
    if (column.unit != AngleUnit::radians) return within(column.index, value, low, high);
    return within(column.index, value / kDegree, low - 1e-3, high + 1e-3);  // π/2 may have been rounded up.
  }

  /// A sexagesimal right ascension is in hours, unless it is marked as degrees.
  double right_ascension(AngleColumn column) {
    const std::string_view cell = rows_.row().cell(column.index);
    const bool is_marked =
        cell.find_first_of("d°") != std::string_view::npos || rows_.header().units[column.index] == "d:m:s";
    if (sexagesimal(column.index)) column.unit = is_marked ? AngleUnit::degrees : AngleUnit::hours;
    const double value = angle(column.index);
    if (column.unit == AngleUnit::degrees_if_proven)
      largest_unproven_ = std::max(largest_unproven_, std::abs(value));
    if (column.unit != AngleUnit::hours) return degrees(column, -360, 360);
    if (value > 24)
      rows_.fail(
          column.index,
          fmt::format(
              R"-(expected hours, up to 24, found {}; if it is in degrees, name the column "ra (deg)")-",
              value));
    return 15 * within(column.index, value, 0, 24);
  }

  Vec3 direction(const PositionColumns& position) {
    const bool is_equatorial = position.coordinates == SkyCoordinates::equatorial;
    const double longitude =
        is_equatorial ? right_ascension(position.longitude) : degrees(position.longitude, -360, 360);
    const double latitude = degrees(position.latitude, -90, 90);
    if (position.coordinates == SkyCoordinates::of_layer) return axes_facing(longitude, latitude).forward;
    return is_equatorial ? equatorial_direction(longitude, latitude)
                         : galactic_direction(longitude, latitude);
  }

  double temperature() const {
    for (const auto& [measure, column, minus] : columns_.colors) {
      if (!has(column) || (minus && !has(*minus))) continue;
      const double value = rows_.number(column) - (minus ? rows_.number(*minus) : 0);
      if (measure == ColorMeasure::kelvin) return within(column, value, 300, 1e6);
      if (measure == ColorMeasure::bp_minus_rp) return temperature_of_gaia_color(value);
      // B − V = 0.85 (BT − VT), by ESA 1997, The Hipparcos and Tycho Catalogues, volume 1, equation 1.3.20.
      const double index = measure == ColorMeasure::tycho_b_minus_v ? 0.85 * value : value;
      return temperature_of_color_index(
          std::clamp(minus ? index : within(column, index, -2, 10), -0.4, 10.0));
    }
    return kSunlikeKelvin;
  }

  const CsvRows& rows_;
  CatalogColumns columns_;
  double largest_unproven_ = -1;  ///< The largest right ascension whose unit is not known, or −1.
};

}  // namespace

std::vector<Star> read_catalog(std::string_view text, const std::string& source, std::string* warning) {
  CsvRows rows(text, needed_catalog_columns,
               "longitude, latitude and magnitude, or ra, dec and mag, or those of VizieR or Gaia, such as "
               "RAJ2000, DEJ2000 and Vmag; VOTable, FITS and compressed files are not read",
               source);
  StarReader reader(rows);
  std::vector<Star> stars;
  std::vector<int> incomplete;
  while (rows.next()) {
    const std::optional<Star> star = reader.star();
    if (!star) incomplete.push_back(rows.row().line());
    if (star && !reader.is_sun(*star)) stars.push_back(*star);
  }
  if (reader.is_ambiguous())
    throw Error(
        R"-({}: no ra exceeds 24, so they may be hours or degrees; name the column "ra (h)" or "ra (deg)")-",
        source);
  if (stars.empty())
    throw Error("{}: there is no star {}", source,
                incomplete.empty() ? "under the header" : "with a position and a magnitude");
  if (warning != nullptr && !incomplete.empty())
    *warning =
        fmt::format("{}:{}: this row has no position or no magnitude; such rows are left out, {} in all",
                    source, incomplete[0], incomplete.size());
  return stars;
}

}  // namespace geodesic::internal
