// The `solver` section of a scene, which chooses how rays are traced.
#pragma once

#include <functional>
#include <optional>

#include "geodesic/base/color/rgb.h"
#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/isa.h"
#include "geodesic/base/core/kind.h"
#include "geodesic/physics/geodesics/path.h"
#include "geodesic/physics/geodesics/solver.h"
#include "geodesic/physics/spacetime/kerr.h"
#include "geodesic/physics/twins/problem.h"

namespace geodesic::internal {

struct SolverInfo {
  /// Whether rays bend as a real hole bends them, at least roughly, so that they can meet a disk.
  bool follows_geodesics = true;
  /// Whether they are true geodesics to rounding. Only then are there delays, paths and lens maps.
  bool is_exact = false;
  /// The steps that one ray may take.
  int max_steps = 0;
};

/// What a solver must know of the rest of the scene to say whether it can trace it.
struct SolverDemands {
  BlackHole hole;
  Annulus disk;
  std::optional<double> camera_distance;  ///< There is none for a camera at infinity.
  bool camera_is_planar;                  ///< Whether it looks through a flat image plane.
  bool camera_is_plain;                   ///< See CameraSetup.
  bool camera_hovers;  ///< Whether it is static or has zero angular momentum, with no velocity of its own.
};

/// The light that a solver paints around the shadow, for a view of the observer who faces the hole.
struct Glow {
  Rgb color;
  std::function<double(Vec3 view)> strength;
};

class SolverKind : public Kind<SolverKind> {
 public:
  static const std::vector<Entry>& kinds();

  virtual SolverInfo info() const = 0;
  virtual std::optional<Conflict> conflict(const SolverDemands& /*demands*/) const { return std::nullopt; }

  virtual std::unique_ptr<Solver> build(const TraceSetup& setting, Isa isa) const = 0;

  /// An exact solver also hands out whole paths, for those parts of the rays that pass `setting.disk`'s
  /// radii.
  virtual std::optional<PathSolver> build_paths(const TraceSetup& /*setting*/, Isa /*isa*/) const {
    return std::nullopt;
  }

  /// A solver that is the twin of a shader gives the constants of that shader.
  virtual std::optional<ShaderProblem> shader_problem(const TraceSetup& /*setting*/) const {
    return std::nullopt;
  }

  virtual std::optional<Glow> glow() const { return std::nullopt; }
  /// The solver's keys that only the color style uses.
  virtual std::vector<std::string> color_keys() const { return {}; }
};

using SolverChoice = AnyKind<SolverKind>;

}  // namespace geodesic::internal
