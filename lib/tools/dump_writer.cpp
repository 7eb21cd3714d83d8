#include "dump_writer.h"

#include <hdf5.h>

#include <cmath>
#include <numbers>
#include <stdexcept>

namespace geodesic::internal {
namespace {

constexpr double kHalfTurn = std::numbers::pi;
constexpr double kSlope = 0.3, kKnee = 0.82, kPower = 14, kSmoothing = 0.5;

double theta_at(const DumpLayout& layout, double x1, double x2) {
  const double plain = kHalfTurn * x2 + (1 - kSlope) / 2 * std::sin(2 * kHalfTurn * x2);
  if (!layout.is_funky) return plain;
  const double y = 2 * x2 - 1;
  const double norm = kHalfTurn / 2 / (1 + 1 / ((kPower + 1) * std::pow(kKnee, kPower)));
  const double polynomial = kHalfTurn / 2 + norm * y * (1 + std::pow(y / kKnee, kPower) / (kPower + 1));
  return plain + std::exp(kSmoothing * (std::log(layout.inner_radius) - x1)) * (polynomial - plain);
}

std::map<std::string, DumpContents::Value> header_of(const DumpLayout& layout,
                                                     const std::array<double, 3>& step) {
  using Texts = std::vector<std::string>;
  const std::string group = layout.is_funky ? "/header/geom/mmks/" : "/header/geom/mks/";
  std::map<std::string, DumpContents::Value> header = {
      {"/t", layout.time},
      {"/header/gam", 13.0 / 9},
      {"/header/metric", Texts{layout.is_funky ? "MMKS" : "MKS"}},
      {"/header/prim_names", Texts{"RHO", "UU", "U1", "U2", "U3", "B1", "B2", "B3"}},
      {group + "a", layout.spin},
      {group + "hslope", kSlope},
      {group + "r_out", layout.outer_radius}};
  if (layout.is_funky)
    header.insert(
        {{group + "poly_xt", kKnee}, {group + "poly_alpha", kPower}, {group + "mks_smooth", kSmoothing}});
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string number = std::to_string(axis + 1);
    header["/header/n" + number] = static_cast<double>(layout.size[axis]);
    header["/header/geom/startx" + number] = axis == 0 ? std::log(layout.inner_radius) : 0;
    header["/header/geom/dx" + number] = step[axis];
  }
  return header;
}

/// Appends the cells that share their x₁ and x₂.
void append_ring(const DumpLayout& layout, const GasField& gas, double x1, double x2,
                 std::vector<float>& values) {
  constexpr double kNudge = 1e-6;
  const double r = std::exp(x1);
  const double theta = theta_at(layout, x1, x2);
  const double by_x1 = (theta_at(layout, x1 + kNudge, x2) - theta_at(layout, x1 - kNudge, x2)) / (2 * kNudge);
  const double by_x2 = (theta_at(layout, x1, x2 + kNudge) - theta_at(layout, x1, x2 - kNudge)) / (2 * kNudge);
  const auto append = [&](std::initializer_list<double> numbers) {
    for (const double number : numbers) values.push_back(static_cast<float>(number));
  };
  for (std::size_t k = 0; k < layout.size[2]; ++k) {
    const GasPoint point =
        gas(r, theta, 2 * kHalfTurn * (static_cast<double>(k) + 0.5) / static_cast<double>(layout.size[2]));
    append({point.density, point.internal_energy});
    for (const auto& v : {point.velocity, point.field})
      append({v[0] / r, (v[1] - by_x1 * v[0] / r) / by_x2, v[2]});
  }
}

GasPoint torus_at(const DumpLayout& layout, double r, double theta, double phi) {
  const double height = std::cos(theta) / 0.3;
  const double wound = phi - layout.time / 25 + 3 * std::log(r);
  const double arms = 0.5 * std::sin(2 * wound + height) +
                      0.3 * std::sin(3 * wound + 4 * std::log(r) - 2 * height) + 0.3 * std::sin(wound);
  const double density = std::exp(arms - height * height / 2 - r / 25) / std::sqrt(r) + 1e-5 / r;
  const double field = 0.25 * std::sqrt(density / r) * (1 + 0.4 * std::cos(wound + height));
  const double side = std::tanh(3 * height);
  return {density,
          0.25 * density / r * (1 + 0.1 * height * height),
          {0.8 / (r + 1), 0, 0.8 / (r * std::sqrt(r) + 1)},
          {side * (0.3 * field + 0.15 * std::abs(std::cos(theta)) / (r * r)), -0.3 * field / r,
           -side * field / r}};
}

void write_dataset(hid_t file, const std::string& name, hid_t type, const std::vector<hsize_t>& shape,
                   const void* data, hid_t options = H5P_DEFAULT) {
  const hid_t links = H5Pcreate(H5P_LINK_CREATE);
  H5Pset_create_intermediate_group(links, 1);
  const hid_t space = H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr);
  const hid_t dataset = H5Dcreate2(file, name.c_str(), type, space, links, options, H5P_DEFAULT);
  if (H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) < 0)
    throw std::runtime_error("cannot write " + name);
  for (const hid_t id : {dataset, space, links}) H5Idec_ref(id);
}

