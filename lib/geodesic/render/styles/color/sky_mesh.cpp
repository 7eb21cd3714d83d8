#include "geodesic/render/styles/color/sky_mesh.h"

#include <cassert>

#include "geodesic/render/styles/color/sky_fit.h"

namespace geodesic::internal {
namespace {

/// A smaller cell would trace more rays than it saves.
constexpr double kSmallestCellInPixels = 8;
/// The most that a cell's estimated error may move the picture. The true error is several times smaller.
constexpr double kMostPixelsMoved = 1.0 / 200;
/// The same limit as a fraction of the cell's side keeps derivatives, and so the stars' magnifications,
/// accurate.
constexpr double kMostSidesMoved = 2e-4;

}  // namespace

/// Collects consecutive rays that lie in one cell, and evaluates its patch for all of them at once.
class SkyMesh::Interpolation {
 public:
  Interpolation(const SkyMesh& mesh, RaySet& set, Results wanted) : mesh_(mesh), set_(set), wanted_(wanted) {}

  /// Adds the rays from `first` up to `end`, which all use the cell of the first.
  void add(std::size_t first, std::size_t end) {
    bool has_cell = false;
    for (std::size_t i = first; i < end; ++i) {
      if (set_.rays[i].fate != Fate::sky) continue;
      const std::size_t face = has_cell ? face_ : mesh_.face_of(set_.views[i]);
      const Point at = mesh_.on_face(face, set_.views[i]);
      if (!has_cell && (cell_ == nullptr || !cell_->holds({face, at}))) enter({face, at});
      has_cell = true;
      add_ray(static_cast<std::uint32_t>(i), at);
    }
  }

  std::vector<std::uint32_t> finish() {
    flush();
    return std::move(missed_);
  }

 private:
  void enter(const Place& place) {
    flush();
    face_ = place.face;
    cell_ = mesh_.leaf_at(place);
    if (cell_ == nullptr) return;
    middle_ = cell_->middle();
    scale_ = 2 / cell_->side();
  }

  void add_ray(std::uint32_t index, Point at) {
    if (cell_ == nullptr || !cell_->patch) return missed_.push_back(index);
    indices_[batch_.count] = index;
    batch_.x[batch_.count] = scale_ * (at.x - middle_.x);
    batch_.y[batch_.count] = scale_ * (at.y - middle_.y);
    if (++batch_.count == indices_.size()) flush();
  }

  void flush() {
    if (batch_.count == 0) return;
    cell_->patch->evaluate(batch_, mesh_.exact_.tracer.isa());
    for (std::size_t i = 0; i < batch_.count; ++i) {
      const Vec3 sky = {batch_.values[0][i], batch_.values[1][i], batch_.values[2][i]};
      RaySet::Ray& ray = set_.rays[indices_[i]];
      // The vector is so nearly of unit length that one step of Newton's method normalises it.
      ray.sky = (1.5 - 0.5 * squared_length(sky)) * sky;
      if (wanted_ == Results::direction) continue;
      ray.shift = batch_.values[3][i];
      ray.topology = cell_->topology;
    }
    batch_.count = 0;
  }

