#include "geodesic/physics/transfer/polarized_transfer.h"

#include <cassert>
#include <limits>

#include "geodesic/base/math/shaping.h"
#include "geodesic/physics/geodesics/reference/photon.h"
#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/physics/transfer/stokes_cells.h"
#include "geodesic/physics/transfer/walker_penrose.h"

namespace geodesic::internal {
namespace {

/// A ray stops when its transmittance falls to this. It is small because hot gas can lie behind cold.
constexpr double kLeastTransmittance = 1e-6;
/// A cell with a greater optical depth is divided, since its light comes from its near side and not its
/// middle.
constexpr double kDeepestCell = 0.25;

/// The plasma of one panel.
struct SampledPanel {
  PlasmaCells plasma;
  CellMask in_gas;

  /// Returns the cells after which the edge of the gas is crossed, and the first and the last one if it may
  /// lie within them.
  CellMask cells_at_edge() const {
    const NodeValues& edge = plasma.edge;
    const auto may_cross = [](double last, double before) { return (last > 0) != (2 * last - before > 0); };
    CellMask cells = (in_gas ^ in_gas >> 1U) & ((1U << (kNodes - 1)) - 1);
    if (may_cross(edge[0], edge[1])) cells |= 1U;
    if (may_cross(edge[kNodes - 1], edge[kNodes - 2])) cells |= 1U << (kNodes - 1);
    return cells;
  }
};

/// Integrates the polarised transfer equation along a path, from the camera backwards. A panel is cut into 16
/// equal cells, each with the coefficients of its middle. Where a cell holds the edge of the gas or is
/// optically thick, it and the next are replaced by a finer panel. All frequencies share the samples of the
/// plasma.
class StokesIntegral {
 public:
  StokesIntegral(const PolarizedMedium& medium, const MediumPaths& paths, std::span<const double> frequencies)
      : medium_(medium),
        electrons_(medium.electrons()),
        paths_(paths),
        frequencies_(frequencies),
        rays_(frequencies.size()) {}

  /// `energy` is the light's energy for the solver's observer over that for the camera.
  void run(const Path& path, double energy, std::span<PolarizedLight> results) {
    path_ = &path;
    energy_ = energy;
    std::ranges::fill(rays_, RayOperator());
    paths_.walk(path, *this);
    std::ranges::transform(rays_, results.begin(), [&](const RayOperator& ray) { return result_of(ray); });
  }

  bool is_opaque() const { return std::ranges::all_of(rays_, has_stopped); }

  /// Divides an interval into panels that resolve the gas.
  void add(const GasInterval& interval) {
    step_ = &interval.step;
    gain_ = interval.gain;
    for (double from = interval.span.from; from < interval.span.to && !is_opaque();) {
      const double rate =
          medium_.cell_rate({*path_, max(value_at(step_->u, from), least_u()), slope_at(step_->u, from)});
      const double rest = interval.span.to - from;
      const double panels = std::ceil(rest * rate / kNodes);
      const double end =
          panels > 1 ? std::max(from + rest / panels, std::nextafter(from, kNever)) : interval.span.to;
      add_panel({from, end, false});
      from = end;
    }
  }

 private:
  static bool has_stopped(const RayOperator& ray) { return ray.transmittance() <= kLeastTransmittance; }

  double least_u() const { return 0.5 / paths_.bounds().outer_radius; }

  PolarizedLight result_of(const RayOperator& ray) const {
    const Stokes light = 1 / (kJanskyCgs * energy_ * square(energy_)) *
                         Stokes{ray.light[0], ray.light[1], ray.light[2], ray.light[3]};
    if (has_stopped(ray)) return {light, 1};
    if (!path_->is_complete) return {std::numeric_limits<double>::quiet_NaN() * light, 1, true};
    return {light, clamped_unit(1 - ray.transmittance())};
  }

