#include "geodesic/physics/emitters/jet_medium.h"

#include <array>

#include "geodesic/base/math/point.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/physics/spacetime/kerr.h"
#include "geodesic/physics/transfer/node_lags.h"

namespace geodesic::internal {
namespace {

constexpr double kJetPanel = 0.25;
constexpr int kJetPanelParts = 6;
/// No light comes from beyond this many of the jet's radii.
constexpr double kJetReach = 1.3;

/// A node in the jet's own coordinates.
struct JetPoint {
  double height;  ///< |z|, in M.
  double width;   ///< The jet's radius at that height, in M.
  double across;  ///< The distance from the axis, over `width`.
};

class JetMedium final : public Medium {
 public:
  JetMedium(const ParabolicJet& jet, const EmitterSetting& setting)
      : jet_(jet),
        setting_(setting),
        ramp_(jet.colors),
        inner_radius_(1.05 * horizon_radius(setting.spin)),
        flaring_((square(jet.tip_radius) - square(jet.base_radius)) / jet.length),
        speed_(sqrt(1 - 1 / square(jet.lorentz_factor))),
        filaments_({.scale = 1, .octaves = 4, .gain = 0.7, .lacunarity = 2.1, .ridged = true},
                   static_cast<std::uint64_t>(jet.seed)),
        knots_({.scale = 1, .octaves = 3, .gain = 0.6}, ~static_cast<std::uint64_t>(jet.seed)) {}

  /// The tolerance never halves a panel, because the noise is filtered to suit the nodes.
  MediumOutline outline() const override {
    return {.bounds = {inner_radius_, jet_.length, {}},
            .longest_panel = kJetPanel,
            .tolerance = 1e6,
            .needs_azimuth = jet_.turbulence > 0,
            .needs_delay = has_lags(),
            .panel_parts = kJetPanelParts};
  }

  bool may_have_gas(const NodePanel& panel) const override {
    // The margin is half the greatest gap between two nodes, in radians.
    constexpr double kMargin = 0.05 * kJetPanel;
    for (std::size_t i = 0; i < kNodes; ++i) {
      const double u = panel.u[i];
      const double reach2 =
          square(kJetReach) * u * (square(jet_.base_radius) * u + flaring_ * abs(panel.height[i]));
      if (1 - square(panel.height[i]) < reach2 + square(kMargin)) return true;
    }
    return false;
  }

  bool sample(const PanelPlace& place, NodePanel& panel) const override {
    if (!may_have_gas(panel)) return false;
    std::array<JetPoint, kNodes> points = {};
    for (std::size_t i = 0; i < kNodes; ++i) points[i] = point_at(1 / panel.u[i], panel.height[i]);
    const NodeValues pattern = jet_.turbulence > 0 ? log_pattern(place, panel, points) : NodeValues();
    for (std::size_t i = 0; i < kNodes; ++i) {
      const KerrMetric<double> metric(setting_.spin, 1 / panel.u[i], panel.height[i]);
      const double frequency = frequency_in_gas(place, metric, panel.time[i], panel.height[i], points[i]);
      panel.shift[i] = 1 / frequency;
      panel.absorption[i] = 0;
      panel.emission[i] = emissivity(points[i], metric.radius(), pattern[i]) * metric.sigma() * frequency;
    }
    return true;
  }

  double temperature_at(double /*radius*/) const override { return jet_.temperature; }
  double reference_temperature() const override { return jet_.temperature; }
  Rgb color_gain() const override {
    return jet_.brightness / thermal_luminance(jet_.temperature) * kWhiteLight;
  }
  std::optional<Rgb> color_at(double radius) const override {
    return jet_.colors.empty() ? std::nullopt : std::optional(ramp_.light_at(radius / jet_.length));
  }

 private:
  bool has_lags() const { return jet_.turbulence > 0 && setting_.clock.runs && setting_.clock.travel_time; }

  JetPoint point_at(double radius, double cos_theta) const {
    const double height = radius * abs(cos_theta);
    const double width = sqrt(square(jet_.base_radius) + flaring_ * height);
    return {height, width, radius * sqrt(max(1 - square(cos_theta), 0.0)) / width};
  }

