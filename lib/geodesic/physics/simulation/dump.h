// The data of a simulation in general-relativistic magnetohydrodynamics (GRMHD).
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>

#include "geodesic/physics/simulation/dump_grid.h"

namespace geodesic::internal {

struct DumpHeader {
  DumpGrid grid;
  double adiabatic_index;
  double time;  ///< In M.
};

/// The primitive variables of one cell, in code units. The velocity and the field are along x₁, x₂ and x₃.
struct Primitives {
  float density, internal_energy;
  std::array<float, 3> velocity, field;
};

/// The ratio R of the ions' temperature to the electrons', which runs from `r_low` in strong fields to
/// `r_high` in weak ones (Mościbrodzka, Falcke and Shiokawa 2016).
struct ElectronHeating {
  double r_low = 1;
  double r_high = 40;
  double beta_crit = 1;

  bool operator==(const ElectronHeating&) const = default;
};

/// What is worked out for each cell before it is interpolated. The density and the field are in code units.
struct CellPlasma {
  float density, temperature, field, magnetization;
};

/// A dump as rays sample it. Cells are stored with x₃ running fastest, and x₁ slowest.
struct LoadedDump {
  std::shared_ptr<const std::vector<Primitives>> primitives;
  ElectronHeating heating;
  std::vector<CellPlasma> plasma;
  PolarTable polar_table;
};

/// One snapshot of a simulation. Its cells are read when they are first needed, and kept. Any thread may use
/// it.
class Dump {
 public:
  static constexpr double kBytesPerCell = sizeof(Primitives) + sizeof(CellPlasma);
  /// Returns the cells, all of which are finite, or throws.
  using Reader = std::function<std::vector<Primitives>()>;

  Dump(const DumpHeader& header, Reader read) : header_(header), read_(std::move(read)) {}

  const DumpHeader& header() const { return header_; }
  /// Reads the cells without keeping them, and throws if that fails.
  void check_cells() const { read_(); }
  std::shared_ptr<const LoadedDump> loaded(const ElectronHeating& heating) const;

 private:
  DumpHeader header_;
  Reader read_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const LoadedDump> latest_;
};

/// The keys that name the dumps of a disk, and what the scene reader finds for them.
struct DumpSeries {
  std::string file;
  std::optional<int> first, last;
  int step = 1;

  bool is_numbered = false;  ///< Whether `file` has a place for a number.
  std::shared_ptr<const std::vector<std::filesystem::path>> paths;
  double first_time = 0;  ///< That of the first dump, in M.
  std::size_t index = 0;  ///< That of the dump which the scene shows at its time.
  std::shared_ptr<const Dump> current;
};

}  // namespace geodesic::internal
