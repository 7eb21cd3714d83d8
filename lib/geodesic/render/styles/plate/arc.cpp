#include "geodesic/render/styles/plate/arc.h"

#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/render/sampling/line_profile.h"

namespace geodesic::internal {
namespace {

constexpr int kFirstSpokes = 256;
constexpr int kMaxSubdivisions = 12;
constexpr int kIntervalsPerSpoke = 16;
constexpr double kSpokeTolerance = 1.0 / 512;
/// The distance between the dots of a chain, in dot diameters.
constexpr double kChainPitch = 0.4;
/// An image up to this many dot diameters wide gets a full chain, which fades out at twice that width.
constexpr double kThinDirectImage = 0.5;
constexpr double kThinHigherImage = 4;
/// Beside a full chain, a smaller fraction of scattered dots is dropped, since it would look like noise.
constexpr double kLeastShareBesideChain = 0.4;

/// Holds the integrals of brightness times 1, s and s², and of tone, over the position s along a spoke.
struct Moments {
  double mass = 0, first = 0, second = 0, tone = 0;
  double peak_tone = 0;
};

Moments moments_of(const Profile& profile, const PlateLayout& layout) {
  Moments sum;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    const double position = profile[i].position;
    const double width =
        (profile[std::min(i + 1, profile.size() - 1)].position - profile[i == 0 ? 0 : i - 1].position) / 2;
    const double mass = width * profile[i].sample.value;
    sum.mass += mass;
    sum.first += mass * position;
    sum.second += mass * position * position;
    sum.peak_tone = std::max(sum.peak_tone, layout.tone(profile[i].sample.value));
    sum.tone += width * layout.tone(profile[i].sample.value);
  }
  return sum;
}

Arc::Spoke spoke_of(double angle, const Line& line, const Moments& moments, const PlateLayout& layout,
                    int order) {
  if (!(moments.mass > 0)) return {.angle = angle, .middle = {}};
  const double reach = length(line.to);
  const double middle = moments.first / moments.mass;
  const double variance = std::max(moments.second / moments.mass - middle * middle, 0.0);
  // A uniform strip of width w has the variance w²/12.
  const double width = reach * sqrt(12 * variance) / layout.dot_diameter;
  const double chain_share =
      std::clamp(2 - width / (order == 0 ? kThinDirectImage : kThinHigherImage), 0.0, 1.0);
  const double wanted_per_length = moments.tone * reach / square(layout.spacing);
  const bool is_dotted = layout.style.arc_style == PlateStyle::ArcStyle::dots;
  const double fullness = is_dotted ? moments.peak_tone : 1;
  const double chained_per_length = fullness * chain_share / (kChainPitch * layout.dot_diameter);
  const double left_over = 1 - chained_per_length / wanted_per_length;
  const double scattered_share = left_over >= kLeastShareBesideChain * chain_share ? left_over : 0;
  return {angle,       line.at(middle), true,
          chain_share, scattered_share, is_dotted ? 1 : sqrt(moments.peak_tone),
          fullness};
}

bool has_chain(const Arc::Spoke& spoke) { return spoke.chain_share > 0; }

}  // namespace

Arc::Arc(const PlateLayout& layout, const Tracer& tracer, int order)
    : pitch_(kChainPitch * layout.dot_diameter), order_(order) {
  assert(order >= 0);
  const Brightness brightness = {tracer, tracer.world().disk->gains().only(order, order)};
  std::vector<double> angles;
  for (int i = 0; i <= kFirstSpokes; ++i) angles.push_back(kPi * (2.0 * i / kFirstSpokes - 1));
  for (int halvings = 0; halvings <= kMaxSubdivisions && !angles.empty(); ++halvings) {
    const std::vector<Spoke> added = measure(layout, brightness, angles);
    spokes_.insert(spokes_.end(), added.begin(), added.end());
    std::ranges::sort(spokes_, {}, &Spoke::angle);
    angles = angles_in_gaps(layout.frame);
  }
  if (std::ranges::none_of(spokes_, has_chain)) spokes_.clear();
}

std::vector<Arc::Spoke> Arc::measure(const PlateLayout& layout, const Brightness& brightness,
                                     const std::vector<double>& angles) const {
  const double reach = length(layout.frame.center) + length(layout.frame.extent) / 2;
  std::vector<Spoke> spokes(angles.size());
  parallel_chunks(angles.size(), 32, [&](std::size_t begin, std::size_t end) {
    std::vector<Line> lines;
    for (std::size_t i = begin; i < end; ++i) {
      const auto [sin, cos] = sincos(angles[i]);
      lines.push_back({{0, 0}, {reach * cos, reach * sin}});
    }
    const std::vector<Profile> profiles =
        profiles_along(brightness, lines, kIntervalsPerSpoke, kSpokeTolerance);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      spokes[begin + i] =
          spoke_of(angles[begin + i], lines[i], moments_of(profiles[i], layout), layout, order_);
    }
  });
  return spokes;
}

std::vector<double> Arc::angles_in_gaps(const Frame& frame) const {
  std::vector<double> angles;
  for (std::size_t i = 0; i + 1 < spokes_.size(); ++i) {
    const Spoke& a = spokes_[i];
    const Spoke& b = spokes_[i + 1];
    const double gap = length(a.middle - b.middle);
    const bool in_view = frame.contains(a.middle, gap);
    if ((has_chain(a) || has_chain(b)) && in_view && gap > pitch_) {
      angles.push_back((a.angle + b.angle) / 2);
    }
  }
  return angles;
}

std::vector<Point> Arc::chain() const {
  std::vector<Point> dots;
  double accumulated = 0.5;
  for (std::size_t i = 0; i + 1 < spokes_.size(); ++i) {
    const Spoke& a = spokes_[i];
    const Spoke& b = spokes_[i + 1];
    const double gap = length(a.middle - b.middle);
    if (!a.lit || !b.lit || gap > pitch_) continue;
    const double increment =
        (a.chain_fullness * a.chain_share + b.chain_fullness * b.chain_share) / 2 * gap / pitch_;
    accumulated += increment;
    if (accumulated < 1) continue;
    accumulated -= 1;
    dots.push_back(b.middle + accumulated / increment * (a.middle - b.middle));
  }
  return dots;
}

Arc::Spoke Arc::spoke_at(Point place) const {
  if (spokes_.empty()) return {};
  const auto after = std::ranges::lower_bound(spokes_, atan2(place.y, place.x), {}, &Spoke::angle);
  return after == spokes_.end() ? spokes_.back() : *after;
}

}  // namespace geodesic::internal
