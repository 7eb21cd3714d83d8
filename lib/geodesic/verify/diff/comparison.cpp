#include "geodesic/verify/diff/comparison.h"

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/verify/diff/causes.h"
#include "geodesic/verify/diff/measurement.h"

namespace geodesic::internal {
namespace {

bool is_all_finite(const ErrorStatistics& tally) {
  return std::ranges::all_of(tally.channels,
                             [](const ChannelErrors& errors) { return errors.non_finite == 0; });
}

bool judge_by_thresholds(Comparison& result) {
  const auto judge = [&](ErrorStatistics& tally) {
    return tally.passed = tally.failing_share() <= result.tolerance.max_failing && is_all_finite(tally);
  };
  bool passed = judge(result.whole);
  for (ErrorStatistics& region : result.regions) passed &= judge(region);
  return passed;
}

bool judge_by_grade(Comparison& result, double max_displacement) {
  const std::vector<std::string> shortfalls = result.grade.value().shortfalls(max_displacement);
  result.notes.insert(result.notes.begin(), shortfalls.begin(), shortfalls.end());
  for (std::size_t c = 0; c < result.channels.size(); ++c) {
    if (const std::uint64_t count = result.whole.channels[c].non_finite; count > 0)
      result.notes.push_back(
          fmt::format("{} is NaN or infinite in {} of the pixels", result.channels[c], count));
  }
  result.whole.passed = shortfalls.empty() && is_all_finite(result.whole);
  for (ErrorStatistics& region : result.regions) region.passed = result.whole.passed || region.failing == 0;
  return result.whole.passed;
}

}  // namespace

void ChannelErrors::add(const ChannelErrors& other) {
  if (other.worst_row >= 0 && (worst_row < 0 || std::pair{other.failing > 0, other.worst_error} >
                                                    std::pair{failing > 0, worst_error})) {
    worst_column = other.worst_column;
    worst_row = other.worst_row;
    worst_error = other.worst_error;
  }
  differing += other.differing;
  failing += other.failing;
  forgiven += other.forgiven;
  non_finite += other.non_finite;
  sum_abs += other.sum_abs;
  max_rel = std::max(max_rel, other.max_rel);
  max_ulps = std::max(max_ulps, other.max_ulps);
  max_abs = std::max(max_abs, other.max_abs);
}

void ErrorStatistics::add(const ErrorStatistics& other) {
  pixels += other.pixels;
  failing += other.failing;
  forgiven += other.forgiven;
  flip_sum += other.flip_sum;
  flip_max = std::max(flip_max, other.flip_max);
  for (std::size_t c = 0; c < channels.size(); ++c) channels[c].add(other.channels[c]);
}

std::vector<std::string> Comparison::all_notes() const {
  std::vector<std::string> all = notes;
  all.insert(all.end(), untested.begin(), untested.end());
  return all;
}

std::string_view Comparison::verdict() const {
  if (!passed) return "different";
  const auto is_equal = [](const ChannelErrors& errors) { return errors.differing == 0; };
  return std::ranges::all_of(whole.channels, is_equal) ? "same" : "within tolerance";
}

Diff compare_pair(ImagePair pair, const Tolerance& tolerance) {
  Comparison start = {pair.reference_name, pair.candidate_name, pair.size, pair.candidate_size, tolerance};
  start.mismatches = pair.mismatches;
  start.notes = pair.notes;
  start.untested = pair.untested;
  if (pair.graded) start.grade = pair.graded->grade;
  Diff diff = {std::move(pair), std::move(start)};
  Comparison& result = diff.result;
  if (result.size != result.candidate_size || diff.pair.channels.empty()) return diff;
  for (const ChannelPair& channel : diff.pair.channels) result.channels.push_back(channel.name);
  if (tolerance.max_displacement && !result.grade) {
    throw Error(
        "{}: the preset {} needs a scene with a thin disk as the reference, and the channels radius and "
        "azimuth",
        result.candidate, tolerance.preset);
  }
  measure_errors(diff);
  const bool passed = tolerance.max_displacement ? judge_by_grade(result, *tolerance.max_displacement)
                                                 : judge_by_thresholds(result);
  if (!passed) result.causes = likely_causes(diff.pair, tolerance);
  result.passed = passed && result.mismatches.empty();
  return diff;
}

}  // namespace geodesic::internal
