#include "cases.h"
#include "geodesic/physics/emitters/flow.h"
#include "geodesic/physics/emitters/volume_disk.h"
#include "geodesic/physics/geodesics/reference_solver.h"
#include "geodesic/physics/transfer/transfer.h"
#include "geodesic/render/camera/distant_camera.h"

namespace geodesic::internal {
namespace {

constexpr double kSpin = 0.9;

std::uint64_t hash_of_light(const DiskKind& disk, const EmitterSetting& setting) {
  DistantCamera camera;
  camera.inclination = 70;
  camera.field_width = 44;
  const Frame frame = camera.frame(31, 15);
  const Transfer transfer(disk.medium(setting),
                          {ReferenceSolver(), kSpin, camera.observer(kSpin), setting.isa});
  // This tint brings the shift and the radius into the hash.
  const Tint<Rgb> tint = [](double shift, double radius) { return Rgb{1, shift, radius}; };
  std::vector<MediumLight<Rgb>> colors(static_cast<std::size_t>(frame.width));
  std::uint64_t sum = 0;
  for (int row = 0; row < frame.height; ++row) {
    transfer.integrate(rays_of_row(camera, frame, row), {}, 0.05, tint, std::span(colors));
    for (const auto& [light, alpha, has_failed] : colors)
      sum = hash_bits(sum ^ hash_of({light.r, light.g, light.b, alpha}));
  }
  return sum;
}

std::uint64_t hash_of_flow(Isa isa) {
  AnalyticFlow flow;
  flow.absorption = 1e5;
  flow.spectral_index = 1;
  flow.flattening = 3;
  flow.angular_momentum = 1;
  PhysicalUnits units;
  units.mass = 4e6;
  return hash_of_light(flow, {kSpin, 0, {}, units, isa});
}

VolumeDisk gas_with_particles() {
  VolumeDisk disk;
  disk.particles = 3000;
  return disk;
}

std::uint64_t hash_of_still_gas(Isa isa) {
  return hash_of_light(gas_with_particles(), {kSpin, 0.3, {}, {}, isa});
}

/// A running clock adds the travel time of light, and a hot spot needs the positions of the samples.
std::uint64_t hash_of_moving_gas(Isa isa) {
  VolumeDisk disk = gas_with_particles();
  disk.hot_spots.emplace_back().size = 2;
  const Clock clock = {.now = 40, .loop = 300, .into_loop = 40, .runs = true};
  return hash_of_light(disk, {kSpin, 0.3, clock, {}, isa});
}

std::uint64_t hash_of_detailed_gas(Isa isa) {
  VolumeDisk disk;
  disk.detail = 1;
  disk.outer_radius = 9;
  return hash_of_light(disk, {kSpin, 0.3, {}, {}, isa});
}

}  // namespace

std::vector<KernelCase> volume_cases() {
  const std::vector<std::string> gas = {
      "physics/transfer/panel_kernel.cpp", "physics/geodesics/path_kernel.cpp",
      "physics/emitters/turbulence_kernel.cpp", "physics/emitters/particles_kernel.cpp"};
  return {{"analytic flow",
           {"physics/geodesics/path_kernel.cpp", "physics/emitters/flow_kernel.cpp"},
           hash_of_flow},
          {"still gas", gas, hash_of_still_gas},
          {"detailed gas", gas, hash_of_detailed_gas},
          {"moving gas", gas, hash_of_moving_gas}};
}

}  // namespace geodesic::internal
