// How many dots one image order wants. This repeats dot_demand.cpp.
import { hotSpotFlux, peakHotSpotFlux } from "./hot-spots.js";
import { BINS, bandOf, betweenNodes, cornersOf, ringOf } from "./inverse-map.js";
import { angularVelocity } from "./orbits.js";
import { NODES_IN_RING, clamp } from "./plate.js";

/** @import { InverseMap } from "./inverse-map.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Clock, Orbit } from "./orbits.js" */
/** @import { Plate } from "./plate.js" */

export class DotDemand {
  /** @param {Plate} plate @param {Layout} layout @param {InverseMap} map It must be limited to the layout. */
  constructor(plate, layout, map) {
    this.plate = plate;
    this.layout = layout;
    this.map = map;
    this.densityScale = (plate.spacing / layout.spacing) ** 2;
    this.bounds = Float64Array.from(map.cells, (columns, index) => {
      const band = Math.floor(index / BINS);
      return columns.reduce((bound, column) => Math.max(bound, this.boundOf(band, column)), 0);
    });
  }

  /** @param {number} band @param {number} column */
  boundOf(band, column) {
    const { map, plate } = this;
    const corners = cornersOf(band * NODES_IN_RING + column);
    if (!plate.rings && corners.every((node) => map.clearance[node] < 0)) return 0;
    const spotFlux = peakHotSpotFlux(plate, plate.mesh.radii[band], plate.mesh.radii[band + 1]);
    const flux = Math.max(...corners.map((node) => map.flux[node] + spotFlux * map.spotGain[node]));
    const dotsPerParcel = Math.max(...corners.map((node) => map.dotsPerParcel[node]));
    return clamp(flux / plate.saturation, 0, 1) * dotsPerParcel * this.densityScale;
  }

  /**
   * Returns, for each bin of phase, an upper bound on the share of the parcels that is wanted between two radii.
   * @param {number} inner @param {number} outer
   */
  boundsBetween(inner, outer) {
    const highest = new Float64Array(BINS);
    for (let band = bandOf(ringOf(this.plate, inner)); band <= bandOf(ringOf(this.plate, outer)); ++band) {
      for (let bin = 0; bin < BINS; ++bin) highest[bin] = Math.max(highest[bin], this.bounds[band * BINS + bin]);
    }
    return highest;
  }

  /**
   * Returns the fraction of the full density of dots that is wanted at an image of a parcel.
   * @param {number} column @param {number} ring @param {Orbit} orbit @param {Clock} clock
   */
  toneAt(column, ring, orbit, clock) {
    const { map, plate } = this;
    let flux = betweenNodes(map.flux, column, ring);
    if (plate.hotSpots.length > 0) {
      const lag = betweenNodes(map.lag, column, ring);
      const azimuth = orbit.phase - lag * angularVelocity(plate.spin, orbit.root);
      flux += hotSpotFlux(plate, clock, orbit.root ** 2, azimuth, lag) * betweenNodes(map.spotGain, column, ring);
    }
    return clamp(flux / plate.saturation, 0, 1);
  }

  /**
   * Returns the fraction of the parcels that gives the full density there.
   * @param {number} column @param {number} ring
   */
  fullShareAt(column, ring) {
    return betweenNodes(this.map.dotsPerParcel, column, ring) * this.densityScale;
  }
}
