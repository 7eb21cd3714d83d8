// Decides what the columns of a star catalogue mean, from the names that HYG, VizieR and the Gaia archive
// give them.
#pragma once

#include "geodesic/base/files/csv_header.h"

namespace geodesic::internal {

enum class SkyCoordinates { of_layer, equatorial, galactic };

enum class AngleUnit {
  degrees,
  hours,
  radians,
  degrees_if_proven,  ///< Neither the name nor a unit tells hours from degrees, so some value must exceed 24.
  unknown,
};

struct AngleColumn {
  std::size_t index;
  AngleUnit unit;
};

struct PositionColumns {
  SkyCoordinates coordinates;
  AngleColumn longitude, latitude;
};

enum class ColorMeasure { kelvin, b_minus_v, bp_minus_rp, tycho_b_minus_v };

struct ColorColumns {
  ColorMeasure measure;
  std::size_t column;
  std::optional<std::size_t> minus = {};  ///< If this is set, the index is the difference of two magnitudes.
};

/// Each list is in order of preference, and a row uses the first entry for which it has values.
struct CatalogColumns {
  std::vector<PositionColumns> positions;
  std::vector<std::size_t> magnitudes;
  std::vector<ColorColumns> colors;
  /// An archive leaves out what was not measured. In our own layout and in HYG's, that is a mistake.
  bool is_from_archive = true;
  bool has_sun = false;  ///< The first row of HYG is the Sun.
};

/// If the header is not that of a catalogue, the result has no positions or no magnitudes.
CatalogColumns catalog_columns(const CsvHeader& header);

}  // namespace geodesic::internal
