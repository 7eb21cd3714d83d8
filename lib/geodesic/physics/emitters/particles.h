#pragma once

#include <vector>

#include "geodesic/physics/emitters/particle_segments.h"
#include "geodesic/physics/emitters/volume_disk.h"

namespace geodesic::internal {

/// The glowing particles that orbit in a turbulent disk. They are an artistic effect. Their positions are
/// stored for a few snapshots in time, each with a grid over the equatorial plane, so that a ray can quickly
/// find the particles that it passed.
class Particles {
 public:
  /// The particles stay within kReach outer radii of the hole, and within kHeight thicknesses of the plane.
  static constexpr double kReach = 1.2;
  static constexpr double kHeight = 2;

  /// The disk must have particles. `longest_segment` is the scale on which a ray is sampled.
  Particles(const VolumeDisk& disk, double inner_radius, double spin, const Clock& clock,
            double longest_segment);

  /// Whether a ray of this width can see them. In a wider one they have faded to under 1% of their light.
  bool shows_in(double footprint) const { return 0.7 * footprint < 3.2 * widest_blur_; }
  /// Returns the light of the particles that the chain passes, for a ray whose width is `footprint`.
  double light_along(const NodeChain& chain, double footprint, Isa isa) const;

 private:
  /// The particles at one time, sorted by the cells of the grid, row by row.
  struct Snapshot {
    std::vector<std::uint32_t> starts;  ///< The index in `particles` at which each cell begins.
    std::vector<DiskParticle> particles;
    double max_vertical_speed = 0;  ///< The largest vertical speed of any particle.
  };

  /// The segments from `first` up to `end`, which share a snapshot.
  struct SegmentRun {
    const ParticleSegments& segments;
    std::size_t first, end;
  };

  std::size_t cell_of(double coordinate) const;
  Snapshot sorted(const std::vector<DiskParticle>& particles) const;
  /// Returns the light of each segment. Only the values for the run are meaningful.
  NodeValues light_near(const SegmentRun& run, double radius, Isa isa) const;

  double spin_;
  double half_width_;
  double size_, finest_blur_, widest_blur_;
  /// How far a particle may drift from a circular orbit, between a snapshot and the time when it is seen.
  double drift_ = 0;
  SnapshotTimes times_;
  std::vector<Snapshot> snapshots_;
};

}  // namespace geodesic::internal