  /// Returns γ(e − v·p) from the photon's energy e and momentum p in the ZAMO's frame (Bardeen, Press and
  /// Teukolsky 1972, section III). The gas keeps to the paraboloids of constant `across`.
  double frequency_in_gas(const PanelPlace& place, const KerrMetric<double>& metric, double time,
                          double cos_theta, const JetPoint& point) const {
    const double r = metric.radius();
    const double side = cos_theta < 0 ? -1 : 1;
    const double dragging = 2 * setting_.spin * r / metric.big_a();
    const double energy = (place.path.energy - dragging * place.path.angular_momentum) / metric.lapse();
    // The flow's direction has the parts spread·sin θ away from the axis, and 1 along it.
    const double spread = flaring_ * r / (2 * square(point.width));
    const double radial = slope_at(place.step.u, time) * square(r) / sqrt(metric.delta()) *
                          (spread * metric.sin2_theta() + abs(cos_theta));
    const double polar = slope_at(place.step.n[2], time) * (spread * cos_theta - side);
    const double along = (radial + polar) / sqrt(metric.sigma() * (1 + square(spread) * metric.sin2_theta()));
    return max(jet_.lorentz_factor * (energy - speed_ * along), 1e-6);
  }

  /// Returns the emission for each M of length in the gas's frame.
  double emissivity(const JetPoint& point, double radius, double pattern) const {
    if (point.across >= kJetReach) return 0;
    const double wall = exp_negative(square((point.across - 0.8) / 0.17));
    const double spine =
        1.5 * exp_negative(square(point.across / 0.2)) + 0.2 * exp_negative(square(point.across / 0.6));
    const double ends =
        smooth_step(inner_radius_, 2.5 * inner_radius_, radius) * smooth_step(1, 0.45, radius / jet_.length) *
        smooth_step(kJetReach, 1.1, point.across) * smooth_step(0, 0.7 * radius, point.height);
    return linear_mix(spine, wall, jet_.hollowness) * ends / jet_.base_radius *
           exp(jet_.emission_index * log(point.width / jet_.base_radius) + pattern);
  }

  /// Returns the logarithm of the factor by which filaments and knots change the emission. They move with the
  /// flow.
  NodeValues log_pattern(const PanelPlace& place, NodePanel& panel,
                         const std::array<JetPoint, kNodes>& points) const {
    panel.lag = {};
    if (has_lags()) find_lags<double>(setting_.spin, place.path, place.step, panel_rule(), panel);
    const Clock& clock = setting_.clock;
    NodeValues pattern = pattern_at(clock.now, place, panel, points);
    if (const double fade = clock.cross_fade(); fade > 0) {
      const NodeValues earlier = pattern_at(clock.now - clock.loop, place, panel, points);
      for (std::size_t i = 0; i < kNodes; ++i)
        pattern[i] = sqrt(1 - fade) * pattern[i] + sqrt(fade) * earlier[i];
    }
    return pattern;
  }

  NodeValues pattern_at(double now, const PanelPlace& place, const NodePanel& panel,
                        const std::array<JetPoint, kNodes>& points) const {
    constexpr double kAcross = 1.8;
    NoiseBatch& batch = place.scratch;
    batch.count = kNodes;
    for (std::size_t i = 0; i < kNodes; ++i) {
      const JetPoint& point = points[i];
      const double time = panel.time[i];
      const double turn = value_at(place.step.dragging, time) + setting_.camera_azimuth +
                          2 * kPi * jet_.twist * sqrt(point.height / jet_.length);
      const auto [sin, cos] = sincos(turn);
      const Point n = kAcross / (panel.u[i] * point.width) *
                      Point{value_at(place.step.n[0], time), value_at(place.step.n[1], time)};
      const double along = (point.height - speed_ * (now - panel.lag[i])) / (4 * jet_.tip_radius) +
                           (panel.height[i] < 0 ? 57 : 0);
      const double blur = max(place.footprint, kJetPanel / (2.0 * kJetPanelParts * kNodes) / panel.u[i]);
      batch.set(i, {n.x * cos - n.y * sin, n.x * sin + n.y * cos, along}, kAcross * blur / point.width);
    }
    NodeValues pattern;
    filaments_.evaluate(batch, setting_.isa);
    for (std::size_t i = 0; i < kNodes; ++i) {
      pattern[i] = 9 * (batch.value[i] - 0.62);
      batch.set(i, {0.3 * batch.x[i], 0.3 * batch.y[i], 1.7 * batch.z[i]}, 0.3 * batch.width[i]);
    }
    knots_.evaluate(batch, setting_.isa);
    for (std::size_t i = 0; i < kNodes; ++i)
      pattern[i] = jet_.turbulence * (pattern[i] + 11 * (batch.value[i] - 0.5));
    return pattern;
  }

  ParabolicJet jet_;
  EmitterSetting setting_;
  ColorRamp ramp_;
  double inner_radius_;
  double flaring_;  ///< The growth of the radius's square for each M of height.
  double speed_;
  Noise filaments_, knots_;
};

}  // namespace

std::unique_ptr<Medium> jet_medium(const ParabolicJet& jet, const EmitterSetting& setting) {
  return std::make_unique<JetMedium>(jet, setting);
}

}  // namespace geodesic::internal
