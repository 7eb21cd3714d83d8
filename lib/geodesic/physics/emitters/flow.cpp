#include "geodesic/physics/emitters/flow.h"

#include "geodesic/physics/emitters/flow_model.h"
#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

/// The analytic accretion flow of the Event Horizon Telescope's code comparison (Gold et al. 2020), outside
/// the horizon.
class Flow final : public Medium {
 public:
  Flow(const FlowModel& model, Isa isa) : model_(model), isa_(isa) {}

  /// The outline reaches farther for more opaque gas, because its thin outer parts are then visible.
  MediumOutline outline() const override {
    const double deviations = sqrt(24 + 2 * log(1 + model_.opacity * model_.radius));
    return {{horizon_radius(model_.spin),
             deviations * model_.radius,
             {deviations / std::max(model_.flattening, 1.0), 0}},
            kNever,
            3e-3,
            false};
  }

  bool sample(const PanelPlace& place, NodePanel& panel) const override {
    with_isa(isa_, [&]<Isa kIsa>() { sample_flow<kIsa>(model_, place.path, panel); });
    return true;
  }

 private:
  FlowModel model_;
  Isa isa_;
};

}  // namespace

FieldTable AnalyticFlow::fields() {
  return {
      field("emissivity", emissivity,
            {.unit = "erg/(s cm³ Hz sr)",
             .range = {0, 1},
             .help = "j₀ in the emissivity j = j₀·n·(ν/ν₀)^−s, for the density n and the frequency ν in the "
                     "gas's frame."}),
      field("absorption", absorption,
            {.range = {0, 1e15},
             .help = "A in the absorption coefficient α = A·j₀·n·(ν/ν₀)^−(2.5 + s), per cm."}),
      field("spectral_index", spectral_index,
            {.range = {-3, 10},
             .help = "s in the emissivity's power law, ν^−s. Below −3 the horizon's light would not converge "
                     "well."}),
      field("flattening", flattening,
            {.range = {0, 1000}, .help = "h in the density n = exp(−½[(r/radius)² + (h cos θ)²])."}),
      field("angular_momentum", angular_momentum,
            {.range = {-1, 1},
             .help =
                 "l₀ in the gas's specific angular momentum −u_φ/u_t = l₀·R^1.5/(1 + R), with R = r sin θ."}),
      field("radius", radius,
            {.unit = "M",
             .range = {1, 1e4},
             .help = "The standard deviation of the density's Gaussian profile in radius."}),
      field(
          "pivot_frequency", pivot_frequency,
          {.unit = "Hz",
           .range = {1e3, 1e22},
           .help = "The reference frequency ν₀ of the power laws. The flow is observed at units.frequency."}),
      beam_field(beam),
      order_gains_field(order_gains)};
}

std::unique_ptr<Medium> AnalyticFlow::medium(const EmitterSetting& setting) const {
  const PhysicalUnits& units = setting.units;
  const double column = emissivity * kSolarMassInCm * units.mass.value_or(0);
  const double log_frequency = log(units.frequency / pivot_frequency);
  return std::make_unique<Flow>(
      FlowModel{setting.spin, radius, flattening, angular_momentum, spectral_index, log_frequency,
                column / kJanskyCgs, absorption * column * exp(-2.5 * log_frequency)},
      setting.isa);
}

GEODESIC_DEFINE_KIND(AnalyticFlow)

}  // namespace geodesic::internal
