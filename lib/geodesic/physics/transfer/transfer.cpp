#include "geodesic/physics/transfer/transfer.h"

#include <cassert>
#include <limits>

#include "geodesic/base/math/shaping.h"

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
  };

  PathIntegral(const Setting& setting, const Path& path, double energy)
      : setting_(setting), path_(path), energy_(energy) {}

  MediumLight<Light> run() {
    setting_.paths.walk(path_, *this);
    if (is_opaque()) return {light_, 1};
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
      integrate_panel({rest.from, end, rest.ends_at_horizon && end == rest.to}, 0);
      rest.from = end;
    }
  }

 private:
  const MediumBounds& bounds() const { return setting_.outline.bounds; }

  double panel_end(const PanelSpan& interval) const {
    const auto end_at = [&](double u) {
      return std::min(interval.from + setting_.outline.longest_panel * u / std::max(path_.energy, 0.1),
                      interval.to);
    };
    const double least_u = 0.5 / bounds().outer_radius;
    // Most intervals are short enough at any radius, which saves evaluating the path.
    if (end_at(least_u) == interval.to) return interval.to;
    return end_at(max(value_at(step_->u, interval.from), least_u));
  }

  /// Estimates the width of the pixel's beam in the middle of a panel, in M. Near the photon orbit of a hole
  /// without spin, neighbouring rays diverge by a factor of about e^π in each half turn (Luminet 1979). The
  /// estimate only sets the width of a filter.
  double footprint_of(const NodePanel& panel) const {
    const auto middle = [](const NodeValues& values) {
      return (values[kNodes / 2 - 1] + values[kNodes / 2]) / 2;
    };
    const double swept = path_.turn_rate * (step_->start + middle(panel.time));
    const double growth = 1 + approx_exp2(std::min(1.6 * (swept - 3.1), 40.0));
    const double camera_u = setting_.paths.observer().inverse_radius;
    if (setting_.paths.observer().distant) return setting_.width * growth;
    const double r = 1 / max(middle(panel.u), 0.5 / bounds().outer_radius);
    const double chord = std::min(swept, 2.0);
    // Aberration widens a falling observer's beam by the blueshift, 1/E.
    const double aberration = setting_.paths.observer().ingoing ? 1 / std::max(path_.energy, 0.1) : 1;
    return setting_.width * growth * aberration * sqrt(square(1 / camera_u - r) + square(chord) * r / camera_u);
  }

  /// Integrates one panel, and halves it first if it is poorly resolved or optically too thick.
  void integrate_panel(const PanelSpan& span, int halvings) {
    NodePanel panel;
    with_isa(setting_.paths.isa(), [&]<Isa kIsa>() { place_nodes<kIsa>(rule_, *step_, span, panel); });
    const PanelPlace place = {path_, *step_, footprint_of(panel), setting_.scratch};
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
    add_light(sums.light + particle_light, sums.shift_moment / sums.light, sums.light / sums.u_moment);
  }

  void add_particles(const NodePanel& panel, double light) {
    if (light > 0) add_light(light, 1, 1 / panel.u[kNodes / 2]);
  }

  void add_light(double light, double shift, double radius) {
    total_ += transmittance_ * light;
    light_ += gain_ * transmittance_ * light * setting_.tint(shift / energy_, radius);
  }

  /// A panel whose share of the light, or whose optical depth, is below this is negligible when deciding to
  /// halve it.
  static constexpr double kNegligible = 1e-4;
  /// A panel with a greater optical depth is halved.
  static constexpr double kMaxPanelDepth = 24;

  const Setting& setting_;
  const PanelRule& rule_ = panel_rule();
  const Path& path_;
  double energy_;
  const PathStep* step_ = nullptr;
  double gain_ = 1;
  double transmittance_ = 1;
  double total_ = 0;
  Light light_ = {};
};

}  // namespace

Transfer::Transfer(std::unique_ptr<Medium> medium, const TransferSetup& setup)
    : medium_(std::move(medium)),
      outline_(medium_->outline()),
      paths_(outline_.bounds, {outline_.needs_azimuth, outline_.needs_delay}, setup) {}

template <class Light>
void Transfer::integrate(const RayBatch& rays, std::span<const double> energies, PixelWidth width,
                         const Tint<Light>& tint, std::span<MediumLight<Light>> results) const {
  assert(results.size() >= rays.count && (energies.empty() || energies.size() >= rays.count));
  NoiseBatch scratch;
  // NOLINTNEXTLINE(readability-redundant-typename): clang 14 needs it.
  const typename PathIntegral<Light>::Setting setting = {*medium_, outline_, paths_, tint, width, scratch};
  paths_.for_each_path(rays, [&](std::size_t i, const Path& path) {
    results[i] = PathIntegral<Light>(setting, path, energies.empty() ? 1 : energies[i]).run();
  });
}

template void Transfer::integrate(const RayBatch&, std::span<const double>, PixelWidth, const Tint<double>&,
                                  std::span<MediumLight<double>>) const;
template void Transfer::integrate(const RayBatch&, std::span<const double>, PixelWidth, const Tint<Rgb>&,
                                  std::span<MediumLight<Rgb>>) const;

}  // namespace geodesic::internal
