#include "bindings.h"
#include "geodesic/api/render.h"

namespace bindings {

void bind_scene(py::module_& module) {
  using geodesic::Scene;
  using Released = py::call_guard<py::gil_scoped_release>;
  py::class_<geodesic::Options>(module, "Options").def(py::init<int, std::string>());
  py::class_<Scene>(module, "Scene")
      .def("with_overrides", &Scene::with, Released())
      .def("to_json", &Scene::to_json)
      .def("source_json", &Scene::source_json)
      .def("info", &Scene::info, Released())
      .def("warnings",
           [](const Scene& scene) { return texts_of(without_gil([&] { return scene.warnings(); })); });
  module.def(
      "open_scene",
      [](const std::string& path, const Scene::Overrides& overrides) {
        return geodesic::open_scene(path, overrides);
      },
      Released());
  module.def(
      "parse_scene",
      [](const std::string& json, const Scene::Overrides& overrides) {
        return Scene::parse(json, overrides);
      },
      Released());
  module.def("shipped_names", &Scene::shipped_names);
}

}  // namespace bindings
