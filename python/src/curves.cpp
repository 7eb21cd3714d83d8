#include "geodesic/api/curves.h"

#include "bindings.h"

namespace bindings {
namespace {

using geodesic::Options;
using geodesic::Scene;

/// Returns a list of curves for each level.
template <auto kContours>
py::list contours_of(const Scene& scene, const std::vector<double>& levels, int order,
                     const Options& options) {
  py::list result;
  for (const auto& curves : without_gil([&] { return kContours(scene, levels, order, options); })) {
    py::list of_level;
    for (const geodesic::SkyCurve& curve : curves) of_level.append(bytes_of(curve));
    result.append(of_level);
  }
  return result;
}

}  // namespace

void bind_curves(py::module_& module) {
  module.def("shadow", [](const Scene& scene) {
    return bytes_of(without_gil([&] { return geodesic::shadow(scene); }));
  });
  module.def("isoradial", [](const Scene& scene, double radius, int order, const Options& options) {
    return bytes_of(without_gil([&] { return geodesic::isoradial(scene, radius, order, options); }));
  });
  module.def("isophotes", contours_of<geodesic::isophotes>);
  module.def("redshift_contours", contours_of<geodesic::redshift_contours>);
}

}  // namespace bindings
