#include "geodesic/physics/transfer/transfer.h"

#include <cassert>
#include <limits>

#include "geodesic/base/math/shaping.h"
#include "geodesic/physics/geodesics/reference/plane_crossings.h"

namespace geodesic::internal {
namespace {

/// A ray stops when its transmittance falls to this.
constexpr double kOpaque = 1e-4;
constexpr int kMaxHalvings = 12;
constexpr NodeValues kTransparent = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/// Integrates the transfer equation along one path: dI = T·j dτ and dT = −T·α dτ, from the camera backwards,
/// where T is the transmittance, j the emission and α the absorption.
template <class Light>
class PathIntegral {
 public:
  struct Setting {
    const Medium& medium;
    const MediumOutline& outline;
    const MediumPaths& paths;
    const Tint<Light>& tint;
    PixelWidth width;
    NoiseBatch& scratch;
    std::vector<Emission<Light>>* emitted;
  };

  PathIntegral(const Setting& setting, const Path& path, double energy,
               std::span<const Emission<Light>> embedded)
      : setting_(setting), path_(path), energy_(energy), embedded_(embedded) {}

  MediumLight<Light> run() {
    setting_.paths.walk(path_, *this);
    if (is_opaque()) return {light_, 1};
    add_embedded_before(kNever);
    if (!path_.is_complete) return {std::numeric_limits<double>::quiet_NaN() * light_, 1, true};
    return {light_, 1 - transmittance_};
  }

  bool is_opaque() const { return transmittance_ <= kOpaque; }

  /// Divides an interval into quadrature panels that are no longer than the medium allows.
  void add(const GasInterval& interval) {
    step_ = &interval.step;
    gain_ = interval.gain;
    for (PanelSpan rest = interval.span; rest.from < rest.to && !is_opaque();) {
      const double end = panel_end(rest);
      add_embedded_before(step_->start + (rest.from + end) / 2);
      integrate_in_parts({rest.from, end, rest.ends_at_horizon && end == rest.to});
      rest.from = end;
    }
  }

 private:
  const MediumBounds& bounds() const { return setting_.outline.bounds; }

  void add_embedded_before(double time) {
    for (; !embedded_.empty() && embedded_.front().time < time; embedded_ = embedded_.subspan(1))
      light_ += transmittance_ * embedded_.front().light;
  }

  /// A panel spans a fixed number of footprints, until those grow too wide for the detail to show.
  double detail_panel(double footprint) const {
    const double size = setting_.outline.detail_size;
    if (size == 0) return HUGE_VAL;
    return kFootprintsInPanel * std::max(footprint, kFinestDetail * size) *
           (1 + square(square(4 * footprint / size)));
  }

  double panel_end(const PanelSpan& interval) const {
    const auto end_after = [&](double angle, double u) {
      return std::min(interval.from + angle * u / std::max(path_.energy, 0.1), interval.to);
    };
    const double longest = setting_.outline.longest_panel;
    const double least_u = 0.5 / bounds().outer_radius;
    // Most intervals are short enough at any radius, which saves evaluating the path.
    if (setting_.outline.detail_size == 0 && end_after(longest, least_u) == interval.to) return interval.to;
    const double u = max(value_at(step_->u, interval.from), least_u);
    if (setting_.outline.detail_size == 0) return end_after(longest, u);
    // Detail behind other gas shows less, and needs fewer nodes.
    const double leeway = std::max(0.7 / sqrt(transmittance_), 1.0);
    return end_after(std::min(longest, leeway * detail_panel(footprint_at(interval.from, u)) * u), u);
  }

  /// Estimates the width of the pixel's beam at a time of the step, in M. Near the photon orbit of a hole
  /// without spin, neighbouring rays diverge by a factor of about e^π in each half turn (Luminet 1979). The
  /// estimate only sets the width of a filter.
  double footprint_at(double time, double u) const {
    const double swept = path_.turn_rate * (step_->start + time);
    const double growth = 1 + approx_exp2(std::min(1.6 * (swept - 2.75), 40.0));
    const double camera_u = setting_.paths.observer().inverse_radius;
    if (setting_.paths.observer().distant) return setting_.width * growth;
    const double r = 1 / max(u, 0.5 / bounds().outer_radius);
    const double chord = std::min(swept, 2.0);
    // Aberration widens a falling observer's beam by the blueshift, 1/E.
    const double aberration = setting_.paths.observer().ingoing ? 1 / std::max(path_.energy, 0.1) : 1;
    return setting_.width * growth * aberration *
           sqrt(square(1 / camera_u - r) + square(chord) * r / camera_u);
  }

  void integrate_in_parts(const PanelSpan& span) {
    const int parts = setting_.outline.panel_parts;
    if (parts == 1) return integrate_panel(span, 0);
    NodePanel panel;
    with_isa(setting_.paths.isa(), [&]<Isa kIsa>() { place_nodes<kIsa>(rule_, *step_, span, panel); });
    if (!setting_.medium.may_have_gas(panel)) return;
    const double part = (span.to - span.from) / parts;
    for (int i = 0; i < parts; ++i)
      integrate_panel({span.from + i * part, span.from + (i + 1) * part, false}, 0);
  }

  static double middle_of(const NodeValues& values) {
    return (values[kNodes / 2 - 1] + values[kNodes / 2]) / 2;
  }

