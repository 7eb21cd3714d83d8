// Interpolates the direction in which rays reach the sky, which takes far less time than tracing it.
//
// The mesh is a quadtree over the view vectors. Each cell traces a grid of rays and fits a polynomial to
// them. The cell is accepted if the fit's error, seen through the lens, moves nothing in the picture by more
// than a small fraction of a pixel. Otherwise it is divided. No cell is accepted across the edge of a shadow,
// or across a critical curve such as an Einstein ring, where the slightest error would move an image far.
// Rays there are traced.
//
// The mesh knows nothing of a disk, so it cannot move or lose the disk's edges and rings.
#pragma once

#include <mutex>

#include "geodesic/base/math/chebyshev_patch.h"
#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/styles/color/ray_set.h"

namespace geodesic::internal {

/// A cell is fitted when a ray first falls into it. Any number of threads may use one mesh, and a ray's
/// result does not depend on which others came before it.
class SkyMesh {
 public:
  /// Returns whether the world's rays are smooth enough to be interpolated, and slow enough to be worth it.
  static bool suits(const World& world);

  /// The lens must have no disk and no mesh, and must give the direction on the sky.
  SkyMesh(const Lens& exact, const Projection& projection);

  const Lens& exact_lens() const { return exact_; }

  /// Rays that have been traced to the disk lack only their direction. Others also need a shift and a
  /// topology.
  enum class Results { direction, all };

  /// Fills in those rays whose fate is the sky, and returns the indices of those that must be traced instead.
  /// See Lens::trace for `stencil`.
  std::vector<std::uint32_t> interpolate(RaySet& set, std::size_t stencil, Results wanted) const;

 private:
  /// A view vector's place on the image plane of a planar camera, or on one face of a cube around any other.
  struct Place {
    std::size_t face;
    Point at;
  };

  struct Cell {
    std::size_t face = 0;
    Point low, high;
    std::atomic<bool> is_ready = false;
    std::mutex mutex;
    /// A ready cell has a patch, or children, or neither if its rays must be traced.
    std::unique_ptr<ChebyshevPatch> patch;
    std::unique_ptr<std::array<Cell, 4>> children;
    double topology = 0;

    Point middle() const { return 0.5 * (low + high); }
    double side() const { return high.x - low.x; }
    bool holds(const Place& place) const {
      return place.face == face && place.at.x >= low.x && place.at.x < high.x && place.at.y >= low.y &&
             place.at.y < high.y;
    }
  };

  class Interpolation;

  std::size_t face_of(Vec3 view) const;
  Point on_face(std::size_t face, Vec3 view) const;
  Vec3 view_at(const Place& place) const;

  /// Returns the undivided cell at that place, or null if the place is outside the mesh.
  const Cell* leaf_at(const Place& place) const;
  void make_ready(Cell& cell) const;
  static void divide(Cell& cell);

  Lens exact_;
  bool is_flat_;
  double pixel_;
  mutable std::array<Cell, 6> roots_;
};

}  // namespace geodesic::internal
