#include "geodesic/render/sampling/pixel_means.h"

#include <cassert>
#include <numbers>

#include "geodesic/render/sampling/line_profile.h"
#include "geodesic/render/sampling/polarimeter.h"

namespace geodesic::internal {
namespace {

/// A pixel is smooth if its second differences sum to at most this fraction of its value. The centre differs
/// from the pixel's mean by 1/24 of that sum (the error of the midpoint rule), which is then 0.2%.
constexpr double kSmoothCurvature = 0.05;

/// The rule by which find_rough_pixels judges the samples at the pixels' centres.
template <class Value>
struct SmoothnessRule {
  std::span<const SampleOf<Value>> centers;
  double faint;

  double at(std::size_t index) const { return brightness_of(centers[index].value); }

  bool is_smooth(Neighborhood around) const {
    return edges_across(around, 1, around.stride) + edges_across(around, around.stride, 1) == 0 &&
           !(curvature(around, 1) + curvature(around, around.stride) >
             kSmoothCurvature * std::max(at(around.center), faint));
  }

  bool varies_along_rows(Neighborhood around) const {
    const int excess = edges_across(around, 1, around.stride) - edges_across(around, around.stride, 1);
    return excess != 0 ? excess > 0 : curvature(around, 1) > curvature(around, around.stride);
  }

  /// Counts the changes of topology among the six steps that run in one direction.
  int edges_across(Neighborhood around, std::size_t step, std::size_t aside) const {
    int count = 0;
    for (std::size_t side = 0, middle = around.center - aside; side < 3; ++side, middle += aside) {
      count += centers[middle - step].topology != centers[middle].topology ? 1 : 0;
      count += centers[middle + step].topology != centers[middle].topology ? 1 : 0;
    }
    return count;
  }

  double curvature(Neighborhood around, std::size_t step) const {
    return std::abs(at(around.center - step) + at(around.center + step) - 2 * at(around.center));
  }
};

/// Converts the lines to the image plane. They end at the pixels' edges, since the filter is a box.
std::vector<Line> on_image_plane(const PixelLines& lines, const Frame& frame) {
  std::vector<Line> result(lines.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const Point from = lines.at(i, -0.5);
    const Point to = lines.at(i, 0.5);
    result[i] = {frame.at(from.x, from.y), frame.at(to.x, to.y)};
  }
  return result;
}

template <class Value, class Source>
std::vector<Value> sample_adaptively(const Source& source, const Frame& frame, const Tile& tile) {
  const Refinement refinement = source.refinement();
  const std::size_t lines = refinement.lines_per_pixel;
  const std::vector<SampleOf<Value>> centers = source.at(pixel_centers(frame, tile.grown_by(1)));
  const auto width = static_cast<std::size_t>(tile.width);
  std::vector<Value> means(width * static_cast<std::size_t>(tile.height));
  const std::vector<RoughPixel> rough = find_rough_pixels(
      tile, SmoothnessRule<Value>{centers, refinement.faint},
      [&](std::size_t index, Neighborhood around) { means[index] = centers[around.center].value; });
  const auto profiles =
      profiles_along(source, on_image_plane({rough, lines}, frame), 2, refinement.tolerance);
  for (std::size_t pixel = 0; pixel < rough.size(); ++pixel) {
    Value sum = {};
    for (std::size_t i = 0; i < lines; ++i) sum = sum + mean_of(profiles[pixel * lines + i]);
    // A ray that has failed at the centre marks its pixel, though no line passes there.
    const std::size_t index = rough[pixel].index;
    const Value& center = centers[(index / width + 1) * (width + 2) + index % width + 1].value;
    means[index] = std::isnan(brightness_of(center)) ? center : sum / static_cast<double>(lines);
  }
  return means;
}

template <class Value, class Source>
std::vector<Value> sample_evenly(const Source& source, const Frame& frame, const Tile& tile, int samples) {
  const std::vector<Point> centers = pixel_centers(frame, tile);
  std::vector<Point> points(centers.size());
  std::vector<Value> sums(centers.size());
  for (int index = 0; index < samples; ++index) {
    const Point offset = frame.pixel_size * lattice_offset(index, samples);
    for (std::size_t i = 0; i < centers.size(); ++i) points[i] = centers[i] + offset;
    const std::vector<SampleOf<Value>> layer = source.at(points);
    for (std::size_t i = 0; i < centers.size(); ++i) sums[i] = sums[i] + layer[i].value;
  }
  for (Value& sum : sums) sum = sum / samples;
  return sums;
}

}  // namespace

template <class Source, class Value>
std::vector<Value> pixel_means(const Source& source, const Frame& frame, const Tile& tile,
                               std::optional<int> samples) {
  assert(!samples || *samples > 0);
  return samples ? sample_evenly<Value>(source, frame, tile, *samples)
                 : sample_adaptively<Value>(source, frame, tile);
}

template std::vector<double> pixel_means(const Brightness&, const Frame&, const Tile&, std::optional<int>);
template std::vector<StokesSpectrum> pixel_means(const Polarimeter&, const Frame&, const Tile&,
                                                 std::optional<int>);

}  // namespace geodesic::internal
