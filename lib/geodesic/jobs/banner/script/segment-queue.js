// Keeps the segment that is being shown, and asks for the next one in time.
import { TIME_TOLERANCE } from "./dot-source.js";
import { angularVelocity } from "./orbits.js";
import { clamp } from "./plate.js";

/** @import { DotWorker } from "./dot-worker.js" */
/** @import { Plate } from "./plate.js" */
/** @import { Segment } from "./segment.js" */

/** The innermost gas turns by about this many radians in one segment. */
const TURN_IN_SEGMENT = 0.06;

/**
 * Returns the seconds between the times at which the dots are chosen. A loop holds a whole number of them.
 * @param {Plate} plate
 */
function keyInterval({ film, spin, innerRadius }) {
  const natural = clamp(
    TURN_IN_SEGMENT / Math.abs(film.speed * angularVelocity(spin, Math.sqrt(innerRadius))),
    0.1,
    0.5,
  );
  return film.period > 0 ? film.period / Math.ceil(film.period / natural) : natural;
}

export class SegmentQueue {
  /** @type {Segment | null} */
  current = null;
  /** @type {Segment | null} */
  next = null;
  /** @type {{aspect: number, time: number} | null} */
  wanted = null;
  aspect = 1;
  workSeconds = 0;
  /** @type {Promise<void> | null} */
  work = null;

  /** @param {Plate} plate @param {DotWorker} worker */
  constructor(plate, worker) {
    this.worker = worker;
    this.interval = keyInterval(plate);
  }

  /** @param {number} time */
  keyAfter(time) {
    return this.interval * (Math.floor((time + TIME_TOLERANCE) / this.interval) + 1);
  }

  /**
   * Makes `current` begin at exactly this time. Of several calls in quick succession, only the last has an effect.
   * @param {number} aspect @param {number} time
   */
  async restart(aspect, time) {
    this.wanted = { aspect, time };
    while (this.work || this.wanted) await (this.work ??= this.loadWanted());
  }

  async loadWanted() {
    const { aspect, time } = this.wanted ?? { aspect: this.aspect, time: 0 };
    this.wanted = null;
    this.current = await this.worker.segment({ aspect, from: time, to: this.keyAfter(time) });
    this.aspect = aspect;
    this.next = this.work = null;
  }

  /**
   * Moves on to the segment for a time of a running film. A slow machine gets longer segments.
   * @param {number} time
   */
  advance(time) {
    if (this.next && time >= this.next.from) [this.current, this.next] = [this.next, null];
    if (this.current && !this.next && !this.work && !this.wanted) this.work = this.loadNext(this.current.to, time);
  }

  /** @param {number} from @param {number} time */
  async loadNext(from, time) {
    const started = performance.now();
    const to = this.keyAfter(Math.max(from, time + this.workSeconds) + this.workSeconds);
    this.next = await this.worker.segment({ aspect: this.aspect, from, to });
    this.workSeconds = Math.min((performance.now() - started) / 1000, 1);
    this.work = null;
  }
}
