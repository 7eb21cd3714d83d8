// The banner's canvas, with the painter that the browser allows.
import { CanvasPainter } from "./canvas-painter.js";
import { GlPainter } from "./gl-painter.js";

/** @import { Picture } from "./gl-painter.js" */
/** @import { Plate } from "./plate.js" */

export class Surface {
  /** @type {GlPainter | null} */
  glPainter = null;
  /** @type {CanvasPainter | null} */
  canvasPainter = null;

  /** @param {Plate} plate @param {() => void} onChange It is called when WebGL's context is lost or restored. */
  constructor(plate, onChange) {
    this.canvas = document.createElement("canvas");
    this.gl = this.canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "low-power" });
    try {
      this.glPainter = this.gl && new GlPainter(this.gl, plate);
    } catch (error) {
      console.warn(error);
    }
    if (!this.glPainter) {
      this.canvas = document.createElement("canvas");
      const context = this.canvas.getContext("2d", { willReadFrequently: true });
      this.canvasPainter = context && new CanvasPainter(context, plate);
    }
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Only then does the browser restore it.
      this.glPainter = null;
      onChange();
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.glPainter = this.gl && new GlPainter(this.gl, plate);
      onChange();
    });
  }

  get canAnimate() {
    return this.glPainter !== null;
  }

  /** @param {Picture} picture @param {number} width @param {number} height */
  paint(picture, width, height) {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    (this.glPainter ?? this.canvasPainter)?.paint(picture);
  }

  close() {
    this.gl?.getExtension("WEBGL_lose_context")?.loseContext();
    this.canvas.remove();
  }
}
