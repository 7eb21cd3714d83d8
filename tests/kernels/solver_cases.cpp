#include "cases.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/physics/emitters/shading.h"
#include "geodesic/physics/emitters/thin_disk.h"
#include "geodesic/physics/geodesics/reference_solver.h"
#include "geodesic/physics/twins/kerr_twin_solver.h"
#include "geodesic/physics/twins/solvers.h"
#include "geodesic/render/camera/distant_camera.h"
#include "geodesic/render/camera/pinhole_camera.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {
namespace {

/// The hashes are summed, because the order of the hits depends on the width of the vectors.
std::uint64_t hash_of_batch(const TracedBatch& batch, double row) {
  const RayEnds& ends = batch.ends;
  const Hits& hits = batch.hits;
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < batch.count; ++i) {
    sum += hash_of({row, static_cast<double>(i), ends.fate[i], ends.topology[i], ends.energy[i]});
    if (ends.fate_of(i) == Fate::sky) sum += hash_of({ends.sky_x[i], ends.sky_y[i], ends.sky_z[i]});
  }
  for (std::size_t i = 0; i < hits.count; ++i) {
    sum += hash_of({row, static_cast<double>(hits.ray[i]), static_cast<double>(hits.order[i]), hits.radius[i],
                    hits.azimuth[i], hits.delay[i], hits.shift[i], hits.flux[i]});
  }
  return sum;
}

std::uint64_t hash_of_rays(const World& world, Isa isa) {
  const Frame frame = frame_of(world, 127, 63);
  const auto solver = build_solver(world, world.annulus(), isa);
  const auto batch = std::make_unique<TracedBatch>();
  const PageThorne emission(world.black_hole.spin);
  std::uint64_t sum = 0;
  for (int row = 0; row < frame.height; ++row) {
    solver->trace(rays_of_row(world.camera, frame, row), {true, true, true}, *batch);
    if (!solver->shades_hits()) with_isa(isa, [&]<Isa kIsa>() { shade_hits<kIsa>(emission, *batch); });
    sum += hash_of_batch(*batch, row);
  }
  return sum;
}

auto tracing(const World& world) {
  return [world](Isa isa) { return hash_of_rays(world, isa); };
}

}  // namespace

std::vector<KernelCase> solver_cases() {
  ThinDisk disk;
  disk.outer_radius = 20;
  disk.see_through = true;
  PinholeCamera turned;
  turned.roll = 20;
  turned.azimuth = 50;
  turned.launch = RayLaunch::coordinate;
  MarcherSolver midpoint;
  midpoint.integrator = MarcherSolver::Integrator::midpoint;
  midpoint.step_rule = MarcherSolver::StepRule::curvature;
  midpoint.step = 0.13;
  const SystemView pair = {nullptr, 0, {}, {{{4, 0, 1}, 0.6}, {{-6, 1, 0}, 0.4}}};
  const std::vector<std::string> reference = {"physics/geodesics/reference/kernel.cpp",
                                              "physics/emitters/shading_kernel.cpp"};
  return {
      {"reference, spin 0", reference, tracing({{0}, DistantCamera(), disk, ReferenceSolver()})},
      {"reference, spin 0.9", reference, tracing({{0.9}, DistantCamera(), disk, ReferenceSolver()})},
      {"reference, pinhole", reference, tracing({{-0.998}, PinholeCamera(), disk, ReferenceSolver()})},
      {"two holes",
       {"physics/geodesics/many_holes_kernel.cpp"},
       tracing({{0}, PinholeCamera(), NoDisk(), ReferenceSolver(), {}, {}, pair})},
      {"twin", {"physics/twins/kernel.cpp"}, tracing({{0}, DistantCamera(), disk, TwinSolver()})},
      {"kerr_twin",
       {"physics/twins/kernel.cpp"},
       tracing({{0.998}, DistantCamera(), disk, KerrTwinSolver()})},
      {"kerr_twin, turned", {"physics/twins/kernel.cpp"}, tracing({{-0.7}, turned, disk, KerrTwinSolver()})},
      {"marcher, turned", {"physics/twins/kernel.cpp"}, tracing({{0.6}, turned, disk, midpoint})},
      {"marcher", {"physics/twins/kernel.cpp"}, tracing({{0.6}, PinholeCamera(), disk, MarcherSolver()})}};
}

}  // namespace geodesic::internal
