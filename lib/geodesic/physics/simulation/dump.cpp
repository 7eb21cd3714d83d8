#include "geodesic/physics/simulation/dump.h"

#include "geodesic/base/core/parallel.h"
#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/physics/transfer/polarized_medium.h"

namespace geodesic::internal {
namespace {

float limited_float(double value) { return static_cast<float>(min(value, 1e30)); }

/// The electrons' adiabatic index is taken as 4/3 and the ions' as 5/3, so that the internal energy is 3nkTₑ
/// + 1.5nkTᵢ.
CellPlasma plasma_of(const Primitives& cell, double field2, double adiabatic_index,
                     const ElectronHeating& heating) {
  const double density = max(double{cell.density}, 1e-37);
  const double energy = max(double{cell.internal_energy}, 0.0);
  const double beta =
      min(2 * (adiabatic_index - 1) * energy / max(field2 * heating.beta_crit, 1e-200), 1e100);
  const double ratio = (heating.r_high * square(beta) + heating.r_low) / (1 + square(beta));
  const double temperature = kProtonMassCgs / kElectronMassCgs * 2 / (3 * (2 + ratio)) * energy / density;
  return {limited_float(density), limited_float(max(temperature, kLeastTemperature)),
          limited_float(sqrt(field2)), limited_float(field2 / density)};
}

/// Works out the cells that share their x₁ and x₂.
void fill_ring(const DumpHeader& header, std::size_t ring, LoadedDump& dump) {
  const DumpGrid& grid = header.grid;
  const std::size_t row = ring / grid.size[1];
  const double x1 = grid.coordinate(0, static_cast<double>(row) + 0.5);
  const PolarAngle angle =
      polar_angle(grid, x1, grid.coordinate(1, static_cast<double>(ring % grid.size[1]) + 0.5));
  const double radius = exp(x1);
  const KerrMetric<double> metric(grid.spin, radius, sincos(kPi / 2 + angle.past_equator));
  const KerrSchildSpace<double> space(grid.spin, radius, metric.sigma(), metric.sin2_theta());
  const auto converted = [&](const std::array<float, 3>& v) {
    return in_kerr_schild<double>({v[0], v[1], v[2]}, radius, angle.by_x1, angle.by_x2);
  };
  for (std::size_t i = ring * grid.size[2]; i < (ring + 1) * grid.size[2]; ++i) {
    const Primitives& cell = (*dump.primitives)[i];
    const std::array<double, 3> velocity = converted(cell.velocity);
    const std::array<double, 3> field = converted(cell.field);
    // In the gas's frame, b² = (B·B + (B·u)²)/(uᵗ)².
    const double field2 = (space.product(field, field) + square(space.product(field, velocity))) /
                          square(space.four_velocity(velocity).t);
    dump.plasma[i] = plasma_of(cell, field2, header.adiabatic_index, dump.heating);
  }
}

}  // namespace

std::shared_ptr<const LoadedDump> Dump::loaded(const ElectronHeating& heating) const {
  std::unique_lock lock(mutex_);
  if (latest_ && latest_->heating == heating) return latest_;
  const auto primitives =
      latest_ ? latest_->primitives : std::make_shared<const std::vector<Primitives>>(read_());
  latest_.reset();
  // A thread that waits in a parallel loop may take up other work that comes here, so the lock cannot be
  // held.
  lock.unlock();
  const DumpGrid& grid = header_.grid;
  const auto dump = std::make_shared<LoadedDump>(
      LoadedDump{primitives, heating, std::vector<CellPlasma>(grid.cell_count()), PolarTable(grid)});
  parallel_chunks(grid.size[0] * grid.size[1], 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t ring = begin; ring < end; ++ring) fill_ring(header_, ring, *dump);
  });
  lock.lock();
  return latest_ = dump;
}

}  // namespace geodesic::internal
