#include "geodesic/api/compare.h"

#include "interruptible.h"

namespace bindings {
namespace {

using geodesic::CompareSettings;

/// `limits` holds max_ulps, max_abs, max_rel, max_failing and max_flip.
CompareSettings compare_settings(std::vector<std::string> channels, std::string preset,
                                 const std::array<std::optional<double>, 5>& limits,
                                 std::array<int, 2> raw_size, bool raw_bottom_up,
                                 const std::optional<std::string>& report, bool fit) {
  return {std::move(channels), std::move(preset), limits[0],   limits[1],     limits[2], limits[3],
          limits[4],           raw_size[0],       raw_size[1], raw_bottom_up, report,    fit};
}

/// Returns the verdict, the causes, the summary and the JSON. The reference is a scene or a path.
template <class Reference>
py::tuple compare_with(const Reference& reference, const std::string& candidate, CompareSettings settings,
                       const geodesic::Options& options) {
  const geodesic::CompareResult result =
      run_interruptibly(py::none(), [&](std::stop_token stop, std::atomic<double>& /*done*/) {
        settings.stop_token = std::move(stop);
        return geodesic::compare(reference, candidate, settings, options);
      });
  return py::make_tuple(result.passed, result.causes, text_of(result.summary), text_of(result.json));
}

}  // namespace

void bind_compare(py::module_& module) {
  py::class_<CompareSettings>(module, "CompareSettings").def(py::init(&compare_settings));
  module.def("compare_scene", compare_with<geodesic::Scene>);
  module.def("compare_files", compare_with<std::string>);
}

}  // namespace bindings
