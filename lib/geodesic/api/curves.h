// The curves that figures draw on the sky. They need one hole, a distant camera and the reference solver.
// Link with geodesic::rays.
#pragma once

#include "geodesic/api/trace.h"

namespace geodesic {

/// Points of the image plane, as `trace` takes them. A closed curve repeats its first point.
using SkyCurve = std::vector<Ray>;

/// The analytic edge of the shadow.
SkyCurve shadow(const Scene& scene);

/// The image of a circle in the equatorial plane, whether or not the disk is there or hides it. The radius is
/// in the scene's units.length, and may be infinite if the order is above 0.
SkyCurve isoradial(const Scene& scene, double radius, int order = 0, const Options& options = {});

/// For each level, the curves on one image of a thin disk along which the flux g⁴F/F_max has that value.
std::vector<std::vector<SkyCurve>> isophotes(const Scene& scene, const std::vector<double>& levels,
                                             int order = 0, const Options& options = {});

/// The same for the redshift z = 1/g − 1.
std::vector<std::vector<SkyCurve>> redshift_contours(const Scene& scene, const std::vector<double>& levels,
                                                     int order = 0, const Options& options = {});

}  // namespace geodesic
