#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>

#include "geodesic/camera/camera.h"
#include "geodesic/disk/disk.h"
#include "geodesic/disk/page_thorne.h"
#include "geodesic/trace/reference_solver.h"

namespace geodesic::internal {

using SolverChoice = std::variant<ReferenceSolver>;

/// All that decides where rays go and what they find.
struct World {
  BlackHole black_hole;
  Camera camera;
  Disk disk;
  SolverChoice solver;
};

struct RayCounts {
  std::atomic<std::uint64_t> traced = 0;
  std::atomic<std::uint64_t> failed = 0;
};

/// Camera, solver and disk together: points of the image plane in, shaded hits out.
class Tracer {
 public:
  /// Takes the index of a batch's first point, and its results.
  using Receiver = std::function<void(std::size_t, const TracedBatch&)>;

  Tracer(const World& world, Isa isa, RayCounts& counts);

  /// Traces on the calling thread, batch by batch. Any number of threads may do so at once.
  void trace(std::span<const Point> points, Wanted wanted, const Receiver& receive) const;
  void trace_in_parallel(std::span<const Point> points, Wanted wanted, const Receiver& receive) const;

  const World& world() const { return world_; }
  Tracer with_disk(const Disk& disk) const;

 private:
  World world_;
  Isa isa_;
  RayCounts& counts_;
  PageThorne emission_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace geodesic::internal
