// Ingoing Kerr-Schild coordinates, which are regular on the horizon for whatever falls in. Their r and θ are
// those of Boyer and Lindquist, and their dt and dφ exceed theirs by 2r dr/Δ and a dr/Δ (Kerr 1963; Misner,
// Thorne and Wheeler 1973, box 33.2).
#pragma once

#include "geodesic/base/math/elementary.h"
#include "geodesic/physics/spacetime/metric.h"

namespace geodesic::internal {

/// Returns ln |r − horizon|. The limit keeps it finite in SIMD lanes whose results are ignored.
template <class T>
T log_of_gap(const T& radius, double horizon) {
  return log(T(min(max(abs(T(radius - horizon)), 1e-300), 1e300)));
}

/// Returns the ingoing φ minus Boyer and Lindquist's, which is the integral of a/Δ from infinity.
template <class T>
T ingoing_azimuth_offset(double spin, const T& radius) {
  const double half_gap = horizon_half_gap(spin);
  return spin / (2 * half_gap) * (log_of_gap(radius, 1 + half_gap) - log_of_gap(radius, 1 - half_gap));
}

/// Returns the ingoing t minus Boyer and Lindquist's: the integral of 2r/Δ that tends to 2 ln r far away.
template <class T>
T ingoing_time_offset(double spin, const T& radius) {
  const double half_gap = horizon_half_gap(spin);
  return (1 + half_gap) / half_gap * log_of_gap(radius, 1 + half_gap) -
         (1 - half_gap) / half_gap * log_of_gap(radius, 1 - half_gap);
}

}  // namespace geodesic::internal
