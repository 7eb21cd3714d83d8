// Writes dumps in the Illinois HDF5 format, for the tests, the benchmark and the shipped example. It shares
// no code with the reader.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace geodesic::internal {

/// The contents of a dump, which a test may spoil before it writes them.
struct DumpContents {
  using Value = std::variant<double, std::vector<std::string>>;

  std::map<std::string, Value> header;  ///< By the paths of the datasets.
  std::vector<std::size_t> shape;       ///< That of /prims, which is left out if this is empty.
  std::vector<float> primitives;
  bool is_compressed = false;
  bool has_variable_strings = false;  ///< h5py writes those, and iharm3d fixed ones.

  void write(const std::string& path) const;
};

struct DumpLayout {
  std::array<std::size_t, 3> size = {80, 48, 12};
  bool is_funky = true;
  double spin = 0.9375;
  double inner_radius = 1.03, outer_radius = 50;
  double time = 0;
};

/// The gas at one point, with vectors along the Kerr-Schild r, θ and φ.
struct GasPoint {
  double density, internal_energy;
  std::array<double, 3> velocity, field;
};

using GasField = std::function<GasPoint(double r, double theta, double phi)>;

DumpContents dump_of(const DumpLayout& layout, const GasField& gas);

/// A made-up torus with spiral arms around a magnetised funnel. It solves no equation, but costs as much to
/// image as a simulation.
DumpContents torus_dump(const DumpLayout& layout);

}  // namespace geodesic::internal
