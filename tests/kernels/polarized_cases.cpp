#include "cases.h"
#include "geodesic/physics/emitters/riaf.h"
#include "geodesic/physics/geodesics/reference_solver.h"
#include "geodesic/physics/simulation/simulation.h"
#include "geodesic/physics/transfer/polarized_transfer.h"
#include "geodesic/render/camera/distant_camera.h"

namespace geodesic::internal {
namespace {

constexpr double kPolarizedSpin = 0.9;

std::uint64_t hash_of_stokes(const DiskKind& disk, double mass, Isa isa) {
  DistantCamera camera;
  camera.inclination = 70;
  camera.field_width = 24;
  const Frame frame = camera.frame(9, 5);
  PhysicalUnits units;
  units.mass = mass;
  const PolarizedTransfer transfer(
      disk.polarized_medium({kPolarizedSpin, 0.3, {.now = 20}, units, isa}),
      {ReferenceSolver(), kPolarizedSpin, camera.observer(kPolarizedSpin), isa, disk.gains()});
  const std::array<double, 2> frequencies = {230e9, 1e14};
  std::vector<PolarizedLight> results(frequencies.size() * static_cast<std::size_t>(frame.width));
  std::uint64_t sum = 0;
  for (int row = 0; row < frame.height; ++row) {
    transfer.integrate(rays_of_row(camera, frame, row), {}, frequencies, results);
    for (const auto& [light, opacity, has_failed] : results)
      sum = hash_bits(sum ^ hash_of({light.i, light.q, light.u, light.v, opacity}));
  }
  return sum;
}

KernelCase riaf_case(std::size_t distribution, const std::string& kernel) {
  Riaf flow;
  flow.electrons.distribution = &ElectronSettings::distributions().at(distribution);
  flow.field_weights = {1, 2, 3};
  flow.order_gains = {1, 2};
  flow.hot_spots.emplace_back().lifetime = 30;
  return {std::string("riaf, ") + flow.electrons.distribution->name,
          {"physics/transfer/stokes_kernel.cpp", "physics/emitters/riaf_kernel.cpp",
           "physics/synchrotron/" + kernel},
          [flow](Isa isa) { return hash_of_stokes(flow, 4e6, isa); }};
}

/// The cells are random, and about a third of them are cut by their magnetisation.
std::uint64_t hash_of_simulation(Isa isa) {
  const DumpGrid grid = {{12, 8, 5}, {0.1, 0, 0}, {0.25, 0.125, 2 * kPi / 5},    kPolarizedSpin,
                         20,         0.3,         DumpGrid::Funky{0.82, 14, 0.5}};
  std::vector<Primitives> cells(grid.cell_count());
  RandomSequence random(1, 0);
  const auto draw = [&](double low, double high) { return static_cast<float>(random.between(low, high)); };
  for (Primitives& cell : cells)
    cell = {draw(0.01, 1),
            draw(0, 0.1),
            {draw(-0.05, 0.05), draw(-0.01, 0.01), draw(0, 0.1)},
            {draw(-0.1, 0.1), draw(-0.03, 0.03), draw(-0.1, 0.1)}};
  Simulation simulation;
  simulation.unit.given = 1e26;
  simulation.series.current = std::make_shared<Dump>(DumpHeader{grid, 1.5, 0}, [&] { return cells; });
  return hash_of_stokes(simulation, 6e9, isa);
}

}  // namespace

std::vector<KernelCase> polarized_cases() {
  return {riaf_case(0, "thermal_kernel.cpp"),
          riaf_case(1, "thermal_kernel.cpp"),
          riaf_case(2, "power_law_kernel.cpp"),
          riaf_case(3, "kappa_kernel.cpp"),
          {"simulation", {"physics/simulation/simulation_kernel.cpp"}, hash_of_simulation}};
}

}  // namespace geodesic::internal
