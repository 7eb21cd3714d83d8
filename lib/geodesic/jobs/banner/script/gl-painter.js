// Draws a segment in WebGL2: first the union of its dots, with several samples a pixel, and then their average.
import { GlProgram, makeTexture } from "./gl-program.js";
import { NodePlaces } from "./inverse-map.js";
import { COLUMNS, NODES_IN_RING, RINGS, clamp } from "./plate.js";
import { VERTEX } from "./segment.js";

/** @import { Inks } from "./colors.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Plate } from "./plate.js" */
/** @import { Segment } from "./segment.js" */

/** @typedef {{segment: Segment, time: number, layout: Layout, inks: Inks}} Picture */

/**
 * A parcel's dot. Its place is in pixels from the top left of the canvas, and its size scales its diameter.
 * @typedef {{id: number, order: number, x: number, y: number, size: number}} DrawnDot
 */

const TEXELS_IN_RING = COLUMNS + 3;
/** With fewer samples across a dot, overlapping dots would not have the tone of their union. */
const SAMPLES_ACROSS_DOT = 4;
const MOST_SAMPLES = 2 ** 24;
const [NODE_UNIT, COVERAGE_UNIT] = [0, 1];

/**
 * Each row goes on past a whole turn at both ends, so that the shader need not wrap the nodes around.
 * @param {Plate} plate
 */
function nodeTexels(plate) {
  const texels = new Float32Array(4 * TEXELS_IN_RING * (RINGS + 1) * plate.images.length);
  let end = 0;
  for (const { x, y, phase, clearance } of plate.images.map((image) => new NodePlaces(image))) {
    for (let first = 0; first < x.length; first += NODES_IN_RING) {
      for (let column = -1; column < TEXELS_IN_RING - 1; ++column, end += 4) {
        const turns = Math.floor(column / COLUMNS);
        const node = first + column - turns * COLUMNS;
        texels.set(
          [x[node], y[node], phase[node] + turns * (phase[first + COLUMNS] - phase[first]), clearance[node]],
          end,
        );
      }
    }
  }
  return texels;
}

export class GlPainter {
  /** @type {Segment | null} */
  uploaded = null;
  /** @type {{texture: WebGLTexture, width: number, height: number} | null} */
  coverage = null;

  /** @param {WebGL2RenderingContext} gl @param {Plate} plate */
  constructor(gl, plate) {
    this.gl = gl;
    this.dotProgram = new GlProgram(gl, plate.shaders, "dots", ["disc"]);
    this.resolveProgram = new GlProgram(gl, plate.shaders, "resolve", []);
    this.longestSide = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), 16384);
    const rows = (RINGS + 1) * plate.images.length;
    makeTexture(gl, NODE_UNIT, gl.RGBA32F, TEXELS_IN_RING, rows);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TEXELS_IN_RING, rows, gl.RGBA, gl.FLOAT, nodeTexels(plate));
    this.framebuffer = gl.createFramebuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const location of [0, 1]) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 4 * VERTEX.length, 16 * location);
    }
    gl.blendEquationSeparate(gl.MAX, gl.FUNC_ADD);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @param {Layout} layout */
  samplingOf(layout) {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.gl;
    const diameter = (layout.dotDiameter * width) / layout.width;
    const most = Math.min(
      Math.sqrt(MOST_SAMPLES / (width * height)),
      (0.9 * this.longestSide) / Math.max(width, height),
      8,
    );
    const perSide = Math.max(Math.min(Math.ceil(SAMPLES_ACROSS_DOT / diameter), Math.floor(most)), 1);
    const radius = (perSide * diameter) / 2;
    return { perSide, radius, border: Math.ceil(2 * radius), width: perSide * width, height: perSide * height };
  }

  /** @param {number} width @param {number} height */
  bindCoverage(width, height) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (this.coverage?.width !== width || this.coverage.height !== height) {
      if (this.coverage) gl.deleteTexture(this.coverage.texture);
      this.coverage = { texture: makeTexture(gl, COVERAGE_UNIT, gl.RGBA8, width, height), width, height };
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.coverage.texture, 0);
    }
    gl.viewport(0, 0, width, height);
  }

  /**
   * Makes everything ready to draw the dots, and returns their number.
   * @param {Picture} picture
   */
  prepareDots({ segment, time, layout, inks }) {
    const { radius, border, width, height } = this.samplingOf(layout);
    if (segment !== this.uploaded) this.gl.bufferData(this.gl.ARRAY_BUFFER, segment.vertices, this.gl.DYNAMIC_DRAW);
    this.uploaded = segment;
    this.bindCoverage(width + 2 * border, height + 2 * border);
    const elapsed = time - segment.from;
    const floats = {
      progress: [elapsed, clamp(elapsed / (segment.to - segment.from), 0, 1)],
      frame: [layout.centerX, layout.centerY, layout.width, layout.height],
      samples: [width, height],
      border: [border],
      dot_radius: [radius],
      greys: [inks.groundGrey, inks.inkGrey],
    };
    this.dotProgram.use(floats, { nodes: NODE_UNIT });
    return segment.vertices.length / VERTEX.length;
  }

  /** @param {Picture} picture */
  paint(picture) {
    const { gl } = this;
    const count = this.prepareDots(picture);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.drawArrays(gl.POINTS, 0, count);
    gl.disable(gl.BLEND);
    const { perSide, border } = this.samplingOf(picture.layout);
    const { inks } = picture;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.resolveProgram.use(
      { ink: inks.ink, greys: [inks.groundGrey, inks.inkGrey] },
      { coverage: COVERAGE_UNIT, samples_per_side: perSide, first_sample: border },
    );
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /**
   * Returns the outputs of the vertex shader, four for each dot.
   * @param {Picture} picture
   */
  captureDiscs(picture) {
    const { gl } = this;
    const discs = new Float32Array(4 * this.prepareDots(picture));
    const buffer = gl.createBuffer();
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, discs.byteLength, gl.STREAM_READ);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, discs.length / 4);
    gl.endTransformFeedback();
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, discs);
    gl.deleteBuffer(buffer);
    return discs;
  }

  /**
   * Reads back from the GPU the dots of parcels whose centres are in the picture.
   * @param {Picture} picture @returns {DrawnDot[]}
   */
  dots(picture) {
    const discs = this.captureDiscs(picture);
    const { perSide, radius, border, width, height } = this.samplingOf(picture.layout);
    const dots = [];
    for (let i = 0; 4 * i < discs.length; ++i) {
      const vertex = picture.segment.vertices.subarray(i * VERTEX.length);
      const [x, y, size] = [discs[4 * i] - border, height + border - discs[4 * i + 1], discs[4 * i + 2] / radius];
      if (vertex[VERTEX.order] < 0 || size === 0 || x < 0 || x > width || y < 0 || y > height) continue;
      dots.push({ id: vertex[VERTEX.id], order: vertex[VERTEX.order], x: x / perSide, y: y / perSide, size });
    }
    return dots;
  }
}
