// The dots that do not move: the graph paper, as in paper.cpp, and the strokes of thin images.
import { mix, unpack } from "./plate.js";
import { randomUnit } from "./random.js";

/** @import { Layout } from "./layout.js" */
/** @import { Plate } from "./plate.js" */

/** @typedef {{x: number, y: number, opacity: number}} FixedDot */

const PAPER_JITTER = 0.16;
const PAPER_STREAMS = [4n, 5n];

/**
 * Returns where a closed outline crosses a horizontal line.
 * @param {Float64Array} xs @param {Float64Array} ys @param {number} y
 */
function crossingsOf(xs, ys, y) {
  const crossings = [];
  for (let i = 1; i < xs.length; ++i) {
    if (ys[i - 1] > y !== ys[i] > y) crossings.push(mix(xs[i - 1], xs[i], (y - ys[i - 1]) / (ys[i] - ys[i - 1])));
  }
  return crossings;
}

/** @param {Plate} plate @param {Layout} layout */
function paperDots(plate, layout) {
  const spacing = plate.paper.spacing * layout.unit;
  const [columns, rows] = [layout.width, layout.height].map((side) => Math.floor(side / (2 * spacing)) + 1);
  const [shadowX, shadowY] = [plate.paper.shadowX, plate.paper.shadowY].map(unpack);
  /** @type {FixedDot[]} */
  const dots = [];
  for (let j = -rows; j <= rows; ++j) {
    for (let i = -columns; i <= columns; ++i) {
      const node = (BigInt(j >>> 0) << 32n) | BigInt(i >>> 0);
      const [right, up] = PAPER_STREAMS.map((stream) => PAPER_JITTER * (randomUnit(plate.seed, stream, node) - 0.5));
      const [x, y] = [layout.centerX + spacing * (i + right), layout.centerY + spacing * (j + up)];
      const isInShadow = crossingsOf(shadowX, shadowY, y).filter((crossing) => crossing > x).length % 2 === 1;
      if (!isInShadow) dots.push({ x, y, opacity: plate.paper.strength });
    }
  }
  return dots;
}

/** @param {Plate} plate @param {Layout} layout @returns {FixedDot[]} */
export function fixedDots(plate, layout) {
  const [xs, ys, opacities] = [plate.fixedDots.x, plate.fixedDots.y, plate.fixedDots.opacity].map(unpack);
  const strokes = Array.from(xs, (x, i) => ({ x, y: ys[i], opacity: opacities[i] }));
  return plate.paper.strength > 0 ? strokes.concat(paperDots(plate, layout)) : strokes;
}
