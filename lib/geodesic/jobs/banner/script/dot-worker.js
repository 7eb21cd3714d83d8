// Runs a DotSource on another thread.
import { DotSource } from "./dot-source.js";

/** @import { SegmentRequest } from "./dot-source.js" */
/** @import { Plate } from "./plate.js" */
/** @import { Segment } from "./segment.js" */

/** This runs in the worker. Its first message is the plate, and each later one asks for a segment. */
export function serveSegments() {
  /** @type {DotSource | undefined} */
  let source;
  onmessage = ({ data }) => {
    if (!source) {
      source = new DotSource(data);
      return;
    }
    const segment = source.segment(data);
    postMessage(segment, { transfer: [segment.vertices.buffer] });
  };
}

/** @param {SegmentRequest} request @returns {Segment} */
function emptySegment({ from, to }) {
  return { from, to, vertices: new Float32Array(0) };
}

/**
 * A site's content security policy may forbid workers. The segments are then made on the page's own thread, which is
 * good enough only for a still.
 */
export class DotWorker {
  /** @type {{request: SegmentRequest, resolve: (segment: Segment) => void}[]} */
  waiting = [];
  /** @type {DotSource | null} */
  localSource = null;
  isClosed = false;

  /** @param {Plate} plate @param {string} program A script that calls serveSegments. */
  constructor(plate, program) {
    this.plate = plate;
    this.url = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
    try {
      this.worker = new Worker(this.url);
      this.worker.onmessage = ({ data }) => this.waiting.shift()?.resolve(data);
      this.worker.onerror = () => this.workLocally();
      this.worker.postMessage(plate);
    } catch {
      this.workLocally();
    }
  }

  get isForbidden() {
    return this.localSource !== null;
  }

  workLocally() {
    this.localSource = new DotSource(this.plate);
    for (const { request, resolve } of this.waiting.splice(0)) resolve(this.localSource.segment(request));
  }

  /** @param {SegmentRequest} request @returns {Promise<Segment>} */
  async segment(request) {
    if (this.isClosed) return emptySegment(request);
    if (this.localSource) return this.localSource.segment(request);
    this.worker?.postMessage(request);
    return new Promise((resolve) => this.waiting.push({ request, resolve }));
  }

  close() {
    this.worker?.terminate();
    this.isClosed = true;
    for (const { request, resolve } of this.waiting.splice(0)) resolve(emptySegment(request));
    URL.revokeObjectURL(this.url);
  }
}
