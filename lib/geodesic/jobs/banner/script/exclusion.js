// Thins out random points so that those which remain keep their distance. This gives the results of exclusion.cpp.
import { clamp } from "./plate.js";

/** @import { Layout } from "./layout.js" */

/**
 * A place that may get a dot. exclusion.h explains the quantities.
 * @typedef {{x: number, y: number, spacing: number, distance: number, margin: number, id: number, column: number}} Candidate
 */

/** Margins are clamped to this many spacings. A dot has its full size from there on. */
export const FULL_MARGIN = 0.04;
const INK_REACH = 1.7;
/** Where each number of a stored candidate is. `next` is the start of the next one in its bin, or 0. */
const STORED = { x: 0, y: 1, margin: 2, next: 3, spacing: 4, distance: 5, id: 6, column: 7, length: 8 };

/**
 * Returns the distance between dots, in spacings, that leaves one dot for every `surplus` random candidates.
 * @param {number} surplus
 */
export function exclusionDistance(surplus) {
  return surplus > 1 ? 0.784 * Math.sqrt(1 - 1 / surplus) : 0;
}

/**
 * Dart throwing (Cook 1986), with margins that vary continuously as the candidates move. Most candidates are rejected
 * so clearly that they can affect no other. The rest are stored in a uniform grid, with a linked list for each bin.
 */
export class Exclusion {
  stored = new Float32Array(1024);
  links = new Int32Array(this.stored.buffer);
  end = STORED.length;

  /** @param {Layout} layout The grid covers its frame, and one plate unit around it. */
  constructor(layout) {
    this.left = layout.centerX - layout.width / 2 - layout.unit;
    this.bottom = layout.centerY - layout.height / 2 - layout.unit;
    this.binsPerLength = 0.5 / layout.spacing;
    this.columns = Math.ceil((layout.width + 2 * layout.unit) * this.binsPerLength);
    this.rows = Math.ceil((layout.height + 2 * layout.unit) * this.binsPerLength);
    this.firstInBin = new Int32Array(this.columns * this.rows);
  }

  clear() {
    this.firstInBin.fill(0);
    this.end = STORED.length;
  }

  /** @param {number} x */
  columnOf(x) {
    return clamp(((x - this.left) * this.binsPerLength) | 0, 0, this.columns - 1);
  }

  /** @param {number} y */
  rowOf(y) {
    return clamp(((y - this.bottom) * this.binsPerLength) | 0, 0, this.rows - 1);
  }

  /**
   * Takes the next candidate, and copies what it needs of it.
   * @param {Candidate} candidate
   */
  offer(candidate) {
    const margin = candidate.distance > 0 ? this.marginOf(candidate) : Math.min(candidate.margin, FULL_MARGIN);
    if (margin <= -FULL_MARGIN) return;
    if (this.end === this.stored.length) this.grow();
    const { stored, end } = this;
    const bin = this.rowOf(candidate.y) * this.columns + this.columnOf(candidate.x);
    stored[end + STORED.x] = candidate.x;
    stored[end + STORED.y] = candidate.y;
    stored[end + STORED.margin] = margin;
    stored[end + STORED.spacing] = candidate.spacing;
    stored[end + STORED.distance] = candidate.distance;
    stored[end + STORED.id] = candidate.id;
    stored[end + STORED.column] = candidate.column;
    this.links[end + STORED.next] = this.firstInBin[bin];
    this.firstInBin[bin] = end;
    this.end += STORED.length;
  }

  grow() {
    const links = new Int32Array(2 * this.links.length);
    links.set(this.links);
    this.links = links;
    this.stored = new Float32Array(links.buffer);
  }

  /**
   * A candidate is safe from an earlier one that is far enough away, or that is itself rejected.
   * @param {Candidate} candidate
   */
  marginOf({ x, y, spacing, distance, margin: limit }) {
    const { stored, links } = this;
    const reach = distance + FULL_MARGIN * spacing;
    const first = this.columnOf(x - reach);
    const last = this.columnOf(x + reach);
    let margin = Math.min(limit, FULL_MARGIN);
    for (let row = this.rowOf(y - reach), lastRow = this.rowOf(y + reach); row <= lastRow; ++row) {
      for (let column = first; column <= last; ++column) {
        for (let at = this.firstInBin[row * this.columns + column]; at !== 0; at = links[at + STORED.next]) {
          const squared = (stored[at + STORED.x] - x) ** 2 + (stored[at + STORED.y] - y) ** 2;
          if (squared >= reach * reach) continue;
          margin = Math.min(margin, Math.max((Math.sqrt(squared) - distance) / spacing, -stored[at + STORED.margin]));
          // A float32 does not hold the full margin exactly.
          if (margin <= -0.9999 * FULL_MARGIN) return -FULL_MARGIN;
        }
      }
    }
    return margin;
  }

  /**
   * Returns the ink around a place, as a fraction of what is wanted there.
   * @param {number} x @param {number} y @param {number} spacing
   */
  inkAround(x, y, spacing) {
    const { stored, links } = this;
    const reach = INK_REACH * spacing;
    const first = this.columnOf(x - reach);
    const last = this.columnOf(x + reach);
    let sum = 0;
    for (let row = this.rowOf(y - reach), lastRow = this.rowOf(y + reach); row <= lastRow; ++row) {
      for (let column = first; column <= last; ++column) {
        for (let at = this.firstInBin[row * this.columns + column]; at !== 0; at = links[at + STORED.next]) {
          const closeness = 1 - ((stored[at + STORED.x] - x) ** 2 + (stored[at + STORED.y] - y) ** 2) / (reach * reach);
          if (closeness > 0) sum += closeness * closeness * Math.max(stored[at + STORED.margin], 0);
        }
      }
    }
    return sum / ((FULL_MARGIN * Math.PI * INK_REACH ** 2) / 3);
  }

  /**
   * Visits the accepted candidates in order, each with its final margin and the ink around it.
   * @param {(candidate: Candidate, ink: number) => void} visit
   */
  forEachAccepted(visit) {
    const { stored } = this;
    for (let at = STORED.length; at < this.end; at += STORED.length) {
      if (stored[at + STORED.margin] <= 0) continue;
      const candidate = {
        x: stored[at + STORED.x],
        y: stored[at + STORED.y],
        spacing: stored[at + STORED.spacing],
        distance: stored[at + STORED.distance],
        margin: stored[at + STORED.margin],
        id: stored[at + STORED.id],
        column: stored[at + STORED.column],
      };
      visit(candidate, this.inkAround(candidate.x, candidate.y, candidate.spacing));
    }
  }
}
