// The parcels of a plate without `even_parcels`, which lie in narrow rings and are drawn while their thresholds are
// low enough. This repeats parcels.cpp and moving_dots.cpp.
import { binOf, ringOf } from "./inverse-map.js";
import { ParcelRadii, angularVelocity } from "./orbits.js";
import { TURN, fractionalPart } from "./plate.js";
import { SobolSequence } from "./random.js";
import { Selection } from "./selection.js";

/** @import { DotDemand } from "./dot-demand.js" */
/** @import { Clock, Orbit } from "./orbits.js" */

export const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * Interpolates linearly between the powers of two.
 * @param {number} count
 */
function approximateLog2(count) {
  const exponent = 31 - Math.clz32(count);
  return exponent + count / (1 << exponent) - 1;
}

export class RingParcels {
  /** @param {DotDemand} demand */
  constructor(demand) {
    this.demand = demand;
    this.plate = demand.plate;
    this.radii = new ParcelRadii(this.plate);
    this.rings = (this.plate.rings ?? []).map(([first, size, key, firstRank]) => {
      const bounds = demand.boundsBetween(this.radii.rootAt(first) ** 2, this.radii.rootAt(first + size) ** 2);
      return { first, size, firstRank, bounds, sequence: new SobolSequence(BigInt(key)) };
    });
  }

  /** @param {number} id @param {Clock} clock @param {Orbit} orbit */
  locate(id, clock, orbit) {
    const index = Math.ceil(((id + 1) * this.rings.length) / this.plate.parcels) - 1;
    const { first, size, sequence } = this.rings[index];
    let time = clock.now;
    if (clock.loop > 0) {
      const age = fractionalPart(clock.now / clock.loop + index * (GOLDEN_RATIO - 1));
      time = (age - Number(age > fractionalPart(approximateLog2(id - first + 8) / 2))) * clock.loop;
    }
    orbit.root = this.radii.rootAt(first + size * sequence.y(id - first));
    orbit.phase = TURN * sequence.x(id - first) + time * angularVelocity(this.plate.spin, orbit.root);
  }

  /** @param {Clock} clock */
  select(clock) {
    const { demand } = this;
    const selection = new Selection();
    const orbit = { root: 1.5, phase: 0.5 };
    for (const { first, size, firstRank, bounds } of this.rings) {
      for (let k = 0, end = Math.min(size, Math.max(...bounds) * size - firstRank); k < end; ++k) {
        const threshold = (k + firstRank) / size;
        this.locate(first + k, clock, orbit);
        if (threshold >= bounds[binOf(orbit.phase)]) continue;
        const ring = ringOf(this.plate, orbit.root * orbit.root);
        for (let i = 0, images = demand.map.findImages(ring, orbit.phase); i < images; ++i) {
          const column = demand.map.found[i];
          if (threshold < demand.toneAt(column, ring, orbit, clock) * demand.fullShareAt(column, ring)) {
            selection.add(first + k, column, 1);
          }
        }
      }
    }
    return selection.finish();
  }
}
