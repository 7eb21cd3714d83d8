#pragma once

#include <vector>

#include "geodesic/disk/volumes.h"
#include "geodesic/math/vec3.h"

namespace geodesic::internal {

/// The specks of a turbulent disk at its time, in a grid over the plane.
class Particles {
 public:
  /// They keep within this many outer radii, and this many thicknesses of the plane.
  static constexpr double kReach = 1.2;
  static constexpr double kHeight = 2;

  /// No stretch of a ray that is asked about may be longer than `longest_stretch`.
  Particles(const VolumeDisk& disk, double inner_radius, double spin, double longest_stretch);

  /// The light of those that a ray of that width passes between `from` and `to`, which the shares extend.
  double light_along(Vec3 from, Vec3 to, std::array<double, 2> shares, double footprint) const;

 private:
  struct Speck {
    Vec3 place;
    double flux;
  };

  std::size_t cell_of(double coordinate) const;

  double half_width_;
  double size_, widest_blur_;
  std::vector<std::uint32_t> starts_;
  std::vector<Speck> specks_;  ///< Cell by cell; each is in all the cells from which a stretch could see it.
};

}  // namespace geodesic::internal
