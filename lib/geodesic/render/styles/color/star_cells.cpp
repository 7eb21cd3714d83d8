#include "geodesic/render/styles/color/star_cells.h"

#include <cassert>

namespace geodesic::internal {
namespace {

/// The samples of a cell's quarters form a grid with this many points along each side.
constexpr std::size_t kQuarterGridSide = 5;

/// Calls `visit(row, column)` for the points of that grid which are not samples of the cell itself.
template <class Visit>
void for_each_new_sample(const Visit& visit) {
  for (std::size_t row = 0; row < kQuarterGridSide; ++row) {
    for (std::size_t column = 0; column < kQuarterGridSide; ++column) {
      if (row % 2 == 1 || column % 2 == 1) visit(row, column);
    }
  }
}

/// `fresh` has the rays of the new samples.
void add_quarters(const SampledCell& whole, const RaySet::Ray* fresh, std::vector<SampledCell>& quarters) {
  std::array<std::array<const RaySet::Ray*, kQuarterGridSide>, kQuarterGridSide> grid = {};
  for (std::size_t i = 0; i < whole.rays.size(); ++i) grid[i / 3 * 2][i % 3 * 2] = &whole.rays[i];
  for_each_new_sample([&](std::size_t row, std::size_t column) { grid[row][column] = fresh++; });
  for (const std::size_t corner : {0U, 2U, 6U, 8U}) {
    SampledCell& quarter = quarters.emplace_back();
    quarter.cell = {0.5 * (whole.cell.center + whole.cell.sample(corner)), whole.cell.side / 2};
    for (std::size_t i = 0; i < quarter.rays.size(); ++i)
      quarter.rays[i] = *grid[corner / 3 + i / 3][corner % 3 + i % 3];
  }
}

}  // namespace

SampledCell sampled(const ViewCell& cell, const Chart& chart, const Lens& lens) {
  std::array<Vec3, SkyPatch::kSamples> views;
  for (std::size_t i = 0; i < views.size(); ++i) views[i] = chart.view(cell.sample(i));
  SampledCell result = {cell, {}};
  std::ranges::copy(lens.trace(views).rays, result.rays.begin());
  return result;
}

std::vector<SampledCell> quarters_of(std::span<const SampledCell> cells, const Chart& chart,
                                     const Lens& lens) {
  constexpr std::size_t kNewSamples = kQuarterGridSide * kQuarterGridSide - SkyPatch::kSamples;
  std::vector<Vec3> views;
  views.reserve(kNewSamples * cells.size());
  for (const SampledCell& whole : cells) {
    for_each_new_sample([&](std::size_t row, std::size_t column) {
      const Point steps = {static_cast<double>(column) - 2, static_cast<double>(row) - 2};
      views.push_back(chart.view(whole.cell.center + whole.cell.side / 4 * steps));
    });
  }
  const RaySet set = lens.trace(views);
  std::vector<SampledCell> quarters;
  quarters.reserve(4 * cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) add_quarters(cells[i], &set.rays[i * kNewSamples], quarters);
  return quarters;
}

std::optional<SkyPatch> SkyPatch::of(const ViewCell& cell, std::span<const RaySet::Ray> rays) {
  assert(rays.size() == kSamples);
  const Vec3 center = rays[4].sky;
  const auto is_near = [&](const RaySet::Ray& ray) {
    return ray.fate == Fate::sky && dot(ray.sky, center) > 0.9;
  };
  if (!std::ranges::all_of(rays, is_near)) return std::nullopt;
  const Vec3 longer = std::max(rays[5].sky - rays[3].sky, rays[7].sky - rays[1].sky,
                               [](Vec3 a, Vec3 b) { return squared_length(a) < squared_length(b); });
  if (squared_length(cross(center, longer)) == 0) return std::nullopt;
  SkyPatch patch;
  patch.cell_ = cell;
  const Vec3 across = normalized(cross(center, longer));
  patch.axes_ = {cross(across, center), across, center};
  std::array<Point, kSamples>& places = patch.places_;
  for (std::size_t i = 0; i < kSamples; ++i) places[i] = on_tangent(patch.axes_, rays[i].sky);
  patch.jacobian_ = {1 / cell.side * (places[5] - places[3]), 1 / cell.side * (places[7] - places[1])};
  for (std::size_t i = 0; i < kSamples; ++i) {
    const Point error = places[i] - patch.jacobian_.times(cell.sample(i) - cell.center);
    patch.reach_ = {std::max(patch.reach_.x, std::abs(places[i].x)),
                    std::max(patch.reach_.y, std::abs(places[i].y))};
    patch.sky_error_ = std::max(patch.sky_error_, length(error));
    patch.view_error_ = std::max(patch.view_error_, min(length(patch.jacobian_.solve(error)), HUGE_VAL));
  }
  return patch;
}

std::optional<SkyPatch::Image> SkyPatch::image_of(Point place) const {
  // This returns the value and the slope at t of the parabola through three values at −½, 0 and ½.
  const auto parabola = [](Point low, Point middle, Point high, double t) {
    const Point bend = 2 * (low + high - 2 * middle);
    return std::pair(middle + t * (high - low + t * bend), high - low + 2 * t * bend);
  };
  Point at = 1 / cell_.side * jacobian_.solve(place);
  Jacobian slope;
  for (int round = 0; round < 3; ++round) {
    if (!(std::max(std::abs(at.x), std::abs(at.y)) < 0.75)) return std::nullopt;
    std::array<std::pair<Point, Point>, 3> rows;
    for (std::size_t i = 0; i < 3; ++i)
      rows[i] = parabola(places_[3 * i], places_[3 * i + 1], places_[3 * i + 2], at.x);
    const auto [value, along_y] = parabola(rows[0].first, rows[1].first, rows[2].first, at.y);
    const Point along_x = parabola(rows[0].second, rows[1].second, rows[2].second, at.y).first;
    slope = {along_x, along_y};
    at = at - slope.solve(value - place);
  }
  const Point image = cell_.center + cell_.side * at;
  if (!cell_.holds(image, 1.06)) return std::nullopt;
  return Image{image, {1 / cell_.side * slope.along_x, 1 / cell_.side * slope.along_y}};
}

}  // namespace geodesic::internal
