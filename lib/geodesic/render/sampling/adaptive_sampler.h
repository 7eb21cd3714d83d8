// The adaptive sampler that all styles share.
//
// It traces one ray through each pixel's centre and compares it with its eight neighbours. A smooth pixel
// keeps that sample. A rough one is crossed by parallel lines, whose intervals are halved until they resolve
// every edge and ring, however thin. A style supplies what a sample is, when two samples differ, and its
// filter.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "geodesic/base/core/tile.h"
#include "geodesic/base/math/point.h"

namespace geodesic::internal {

/// A pixel's sample and its neighbours', as indices into the samples of a tile grown by one pixel.
struct Neighborhood {
  std::uint32_t center;
  std::uint32_t stride;  ///< From one row to the next.
};

struct RoughPixel {
  Point center;            ///< In pixels, from the top left corner of the picture.
  std::uint32_t index;     ///< In its tile, row by row.
  bool varies_along_rows;  ///< Whether horizontal lines cross its detail more squarely than vertical ones.
};

/// Sorts a tile's pixels. `rule` has is_smooth(Neighborhood) and varies_along_rows(Neighborhood). Each smooth
/// pixel goes to `take_smooth(index, Neighborhood)`, and the others are returned.
template <class Rule, class TakeSmooth>
std::vector<RoughPixel> find_rough_pixels(const Tile& tile, const Rule& rule, const TakeSmooth& take_smooth) {
  std::vector<RoughPixel> rough;
  const auto stride = static_cast<std::uint32_t>(tile.width + 2);
  Neighborhood around = {stride + 1, stride};
  std::uint32_t index = 0;
  for (int row = tile.top; row < tile.top + tile.height; ++row, around.center += 2) {
    for (int column = tile.left; column < tile.left + tile.width; ++column, ++index, ++around.center) {
      if (rule.is_smooth(around)) {
        take_smooth(index, around);
      } else {
        rough.push_back({{column + 0.5, row + 0.5}, index, rule.varies_along_rows(around)});
      }
    }
  }
  return rough;
}

/// The evenly spaced lines that cross some rough pixels, numbered pixel by pixel.
struct PixelLines {
  std::span<const RoughPixel> pixels;
  std::size_t lines_per_pixel;

  std::size_t size() const { return pixels.size() * lines_per_pixel; }
  const RoughPixel& pixel_of(std::size_t line) const { return pixels[line / lines_per_pixel]; }

  /// Turns lengths along and across a line into lengths to the right and downwards.
  Point oriented(std::size_t line, double along, double across) const {
    return pixel_of(line).varies_along_rows ? Point{along, across} : Point{across, along};
  }

  /// The point of the picture that lies `along` pixels from the middle of a line.
  Point at(std::size_t line, double along) const {
    const double across =
        (static_cast<double>(line % lines_per_pixel) + 0.5) / static_cast<double>(lines_per_pixel) - 0.5;
    return pixel_of(line).center + oriented(line, along, across);
  }
};

/// A place on one of the lines.
struct LinePoint {
  std::size_t line;
  double position;
};

template <class Sample>
struct LineNode {
  double position;
  Sample sample;
};

/// The samples along one line, in order of position.
template <class Sample>
using SampledLine = std::vector<LineNode<Sample>>;

/// Where each line is sampled at first, and how often its intervals may then be halved.
struct LineGrid {
  double from, to;
  int intervals;
  int max_rounds = std::numeric_limits<int>::max();
};

/// Samples lines adaptively. All lines are refined together, a round at a time, which keeps the solvers'
/// vectors full. The rule has these members:
/// - `sample(points)` gives a vector with a Sample for each LinePoint.
/// - `split_test(line)` gives a function of two neighbouring nodes, which says whether to halve their
/// interval.
/// - `merge(line)` may drop nodes after each round, and returns whether it did.
template <class Sample, class Rule>
class LineSampler {
 public:
  LineSampler(std::size_t line_count, const Rule& rule) : rule_(rule), lines_(line_count) {}

  std::vector<SampledLine<Sample>> run(const LineGrid& grid) && {
    start(grid);
    for (int round = 0; round < grid.max_rounds && !active_.empty(); ++round) {
      find_midpoints();
      add_samples();
    }
    return std::move(lines_);
  }

 private:
  void start(const LineGrid& grid) {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      lines_[line].reserve(4 * static_cast<std::size_t>(grid.intervals));
      active_.push_back(line);
      for (int i = 0; i <= grid.intervals; ++i)
        points_.push_back({line, grid.from + (grid.to - grid.from) * i / grid.intervals});
    }
    const std::vector<Sample> samples = rule_.sample(points_);
    for (std::size_t i = 0; i < points_.size(); ++i)
      lines_[points_[i].line].push_back({points_[i].position, samples[i]});
  }

  void find_midpoints() {
    points_.clear();
    for (const std::size_t line : active_) {
      const SampledLine<Sample>& nodes = lines_[line];
      const auto should_split = rule_.split_test(nodes);
      for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
        if (should_split(nodes[i], nodes[i + 1]))
          points_.push_back({line, nodes[i].position + (nodes[i + 1].position - nodes[i].position) / 2});
      }
    }
  }

  /// A line that a round leaves unchanged is finished.
  void add_samples() {
    const std::vector<Sample> samples = rule_.sample(points_);
    std::size_t next = 0;
    std::size_t kept = 0;
    for (const std::size_t line : active_) {
      SampledLine<Sample>& nodes = lines_[line];
      const std::size_t first = next;
      for (; next < points_.size() && points_[next].line == line; ++next) {
        const double position = points_[next].position;
        nodes.insert(std::ranges::upper_bound(nodes, position, {}, &LineNode<Sample>::position),
                     {position, samples[next]});
      }
      if (rule_.merge(nodes) || next > first) active_[kept++] = line;
    }
    active_.resize(kept);
  }

  const Rule& rule_;
  std::vector<SampledLine<Sample>> lines_;
  std::vector<std::size_t> active_;
  std::vector<LinePoint> points_;
};

/// For a fixed number of samples in each pixel: point `index` of a Fibonacci lattice of `count` points, in
/// pixels from the pixel's centre, which is their mean.
Point lattice_offset(int index, int count);

}  // namespace geodesic::internal
