#include "geodesic/render/sky/star_catalog_columns.h"

#include <algorithm>
#include <array>
#include <span>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

struct PositionNames {
  const char* longitude;
  const char* latitude;
  SkyCoordinates coordinates = SkyCoordinates::equatorial;
  AngleUnit unstated_unit = AngleUnit::degrees;
};

constexpr PositionNames kOwnPosition = {"longitude", "latitude", SkyCoordinates::of_layer};
constexpr PositionNames kHygPosition = {"ra", "dec", SkyCoordinates::equatorial, AngleUnit::hours};

/// VizieR computes the columns whose names start with an underscore. It serves RArad in degrees, whereas the
/// original file has radians.
constexpr auto kPositionNames =
    std::to_array<PositionNames>({kOwnPosition,
                                  {"_RAJ2000", "_DEJ2000"},
                                  {"RAJ2000", "DEJ2000"},
                                  {"RAJ2000", "DECJ2000"},
                                  {"RA_ICRS", "DE_ICRS"},
                                  {"RAICRS", "DEICRS"},
                                  {"RA(ICRS)", "DE(ICRS)"},
                                  {"_RA.icrs", "_DE.icrs"},
                                  {"_RA_icrs", "_DE_icrs"},
                                  {"RAdeg", "DEdeg"},
                                  {"RAmdeg", "DEmdeg"},
                                  {"ra_deg", "dec_deg"},
                                  {"RA2000", "DE2000"},
                                  {"_RA", "_DE"},
                                  {"RAhms", "DEdms", SkyCoordinates::equatorial, AngleUnit::hours},
                                  {"ra", "dec", SkyCoordinates::equatorial, AngleUnit::degrees_if_proven},
                                  {"ra", "de", SkyCoordinates::equatorial, AngleUnit::degrees_if_proven},
                                  {"RArad", "DErad", SkyCoordinates::equatorial, AngleUnit::unknown},
                                  {"_Glon", "_Glat", SkyCoordinates::galactic},
                                  {"GLON", "GLAT", SkyCoordinates::galactic},
                                  {"l", "b", SkyCoordinates::galactic}});

/// The bands come in order of their nearness to the eye's.
constexpr std::array kMagnitudeNames = {"magnitude",
                                        "mag",
                                        "Vmag",
                                        "VTmag",
                                        "Hpmag",
                                        "phot_g_mean_mag",
                                        "Gmag",
                                        "phot_bp_mean_mag",
                                        "BPmag",
                                        "rmag",
                                        "BTmag",
                                        "Bmag",
                                        "phot_rp_mean_mag",
                                        "RPmag",
                                        "Imag",
                                        "Jmag",
                                        "Hmag",
                                        "Kmag",
                                        "Ksmag"};

struct ColorNames {
  ColorMeasure measure;
  const char* name;
  const char* minus = nullptr;
};

/// Our own layout and HYG's use only this many of the names.
constexpr std::size_t kOwnColorNames = 4;
constexpr auto kColorNames =
    std::to_array<ColorNames>({{ColorMeasure::kelvin, "temperature"},
                               {ColorMeasure::kelvin, "temperature (K)"},
                               {ColorMeasure::kelvin, "temperature [K]"},
                               {ColorMeasure::b_minus_v, "ci"},
                               {ColorMeasure::kelvin, "Teff"},
                               {ColorMeasure::kelvin, "teff_gspphot"},
                               {ColorMeasure::kelvin, "teff_val"},
                               {ColorMeasure::b_minus_v, "B-V"},
                               {ColorMeasure::b_minus_v, "B_V"},
                               {ColorMeasure::bp_minus_rp, "BP-RP"},
                               {ColorMeasure::bp_minus_rp, "bp_rp"},
                               {ColorMeasure::bp_minus_rp, "phot_bp_mean_mag", "phot_rp_mean_mag"},
                               {ColorMeasure::bp_minus_rp, "BPmag", "RPmag"},
                               {ColorMeasure::b_minus_v, "Bmag", "Vmag"},
                               {ColorMeasure::tycho_b_minus_v, "BTmag", "VTmag"}});

