// Thins out random points so that those which remain keep their distance. This repeats exclusion.cpp.
import { PointGrid } from "./point-grid.js";

/** @import { Layout } from "./layout.js" */

/** Margins are clamped to this many spacings. A dot has its full size from there on. */
export const FULL_MARGIN = 0.04;
const INK_REACH = 1.7;

/**
 * Returns the distance between dots, in spacings, that leaves one dot for every `surplus` random candidates.
 * @param {number} surplus
 */
export function exclusionDistance(surplus) {
  return surplus > 1 ? 0.784 * Math.sqrt(1 - 1 / surplus) : 0;
}

/** Places that may get a dot, in the order in which they are taken. exclusion.h explains their quantities. */
export class Candidates {
  count = 0;
  id = new Float32Array(0);
  column = new Float32Array(0);
  x = new Float32Array(0);
  y = new Float32Array(0);
  spacing = new Float32Array(0);
  distance = new Float32Array(0);
  margin = new Float32Array(0);

  /** Returns the index of a new candidate, for the caller to fill in. */
  add() {
    if (this.count === this.id.length) {
      for (const name of /** @type {const} */ (["id", "column", "x", "y", "spacing", "distance", "margin"])) {
        const grown = new Float32Array(2 * this.count + 1024);
        grown.set(this[name]);
        this[name] = grown;
      }
    }
    return this.count++;
  }
}

/** Dart throwing (Cook 1986), with margins that vary continuously as the candidates move. */
export class Exclusion {
  /** @param {Layout} layout */
  constructor(layout) {
    this.all = new PointGrid(layout, 1.5 * layout.spacing);
    this.accepted = new PointGrid(layout, 2.5 * layout.spacing);
  }

  /**
   * Lowers the margins of crowded candidates. Returns the indices of those whose margins stay positive.
   * @param {Candidates} candidates
   */
  apply(candidates) {
    const indices = new Int32Array(candidates.count);
    for (let i = 0; i < indices.length; ++i) indices[i] = i;
    this.all.assign(candidates.x, candidates.y, indices);
    let count = 0;
    for (let i = 0; i < indices.length; ++i) {
      candidates.margin[i] = this.marginOf(candidates, i);
      if (candidates.margin[i] > 0) indices[count++] = i;
    }
    this.accepted.assign(candidates.x, candidates.y, indices.subarray(0, count));
    return indices.subarray(0, count);
  }

  /**
   * A candidate is safe from an earlier one that is far enough away, or that is itself rejected.
   * @param {Candidates} candidates @param {number} index
   */
  marginOf(candidates, index) {
    const grid = this.all;
    const x = candidates.x[index];
    const y = candidates.y[index];
    const spacing = candidates.spacing[index];
    const distance = candidates.distance[index];
    const reach = distance + FULL_MARGIN * spacing;
    let margin = Math.min(candidates.margin[index], FULL_MARGIN);
    if (distance === 0) return margin;
    const first = grid.columnOf(x - reach);
    const end = grid.columnOf(x + reach) + 1;
    for (let row = grid.rowOf(y - reach), last = grid.rowOf(y + reach); row <= last; ++row) {
      for (
        let i = grid.starts[row * grid.columns + first], stop = grid.starts[row * grid.columns + end];
        i < stop;
        ++i
      ) {
        const squared = (grid.x[i] - x) ** 2 + (grid.y[i] - y) ** 2;
        if (squared >= reach * reach || grid.sources[i] >= index) continue;
        margin = Math.min(
          margin,
          Math.max((Math.sqrt(squared) - distance) / spacing, -candidates.margin[grid.sources[i]]),
        );
        if (margin <= -0.999 * FULL_MARGIN) return -FULL_MARGIN;
      }
    }
    return margin;
  }

  /**
   * Returns the ink around an accepted candidate, as a fraction of what is wanted there.
   * @param {Candidates} candidates @param {number} index
   */
  inkAround(candidates, index) {
    const grid = this.accepted;
    const x = candidates.x[index];
    const y = candidates.y[index];
    const reach = INK_REACH * candidates.spacing[index];
    const first = grid.columnOf(x - reach);
    const end = grid.columnOf(x + reach) + 1;
    let sum = 0;
    for (let row = grid.rowOf(y - reach), last = grid.rowOf(y + reach); row <= last; ++row) {
      for (
        let i = grid.starts[row * grid.columns + first], stop = grid.starts[row * grid.columns + end];
        i < stop;
        ++i
      ) {
        const closeness = 1 - ((grid.x[i] - x) ** 2 + (grid.y[i] - y) ** 2) / (reach * reach);
        if (closeness > 0) sum += closeness * closeness * candidates.margin[grid.sources[i]];
      }
    }
    return sum / ((FULL_MARGIN * Math.PI * INK_REACH ** 2) / 3);
  }
}
