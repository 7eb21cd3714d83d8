#include "geodesic/physics/emitters/riaf_medium.h"

#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

constexpr double kPerKelvin = kBoltzmannCgs / kElectronEnergyCgs;

void add_spot(const PlasmaSpot& spot, const EmitterSetting& setting, double time, double share,
              RiafModel& model) {
  if (share == 0) return;
  const double angular_velocity = orbit_angular_velocity(setting.spin, sqrt(spot.radius));
  model.spots.at(model.spot_count++) = {
      spot.radius,
      spot.size,
      share * spot.density,
      kPerKelvin * spot.temperature,
      spot.azimuth * kDegree + angular_velocity * time - setting.camera_azimuth,
      angular_velocity,
      time - spot.peak_time,
      spot.lifetime ? 1 / *spot.lifetime : 0};
}

RiafModel riaf_model(const Riaf& flow, const EmitterSetting& setting) {
  const Vec3 weights = normalized({flow.field_weights[0], flow.field_weights[1], flow.field_weights[2]});
  const Clock& clock = setting.clock;
  RiafModel model = {.unit_length = kSolarMassInCm * setting.units.mass.value_or(0),
                     .isco = isco_radius(setting.spin),
                     .density = flow.density,
                     .density_index = flow.density_index,
                     .temperature = kPerKelvin * flow.temperature,
                     .temperature_index = flow.temperature_index,
                     .scale_height = flow.scale_height,
                     .field_factor = 8 * kPi * kProtonMassCgs * square(kLightSpeedCgs) / (6 * flow.beta),
                     .field_weights = {weights.x, weights.y, weights.z},
                     .has_lags = clock.travel_time && !flow.hot_spots.empty()};
  for (const PlasmaSpot& spot : flow.hot_spots) {
    add_spot(spot, setting, clock.now, 1 - clock.cross_fade(), model);
    add_spot(spot, setting, clock.now - clock.loop, clock.cross_fade(), model);
  }
  return model;
}

MediumBounds bounds_of(const Riaf& flow, double spin) {
  constexpr double kGap = 0.1;           // The gas ends this far outside the horizon.
  constexpr double kScaleHeights = 6.5;  // The density is a billionth of that in the plane.
  const double cotangent = flow.density > 0 ? kScaleHeights * flow.scale_height : 0;
  MediumBounds bounds = {
      horizon_radius(spin) + kGap, flow.outer_radius, {cotangent / sqrt(1 + square(cotangent)), 0}};
  for (const PlasmaSpot& spot : flow.hot_spots)
    bounds.band.max_height = std::max(bounds.band.max_height, HotSpot::kReach * spot.size);
  return bounds;
}

class RiafMedium final : public PolarizedMedium {
 public:
  RiafMedium(const Riaf& flow, double sampling, const EmitterSetting& setting)
      : model_(riaf_model(flow, setting)),
        bounds_(bounds_of(flow, setting.spin)),
        electrons_(flow.electrons.make(setting.isa)),
        horizon_(horizon_radius(setting.spin)),
        sampling_(sampling),
        isa_(setting.isa) {}

  MediumBounds bounds() const override { return bounds_; }
  RayOutputs needs() const override { return {.azimuth = model_.spot_count > 0, .delay = model_.has_lags}; }
  const Electrons& electrons() const override { return *electrons_; }
  double sampling() const override { return sampling_; }

  /// The cells resolve the distance from the horizon, the turning of the ray, the flow's thickness and the
  /// spots.
  double cell_rate(const PanelStart& start) const override {
    const Path& path = start.path;
    const double radial = abs(start.inward_rate) / (start.u * max(1 - start.u * horizon_, 0.02));
    const double turning = path.turn_rate + abs(path.spin * path.energy);
    const double polar = sqrt(abs(path.carter)) + abs(path.spin * path.energy) * bounds_.band.max_cosine;
    const double across_flow = model_.density > 0 ? 3 * polar / model_.scale_height : 0;
    const double speed = (radial + turning) / start.u;
    return std::max(
        {16 * sqrt(square(radial) + square(turning)), across_flow, speed / spot_cell_length(1 / start.u)});
  }

  void sample(const Path& path, const PathStep& step, NodePanel& nodes, PlasmaCells& plasma) const override {
    with_isa(isa_, [&]<Isa kIsa>() { sample_riaf<kIsa>(model_, rule_, path, step, nodes, plasma); });
  }

 private:
  /// Returns the length, in M, of cells that resolve the spots, or of which a panel cannot reach any.
  double spot_cell_length(double radius) const {
    double shortest = kNever;
    for (const RiafModel::Spot& spot : std::span(model_.spots).first(model_.spot_count)) {
      const double gap = abs(radius - spot.radius) - 3 * spot.size;
      shortest = std::min(shortest, std::max(spot.size / 2, gap / kNodes));
    }
    return shortest;
  }

  RiafModel model_;
  MediumBounds bounds_;
  std::unique_ptr<Electrons> electrons_;
  double horizon_, sampling_;
  Isa isa_;
  const PanelRule& rule_ = panel_rule();
};

}  // namespace

std::unique_ptr<PolarizedMedium> riaf_medium(const Riaf& flow, double sampling,
                                             const EmitterSetting& setting) {
  return std::make_unique<RiafMedium>(flow, sampling, setting);
}

}  // namespace geodesic::internal
