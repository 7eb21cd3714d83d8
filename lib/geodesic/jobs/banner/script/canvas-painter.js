// Draws the start of a segment on a 2D canvas, for a browser without WebGL2. The dots' places are only estimates.
import { NodePlaces, betweenNodes } from "./inverse-map.js";
import { TURN } from "./plate.js";
import { VERTEX } from "./segment.js";

/** @import { Inks } from "./colors.js" */
/** @import { Picture } from "./gl-painter.js" */
/** @import { Plate } from "./plate.js" */

export class CanvasPainter {
  /** @param {CanvasRenderingContext2D} context @param {Plate} plate */
  constructor(context, plate) {
    this.context = context;
    this.maps = plate.images.map((image) => new NodePlaces(image));
  }

  /**
   * Returns where a dot is on the image plane, or null if it is hidden.
   * @param {Float32Array} vertex
   */
  placeOf(vertex) {
    const [column, ring] = [vertex[VERTEX.column], vertex[VERTEX.ring]];
    const map = this.maps[vertex[VERTEX.order]];
    if (!map) return [column, ring];
    return betweenNodes(map.clearance, column, ring) < 0
      ? null
      : [map.x, map.y].map((table) => betweenNodes(table, column, ring));
  }

  /** @param {Picture} picture */
  paint({ segment, layout, inks }) {
    const { context } = this;
    const { width, height } = context.canvas;
    const scale = width / layout.width;
    context.clearRect(0, 0, width, height);
    for (let start = 0; start < segment.vertices.length; start += VERTEX.length) {
      const vertex = segment.vertices.subarray(start);
      const place = vertex[VERTEX.firstSize] > 0 ? this.placeOf(vertex) : null;
      if (!place) continue;
      const [x, y] = [
        width / 2 + scale * (place[0] - layout.centerX),
        height / 2 - scale * (place[1] - layout.centerY),
      ];
      context.globalAlpha = inks.coverageOf(vertex[VERTEX.opacity]);
      context.beginPath();
      context.arc(x, y, (scale * layout.dotDiameter * vertex[VERTEX.firstSize]) / 2, 0, TURN);
      context.fill();
    }
    this.turnCoverageIntoInk(inks);
  }

  /** @param {Inks} inks */
  turnCoverageIntoInk(inks) {
    const { context } = this;
    const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    const pixelOf = (/** @type {number} */ code) =>
      inks.ink.map((value, i) => 255 * value * (i === 3 ? inks.opacityOf(code / 255) : 1));
    const table = new Uint32Array(
      Uint8ClampedArray.from(Array.from({ length: 256 }, (_, code) => pixelOf(code)).flat()).buffer,
    );
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < pixels.length; ++i) pixels[i] = table[image.data[4 * i + 3]];
    context.putImageData(image, 0, 0);
  }
}
