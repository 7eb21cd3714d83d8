// Samples the brightness adaptively along straight lines of the image plane.
#pragma once

#include <cassert>

#include "geodesic/render/sampling/adaptive_sampler.h"
#include "geodesic/render/sampling/brightness.h"

namespace geodesic::internal {

struct Line {
  Point from, to;

  /// `position` runs from 0 at `from` to 1 at `to`.
  Point at(double position) const { return from + position * (to - from); }
};

using ProfileNode = LineNode<Sample>;

/// The brightness along one line, which is taken to be linear between the nodes.
using Profile = SampledLine<Sample>;

/// Returns the mean light along the line, by the trapezoidal rule.
template <class Value>
Value mean_of(const SampledLine<SampleOf<Value>>& profile) {
  Value sum = {};
  for (std::size_t i = 0; i + 1 < profile.size(); ++i)
    sum = sum + (profile[i + 1].position - profile[i].position) *
                    (profile[i].sample.value + profile[i + 1].sample.value);
  return sum / 2;
}

/// The rule by which LineSampler refines a profile.
template <class Source>
struct ProfileRule {
  const Source& source;
  std::span<const Line> lines;
  Refinement refinement;

  auto sample(std::span<const LinePoint> wanted) const {
    std::vector<Point> points(wanted.size());
    std::ranges::transform(wanted, points.begin(),
                           [&](LinePoint point) { return lines[point.line].at(point.position); });
    return source.at(points);
  }

  auto split_test(const auto& profile) const {
    const double allowed = refinement.tolerance * std::max(brightness_of(mean_of(profile)), refinement.faint);
    return [this, allowed](const auto& a, const auto& b) {
      const double width = b.position - a.position;
      const double uncertainty = std::abs(brightness_of(a.sample.value) - brightness_of(b.sample.value)) +
                                 (a.sample.topology == b.sample.topology ? 0 : refinement.ring_brightness);
      return width > refinement.shortest_part && uncertainty * width > allowed;
    };
  }

  static bool merge(const auto& /*profile*/) { return false; }
};

/// Cuts each line into `intervals` equal parts, and halves them until no part's error can exceed `tolerance`
/// times the line's mean. A part whose ends differ in topology is assumed to hide a ring, so that no ring is
/// missed.
template <class Source>
auto profiles_along(const Source& source, std::span<const Line> lines, int intervals, double tolerance) {
  assert(intervals > 0 && tolerance > 0);
  ProfileRule<Source> rule = {source, lines, source.refinement()};
  rule.refinement.tolerance = tolerance;
  return LineSampler<SampleOf<typename Source::Value>, ProfileRule<Source>>(lines.size(), rule)
      .run({0, 1, intervals});
}

}  // namespace geodesic::internal
