// Gas that fills a volume, and emits and absorbs light along a ray's path.
#pragma once

#include <cmath>
#include <optional>

#include "geodesic/base/color/thermal.h"
#include "geodesic/base/noise/noise.h"
#include "geodesic/physics/transfer/panel.h"

namespace geodesic::internal {

/// The space that a medium fills, and how finely a ray must sample it.
struct MediumOutline {
  MediumBounds bounds;
  double longest_panel;  ///< The longest panel, over the radius at which it starts.
  /// A panel is halved while its highest Legendre terms are more than this share of the ray's light.
  double tolerance;
  bool needs_azimuth;
  bool needs_delay = false;
  /// If this is above 0, the medium has detail up to this size in M, and panels shrink with the ray's
  /// footprint to resolve it.
  double detail_size = 0;
  /// A panel that `may_have_gas` is cut into this many. It suits a medium that fills little of its bounds.
  int panel_parts = 1;
};

/// Where a panel lies.
struct PanelPlace {
  const Path& path;
  const PathStep& step;
  double footprint;                ///< The width of the ray there, in M.
  NoiseBatch& scratch;             ///< Working memory for the medium.
  double detail_panel = HUGE_VAL;  ///< The longest panel that the medium's detail allows there, in M.
};

class Medium {
 public:
  virtual ~Medium() = default;

  virtual MediumOutline outline() const = 0;

  /// A quick test of the places of a panel's nodes. It is asked only if panels have several parts.
  virtual bool may_have_gas(const NodePanel& /*panel*/) const { return true; }
  /// Fills in the emission, absorption and shift at the panel's nodes. Returns false if it has no gas there.
  virtual bool sample(const PanelPlace& place, NodePanel& panel) const = 0;

  /// The light of particles too small for the nodes to find, dimmed by the transmittance at each node. It is
  /// called after `sample`.
  virtual double particle_light(const PanelPlace& /*place*/, const NodePanel& /*panel*/,
                                const NodeValues& /*transmittance*/) const {
    return 0;
  }

  /// The brightness that a unit of emission gives a grey picture. It is 1 if the emission is already what is
  /// observed.
  virtual double observed_brightness(double /*shift*/, double /*radius*/) const { return 1; }

  /// In a colour picture, a unit of emission is `color_gain()` times a blackbody at this temperature, in
  /// kelvin.
  virtual double temperature_at(double /*radius*/) const { return kDefaultTemperature; }
  virtual Rgb color_gain() const { return 1 / thermal_luminance(kDefaultTemperature) * kWhiteLight; }
  /// If the gas has a colour of its own, the blackbody only scales it. See Shifts::colored_light.
  virtual std::optional<Rgb> color_at(double /*radius*/) const { return std::nullopt; }
  virtual double reference_temperature() const { return kDefaultTemperature; }

 private:
  static constexpr double kDefaultTemperature = 6500;
};

}  // namespace geodesic::internal
