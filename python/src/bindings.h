// The private extension module geodesic._core. It passes arrays through the buffer protocol, so that one
// build works with every version of NumPy. The package's Python code checks the arguments and documents the
// functions.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <vector>

namespace bindings {

namespace py = pybind11;

/// Each of these adds the functions and classes of one public header.
void bind_scene(py::module_& module);
void bind_trace(py::module_& module);
void bind_curves(py::module_& module);
void bind_render(py::module_& module);
void bind_compare(py::module_& module);

/// Converts a message, which may quote a file's name that is not UTF-8.
inline py::object text_of(const std::string& message) {
  return py::bytes(message).attr("decode")("utf-8", "replace");
}

inline py::list texts_of(const std::vector<std::string>& messages) {
  py::list texts;
  for (const std::string& message : messages) texts.append(text_of(message));
  return texts;
}

/// Returns the bytes of points that consist of doubles alone.
template <class Point>
py::bytearray bytes_of(const std::vector<Point>& points) {
  return {reinterpret_cast<const char*>(points.data()), points.size() * sizeof(Point)};
}

/// Returns `work()`, during which other Python threads may run.
template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

}  // namespace bindings
