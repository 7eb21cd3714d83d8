#include "geodesic/render/styles/plate/even_parcels.h"

#include <numeric>

#include "geodesic/base/core/parallel.h"
#include "geodesic/render/styles/plate/dot_demand.h"
#include "geodesic/render/styles/plate/exclusion.h"
#include "geodesic/render/styles/plate/parcels.h"

namespace geodesic::internal {
namespace {

/// There are at most this many candidates for each dot. More would make the dots more even, but
/// shorter-lived.
constexpr double kMostSurplus = 5;
/// A dot grows to its full size while its threshold falls by this fraction below the limit for candidates.
constexpr double kThresholdRamp = 0.08;
/// A dot is absent for this fraction of a loop on each side of its jump, and takes as long to shrink or grow.
constexpr double kRestartRamp = 0.012;
/// Fainter tones keep the distance of this one, which bounds the search for neighbours.
constexpr double kLeastTone = 1e-3;
/// Candidates this many plate units beyond the frame keep its border from getting too many dots.
constexpr double kBorderUnits = 1;
constexpr std::uint32_t kRadialBands = 128;
constexpr std::size_t kParcelsInChunk = 16384;

/// This is the finalizer of MurmurHash3 (Appleby 2011).
std::uint32_t mixed_bits(std::uint32_t bits) {
  bits = (bits ^ bits >> 16U) * 0x85ebca6bU;
  bits = (bits ^ bits >> 13U) * 0xc2b2ae35U;
  return bits ^ bits >> 16U;
}

/// A float32 holds the top 24 bits exactly.
double fraction_of(std::uint32_t bits) { return (bits >> 8U) * 0x1p-24; }

/// Candidates, and the parcels that they belong to.
struct Candidates {
  std::vector<Candidate> places;
  std::vector<ChosenParcel> parcels;
};

class CandidateFinder {
 public:
  CandidateFinder(const PlateLayout& layout, const Tracer& tracer, const OrderImage& image)
      : layout_(layout),
        image_(image),
        demand_(layout, tracer, image),
        radii_(layout.style.parcels, tracer.world().annulus()),
        spin_(tracer.world().black_hole.spin),
        clock_(tracer.clock()) {
    const auto edge = [&](std::size_t band) {
      return square(radii_.root_at(layout.style.parcels * static_cast<double>(band) / kRadialBands));
    };
    for (std::size_t band = 0; band < kRadialBands; ++band) {
      bounds_[band] = demand_.bounds_between(edge(band), edge(band + 1));
      for (double& bound : bounds_[band]) bound *= kMostSurplus * (1 + kThresholdRamp) / present_share();
      highest_bound_ = std::max(highest_bound_, std::ranges::max(bounds_[band]));
    }
  }

  /// No parcel from this id on is a candidate.
  std::size_t end_id() const {
    return static_cast<std::size_t>(std::ceil(min(highest_bound_, 1.0) * layout_.style.parcels));
  }

  Candidates among(std::size_t first_id, std::size_t end_id) const {
    const int count = layout_.style.parcels;
    const std::vector<std::uint32_t> ids = within_bounds(first_id, end_id);
    Candidates found;
    found.places.reserve(ids.size());
    found.parcels.reserve(ids.size());
    for (const std::uint32_t id : ids) {
      const ParcelConstants parcel = parcel_constants(id, count, layout_.style.seed);
      const auto [root, phase] = root_and_phase_of(parcel);
      image_.map.each_image(square(root), phase, [&](const InverseMap::Guess& guess) {
        const std::optional<Candidate> candidate = candidate_at(guess, parcel);
        if (!candidate) return;
        found.places.push_back(*candidate);
        found.parcels.push_back({guess, static_cast<int>(id)});
      });
    }
    return found;
  }

 private:
  /// Returns √r and the azimuth at the clock's time.
  std::pair<double, double> root_and_phase_of(const ParcelConstants& parcel) const {
    const double root = radii_.root_at(layout_.style.parcels * parcel.inside);
    return {root, 2 * kPi * parcel.turn + time_of(parcel) * orbit_angular_velocity(spin_, root)};
  }

  /// Returns the ids that pass a quick test. It has no branch, which would be unpredictable.
  [[gnu::flatten]] std::vector<std::uint32_t> within_bounds(std::size_t first_id, std::size_t end_id) const {
    std::vector<std::uint32_t> ids(end_id - first_id);
    std::size_t count = 0;
    for (auto id = static_cast<std::uint32_t>(first_id); id < end_id; ++id) {
      const ParcelConstants parcel = parcel_constants(id, layout_.style.parcels, layout_.style.seed);
      const DotDemand::Bounds& bounds = bounds_[static_cast<std::size_t>(parcel.inside * kRadialBands)];
      ids[count] = id;
      count += static_cast<std::size_t>(parcel.threshold <
                                        bounds[InverseMap::bin_of(root_and_phase_of(parcel).second)]);
    }
    ids.resize(count);
    return ids;
  }

  double present_share() const { return clock_.loop > 0 ? 1 - 2 * kRestartRamp : 1; }

