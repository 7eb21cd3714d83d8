#include "geodesic/render/texture/highlight_grid.h"

#include <numeric>

namespace geodesic::internal {
namespace {

constexpr std::size_t kGridSide = 128;

std::size_t grid_step_of(double component) {
  return static_cast<std::size_t>(min(max((component + 1) * kGridSide / 2, 0.0), kGridSide - 1.0));
}

std::size_t grid_cell_of(const Highlight& highlight) {
  return grid_step_of(highlight.direction.y) * kGridSide + grid_step_of(highlight.direction.x);
}

}  // namespace

HighlightGrid::HighlightGrid(std::vector<Highlight> highlights)
    : highlights_(std::move(highlights)), starts_(kGridSide * kGridSide + 1) {
  std::ranges::stable_sort(highlights_, {}, grid_cell_of);
  for (const Highlight& highlight : highlights_) ++starts_[grid_cell_of(highlight) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::vector<const Highlight*> HighlightGrid::near(Vec3 direction, double distance) const {
  std::vector<const Highlight*> found;
  const std::size_t left = grid_step_of(direction.x - distance);
  const std::size_t right = grid_step_of(direction.x + distance);
  const std::size_t last_row = grid_step_of(direction.y + distance);
  for (std::size_t row = grid_step_of(direction.y - distance); row <= last_row; ++row) {
    for (std::size_t i = starts_[row * kGridSide + left]; i < starts_[row * kGridSide + right + 1]; ++i) {
      if (squared_length(highlights_[i].direction - direction) <= square(distance))
        found.push_back(&highlights_[i]);
    }
  }
  return found;
}

}  // namespace geodesic::internal
