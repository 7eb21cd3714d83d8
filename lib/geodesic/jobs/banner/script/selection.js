// The images of parcels that are drawn at one instant, stored compactly so that a whole loop can be kept.

/** @import { Clock, Orbit } from "./orbits.js" */

/**
 * A set of parcels, with its rule for which of them are drawn.
 * @typedef {object} ParcelSet
 * @property {(clock: Clock) => Selection} select
 * @property {(id: number, clock: Clock, orbit: Orbit) => void} locate Fills in the orbit of a parcel.
 */

const STEPS_IN_COLUMN = 128;
const STEPS_IN_SIZE = 16384;

/** Each entry has two words: the parcel's id, and its column and size in 16 bits each. The ids never fall. */
export class Selection {
  words = new Uint32Array(1024);
  count = 0;

  /** @param {number} id @param {number} column @param {number} size */
  add(id, column, size) {
    if (2 * this.count === this.words.length) {
      const grown = new Uint32Array(2 * this.words.length);
      grown.set(this.words);
      this.words = grown;
    }
    this.words[2 * this.count] = id;
    this.words[2 * this.count++ + 1] = (Math.round(column * STEPS_IN_COLUMN) << 16) | Math.ceil(size * STEPS_IN_SIZE);
  }

  /** Frees the spare room. Nothing may be added afterwards. */
  finish() {
    this.words = this.words.slice(0, 2 * this.count);
    return this;
  }

  /**
   * The id after the last entry is infinite.
   * @param {number} index
   */
  idAt(index) {
    return index < this.count ? this.words[2 * index] : Infinity;
  }

  /** @param {number} index */
  columnAt(index) {
    return (this.words[2 * index + 1] >>> 16) / STEPS_IN_COLUMN;
  }

  /** @param {number} index */
  sizeAt(index) {
    return (this.words[2 * index + 1] & 0xffff) / STEPS_IN_SIZE;
  }
}
