// The physical contents of a scene (its hole or holes, camera, disk and solver), and what tracing derives
// from them.
#pragma once

#include <memory>

#include "geodesic/physics/emitters/disk.h"
#include "geodesic/physics/geodesics/many_holes.h"
#include "geodesic/physics/geodesics/solver_kind.h"
#include "geodesic/render/camera/viewpoint.h"

namespace geodesic::internal {

struct History;

/// A system of several bodies at one time.
struct SystemView {
  std::shared_ptr<const History> history;
  double time = 0;
  Vec3 target;  ///< The point that the camera looks at.
  std::vector<PointMass> holes;
  StepRule steps = kStableSteps;
};

/// The part of a scene that decides where rays go and what they meet.
struct World {
  BlackHole black_hole;
  Camera camera;
  Disk disk;
  SolverChoice solver;
  PhysicalUnits units = {};
  Clock clock = {};
  std::optional<SystemView> system = {};  ///< If there is one, it replaces the hole.

  /// Whether rays follow the geodesics of a single hole, and so can meet a disk.
  bool has_spacetime() const { return black_hole.present && !system && solver->info().follows_geodesics; }

  /// The part of the equatorial plane that the disk's surface covers.
  Annulus annulus() const { return disk->annulus(black_hole.spin); }
};

/// See CameraSetup::is_plain.
bool has_plain_camera(const World& world);

/// Returns the world's clock, with the light travel time set up for its camera. Travel time is switched off
/// if the solver cannot compute it.
Clock clock_of(const World& world);

/// The holes of the world's system, with the camera's target at the origin and the camera at φ = 0.
HoleField hole_field_of(const World& world);

/// Returns the camera's observer without the metric of a hole at the origin. A system's camera may be nearer
/// to its target than that hole's horizon would be.
Observer flat_observer(const Camera& camera);

/// Makes the solver for the world's hole or holes. Its rays can hit `plane`.
std::unique_ptr<Solver> build_solver(const World& world, const Annulus& plane, Isa isa);

/// Returns the constants of the matching shader if the solver is the twin of one, and otherwise nothing.
std::optional<ShaderProblem> shader_problem_of(const World& world);

/// The camera's frame, with pixel centres as the solver computes them.
Frame frame_of(const World& world, int width, int height);

}  // namespace geodesic::internal
