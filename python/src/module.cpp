#include "bindings.h"

namespace bindings {
namespace {

/// Raises the library's errors as geodesic.Error, and leaves pybind11's own to it.
void translate_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const py::builtin_exception&) {
    throw;
  } catch (const std::runtime_error& error) {
    PyErr_SetObject(py::module_::import("geodesic").attr("Error").ptr(), text_of(error.what()).ptr());
  }
}

}  // namespace
}  // namespace bindings

PYBIND11_MODULE(_core, module) {
  pybind11::register_local_exception_translator(bindings::translate_error);
  module.attr("version") = GEODESIC_VERSION;
  bindings::bind_scene(module);
  bindings::bind_trace(module);
  bindings::bind_curves(module);
  bindings::bind_render(module);
  bindings::bind_compare(module);
}