  /// Integrates one panel, and halves it first if it is poorly resolved or optically too thick.
  void integrate_panel(const PanelSpan& span, int halvings) {
    NodePanel panel;
    with_isa(setting_.paths.isa(), [&]<Isa kIsa>() { place_nodes<kIsa>(rule_, *step_, span, panel); });
    const double footprint = footprint_at(middle_of(panel.time), middle_of(panel.u));
    const PanelPlace place = {path_, *step_, footprint, setting_.scratch, detail_panel(footprint)};
    if (!setting_.medium.sample(place, panel))
      return add_particles(panel, setting_.medium.particle_light(place, panel, kTransparent));
    alignas(64) NodeValues transmittance;
    PanelSums sums = {};
    with_isa(setting_.paths.isa(), [&]<Isa kIsa>() { sums = sum_panel<kIsa>(rule_, panel, transmittance); });
    if (needs_halving(sums) && halvings < kMaxHalvings) {
      const double middle = (span.from + span.to) / 2;
      integrate_panel({span.from, middle, false}, halvings + 1);
      if (!is_opaque()) integrate_panel({middle, span.to, span.ends_at_horizon}, halvings + 1);
      return;
    }
    add_gas(panel, sums, setting_.medium.particle_light(place, panel, transmittance));
    transmittance_ *= exp_negative(sums.depth);
  }

  bool needs_halving(const PanelSums& sums) const {
    const double light = transmittance_ * sums.light;
    const bool is_rough = transmittance_ * sums.roughness > setting_.outline.tolerance * (total_ + light) &&
                          light > kNegligible * total_ &&
                          (sums.depth > kNegligible || sums.depth == 0 || !setting_.outline.needs_azimuth);
    return is_rough || sums.depth > kMaxPanelDepth;
  }

  /// Adds a panel's light, which is coloured once, at its mean frequency shift and radius.
  void add_gas(const NodePanel& panel, const PanelSums& sums, double particle_light) {
    if (sums.light <= 0) return add_particles(panel, particle_light);
    add_light(panel, sums.light + particle_light, sums.shift_moment / sums.light, sums.light / sums.u_moment);
  }

  void add_particles(const NodePanel& panel, double light) {
    if (light > 0) add_light(panel, light, 1, 1 / panel.u[kNodes / 2]);
  }

  void add_light(const NodePanel& panel, double light, double shift, double radius) {
    total_ += transmittance_ * light;
    const Light seen = gain_ * transmittance_ * light * setting_.tint(shift / energy_, radius);
    light_ += seen;
    if (setting_.emitted != nullptr)
      setting_.emitted->push_back({0, step_->start + middle_of(panel.time), 0, seen});
  }

  static constexpr double kFootprintsInPanel = 96;
  /// The footprint, as a share of the detail's size, below which panels shrink no further.
  static constexpr double kFinestDetail = 1.0 / 80;
  /// A panel whose share of the light, or whose optical depth, is below this is negligible when deciding to
  /// halve it.
  static constexpr double kNegligible = 1e-4;
  /// A panel with a greater optical depth is halved.
  static constexpr double kMaxPanelDepth = 24;

  const Setting& setting_;
  const PanelRule& rule_ = panel_rule();
  const Path& path_;
  double energy_;
  std::span<const Emission<Light>> embedded_;
  const PathStep* step_ = nullptr;
  double gain_ = 1;
  double transmittance_ = 1;
  double total_ = 0;
  Light light_ = {};
};

/// Fills in the ray's number and its crossings of the plane.
template <class Light>
void label_emissions(std::span<Emission<Light>> emissions, std::size_t ray, double spin,
                     const Observer& observer, Vec3 view) {
  if (emissions.empty()) return;
  ReferenceProblem problem = {};
  problem.spin = spin;
  problem.observer = observer;
  const PlaneCrossings<double> crossings =
      plane_crossings<true>(launch(problem, view.x, view.y, view.z), observer);
  for (Emission<Light>& emission : emissions) {
    emission.ray = ray;
    if (emission.time > crossings.next)
      emission.crossings = 1 + static_cast<int>((emission.time - crossings.next) / crossings.interval);
  }
}

}  // namespace

Transfer::Transfer(std::unique_ptr<Medium> medium, const TransferSetup& setup)
    : medium_(std::move(medium)),
      outline_(medium_->outline()),
      paths_(outline_.bounds, {outline_.needs_azimuth, outline_.needs_delay}, setup) {}

template <class Light>
void Transfer::integrate(const RayBatch& rays, std::span<const double> energies, PixelWidth width,
                         const Tint<Light>& tint, std::span<MediumLight<Light>> results,
                         const EmissionLists<Light>& lists) const {
  assert(results.size() >= rays.count && (energies.empty() || energies.size() >= rays.count));
  NoiseBatch scratch;
  // NOLINTNEXTLINE(readability-redundant-typename): clang 14 needs it.
  const typename PathIntegral<Light>::Setting setting = {*medium_, outline_, paths_,       tint,
                                                         width,    scratch,  lists.emitted};
  paths_.for_each_path(rays, [&](std::size_t i, const Path& path) {
    const std::size_t ray = lists.first_ray + i;
    const std::size_t earlier = lists.emitted == nullptr ? 0 : lists.emitted->size();
    results[i] = PathIntegral<Light>(setting, path, energies.empty() ? 1 : energies[i],
                                     emissions_of(lists.embedded, ray))
                     .run();
    if (lists.emitted != nullptr)
      label_emissions(std::span(*lists.emitted).subspan(earlier), ray, path.spin, paths_.observer(),
                      rays.at(i));
  });
}

template void Transfer::integrate(const RayBatch&, std::span<const double>, PixelWidth, const Tint<double>&,
                                  std::span<MediumLight<double>>, const EmissionLists<double>&) const;
template void Transfer::integrate(const RayBatch&, std::span<const double>, PixelWidth, const Tint<Rgb>&,
                                  std::span<MediumLight<Rgb>>, const EmissionLists<Rgb>&) const;

}  // namespace geodesic::internal
