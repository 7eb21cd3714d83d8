// The part of the image plane that a picture shows, and the sizes of its dots. This repeats plate_layout.h.
import { clamp, mix } from "./plate.js";

/** @import { Plate } from "./plate.js" */

const UNITS_PER_FRAME = 61;

export class Layout {
  /** @param {Plate} plate @param {number} aspect The picture's width over its height. */
  constructor(plate, aspect) {
    const { frames } = plate;
    const wider = frames.findIndex(([other]) => other > aspect);
    const index = wider < 0 ? frames.length - 1 : Math.max(wider, 1);
    const [before, after] = [frames[index - 1], frames[index]];
    const share = clamp((aspect - before[0]) / (after[0] - before[0]), 0, 1);
    this.aspect = aspect;
    this.width = mix(before[1], after[1], share);
    this.height = this.width / aspect;
    this.centerX = mix(before[2], after[2], share);
    this.centerY = mix(before[3], after[3], share);
    this.unit = Math.max(this.width, this.height) / UNITS_PER_FRAME;
    this.spacing = this.unit / Math.sqrt(plate.density);
    this.dotDiameter = plate.dotSize * this.spacing;
  }

  /** @param {number} x @param {number} y @param {number} margin */
  contains(x, y, margin) {
    return (
      Math.abs(x - this.centerX) <= this.width / 2 + margin && Math.abs(y - this.centerY) <= this.height / 2 + margin
    );
  }
}
