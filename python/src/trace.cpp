#include "geodesic/api/trace.h"

#include <cmath>
#include <cstdint>
#include <span>

#include "interruptible.h"

namespace bindings {
namespace {

using geodesic::Fate;
using geodesic::Ray;
using geodesic::RayResult;

/// A flat, contiguous array of Python's, which stays locked for as long as this exists.
template <class Value>
class Column {
 public:
  explicit Column(const py::handle& array)
      : info_(array.cast<py::buffer>().request(!std::is_const_v<Value>)) {
    if (info_.format != py::format_descriptor<std::remove_const_t<Value>>::format() || info_.ndim != 1 ||
        (info_.size > 1 && info_.strides[0] != info_.itemsize))
      throw py::type_error("expected a flat, contiguous array of the column's type");
  }

  std::size_t size() const { return static_cast<std::size_t>(info_.size); }
  Value* data() const { return static_cast<Value*>(info_.ptr); }

 private:
  py::buffer_info info_;
};

/// Opens `count` columns, which must all have this size.
template <class Value>
std::vector<Column<Value>> columns_of(const py::list& arrays, std::size_t count, std::size_t size) {
  std::vector<Column<Value>> columns;
  columns.reserve(count);
  for (const py::handle& array : arrays) columns.emplace_back(array);
  if (columns.size() != count ||
      std::ranges::any_of(columns, [&](const auto& column) { return column.size() != size; }))
    throw py::value_error("the columns do not match the rays");
  return columns;
}

std::vector<Ray> rays_between(const std::vector<Column<const double>>& points, std::size_t begin,
                              std::size_t end) {
  std::vector<Ray> rays(end - begin);
  for (std::size_t i = begin; i < end; ++i) rays[i - begin] = {points[0].data()[i], points[1].data()[i]};
  return rays;
}

/// Returns the columns from radius to sky_z, with NaN where the command line leaves a cell empty.
std::array<double, 8> numbers_of(const RayResult& ray) {
  const auto on_disk = [&](double value) { return ray.fate == Fate::disk ? value : NAN; };
  const auto on_sky = [&](double value) { return ray.fate == Fate::sky ? value : NAN; };
  return {on_disk(ray.radius), on_disk(ray.azimuth), ray.fate == Fate::sky ? ray.shift : on_disk(ray.shift),
          on_disk(ray.flux),   on_disk(ray.delay),   on_sky(ray.sky[0]),
          on_sky(ray.sky[1]),  on_sky(ray.sky[2])};
}

/// `xy` holds the arrays x and y, `integers` those for fate and order, and `numbers` those for the other
/// columns.
void trace_into(const geodesic::Scene& scene, const py::list& xy, const py::list& integers,
                const py::list& numbers, const geodesic::Options& options, const py::object& progress) {
  const std::size_t count = py::len(xy[0]);
  const auto points = columns_of<const double>(xy, 2, count);
  const auto integer_columns = columns_of<std::int32_t>(integers, 2, count);
  const auto number_columns = columns_of<double>(numbers, 8, count);
  run_in_chunks(count, progress, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin;
         const RayResult& ray : geodesic::trace(scene, rays_between(points, begin, end), options)) {
      integer_columns[0].data()[i] = static_cast<std::int32_t>(ray.fate);
      integer_columns[1].data()[i] = ray.order;
      for (std::size_t column = 0; const double value : numbers_of(ray))
        number_columns[column++].data()[i] = value;
      ++i;
    }
  });
}

/// Returns the fate and the points of each ray's path.
py::list paths_of(const geodesic::Scene& scene, const py::list& xy, double max_radius,
                  const geodesic::Options& options, const py::object& progress) {
  const std::size_t count = py::len(xy[0]);
  const auto points = columns_of<const double>(xy, 2, count);
  std::vector<geodesic::RayPath> paths;
  run_in_chunks(count, progress, [&](std::size_t begin, std::size_t end) {
    std::ranges::move(geodesic::trace_paths(scene, rays_between(points, begin, end), max_radius, options),
                      std::back_inserter(paths));
  });
  py::list result;
  for (geodesic::RayPath& path : paths)
    result.append(py::make_tuple(static_cast<int>(path.fate), bytes_of(std::exchange(path.points, {}))));
  return result;
}

py::bytearray pixel_centers(const geodesic::Scene& scene, int width, int height) {
  return bytes_of(without_gil([&] {
    std::vector<Ray> rays;
    for (int row = 0; row < height; ++row) {
      for (int column = 0; column < width; ++column)
        rays.push_back(geodesic::pixel_center(scene, column, row));
    }
    return rays;
  }));
}

}  // namespace

void bind_trace(py::module_& module) {
  module.def("trace_into", trace_into);
  module.def("trace_paths", paths_of);
  module.def("pixel_centers", pixel_centers);
}

}  // namespace bindings
