// Estimates where in the picture a point of the disk is seen. This repeats the quick parts of inverse_map.cpp.
// dots.vert.glsl refines the estimates.
import { COLUMNS, NODES_IN_RING, RINGS, TURN, clamp, mix, unpack } from "./plate.js";

/** @import { PackedImage, PackedNumbers, Plate } from "./plate.js" */
/** @import { Layout } from "./layout.js" */

/** The number of bins into which a turn of phase is divided. */
export const BINS = 256;

/** @param {number} phase */
export function binOf(phase) {
  return Math.floor(phase * (BINS / TURN)) & (BINS - 1);
}

/**
 * Returns the fractional ring of the mesh on which a radius lies.
 * @param {Plate} plate @param {number} radius
 */
export function ringOf({ mesh }, radius) {
  return Math.log(1 + (radius - mesh.radii[0]) / mesh.core) / mesh.growth;
}

/** @param {number} ring */
export function bandOf(ring) {
  return clamp(ring | 0, 0, RINGS - 1);
}

/**
 * Interpolates a table bilinearly.
 * @param {Float64Array} table @param {number} column @param {number} ring
 */
export function betweenNodes(table, column, ring) {
  const left = Math.min(column | 0, COLUMNS - 1);
  const band = bandOf(ring);
  const inner = band * NODES_IN_RING + left;
  const outer = inner + NODES_IN_RING;
  const share = column - left;
  return mix(mix(table[inner], table[inner + 1], share), mix(table[outer], table[outer + 1], share), ring - band);
}

/** @param {number} first The index of a cell's first node. */
export function cornersOf(first) {
  return [first, first + 1, first + NODES_IN_RING, first + NODES_IN_RING + 1];
}

/** @param {PackedNumbers | undefined} packed @param {number} absent */
function tableOr(packed, absent) {
  return packed ? unpack(packed) : new Float64Array(NODES_IN_RING * (RINGS + 1)).fill(absent);
}

/** The places of one image order's nodes, which is all that drawing needs. */
export class NodePlaces {
  /** @param {PackedImage} image */
  constructor(image) {
    this.x = unpack(image.x);
    this.y = unpack(image.y);
    this.phase = unpack(image.phase);
    this.clearance = tableOr(image.clearance, 1);
  }
}

/** The map from the disk to the picture, for one image order. */
export class InverseMap extends NodePlaces {
  /** @param {PackedImage} image */
  constructor(image) {
    super(image);
    this.flux = unpack(image.flux);
    this.dotsPerParcel = unpack(image.dotsPerParcel);
    this.widthPerRadius = tableOr(image.widthPerRadius, 0);
    this.spotGain = tableOr(image.spotGain, 0);
    this.lag = tableOr(image.lag, 0);
    this.doppler = tableOr(image.doppler, 1);
    this.lostNodes = new Set(image.lostNodes);
    this.arc = image.arc && { angle: unpack(image.arc.angle), dotsPerLength: unpack(image.arc.dotsPerLength) };
    this.lengthPerPhase = this.x.map((_, node) => this.lengthPerPhaseAt(node));
    /**
     * For each band between two rings and each bin, the columns of the cells that may show such a phase.
     * @type {number[][]}
     */
    this.cells = [];
    /** These hold the same lists end to end, and where each starts, which is much quicker to read. */
    this.cellColumns = new Uint8Array(0);
    this.cellStarts = new Int32Array(RINGS * BINS + 1);
    /** `findImages` leaves its results here. */
    this.found = new Float64Array(COLUMNS);
  }

  /** @param {number} node */
  lengthPerPhaseAt(node) {
    const before = node % NODES_IN_RING === 0 ? node : node - 1;
    const after = node % NODES_IN_RING === COLUMNS ? node : node + 1;
    const length = Math.hypot(this.x[after] - this.x[before], this.y[after] - this.y[before]);
    return length / Math.max(Math.abs(this.phase[after] - this.phase[before]), 1e-12);
  }

  /** @param {number[]} corners @param {Layout} layout */
  touches(corners, layout) {
    const xs = corners.map((node) => this.x[node]);
    const ys = corners.map((node) => this.y[node]);
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const margin = 0.02 * Math.hypot(layout.width, layout.height) + 0.1 * (right - left + top - bottom);
    return layout.contains(clamp(layout.centerX, left, right), clamp(layout.centerY, bottom, top), margin);
  }

  /**
   * From now on, only the images in or near this frame are found.
   * @param {Layout} layout
   */
  limitTo(layout) {
    this.cells = Array.from({ length: RINGS * BINS }, () => []);
    for (let cell = 0; cell < RINGS * COLUMNS; ++cell) {
      const [band, column] = [Math.floor(cell / COLUMNS), cell % COLUMNS];
      const corners = cornersOf(band * NODES_IN_RING + column);
      if (corners.some((node) => this.lostNodes.has(node)) || !this.touches(corners, layout)) continue;
      const phases = corners.map((node) => this.phase[node]);
      const [low, high] = [Math.min(...phases) - 1e-3, Math.max(...phases) + 1e-3];
      const count = high - low > 6 ? BINS : ((binOf(high) - binOf(low)) & (BINS - 1)) + 1;
      for (let i = 0; i < count; ++i) this.cells[band * BINS + ((binOf(low) + i) % BINS)].push(column);
    }
    this.cellColumns = Uint8Array.from(this.cells.flat());
    this.cells.forEach((columns, index) => (this.cellStarts[index + 1] = this.cellStarts[index] + columns.length));
  }

  /**
   * Puts the fractional column of each image of a point into `found`, and returns their number.
   * @param {number} ring @param {number} phase
   */
  findImages(ring, phase) {
    const band = bandOf(ring);
    const list = band * BINS + binOf(phase);
    let count = 0;
    for (let i = this.cellStarts[list]; i < this.cellStarts[list + 1]; ++i) {
      const column = this.cellColumns[i];
      const node = band * NODES_IN_RING + column;
      const from = mix(this.phase[node], this.phase[node + NODES_IN_RING], ring - band);
      const to = mix(this.phase[node + 1], this.phase[node + NODES_IN_RING + 1], ring - band);
      const sought = phase + TURN * Math.floor(((from + to) / 2 - phase) / TURN + 0.5);
      if (from <= sought !== to <= sought) this.found[count++] = column + (sought - from) / (to - from);
    }
    return count;
  }
}
