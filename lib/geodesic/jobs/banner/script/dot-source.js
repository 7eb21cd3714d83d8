// Makes the segments of a plate's film. It takes tens of milliseconds, so it normally runs in a worker.
import { ArcParcels } from "./arc-parcels.js";
import { DotDemand } from "./dot-demand.js";
import { EvenParcels } from "./even-parcels.js";
import { fixedDots } from "./fixed-dots.js";
import { InverseMap } from "./inverse-map.js";
import { Layout } from "./layout.js";
import { clockAt } from "./orbits.js";
import { RingParcels } from "./ring-parcels.js";
import { SegmentWriter } from "./segment.js";

/** @import { FixedDot } from "./fixed-dots.js" */
/** @import { Plate } from "./plate.js" */
/** @import { ImageParcels, Segment } from "./segment.js" */
/** @import { Selection } from "./selection.js" */

/** @typedef {{aspect: number, from: number, to: number}} SegmentRequest */

/** The selections of a loop are kept up to this many bytes, so that later loops take little work. */
const MOST_CACHED_BYTES = 64e6;
/** Times that differ by less than this many seconds are the same. */
export const TIME_TOLERANCE = 1e-7;

export class DotSource {
  aspect = 0;
  /** @type {ImageParcels[]} */
  images = [];
  /** @type {FixedDot[]} */
  fixed = [];
  /** @type {Map<number, Selection[]>} */
  cache = new Map();
  cachedBytes = 0;
  /** @type {{key: number, selections: Selection[]} | null} */
  latest = null;

  /** @param {Plate} plate */
  constructor(plate) {
    this.plate = plate;
    this.maps = plate.images.map((image) => new InverseMap(image));
  }

  /** @param {number} aspect */
  reshape(aspect) {
    const layout = new Layout(this.plate, aspect);
    this.aspect = aspect;
    this.fixed = fixedDots(this.plate, layout);
    this.images = this.maps.flatMap((map, order) => {
      map.limitTo(layout);
      const demand = new DotDemand(this.plate, layout, map);
      const disk = { order, map, parcels: this.plate.rings ? new RingParcels(demand) : new EvenParcels(demand) };
      return map.arc ? [disk, { order, map, parcels: new ArcParcels(demand, map.arc) }] : [disk];
    });
    this.cache.clear();
    this.cachedBytes = 0;
    this.latest = null;
  }

  /** @param {number} seconds */
  selectionsAt(seconds) {
    const key = Math.round(seconds / (10 * TIME_TOLERANCE));
    const known = this.latest?.key === key ? this.latest.selections : this.cache.get(key);
    if (known) return known;
    const selections = this.images.map(({ parcels }) => parcels.select(clockAt(this.plate, seconds)));
    this.latest = { key, selections };
    if (this.plate.film.period > 0 && this.cachedBytes < MOST_CACHED_BYTES) {
      this.cache.set(key, selections);
      this.cachedBytes += selections.reduce((sum, selection) => sum + selection.words.byteLength, 0);
    }
    return selections;
  }

  /**
   * The segment ends early if the loop does.
   * @param {SegmentRequest} request @returns {Segment}
   */
  segment({ aspect, from, to }) {
    if (aspect !== this.aspect) this.reshape(aspect);
    const { period } = this.plate.film;
    const loopStart = period > 0 ? period * Math.floor((from + TIME_TOLERANCE) / period) : 0;
    const end = period > 0 ? Math.min(to, loopStart + period) : to;
    // The end of a loop is taken just before the clock jumps back.
    const times = [
      Math.max(from - loopStart, period > 0 ? 0 : -Infinity),
      Math.min(end - loopStart, (period || Infinity) - TIME_TOLERANCE),
    ];
    const [first, last] = times.map((seconds) => this.selectionsAt(seconds));
    const capacity = [...first, ...last].reduce((sum, selection) => sum + selection.count, this.fixed.length);
    const writer = new SegmentWriter(this.plate, capacity, [
      clockAt(this.plate, times[0]),
      clockAt(this.plate, times[1]),
    ]);
    for (const dot of this.fixed) writer.addFixed(dot);
    this.images.forEach((image, index) => writer.addMoving(image, first[index], last[index]));
    return { from, to: end, vertices: writer.finish() };
  }
}
