#pragma once

#include "geodesic/camera/camera.h"
#include "geodesic/disk/disk.h"
#include "geodesic/realtime/solvers.h"
#include "geodesic/spacetime/kerr.h"
#include "geodesic/trace/reference_solver.h"

namespace geodesic::internal {

using SolverChoice = std::variant<ReferenceSolver, TwinSolver, MarcherSolver>;

/// All that decides where rays go and what they find.
struct World {
  BlackHole black_hole;
  Camera camera;
  Disk disk;
  SolverChoice solver;
};

std::unique_ptr<Solver> build_solver(const World& world, Isa isa);

/// None unless the solver is a shader's.
std::optional<ShaderProblem> shader_problem_of(const World& world);

/// The camera's frame, with pixel centres as the solver takes them.
Frame frame_of(const World& world, int width, int height);

}  // namespace geodesic::internal
