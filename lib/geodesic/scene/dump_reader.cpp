#include "geodesic/scene/dump_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "geodesic/base/core/fields.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/hdf5_file.h"

namespace geodesic::internal {
namespace {

constexpr const char* kPrimitives = "/prims";
constexpr std::array<const char*, 8> kPrimitiveNames = {"RHO", "UU", "U1", "U2", "U3", "B1", "B2", "B3"};
constexpr std::size_t kMaxVariables = 256;
/// Interpolation in floats must not overflow.
constexpr float kLargestValue = 1e30F;

double number_within(const Hdf5File& file, const std::string& name, const Range& range) {
  const double value = file.number(name);
  if (!range.holds(value)) file.fail(name, fmt::format("{} is outside the range {}", value, describe(range)));
  return value;
}

std::array<std::size_t, 3> read_grid_size(const Hdf5File& file) {
  std::array<std::size_t, 3> size = {};
  for (std::size_t axis = 0; axis < 3; ++axis)
    size[axis] = static_cast<std::size_t>(
        number_within(file, fmt::format("/header/n{}", axis + 1), {1, kMaxDumpSide}));
  if (size[0] * size[1] * size[2] > kMaxDumpCells)
    file.fail("/header/n1",
              fmt::format("{} cells are past the limit of {}", fmt::join(size, "x"), kMaxDumpCells));
  return size;
}

/// Returns the first of the names that the file has, or the first of all, for the message that it is missing.
std::string first_present(const Hdf5File& file, const std::vector<std::string>& names) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return file.has(name); });
  return found == names.end() ? names.front() : *found;
}

void read_metric(const Hdf5File& file, DumpGrid& grid) {
  const std::string written = file.texts("/header/metric").front();
  const std::string metric = lower_case(written);
  if (metric != "mks" && metric != "mmks" && metric != "fmks")
    file.fail("/header/metric",
              fmt::format("the metric {} is unknown; MKS, MMKS and FMKS can be read", in_quotes(written)));
  const std::string geometry = "/header/geom/";
  const std::string group =
      (metric == "mks" ? geometry + metric
                       : first_present(file, {geometry + metric, geometry + "mmks", geometry + "fmks"})) +
      '/';
  grid.spin = number_within(file, group + "a", {-1, 1, true});
  grid.hslope = number_within(file, group + "hslope", {0, 2, true});
  grid.outer_radius = number_within(file, first_present(file, {group + "r_out", group + "Rout"}), {3, 1e9});
  if (metric == "mks") return;
  grid.funky = {number_within(file, group + "poly_xt", {0.1, 10}),
                number_within(file, group + "poly_alpha", {1, 100}),
                number_within(file, group + "mks_smooth", {0, 100})};
}

DumpGrid read_grid(const Hdf5File& file) {
  constexpr std::array<Range, 3> kStarts = {{{-10, 20}, {-0.1, 1}, {-100, 100}}};
  DumpGrid grid = {};
  grid.size = read_grid_size(file);
  read_metric(file, grid);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string step = fmt::format("/header/geom/dx{}", axis + 1);
    const auto cells = static_cast<double>(grid.size[axis]);
    grid.start[axis] = number_within(file, fmt::format("/header/geom/startx{}", axis + 1), kStarts[axis]);
    // A two-dimensional dump is the same at every φ, whatever width it gives its one cell.
    grid.step[axis] =
        axis == 2 && cells == 1 ? 2 * kPi : number_within(file, step, {1e-5, (axis == 1 ? 1.2 : 30) / cells});
  }
  return grid;
}

/// Returns the number of variables that each cell has.
std::size_t check_shape(const Hdf5File& file, const DumpGrid& grid) {
  const std::vector<std::size_t> shape = file.shape(kPrimitives);
  const std::size_t rank = shape.size() == 3 && grid.size[2] == 1 ? 3 : 4;
  if (shape.size() != rank || !std::equal(shape.begin(), shape.end() - 1, grid.size.begin()) ||
      shape.back() < kPrimitiveNames.size() || shape.back() > kMaxVariables)
    file.fail(kPrimitives,
              fmt::format("its shape is [{}], but the header asks for {} cells of {} to {} variables",
                          fmt::join(shape, ", "), fmt::join(grid.size, "x"), kPrimitiveNames.size(),
                          kMaxVariables));
  return shape.back();
}

