// The parcels of a dotted arc, which all share one orbit. This repeats arc_parcels.cpp.
import { betweenNodes, ringOf } from "./inverse-map.js";
import { angularVelocity } from "./orbits.js";
import { TURN, fractionalPart } from "./plate.js";
import { GOLDEN_RATIO } from "./ring-parcels.js";
import { Selection } from "./selection.js";

/** @import { DotDemand } from "./dot-demand.js" */
/** @import { Clock, Orbit } from "./orbits.js" */

const ARC_PARCELS = 16384;
const SECTORS = 16;
const GROWTH_RAMP = 0.08;

export class ArcParcels {
  /** @param {DotDemand} demand @param {{angle: Float64Array, dotsPerLength: Float64Array}} spokes */
  constructor(demand, spokes) {
    this.plate = demand.plate;
    this.map = demand.map;
    this.spokes = spokes;
    this.lengthScale = Math.sqrt(demand.densityScale);
  }

  /** @param {number} id @param {Clock} clock @param {Orbit} orbit */
  locate(id, clock, orbit) {
    const index = id - this.plate.parcels;
    const time = clock.loop > 0 ? fractionalPart(clock.now / clock.loop) * clock.loop : clock.now;
    const inSector = fractionalPart(Math.floor(index / SECTORS) * GOLDEN_RATIO);
    orbit.root = Math.sqrt(this.plate.arcRadius);
    orbit.phase =
      time * angularVelocity(this.plate.spin, orbit.root) + (TURN * ((index % SECTORS) + inSector)) / SECTORS;
  }

  /**
   * Returns the value of the first spoke at or after an angle.
   * @param {number} angle
   */
  dotsPerLengthAt(angle) {
    let low = 0;
    for (let high = this.spokes.angle.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.spokes.angle[middle] < angle) low = middle + 1;
      else high = middle;
    }
    return this.spokes.dotsPerLength[low] * this.lengthScale;
  }

  /** @param {Clock} clock */
  select(clock) {
    const { map } = this;
    const selection = new Selection();
    const ring = ringOf(this.plate, this.plate.arcRadius);
    const orbit = { root: 1.5, phase: 0.5 };
    for (let index = 0; index < ARC_PARCELS; ++index) {
      this.locate(this.plate.parcels + index, clock, orbit);
      for (let i = 0, images = map.findImages(ring, orbit.phase); i < images; ++i) {
        const column = map.found[i];
        const angle = Math.atan2(betweenNodes(map.y, column, ring), betweenNodes(map.x, column, ring));
        const wanted = (this.dotsPerLengthAt(angle) * betweenNodes(map.lengthPerPhase, column, ring) * TURN) / SECTORS;
        const growth = (wanted / (Math.floor(index / SECTORS) + 0.5) - 1) / GROWTH_RAMP;
        if (growth > 0) selection.add(this.plate.parcels + index, column, Math.sqrt(Math.min(growth, 1)));
      }
    }
    return selection.finish();
  }
}