AngleUnit angle_unit(const std::string& unit, AngleUnit unstated) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, unit) > 0;
  };
  if (is_one_of({"", "icrs", "j2000"})) return unstated;
  if (is_one_of({"deg", "degree", "degrees", "°", "d:m:s", "dms", "angle[deg]"})) return AngleUnit::degrees;
  if (is_one_of({"h", "hr", "hour", "hours", "hourangle", "h:m:s", "hms"})) return AngleUnit::hours;
  return is_one_of({"rad", "radian", "radians"}) ? AngleUnit::radians : AngleUnit::unknown;
}

bool has_gaia_column(const CsvHeader& header) {
  return std::ranges::any_of(header.names, [](const std::string& name) {
    const std::string lower = lower_case(name);
    return lower == "source_id" || lower == "bp_rp" || lower.starts_with("phot_");
  });
}

std::optional<PositionColumns> position_columns(const CsvHeader& header, const PositionNames& names) {
  const std::optional<std::size_t> longitude = header.column(names.longitude);
  const std::optional<std::size_t> latitude = header.column(names.latitude);
  if (!longitude || !latitude) return std::nullopt;
  const bool is_gaia = names.unstated_unit == AngleUnit::degrees_if_proven && has_gaia_column(header);
  return PositionColumns{
      names.coordinates,
      {*longitude, angle_unit(header.units[*longitude], is_gaia ? AngleUnit::degrees : names.unstated_unit)},
      {*latitude, angle_unit(header.units[*latitude], AngleUnit::degrees)}};
}

std::vector<ColorColumns> color_columns(const CsvHeader& header, std::size_t names) {
  std::vector<ColorColumns> colors;
  for (const auto& [measure, name, minus] : std::span(kColorNames).first(names)) {
    const std::optional<std::size_t> column = header.column(name);
    const std::optional<std::size_t> other = minus == nullptr ? std::nullopt : header.column(minus);
    // "temperature (°C)" and the logarithmic "[K]" of VizieR are not in kelvin.
    if (!column || (measure == ColorMeasure::kelvin && !header.units[*column].empty() &&
                    header.units[*column] != "k" && header.units[*column] != "temperature[k]"))
      continue;
    if (minus == nullptr || other) colors.push_back({measure, *column, other});
  }
  return colors;
}

/// Returns the columns of our own layout or of HYG's, unless a stated unit shows that the file is neither.
std::optional<CatalogColumns> fixed_layout(const CsvHeader& header, const PositionNames& names,
                                           const char* magnitude_name) {
  const std::optional<PositionColumns> position = position_columns(header, names);
  const std::optional<std::size_t> magnitude = header.column(magnitude_name);
  if (!position || !magnitude || position->longitude.unit != names.unstated_unit) return std::nullopt;
  return CatalogColumns{{*position},
                        {*magnitude},
                        color_columns(header, kOwnColorNames),
                        false,
                        names.unstated_unit == AngleUnit::hours};
}

}  // namespace

CatalogColumns catalog_columns(const CsvHeader& header) {
  if (auto own = fixed_layout(header, kOwnPosition, "magnitude")) return std::move(*own);
  if (auto hyg = fixed_layout(header, kHygPosition, "mag")) return std::move(*hyg);
  CatalogColumns columns;
  for (const PositionNames& names : kPositionNames) {
    if (const auto position = position_columns(header, names)) columns.positions.push_back(*position);
  }
  std::stable_partition(columns.positions.begin(), columns.positions.end(),
                        [](const PositionColumns& position) {
                          return position.longitude.unit != AngleUnit::degrees_if_proven &&
                                 position.longitude.unit != AngleUnit::unknown;
                        });
  for (const char* name : kMagnitudeNames) {
    if (const auto column = header.column(name)) columns.magnitudes.push_back(*column);
  }
  columns.colors = color_columns(header, kColorNames.size());
  return columns;
}

}  // namespace geodesic::internal
