#include "geodesic/physics/transfer/polarized_transfer.h"

#include <cassert>

#include "geodesic/physics/geodesics/reference/photon.h"
#include "geodesic/physics/transfer/stokes_integral.h"
#include "geodesic/physics/transfer/walker_penrose.h"

namespace geodesic::internal {
namespace {

/// The Walker-Penrose constant is 0 for every polarisation of the one ray that falls along a principal null
/// direction. This moves that ray aside by a millionth of M.
void avoid_principal_ray(const Observer& observer, double spin, RayBatch& rays) {
  constexpr double kAside = 1e-6;
  ReferenceProblem problem = {};
  problem.spin = spin;
  problem.observer = observer;
  for (std::size_t i = 0; i < rays.count; ++i) {
    if (launch(problem, rays.right[i], rays.up[i], rays.forward[i]).k < square(kAside / 2))
      rays.up[i] += kAside * abs(rays.forward[i]) / observer.up_scale;
  }
}

}  // namespace

PolarizedTransfer::PolarizedTransfer(std::unique_ptr<PolarizedMedium> medium, const TransferSetup& setup)
    : medium_(std::move(medium)), paths_(medium_->bounds(), medium_->needs(), setup), spin_(setup.spin) {}

void PolarizedTransfer::integrate(RayBatch rays, std::span<const double> energies,
                                  std::span<const double> frequencies,
                                  std::span<PolarizedLight> results) const {
  assert(results.size() >= rays.count * frequencies.size() &&
         (energies.empty() || energies.size() >= rays.count));
  avoid_principal_ray(paths_.observer(), spin_, rays);
  StokesIntegral integral(*medium_, paths_);
  paths_.for_each_path(rays, [&](std::size_t i, const Path& path) {
    integral.start(path);
    for (std::size_t k = 0; k < frequencies.size(); ++k) {
      PolarizedLight& found = results[i * frequencies.size() + k];
      found = integral.light_at(frequencies[k], energies.empty() ? 1 : energies[i]);
      found.light = on_the_sky(found.light, spin_, paths_.observer(), rays.right[i], rays.up[i]);
    }
  });
}

}  // namespace geodesic::internal
