#include "geodesic/render/texture/highlights.h"

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {
namespace {

constexpr double kCeilingOverMean = 8;
constexpr double kLeastPeakOverCeiling = 4;
constexpr std::size_t kMostHighlights = 4096;

double texel_solid_angle(const Texture& panorama, int row) {
  const auto height_of = [&](double edge) {
    return equirectangular_direction({0, edge / panorama.height()}).y;
  };
  return (height_of(row) - height_of(row + 1)) * 2 * kPi / panorama.width();
}

/// Returns `measure(row)` for each row.
template <class Measure>
auto measure_rows(const Texture& panorama, const Measure& measure) {
  std::vector<decltype(measure(0))> results(static_cast<std::size_t>(panorama.height()));
  parallel_for(results.size(), [&](std::size_t row) { results[row] = measure(static_cast<int>(row)); });
  return results;
}

/// The brightness of a texel is its largest component.
struct RowBrightness {
  double flux = 0;
  double peak = 0;
};

std::vector<RowBrightness> brightness_of_rows(const Texture& panorama) {
  return measure_rows(panorama, [&](int row) {
    RowBrightness result;
    for (int column = 0; column < panorama.width(); ++column) {
      const double brightness = panorama.texel(column, row).light.largest();
      result = {result.flux + brightness, std::max(result.peak, brightness)};
    }
    result.flux *= texel_solid_angle(panorama, row);
    return result;
  });
}

/// Returns the columns of each row's texels that are brighter than the ceiling.
std::vector<std::vector<int>> columns_above(const Texture& panorama, std::span<const RowBrightness> rows,
                                            double ceiling) {
  return measure_rows(panorama, [&](int row) {
    std::vector<int> columns;
    if (rows[static_cast<std::size_t>(row)].peak <= ceiling) return columns;
    for (int column = 0; column < panorama.width(); ++column) {
      if (panorama.texel(column, row).light.largest() > ceiling) columns.push_back(column);
    }
    return columns;
  });
}

/// Raises the ceiling until no more than the permitted number of texels is above it.
double raised_ceiling(const Texture& panorama, std::span<const RowBrightness> rows, double ceiling) {
  std::vector<float> brightness;
  for (int row = 0; const std::vector<int>& columns : columns_above(panorama, rows, ceiling)) {
    for (const int column : columns)
      brightness.push_back(static_cast<float>(panorama.texel(column, row).light.largest()));
    ++row;
  }
  if (brightness.size() <= kMostHighlights) return ceiling;
  std::ranges::nth_element(brightness, brightness.begin() + kMostHighlights, std::greater());
  return brightness[kMostHighlights];
}

Highlight highlight_at(const Texture& panorama, int column, int row, double ceiling) {
  const auto direction = [&](double x, double y) {
    return equirectangular_direction({(column + x) / panorama.width(), (row + y) / panorama.height()});
  };
  const SphericalQuad corners = {direction(0, 0), direction(1, 0), direction(1, 1), direction(0, 1)};
  const double solid_angle = texel_solid_angle(panorama, row);
  const double height = kPi / panorama.height();
  const auto [r, g, b] = panorama.texel(column, row).light - ceiling * kWhiteLight;
  return {direction(0.5, 0.5),
          {column + 0.5, row + 0.5},
          corners,
          radius_about(direction(0.5, 0.5), corners),
          std::min(height, solid_angle / height),
          solid_angle / solid_angle_of(corners),
          {max(r, 0.0), max(g, 0.0), max(b, 0.0)}};
}

}  // namespace

Highlights find_highlights(const Texture& panorama) {
  // The texels of a smaller panorama are too far from flat.
  if (panorama.width() < 16 || panorama.height() < 8) return {};
  const std::vector<RowBrightness> rows = brightness_of_rows(panorama);
  double mean = 0;
  for (const RowBrightness& row : rows) mean += row.flux / (4 * kPi);
  const double highest_ceiling =
      std::ranges::max(rows, {}, &RowBrightness::peak).peak / kLeastPeakOverCeiling;
  if (kCeilingOverMean * mean >= highest_ceiling) return {};
  Highlights found = {
      static_cast<float>(raised_ceiling(panorama, rows, static_cast<float>(kCeilingOverMean * mean))), {}};
  if (found.ceiling > highest_ceiling) return {};
  for (int row = 0; const std::vector<int>& columns : columns_above(panorama, rows, found.ceiling)) {
    for (const int column : columns)
      found.texels.push_back(highlight_at(panorama, column, row, found.ceiling));
    ++row;
  }
  return found;
}

}  // namespace geodesic::internal