void write_texts(hid_t file, const std::string& name, const std::vector<std::string>& texts,
                 bool is_variable) {
  constexpr std::size_t kWidth = 20;
  std::string padded;
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) {
    padded += text + std::string(kWidth - text.size(), '\0');
    pointers.push_back(text.c_str());
  }
  const hid_t type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, is_variable ? H5T_VARIABLE : kWidth);
  write_dataset(file, name, type,
                texts.size() == 1 ? std::vector<hsize_t>() : std::vector<hsize_t>{texts.size()},
                is_variable ? static_cast<const void*>(pointers.data()) : padded.data());
  H5Tclose(type);
}

void write_primitives(hid_t file, const DumpContents& contents) {
  const std::vector<hsize_t> shape(contents.shape.begin(), contents.shape.end());
  const hid_t options = H5Pcreate(H5P_DATASET_CREATE);
  if (contents.is_compressed) {
    std::vector<hsize_t> chunk = shape;
    chunk.back() = 1;
    H5Pset_chunk(options, static_cast<int>(chunk.size()), chunk.data());
    H5Pset_shuffle(options);
    H5Pset_deflate(options, 9);
  }
  write_dataset(file, "/prims", H5T_NATIVE_FLOAT, shape, contents.primitives.data(), options);
  H5Pclose(options);
}

}  // namespace

void DumpContents::write(const std::string& path) const {
  const hid_t file = H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
  if (file < 0) throw std::runtime_error("cannot create " + path);
  for (const auto& [name, value] : header) {
    if (const auto* number = std::get_if<double>(&value)) {
      write_dataset(file, name, H5T_NATIVE_DOUBLE, {}, number);
    } else {
      write_texts(file, name, std::get<1>(value), has_variable_strings);
    }
  }
  if (!shape.empty()) write_primitives(file, *this);
  if (H5Fclose(file) < 0) throw std::runtime_error("cannot finish " + path);
}

DumpContents dump_of(const DumpLayout& layout, const GasField& gas) {
  const auto [n1, n2, n3] = layout.size;
  const std::array<double, 3> step = {
      std::log(layout.outer_radius / layout.inner_radius) / static_cast<double>(n1),
      1 / static_cast<double>(n2), 2 * kHalfTurn / static_cast<double>(n3)};
  DumpContents contents = {header_of(layout, step), {n1, n2, n3, 8}, {}};
  for (std::size_t i = 0; i < n1; ++i) {
    for (std::size_t j = 0; j < n2; ++j)
      append_ring(layout, gas, std::log(layout.inner_radius) + (static_cast<double>(i) + 0.5) * step[0],
                  (static_cast<double>(j) + 0.5) * step[1], contents.primitives);
  }
  return contents;
}

DumpContents torus_dump(const DumpLayout& layout) {
  return dump_of(layout, [&](double r, double theta, double phi) { return torus_at(layout, r, theta, phi); });
}

}  // namespace geodesic::internal