  double time_of(const ParcelConstants& parcel) const {
    if (clock_.loop == 0) return clock_.now;
    return (age_ - static_cast<double>(age_ > parcel.restart)) * clock_.loop;
  }

  double restart_margin(const ParcelConstants& parcel) const {
    const double apart = abs(age_ - parcel.restart);
    return clock_.loop > 0 ? kFullMargin * (min(apart, 1 - apart) / kRestartRamp - 1) : kFullMargin;
  }

  /// An image that is only a few dots wide has too few neighbours to exclude a surplus, so it gets less of
  /// one.
  double surplus_limit(const InverseMap::Guess& guess, double spacing) const {
    const double width = guess.radius * InverseMap::between_nodes(guess.index, [&](std::size_t node) {
                           return image_.width_per_radius[node];
                         });
    return std::clamp(width / spacing, 1.0, kMostSurplus);
  }

  std::optional<Candidate> candidate_at(const InverseMap::Guess& guess, const ParcelConstants& parcel) const {
    const DotDemand::Wanted wanted = demand_.at(guess);
    const double share = wanted.share / present_share();
    if (!(parcel.threshold < kMostSurplus * (1 + kThresholdRamp) * share)) return std::nullopt;
    const Point place = image_.map.rough_place(guess);
    if (!layout_.frame.contains(place, kBorderUnits * layout_.unit)) return std::nullopt;
    const double spacing = layout_.spacing / sqrt(max(wanted.tone, kLeastTone));
    const double limit = surplus_limit(guess, spacing);
    const double margin =
        min(kFullMargin * (1 - parcel.threshold / (limit * share)) / kThresholdRamp, restart_margin(parcel));
    if (margin <= -kFullMargin) return std::nullopt;
    return Candidate{place, spacing, spacing * exclusion_distance(min(limit, 1 / share)), margin};
  }

  const PlateLayout& layout_;
  const OrderImage& image_;
  DotDemand demand_;
  ParcelRadii radii_;
  double spin_;
  Clock clock_;
  double age_ = clock_.loop > 0 ? clock_.now / clock_.loop - std::floor(clock_.now / clock_.loop)
                                : 0;  ///< The fraction of the loop that has passed.
  /// These are upper bounds on the thresholds of candidates, by band of radius and bin of phase.
  std::vector<DotDemand::Bounds> bounds_ = std::vector<DotDemand::Bounds>(kRadialBands);
  double highest_bound_ = 0;
};

/// Returns the factor on a dot's diameter that evens out the ink. Dots swell beside gaps and shrink in
/// crowds. They also swell where the tone is high, since they overlap more than a still's dots do.
double size_correction(const Candidate& candidate, double ink, const PlateLayout& layout) {
  const double tone = square(layout.spacing / candidate.spacing);
  const double evened = std::clamp(1 / sqrt(max(ink, 0.1)), 0.8, 1.2);
  const double strength = candidate.distance / (candidate.spacing * exclusion_distance(kMostSurplus));
  return linear_mix(1.0, evened * (1 + 0.25 * square(tone)), strength);
}

}  // namespace

// Radii follow the multiples of the golden ratio, so that the parcels below any threshold make no rings.
ParcelConstants parcel_constants(std::uint32_t id, int count, int seed) {
  const std::uint32_t golden = id * 0x9e3779b9U + mixed_bits(static_cast<std::uint32_t>(seed));
  const std::uint32_t random = mixed_bits(golden);
  return {fraction_of(golden), fraction_of(random), (id + 0.5) / count, fraction_of(random * 0x9e3779b9U)};
}

std::vector<ChosenParcel> evenly_spaced_parcels(const PlateLayout& layout, const Tracer& tracer,
                                                const OrderImage& image) {
  const CandidateFinder finder(layout, tracer, image);
  const std::size_t count = finder.end_id();
  std::vector<Candidates> chunks((count + kParcelsInChunk - 1) / kParcelsInChunk);
  parallel_for(chunks.size(), [&](std::size_t i) {
    chunks[i] = finder.among(i * kParcelsInChunk, std::min(count, (i + 1) * kParcelsInChunk));
  });
  std::vector<Candidate> places;
  places.reserve(std::transform_reduce(chunks.begin(), chunks.end(), std::size_t{0}, std::plus(),
                                       [](const Candidates& chunk) { return chunk.places.size(); }));
  for (const Candidates& chunk : chunks)
    places.insert(places.end(), chunk.places.begin(), chunk.places.end());
  const std::vector<ExclusionResult> results =
      exclude_crowded(places, layout.frame, kBorderUnits * layout.unit, layout.spacing);
  std::vector<ChosenParcel> chosen;
  for (std::size_t i = 0; const Candidates& chunk : chunks) {
    for (const ChosenParcel& parcel : chunk.parcels) {
      const auto [margin, ink] = results[i];
      if (margin > 0)
        chosen.emplace_back(parcel).size =
            sqrt(margin / kFullMargin) * size_correction(places[i], ink, layout);
      ++i;
    }
  }
  return chosen;
}

}  // namespace geodesic::internal
