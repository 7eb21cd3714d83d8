// Prints a hash of every result of each solver. Fails if this CPU's instruction sets disagree.
#include <fmt/core.h>

#include <bit>

#include "geodesic/disk/shading.h"
#include "geodesic/math/random.h"
#include "geodesic/render/world.h"

namespace geodesic::internal {
namespace {

std::uint64_t hash_of(std::initializer_list<double> values) {
  std::uint64_t hash = 1;
  for (const double value : values)
    hash = scrambled(hash ^ (std::isnan(value) ? 0 : std::bit_cast<std::uint64_t>(value)));
  return hash;
}

/// A sum, since the order of the hits depends on the width of the vectors.
std::uint64_t hash_of(const TracedBatch& batch, double row) {
  const auto& [ends, hits, count, failed] = batch;
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    sum += hash_of({row, static_cast<double>(i), ends.fate[i], ends.topology[i], ends.energy[i]});
    if (ends.fate_of(i) == Fate::sky) sum += hash_of({ends.sky_x[i], ends.sky_y[i], ends.sky_z[i]});
  }
  for (std::size_t i = 0; i < hits.count; ++i) {
    sum += hash_of({row, static_cast<double>(hits.ray[i]), static_cast<double>(hits.order[i]), hits.radius[i],
                    hits.azimuth[i], hits.delay[i], hits.shift[i], hits.flux[i]});
  }
  return sum;
}

std::uint64_t hash_of(const World& world, Isa isa) {
  const Frame frame = frame_of(world, 127, 63);
  const auto solver = build_solver(world, isa);
  const auto batch = std::make_unique<TracedBatch>();
  const PageThorne emission(world.black_hole.spin);
  std::uint64_t sum = 0;
  for (int row = 0; row < frame.height; ++row) {
    std::array<Point, 127> points;
    for (int column = 0; Point & point : points) point = frame.pixel_center(column++, row);
    RayBatch rays;
    aim(world.camera, points, rays);
    solver->trace(rays, {true, true, true}, *batch);
    if (!solver->shades_hits()) with_isa(isa, [&]<Isa kIsa>() { shade_hits<kIsa>(emission, *batch); });
    sum += hash_of(*batch, row);
  }
  return sum;
}

int print_hashes() {
  const ThinDisk disk = {.inner_radius = {}, .outer_radius = 20, .see_through = true};
  const SystemView pair = {nullptr, 0, {}, {{{4, 0, 1}, 0.6}, {{-6, 1, 0}, 0.4}}};
  int status = 0;
  for (const auto& [name, world] : std::vector<std::pair<const char*, World>>{
           {"reference, spin 0", {{0}, DistantCamera(), disk, ReferenceSolver()}},
           {"reference, spin 0.9", {{0.9}, DistantCamera(), disk, ReferenceSolver()}},
           {"reference, pinhole", {{-0.998}, PinholeCamera(), disk, ReferenceSolver()}},
           {"two holes", {{0}, PinholeCamera(), NoDisk(), ReferenceSolver(), {}, {}, pair}},
           {"twin", {{0}, DistantCamera(), disk, TwinSolver()}},
           {"marcher", {{0.6}, PinholeCamera(), disk, MarcherSolver()}}}) {
    const std::uint64_t hash = hash_of(world, Isa::scalar);
    fmt::print("{:016x} {}\n", hash, name);
    for (const Isa isa : available_isas()) {
      if (hash_of(world, isa) == hash) continue;
      fmt::print(stderr, "{}: {} differs from scalar\n", name, name_of(isa));
      status = 1;
    }
  }
  return status;
}

}  // namespace
}  // namespace geodesic::internal

int main() { return geodesic::internal::print_hashes(); }