/// Returns where each of kPrimitiveNames is among a cell's variables. Without names, they are the first
/// eight.
std::array<std::size_t, 8> find_variables(const Hdf5File& file, std::size_t variables) {
  const std::string list = "/header/prim_names";
  std::array<std::size_t, 8> places = {0, 1, 2, 3, 4, 5, 6, 7};
  if (!file.has(list)) return places;
  const std::vector<std::string> names = file.texts(list);
  for (std::size_t k = 0; k < places.size(); ++k) {
    places[k] = static_cast<std::size_t>(
        std::ranges::find(names, lower_case(kPrimitiveNames[k]), lower_case) - names.begin());
    if (places[k] >= std::min(names.size(), variables))
      file.fail(list, fmt::format("no variable of {} is named {}", kPrimitives, kPrimitiveNames[k]));
  }
  return places;
}

void check_cells(const Hdf5File& file, const DumpGrid& grid, const std::vector<Primitives>& cells) {
  const auto is_bad = [](float value) { return !(std::abs(value) <= kLargestValue); };
  const auto values_of = [](const Primitives& cell) { return std::bit_cast<std::array<float, 8>>(cell); };
  const auto has_bad = [&](const Primitives& cell) { return std::ranges::any_of(values_of(cell), is_bad); };
  const auto first = std::ranges::find_if(cells, has_bad);
  if (first == cells.end()) return;
  const auto index = static_cast<std::size_t>(first - cells.begin());
  const std::array<float, 8> values = values_of(*first);
  const auto variable = static_cast<std::size_t>(std::ranges::find_if(values, is_bad) - values.begin());
  file.fail(kPrimitives,
            fmt::format("{} of cell [{}, {}, {}] is {}; cells that are not finite, or beyond {:g}: {} of {}",
                        kPrimitiveNames[variable], index / (grid.size[1] * grid.size[2]),
                        index / grid.size[2] % grid.size[1], index % grid.size[2],
                        std::isnan(values[variable]) ? "NaN" : fmt::format("{}", values[variable]),
                        kLargestValue, std::ranges::count_if(cells, has_bad), cells.size()));
}

/// Reads in slabs, so that variables which are not needed take little memory.
std::vector<Primitives> read_cells(const std::filesystem::path& path, const DumpGrid& grid) {
  constexpr std::size_t kSlabFloats = std::size_t{1} << 24U;
  const Hdf5File file(path);
  const std::size_t variables = check_shape(file, grid);
  const std::array<std::size_t, 8> at = find_variables(file, variables);
  const std::size_t row_floats = grid.size[1] * grid.size[2] * variables;
  const std::size_t slab_rows = std::clamp<std::size_t>(kSlabFloats / row_floats, 1, grid.size[0]);
  std::vector<float> slab(slab_rows * row_floats);
  std::vector<Primitives> cells;
  cells.reserve(grid.cell_count());
  for (std::size_t row = 0; row < grid.size[0]; row += slab_rows) {
    throw_if_cancelled();
    const std::size_t rows = std::min(slab_rows, grid.size[0] - row);
    file.read_rows(kPrimitives, row, rows, slab);
    for (std::size_t start = 0; start < rows * row_floats; start += variables) {
      const float* v = &slab[start];
      cells.push_back({v[at[0]], v[at[1]], {v[at[2]], v[at[3]], v[at[4]]}, {v[at[5]], v[at[6]], v[at[7]]}});
    }
  }
  check_cells(file, grid, cells);
  return cells;
}

}  // namespace

std::shared_ptr<const Dump> open_dump(const std::filesystem::path& path) {
  const Hdf5File file(path);
  if (!file.has("/header"))
    file.fail("/header",
              "this group is missing, so the file is not a dump in the Illinois format; pyharm converts "
              "those of KHARMA");
  const DumpHeader header = {read_grid(file), number_within(file, "/header/gam", {1, 3, true}),
                             file.number("/t")};
  find_variables(file, check_shape(file, header.grid));
  return std::make_shared<const Dump>(header, [path, grid = header.grid] { return read_cells(path, grid); });
}

}  // namespace geodesic::internal