  void sample(const PanelSpan& span, SampledPanel& panel) const {
    NodePanel nodes;
    with_isa(paths_.isa(), [&]<Isa kIsa>() { place_cells<kIsa>(*step_, span, least_u(), nodes); });
    medium_.sample(*path_, *step_, nodes, panel.plasma);
    panel.in_gas = 0;
    for (std::size_t i = 0; i < kNodes; ++i) panel.in_gas |= (panel.plasma.edge[i] > 0 ? 1U : 0U) << i;
  }

  void solve(const SampledPanel& panel, double frequency, CellOperators& cells) const {
    TransferCoefficients coefficients;
    electrons_.find_coefficients(panel.plasma, frequency * energy_, coefficients);
    with_isa(paths_.isa(), [&]<Isa kIsa>() { solve_cells<kIsa>(panel.plasma, coefficients, cells); });
  }

  void append(const CellOperators& cells, std::size_t first, std::size_t end, RayOperator& ray) const {
    if (first < end)
      with_isa(paths_.isa(), [&]<Isa kIsa>() { append_cells<kIsa>(cells, first, end, gain_, ray); });
  }

  void add_panel(const PanelSpan& span) {
    span_ = span;
    sample(span, coarse_);
    sampled_fine_ = 0;
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      if (!has_stopped(rays_[i])) add_panel_at(frequencies_[i], rays_[i]);
    }
  }

  void add_panel_at(double frequency, RayOperator& ray) {
    CellOperators cells;
    CellMask divided = coarse_.cells_at_edge();
    if (coarse_.in_gas != 0) {
      solve(coarse_, frequency, cells);
      for (std::size_t i = 0; i < kNodes; ++i) divided |= (cells.depth[i] > kDeepestCell ? 1U : 0U) << i;
    }
    for (std::size_t next = 0; next < kNodes && !has_stopped(ray);) {
      const std::size_t first =
          next + static_cast<std::size_t>(std::countr_zero((divided | 1U << kNodes) >> next));
      if (coarse_.in_gas != 0) append(cells, next, first, ray);
      if (first < kNodes) add_fine_panel(first, frequency, ray);
      next = first + 2;
    }
  }

  /// Adds the panel that replaces the cell `first` and the next one, if there is one.
  void add_fine_panel(std::size_t first, double frequency, RayOperator& ray) {
    const auto time_at = [&](std::size_t cell) {
      return span_.from + (span_.to - span_.from) * static_cast<double>(std::min(cell, kNodes)) / kNodes;
    };
    SampledPanel& panel = fine_[first];
    if ((sampled_fine_ >> first & 1U) == 0) sample({time_at(first), time_at(first + 2), false}, panel);
    sampled_fine_ |= 1U << first;
    if (panel.in_gas == 0) return;
    CellOperators cells;
    solve(panel, frequency, cells);
    append(cells, 0, kNodes, ray);
  }

  SampledPanel coarse_;
  std::array<SampledPanel, kNodes> fine_;
  const PolarizedMedium& medium_;
  const Electrons& electrons_;
  const MediumPaths& paths_;
  std::span<const double> frequencies_;
  std::vector<RayOperator> rays_;  ///< There is one for each frequency.
  const Path* path_ = nullptr;
  const PathStep* step_ = nullptr;
  PanelSpan span_ = {};
  double energy_ = 1;
  double gain_ = 1;
  CellMask sampled_fine_ = 0;
};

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
  StokesIntegral integral(*medium_, paths_, frequencies);
  paths_.for_each_path(rays, [&](std::size_t i, const Path& path) {
    const std::span<PolarizedLight> of_ray = results.subspan(i * frequencies.size(), frequencies.size());
    integral.run(path, energies.empty() ? 1 : energies[i], of_ray);
    for (PolarizedLight& found : of_ray)
      found.light = on_the_sky(found.light, spin_, paths_.observer(), rays.right[i], rays.up[i]);
  });
}

}  // namespace geodesic::internal
