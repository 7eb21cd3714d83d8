#include "geodesic/verify/diff/measurement.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "geodesic/verify/diff/disk_edges.h"
#include "geodesic/verify/diff/edge_tolerance.h"
#include "geodesic/verify/diff/flip.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kRowsPerBand = 16;
/// At most this fraction of the non-black pixels may pass as moved edges. More means that the whole image
/// moved.
constexpr double kMaxMovedEdgeFraction = 0.01;

bool locates_a_hit(const ChannelPair& channel) {
  return channel.name == "radius" || channel.name == "azimuth" || channel.name == "order";
}

/// Makes one pass over the pixels of a pair, and fills in a Diff's statistics and its maps of failing pixels.
class PixelPass {
 public:
  PixelPass(Diff& diff, bool allows_moved_edges)
      : diff_(diff),
        pair_(diff.pair),
        tolerance_(diff.result.tolerance),
        allows_moved_edges_(allows_moved_edges) {
    diff.failing.assign(pair_.channels.size(), std::vector<std::uint8_t>(pair_.size.pixels()));
    const auto height = static_cast<std::size_t>(pair_.size.height);
    const ErrorStatistics empty = {.name = "", .channels = std::vector<ChannelErrors>(pair_.channels.size())};
    const std::vector<ErrorStatistics> no_tallies(pair_.scene ? kRegionCount : 1, empty);
    std::vector<std::vector<ErrorStatistics>> bands((height + kRowsPerBand - 1) / kRowsPerBand, no_tallies);
    parallel_chunks(height, kRowsPerBand, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row)
        measure_row(static_cast<int>(row), bands[begin / kRowsPerBand]);
    });
    diff.result.whole = empty;
    diff.result.regions.clear();
    for (std::size_t region = 0; region < no_tallies.size(); ++region) {
      ErrorStatistics tally = empty;
      tally.name = region_name(region);
      for (const std::vector<ErrorStatistics>& band : bands) tally.add(band[region]);
      diff.result.whole.add(tally);
      if (pair_.scene && tally.pixels > 0) diff.result.regions.push_back(tally);
    }
  }

  double moved_edges() const { return static_cast<double>(moved_edges_); }

 private:
  struct PixelOutcome {
    bool fails = false;
    bool forgiven = false;
    bool moved_edge = false;
  };

  std::size_t region_at(std::size_t index) const { return pair_.scene ? pair_.scene->regions[index] : 0; }

  void measure_row(int row, std::vector<ErrorStatistics>& tallies) {
    std::vector<PixelOutcome> outcomes(static_cast<std::size_t>(pair_.size.width));
    const bool judges_whole_pixels = diff_.flip || tolerance_.max_displacement;
    bool any_differs = false;
    for (std::size_t c = 0; c < pair_.channels.size(); ++c) {
      const std::span<const float> reference = pair_.channels[c].reference.row(row);
      const std::span<const float> candidate = pair_.channels[c].candidate.row(row);
      if (!judges_whole_pixels &&
          std::memcmp(reference.data(), candidate.data(), reference.size_bytes()) == 0)
        continue;
      any_differs = true;
      for (int column = 0; column < pair_.size.width; ++column)
        measure_value(c, column, row, tallies, outcomes[static_cast<std::size_t>(column)]);
    }
    if (!any_differs && !pair_.scene) {
      tallies[0].pixels += outcomes.size();
      return;
    }
    moved_edges_ += std::ranges::count(outcomes, true, &PixelOutcome::moved_edge);
    for (int column = 0; column < pair_.size.width; ++column)
      count_pixel(column, row, tallies, outcomes[static_cast<std::size_t>(column)]);
  }

  /// FLIP and the displacement judge a pixel as a whole. It then fails in each channel that they read.
  bool fails_as_a_whole(const ChannelPair& channel, int column, int row) const {
    if (tolerance_.max_displacement)
      return locates_a_hit(channel) && pair_.graded->misplaced[pair_.size.index_of(column, row)] != 0;
    return diff_.flip && diff_.flip->at(column, row) > tolerance_.max_flip && is_used_by_flip(pair_, channel);
  }

  void measure_value(std::size_t c, int column, int row, std::vector<ErrorStatistics>& tallies,
                     PixelOutcome& outcome) {
    const ChannelPair& channel = pair_.channels[c];
    const Difference difference =
        difference_of(channel.quantity, channel.reference.at(column, row), channel.candidate.at(column, row));
    bool fails = fails_as_a_whole(channel, column, row);
    if (difference.absolute == 0 && !fails) return;
    ChannelErrors errors = {.differing = difference.absolute == 0 ? 0U : 1U,
                            .worst_column = column,
                            .worst_row = row,
                            .worst_error = difference.absolute};
    if (std::isfinite(difference.absolute)) {
      const bool is_beyond = !is_within_thresholds(channel, difference);
      fails = fails || (is_beyond && !is_excused(channel, difference, column, row, outcome));
      errors.max_abs = errors.sum_abs = difference.absolute;
      errors.max_rel = std::isfinite(difference.relative) ? difference.relative : 0;
      errors.max_ulps = difference.ulps;
      errors.forgiven = is_beyond && !fails ? 1 : 0;
    } else {
      errors.non_finite = 1;
      fails = true;
    }
    const std::size_t index = pair_.size.index_of(column, row);
    errors.failing = diff_.failing[c][index] = fails ? 1 : 0;
    outcome.fails |= fails;
    outcome.forgiven |= errors.forgiven > 0;
    tallies[region_at(index)].channels[c].add(errors);
  }

  bool is_within_thresholds(const ChannelPair& channel, const Difference& difference) const {
    return tolerance_.max_displacement || (tolerance_.uses_only_flip() && is_used_by_flip(pair_, channel)) ||
           tolerance_.accepts(difference);
  }

  /// Whether a value that is beyond the thresholds is within the edge tolerance.
  bool is_excused(const ChannelPair& channel, const Difference& difference, int column, int row,
                  PixelOutcome& outcome) const {
    if (tolerance_.ray_error == 0) return false;
    if (tolerance_.accepts(difference, channel.edge_tolerance_at(column, row)) ||
        starts_after_a_crossing(pair_, channel, column, row))
      return true;
    const bool has_moved = allows_moved_edges_ && !channel.edge_tolerance_is_traced &&
                           is_moved_edge(channel, pair_.size, column, row, tolerance_);
    outcome.moved_edge |= has_moved;
    return has_moved;
  }

  void count_pixel(int column, int row, std::vector<ErrorStatistics>& tallies, PixelOutcome outcome) const {
    ErrorStatistics& tally = tallies[region_at(pair_.size.index_of(column, row))];
    if (diff_.flip) {
      const double flip = diff_.flip->at(column, row);
      tally.flip_sum += flip;
      tally.flip_max = std::max(tally.flip_max, flip);
    }
    ++tally.pixels;
    if (outcome.fails) ++tally.failing;
    if (outcome.forgiven && !outcome.fails) ++tally.forgiven;
  }

  Diff& diff_;
  const ImagePair& pair_;
  const Tolerance& tolerance_;
  bool allows_moved_edges_;
  std::atomic<std::ptrdiff_t> moved_edges_ = 0;
};

