#include "geodesic/verify/fit/observations.h"

#include <algorithm>

#include "geodesic/base/math/random.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kObservations = 400;
/// Distances in pixels are chosen for a picture of this height, and grow with a larger one.
constexpr int kBaseHeight = 144;

int scaled_distance(const RayData& data, int pixels) {
  return pixels * std::max(std::min(data.size().height, data.size().width) / kBaseHeight, 1);
}

/// Takes the changes of a quantity from a pixel to its left, right, upper and lower neighbours. Returns how
/// far it must go for the quantity to change by 1, or 0 if there is an edge between them.
double pixels_per_unit(const std::array<Vec3, 4>& changes) {
  const double slope =
      sqrt(squared_length(changes[1] - changes[0]) + squared_length(changes[3] - changes[2])) / 2;
  const double bend = length(changes[0] + changes[1]) + length(changes[2] + changes[3]);
  return bend < slope && slope < 1 ? 1 / slope : 0;
}

constexpr std::array<std::pair<int, int>, 4> kNeighbors = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

std::optional<Observation> observe_hit(const RayData& data, int column, int row) {
  const std::optional<PixelHit> hit = data.hit_at(column, row);
  if (!hit || hit->order > 2) return std::nullopt;
  std::array<Vec3, 4> radial;
  std::array<Vec3, 4> around;
  for (std::size_t i = 0; const auto& [across, down] : kNeighbors) {
    const std::optional<PixelHit> next = data.hit_at(column + across, row + down);
    if (!next || next->order != hit->order) return std::nullopt;
    radial[i].x = log(next->radius / hit->radius);
    around[i++].x = wrap_angle(next->azimuth.value_or(0) - hit->azimuth.value_or(0));
  }
  const Observation seen = {column, row, hit, {}, pixels_per_unit(radial), pixels_per_unit(around)};
  const bool is_smooth = seen.pixels_per_log_radius > 0 && (seen.pixels_per_azimuth > 0 || !hit->azimuth);
  return is_smooth ? std::optional(seen) : std::nullopt;
}

std::optional<Observation> observe_sky(const RayData& data, int column, int row) {
  const std::optional<Vec3> sky = data.sky_at(column, row);
  if (!sky) return std::nullopt;
  std::array<Vec3, 4> changes;
  for (std::size_t i = 0; const auto& [across, down] : kNeighbors) {
    const std::optional<Vec3> next = data.sky_at(column + across, row + down);
    if (!next) return std::nullopt;
    changes[i++] = *next - *sky;
  }
  const Observation seen = {column, row, std::nullopt, *sky, 0, 0, pixels_per_unit(changes)};
  return seen.pixels_per_sky_angle > 0 ? std::optional(seen) : std::nullopt;
}

/// The sky changes fastest where the hole bends light the most.
double importance_of(const Observation& seen) {
  return seen.hit ? 1 / square(seen.hit->radius) : 1 / seen.pixels_per_sky_angle;
}

/// Draws without replacement, by giving each the key ln(u)/weight for a random u (Efraimidis and Spirakis
/// 2006).
std::vector<Observation> draw_from(const std::vector<Observation>& all, std::size_t count) {
  std::vector<std::pair<double, std::size_t>> keys;
  keys.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    keys.emplace_back(-log(1 - RandomSequence(0, i).unit()) / importance_of(all[i]), i);
  std::ranges::sort(keys);
  keys.resize(std::min(count, keys.size()));
  std::vector<Observation> drawn(keys.size());
  std::ranges::transform(keys, drawn.begin(), [&](const auto& key) { return all[key.second]; });
  return drawn;
}

}  // namespace

std::vector<Observation> choose_observations(const RayData& data) {
  const int stride = scaled_distance(data, 1);
  std::vector<Observation> hits;
  std::vector<Observation> skies;
  for (int row = 0; row < data.size().height; row += stride) {
    for (int column = 0; column < data.size().width; column += stride) {
      if (const auto hit = observe_hit(data, column, row)) hits.push_back(*hit);
      if (const auto sky = observe_sky(data, column, row)) skies.push_back(*sky);
    }
  }
  std::vector<Observation> chosen = draw_from(hits, skies.empty() ? kObservations : kObservations / 2);
  std::ranges::copy(draw_from(skies, kObservations - chosen.size()), std::back_inserter(chosen));
  return chosen;
}

RadiusRange shown_radii(const RayData& data) {
  RadiusRange range;
  for (int row = 0; row < data.size().height; ++row) {
    for (int column = 0; column < data.size().width; ++column) {
      if (const std::optional<PixelHit> hit = data.hit_at(column, row))
        range = {std::min(range.least, hit->radius), std::max(range.most, hit->radius)};
    }
  }
  return range;
}

std::vector<Observation> runs_from(const RayData& data, std::span<const Observation> starts) {
  const int spacing = scaled_distance(data, 4);
  std::vector<Observation> runs;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const auto [across, down] = kNeighbors[i % kNeighbors.size()];
    std::vector<Observation> run = {starts[i]};
    while (run.size() < kRunLength) {
      Observation next = run.back();
      next.column += spacing * across;
      next.row += spacing * down;
      const auto seen = (next.hit ? observe_hit : observe_sky)(data, next.column, next.row);
      if (!seen) break;
      next.hit = seen->hit;
      next.sky = seen->sky;
      run.push_back(next);
    }
    if (run.size() == kRunLength) runs.insert(runs.end(), run.begin(), run.end());
  }
  return runs;
}

}  // namespace geodesic::internal
