#pragma once

#include <cassert>
#include <vector>

#include "geodesic/physics/geodesics/solver.h"
#include "geodesic/physics/spacetime/clock.h"

namespace geodesic::internal {

/// A point of gas on a circular orbit, which a dot of an animated plate can follow.
struct Parcel {
  int id;
  double radius;
  double phase;      ///< Its azimuth at the clock's time.
  double threshold;  ///< The parcel is drawn where more than this fraction of parcels is needed.
};

/// Spreads parcels over a disk so that their number per unit of radius falls as r^−1.5.
class ParcelRadii {
 public:
  ParcelRadii(int count, const Annulus& disk)
      : start_(1 / sqrt(disk.inner_radius)), step_((start_ - 1 / sqrt(disk.outer_radius)) / count) {
    assert(count > 0);
  }

  /// Returns √r for the radius that has `count` parcels inside it.
  double root_at(double count) const { return 1 / (start_ - count * step_); }
  /// Returns the number of parcels per unit of radius and per radian of azimuth.
  double density_at(double radius) const { return 1 / (4 * kPi * step_ * radius * sqrt(radius)); }

 private:
  double start_, step_;  ///< The value of 1/√r at the inner edge, and its decrease for each parcel.
};

/// Generates the parcels of a plate without `even_parcels`. They are divided into
/// narrow rings. Within a ring, thresholds rise with the id and positions follow Sobol's sequence (Sobol'
/// 1967), so the parcels below any threshold are evenly spread.
class Parcels {
 public:
  Parcels(int count, int seed, const Annulus& disk, double spin, const Clock& clock);

  /// What sets one ring's parcels apart from another's.
  struct Ring {
    int first_id, size;
    std::uint64_t key;  ///< It scrambles Sobol's sequence.
    double first_rank;  ///< The threshold of the first parcel, times `size`.
  };

  Ring ring_at(int ring) const;
  int ring_count() const { return rings_; }
  /// `ring` runs from 0 to `ring_count()`, for which the result is the disk's outer radius.
  double inner_radius_of(int ring) const { return square(radii_.root_at(first_of(ring))); }

  /// Returns the parcels of a ring whose thresholds are below `threshold`.
  std::vector<Parcel> below_threshold(int ring, double threshold) const;

 private:
  int first_of(int ring) const { return static_cast<int>(std::int64_t{count_} * ring / rings_); }

  int count_, seed_, rings_;
  ParcelRadii radii_;
  double spin_;
  Clock clock_;
};

}  // namespace geodesic::internal