double lit_pixels(const ImagePair& pair) {
  std::ptrdiff_t count = 0;
  for (int row = 0; row < pair.size.height; ++row)
    count +=
        std::ranges::count_if(pair.channels[0].reference.row(row), [](float value) { return value != 0; });
  return static_cast<double>(count);
}

}  // namespace

void measure_errors(Diff& diff) {
  const Tolerance& tolerance = diff.result.tolerance;
  const bool has_edge_tolerance = tolerance.ray_error > 0;
  if (has_edge_tolerance) add_edge_tolerance(diff.pair, tolerance.ray_error);
  if (tolerance.max_flip) diff.flip = flip_of(diff.pair);
  const double moved = PixelPass(diff, has_edge_tolerance).moved_edges();
  if (moved == 0) return;
  std::vector<std::string>& notes = diff.result.notes;
  // A scene says where its edges are, and in a picture that fails anyway other mistakes move the radii too.
  const bool needs_radii = !diff.pair.scene && diff.result.whole.failing_share() <= tolerance.max_failing;
  const std::vector<std::string> changes =
      needs_radii ? changed_disk_edges(diff.pair, tolerance) : std::vector<std::string>();
  notes.insert(notes.end(), changes.begin(), changes.end());
  if (!changes.empty() || moved > kMaxMovedEdgeFraction * lit_pixels(diff.pair)) {
    const PixelPass strict(diff, false);
  } else {
    notes.push_back(fmt::format("{} pixels pass as edges that moved by less than a pixel", moved));
  }
}

}  // namespace geodesic::internal
