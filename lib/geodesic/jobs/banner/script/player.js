// Plays a plate in an element, for as long as that is part of a page.
import { Inks } from "./colors.js";
import { DotWorker } from "./dot-worker.js";
import { Layout } from "./layout.js";
import { SegmentQueue } from "./segment-queue.js";
import { Surface } from "./surface.js";

/** @import { Picture } from "./gl-painter.js" */
/** @import { Plate } from "./plate.js" */

const MOST_PIXEL_RATIO = 2;
/** The clock loses any time beyond this many seconds between two frames, so that a stall causes no jump. */
const LONGEST_STEP = 0.25;

export class Player {
  width = 0;
  height = 0;
  isInSight = false;
  /** The number of restarts whose segments have not arrived. The clock waits for them. */
  restarts = 0;
  frameRequest = 0;
  /** @type {number | null} */
  lastFrameTime = null;
  reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  closing = new AbortController();

  /**
   * @param {HTMLElement} host @param {ShadowRoot} root @param {Plate} plate @param {string} workerProgram
   * @param {number} time
   */
  constructor(host, root, plate, workerProgram, time) {
    this.host = host;
    this.plate = plate;
    this.time = time;
    this.worker = new DotWorker(plate, workerProgram);
    this.queue = new SegmentQueue(plate, this.worker);
    this.surface = new Surface(plate, () => this.update());
    root.append(this.surface.canvas);
    this.observers = [
      new ResizeObserver(() => this.fitToHost()),
      new IntersectionObserver((entries) => this.noteSight(entries)),
    ];
    for (const observer of this.observers) observer.observe(this.surface.canvas);
    const options = { signal: this.closing.signal };
    this.reducedMotion.addEventListener("change", () => this.update(), options);
    document.addEventListener("visibilitychange", () => this.update(), options);
    // The canvas has a transition of its colours, which is the only event that a change of CSS gives.
    this.surface.canvas.addEventListener("transitionend", () => this.update(), options);
    this.followPixelRatio();
  }

  followPixelRatio() {
    const onChange = () => {
      this.fitToHost();
      this.followPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
      once: true,
      signal: this.closing.signal,
    });
  }

  /** @param {IntersectionObserverEntry[]} entries */
  noteSight(entries) {
    this.isInSight = entries[entries.length - 1].isIntersecting;
    this.update();
  }

  /** Returns whether the size in pixels has changed. */
  measure() {
    const { clientWidth, clientHeight } = this.surface.canvas;
    const [width, height] = [clientWidth, clientHeight].map((side) =>
      Math.round(side * Math.min(devicePixelRatio, MOST_PIXEL_RATIO)),
    );
    const hasChanged = width !== this.width || height !== this.height;
    Object.assign(this, { width, height });
    return hasChanged;
  }

  fitToHost() {
    if (!this.measure()) return;
    if (this.surface.canAnimate) this.paint();
    void this.seek(this.time);
  }

  /** @param {number} time */
  async seek(time) {
    this.time = time;
    this.measure();
    if (this.width === 0 || this.height === 0) return;
    ++this.restarts;
    await this.queue.restart(this.width / this.height, time);
    if (--this.restarts === 0) this.update();
  }

  get isRunning() {
    const isWanted =
      !this.host.hasAttribute("paused") && !this.reducedMotion.matches && this.isInSight && !document.hidden;
    return (
      isWanted && this.surface.canAnimate && !this.worker.isForbidden && this.restarts === 0 && this.picture !== null
    );
  }

  /** @returns {Picture | null} */
  get picture() {
    const segment = this.queue.current;
    if (!segment || this.width === 0 || this.height === 0 || this.closing.signal.aborted) return null;
    return {
      segment,
      time: this.time,
      layout: new Layout(this.plate, this.width / this.height),
      inks: new Inks(this.host),
    };
  }

  paint() {
    const { picture } = this;
    if (picture) this.surface.paint(picture, this.width, this.height);
  }

  /** Draws the present frame, and starts or stops the clock. */
  update() {
    if (this.restarts === 0) this.paint();
    cancelAnimationFrame(this.frameRequest);
    this.lastFrameTime = null;
    if (this.isRunning) this.frameRequest = requestAnimationFrame((now) => this.step(now));
  }

  /** @param {number} now In milliseconds. */
  step(now) {
    if (!this.isRunning) return;
    this.time += Math.min((now - (this.lastFrameTime ?? now)) / 1000, LONGEST_STEP);
    this.lastFrameTime = now;
    this.queue.advance(this.time);
    this.paint();
    this.frameRequest = requestAnimationFrame((next) => this.step(next));
  }

  dots() {
    const { picture } = this;
    return picture && this.surface.glPainter ? this.surface.glPainter.dots(picture) : [];
  }

  close() {
    this.closing.abort();
    for (const observer of this.observers) observer.disconnect();
    this.worker.close();
    this.surface.close();
  }
}
