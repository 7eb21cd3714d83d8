// A segment holds the dots of a short stretch of the film, as the vertices that dots.vert.glsl reads. The dots are
// chosen at its two ends, and their areas change linearly in between.
import { betweenNodes, ringOf } from "./inverse-map.js";
import { angularVelocity } from "./orbits.js";
import { COLUMNS, clamp, wrapAngle } from "./plate.js";

/** @import { FixedDot } from "./fixed-dots.js" */
/** @import { InverseMap } from "./inverse-map.js" */
/** @import { Clock, Orbit } from "./orbits.js" */
/** @import { Plate } from "./plate.js" */
/** @import { ParcelSet, Selection } from "./selection.js" */

/** @typedef {{from: number, to: number, vertices: Float32Array}} Segment The times are in seconds. */
/** @typedef {{order: number, map: InverseMap, parcels: ParcelSet}} ImageParcels */

/** Where each number of a vertex is. A dot that does not move has the order −1, and x and y as column and ring. */
export const VERTEX = {
  column: 0,
  ring: 1,
  phase: 2,
  rate: 3,
  firstSize: 4,
  lastSize: 5,
  opacity: 6,
  order: 7,
  id: 8,
  length: 9,
};

/** Two images of one parcel that are further apart than this many columns are different dots. */
const MOST_COLUMNS_MOVED = 48;

export class SegmentWriter {
  /** @param {Plate} plate @param {number} capacity The greatest number of dots. @param {[Clock, Clock]} clocks */
  constructor(plate, capacity, clocks) {
    this.plate = plate;
    this.clocks = clocks;
    this.vertices = new Float32Array(capacity * VERTEX.length);
    this.end = 0;
  }

  /** @param {FixedDot} dot */
  addFixed({ x, y, opacity }) {
    this.vertices.set([x, y, 0, 0, 1, 1, opacity, -1, -1], this.end);
    this.end += VERTEX.length;
  }

  /**
   * Adds the dots of both ends. One that has the same parcel and the same path at both ends is added once.
   * @param {ImageParcels} image @param {Selection} first @param {Selection} last
   */
  addMoving(image, first, last) {
    const [early, late] = [
      { root: 1.5, phase: 0.5 },
      { root: 1.5, phase: 0.5 },
    ];
    const elapsed = this.clocks[1].now - this.clocks[0].now;
    for (let i = 0, j = 0; i < first.count || j < last.count;) {
      const id = Math.min(first.idAt(i), last.idAt(j));
      const [isInFirst, isInLast] = [first.idAt(i) === id, last.idAt(j) === id];
      if (isInFirst) image.parcels.locate(id, this.clocks[0], early);
      if (isInLast) {
        image.parcels.locate(id, this.clocks[1], late);
        late.phase -= elapsed * angularVelocity(this.plate.spin, late.root);
      }
      if (!isInFirst) {
        this.addImage(image, id, late, last.columnAt(j), 0, last.sizeAt(j++));
        continue;
      }
      const moved = Math.abs(first.columnAt(i) - last.columnAt(j));
      const stays =
        isInLast &&
        Math.abs(wrapAngle(late.phase - early.phase)) < 1e-5 &&
        Math.min(moved, COLUMNS - moved) < MOST_COLUMNS_MOVED;
      this.addImage(image, id, early, first.columnAt(i), first.sizeAt(i++), stays ? last.sizeAt(j++) : 0);
    }
  }

  /**
   * @param {ImageParcels} image @param {number} id @param {Orbit} orbit Its phase is that at the segment's start.
   * @param {number} column @param {number} firstSize @param {number} lastSize
   */
  addImage(image, id, orbit, column, firstSize, lastSize) {
    const { vertices, end } = this;
    const ring = ringOf(this.plate, orbit.root * orbit.root);
    vertices[end + VERTEX.column] = column;
    vertices[end + VERTEX.ring] = ring;
    vertices[end + VERTEX.phase] = wrapAngle(orbit.phase);
    vertices[end + VERTEX.rate] = this.plate.film.speed * angularVelocity(this.plate.spin, orbit.root);
    vertices[end + VERTEX.firstSize] = firstSize;
    vertices[end + VERTEX.lastSize] = lastSize;
    vertices[end + VERTEX.opacity] = clamp(betweenNodes(image.map.doppler, column, ring), 0, 1) ** 2;
    vertices[end + VERTEX.order] = image.order;
    vertices[end + VERTEX.id] = id;
    this.end += VERTEX.length;
  }

  finish() {
    return this.vertices.subarray(0, this.end);
  }
}
