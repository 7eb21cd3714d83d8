#pragma once

#include "geodesic/render/sampling/brightness.h"
#include "geodesic/render/styles/plate/plate_layout.h"

namespace geodesic::internal {

/// The image of one order of the disk, measured along radial lines (spokes) from the centre of the shadow.
/// Where the image is too thin for scattered dots to show it unbroken, a chain of overlapping dots follows
/// its centre line.
class Arc {
 public:
  Arc(const PlateLayout& layout, const Tracer& tracer, int order);

  /// Returns the centres of the chain's dots on the image plane.
  std::vector<Point> chain() const;

  /// What was measured along one radial line.
  struct Spoke {
    double angle = 0;
    Point middle;                ///< The centre of brightness.
    bool lit = false;            ///< Whether the spoke meets the image at all.
    double chain_share = 0;      ///< This is 1 where the image is thin, and fades to 0 where it is broad.
    double scattered_share = 1;  ///< The fraction of this order's dots that is not in the chain.
    double chain_opacity = 1;    ///< A stroke shows the tone by fading.
    double chain_fullness = 1;   ///< A dotted arc shows it by having only this fraction of a stroke's dots.
  };

  /// Returns the first spoke at or after the angle of `place`, or a default one if there is no chain.
  Spoke spoke_at(Point place) const;
  /// Returns the chain's number of dots per unit of length, near `place`.
  double dots_per_length_at(Point place) const { return dots_per_length(spoke_at(place)); }
  double dots_per_length(const Spoke& spoke) const {
    return spoke.chain_fullness * spoke.chain_share / pitch_;
  }
  const std::vector<Spoke>& spokes() const { return spokes_; }

 private:
  std::vector<Spoke> measure(const PlateLayout& layout, const Brightness& brightness,
                             const std::vector<double>& angles) const;
  /// Returns the angles halfway between neighbouring spokes that are too far apart for the chain.
  std::vector<double> angles_in_gaps(const Frame& frame) const;

  double pitch_;  ///< The distance between the dots of a full chain.
  int order_;
  std::vector<Spoke> spokes_;  ///< Sorted by angle, from −π to π. It is empty if there is no chain.
};

}  // namespace geodesic::internal
