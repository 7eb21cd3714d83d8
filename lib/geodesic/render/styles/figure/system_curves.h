// Computes the curves that a figure plots for a system of several bodies: waveforms, orbits and debris.
#pragma once

#include <map>

#include "geodesic/base/image/drawing.h"
#include "geodesic/physics/nbody/history.h"
#include "geodesic/render/styles/figure/layers.h"

namespace geodesic::internal {

/// Returns the strains h₊ and h×, scaled by the distance over the total mass, against the time of emission.
std::array<Polyline, 2> waveforms_of(const History& history, const WaveSettings& settings,
                                     const WaveformLayer& layer);

/// Returns the projected path of each body, keyed by the body's id.
std::map<int, Polyline> orbits_of(const History& history, const OrbitsLayer& layer);

/// Returns the projected path of each body from its merger to its remnant, as far as the layer's times reach.
std::map<int, Polyline> plunges_of(const History& history, const OrbitsLayer& layer);

/// Returns the mass that a body has when it first appears.
double mass_of(const History& history, int id);

/// Returns the projected positions of the debris that has not been swallowed by the layer's last time.
Polyline debris_of(const std::shared_ptr<const History>& history, const OrbitsLayer& layer);

}  // namespace geodesic::internal
