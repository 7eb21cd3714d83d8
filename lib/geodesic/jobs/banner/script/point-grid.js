// A uniform grid for finding the points near a position. This repeats point_grid.h.
import { clamp } from "./plate.js";

/** @import { Layout } from "./layout.js" */

export class PointGrid {
  /** @param {Layout} layout The grid covers its frame, and one plate unit around it. @param {number} binSize */
  constructor(layout, binSize) {
    this.left = layout.centerX - layout.width / 2 - layout.unit;
    this.bottom = layout.centerY - layout.height / 2 - layout.unit;
    this.binsPerLength = 1 / binSize;
    this.columns = Math.floor((layout.width + 2 * layout.unit) / binSize) + 1;
    this.rows = Math.floor((layout.height + 2 * layout.unit) / binSize) + 1;
    /** The points of a bin run from its entry here to the next one. */
    this.starts = new Int32Array(this.columns * this.rows + 1);
    /** These three hold the points bin by bin: their coordinates, and the indices that they were given with. */
    this.x = new Float32Array(0);
    this.y = new Float32Array(0);
    this.sources = new Int32Array(0);
  }

  /** @param {number} x */
  columnOf(x) {
    return clamp(Math.floor((x - this.left) * this.binsPerLength), 0, this.columns - 1) | 0;
  }

  /** @param {number} y */
  rowOf(y) {
    return clamp(Math.floor((y - this.bottom) * this.binsPerLength), 0, this.rows - 1) | 0;
  }

  /**
   * Within each bin, the points keep the order of `indices`.
   * @param {Float32Array} x @param {Float32Array} y @param {Int32Array} indices The points to take.
   */
  assign(x, y, indices) {
    const { starts } = this;
    const bins = new Int32Array(indices.length);
    starts.fill(0);
    for (let i = 0; i < indices.length; ++i) {
      bins[i] = this.rowOf(y[indices[i]]) * this.columns + this.columnOf(x[indices[i]]);
      ++starts[bins[i]];
    }
    for (let bin = 1; bin < starts.length; ++bin) starts[bin] += starts[bin - 1];
    this.x = new Float32Array(indices.length);
    this.y = new Float32Array(indices.length);
    this.sources = new Int32Array(indices.length);
    for (let i = indices.length - 1; i >= 0; --i) {
      const slot = --starts[bins[i]];
      this.sources[slot] = indices[i];
      this.x[slot] = x[indices[i]];
      this.y[slot] = y[indices[i]];
    }
  }
}