  ChebyshevPatch::Batch batch_;
  const SkyMesh& mesh_;
  RaySet& set_;
  Results wanted_;
  const Cell* cell_ = nullptr;
  std::size_t face_ = 0;
  Point middle_;
  double scale_ = 0;
  std::array<std::uint32_t, ChebyshevPatch::Batch::kCapacity> indices_;
  std::vector<std::uint32_t> missed_;
};

bool SkyMesh::suits(const World& world) {
  return world.black_hole.present && world.solver->info().is_exact &&
         !(world.system && world.system->holes.empty());
}

SkyMesh::SkyMesh(const Lens& exact, const Projection& projection)
    : exact_(exact),
      is_flat_(projection.is_flat()),
      pixel_(projection.frame().pixel_size * std::min(projection.frame().pixel_aspect, 1.0)) {
  assert(exact.mesh == nullptr && exact.wanted.sky_direction);
  const Frame& frame = projection.frame();
  // The mesh reaches past the frame, because stars out there can shine into it.
  double half_side = is_flat_ ? kSmallestCellInPixels * pixel_ : 1;
  while (is_flat_ && half_side < 0.6 * std::max(frame.extent.x, frame.extent.y)) half_side *= 2;
  for (std::size_t face = 0; face < roots_.size(); ++face) {
    const Point middle = is_flat_ ? frame.center : Point();
    roots_[face].face = face;
    roots_[face].low = middle - Point{half_side, half_side};
    roots_[face].high = middle + Point{half_side, half_side};
  }
}

/// Faces 0, 1 and 2 lie along +x, +y and +z, and the next three opposite them.
std::size_t SkyMesh::face_of(Vec3 view) const {
  if (is_flat_) return 0;
  if (abs(view.x) >= abs(view.y) && abs(view.x) >= abs(view.z)) return view.x > 0 ? 0 : 3;
  if (abs(view.y) >= abs(view.z)) return view.y > 0 ? 1 : 4;
  return view.z > 0 ? 2 : 5;
}

Point SkyMesh::on_face(std::size_t face, Vec3 view) const {
  if (is_flat_) return {view.x, view.y};
  if (face == 0 || face == 3) return 1 / abs(view.x) * Point{view.y, view.z};
  if (face == 1 || face == 4) return 1 / abs(view.y) * Point{view.z, view.x};
  return 1 / abs(view.z) * Point{view.x, view.y};
}

Vec3 SkyMesh::view_at(const Place& place) const {
  const auto [x, y] = place.at;
  if (is_flat_) return {x, y, 1};
  const double side = place.face < 3 ? 1 : -1;
  const std::array<Vec3, 3> views = {{{side, x, y}, {y, side, x}, {x, y, side}}};
  return normalized(views[place.face % 3]);
}

const SkyMesh::Cell* SkyMesh::leaf_at(const Place& place) const {
  Cell* cell = &roots_[place.face];
  if (!cell->holds(place)) return nullptr;
  while (true) {
    if (!cell->is_ready.load(std::memory_order_acquire)) make_ready(*cell);
    if (!cell->children) return cell;
    const Point middle = cell->middle();
    cell = &(*cell->children)[(place.at.x >= middle.x ? 1U : 0U) + (place.at.y >= middle.y ? 2U : 0U)];
  }
}

void SkyMesh::make_ready(Cell& cell) const {
  const std::scoped_lock lock(cell.mutex);
  if (cell.is_ready) return;
  std::array<Vec3, std::tuple_size_v<ChebyshevPatch::Samples>> views;
  for (std::size_t i = 0; i < views.size(); ++i)
    views[i] = view_at({cell.face, cell.middle() + cell.side() / 2 * ChebyshevPatch::grid_point(i)});
  const RaySet set = exact_.trace(views);
  const std::optional<SkyFit> fit = SkyFit::of(set.rays);
  const double most_moved = std::min(kMostPixelsMoved * pixel_, kMostSidesMoved * cell.side());
  if (fit && fit->displacement * cell.side() / 2 <= most_moved) {
    cell.patch = std::make_unique<ChebyshevPatch>(fit->patch);
    cell.topology = set.rays[0].topology;
  } else if (cell.side() > 1.5 * kSmallestCellInPixels * pixel_ &&
             std::ranges::count(set.rays, Fate::sky, &RaySet::Ray::fate) > 0) {
    divide(cell);
  }
  cell.is_ready.store(true, std::memory_order_release);
}

void SkyMesh::divide(Cell& cell) {
  const Point middle = cell.middle();
  cell.children = std::make_unique<std::array<Cell, 4>>();
  for (std::size_t i = 0; Cell & child : *cell.children) {
    const bool is_right = i % 2 == 1;
    const bool is_upper = i++ >= 2;
    child.face = cell.face;
    child.low = {is_right ? middle.x : cell.low.x, is_upper ? middle.y : cell.low.y};
    child.high = {is_right ? cell.high.x : middle.x, is_upper ? cell.high.y : middle.y};
  }
}

std::vector<std::uint32_t> SkyMesh::interpolate(RaySet& set, std::size_t stencil, Results wanted) const {
  assert(stencil > 0 && set.rays.size() % stencil == 0);
  Interpolation interpolation(*this, set, wanted);
  for (std::size_t first = 0; first < set.rays.size(); first += stencil)
    interpolation.add(first, first + stencil);
  return interpolation.finish();
}

}  // namespace geodesic::internal
