// The clock of a film, and the circular orbits of its gas. This repeats clock.h and parcels.h.

/** @import { Plate } from "./plate.js" */

/**
 * All three are in M. `loop` is 0 if the film does not loop.
 * @typedef {{now: number, loop: number, intoLoop: number}} Clock
 */

/**
 * A parcel's √r, and its azimuth at the clock's time.
 * @typedef {{root: number, phase: number}} Orbit
 */

/** @param {Plate} plate @param {number} seconds They must lie within the loop, if there is one. @returns {Clock} */
export function clockAt({ film }, seconds) {
  const whole = film.speed * film.period;
  const run = film.speed * seconds;
  return {
    now: film.start + run,
    loop: Math.abs(whole) > 1e-6 ? Math.abs(whole) : 0,
    intoLoop: run - Math.min(whole, 0),
  };
}

/**
 * Returns Ω = 1/(r^1.5 + a), from Bardeen, Press and Teukolsky (1972), equation 2.16.
 * @param {number} spin @param {number} root
 */
export function angularVelocity(spin, root) {
  return 1 / (root * root * root + spin);
}

/** Spreads parcels over the disk so that their number per unit of radius falls as r^−1.5. */
export class ParcelRadii {
  /** @param {Plate} plate */
  constructor(plate) {
    this.start = 1 / Math.sqrt(plate.innerRadius);
    this.step = (this.start - 1 / Math.sqrt(plate.outerRadius)) / plate.parcels;
  }

  /**
   * Returns √r for the radius that has `count` parcels inside it.
   * @param {number} count
   */
  rootAt(count) {
    return 1 / (this.start - count * this.step);
  }
}
