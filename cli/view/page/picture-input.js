// The pointer and the keys on the picture: drag to orbit, scroll or pinch to move in, and click for a ray.
import { assignmentsFor } from "./camera-moves.js";
import { Gestures } from "./editor.js";
import { showMessage } from "./messages.js";
import { clamp } from "./scene.js";

/** @import { Move } from "./camera-moves.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Preview } from "./preview.js" */
/** @import { RayPanel } from "./ray-panel.js" */
/** @import { Keys } from "./scene.js" */

const DEGREES_PER_PIXEL = 0.2;
const DEGREES_PER_KEY = 2;
/** A pointer that moves by fewer pixels than this has clicked. */
const LEAST_DRAG = 4;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": 1.08, "=": 1.08, "-": 1 / 1.08 };

export class PictureInput {
  /** @type {Map<number, {x: number, y: number}>} */
  pointers = new Map();
  /** @type {object | null} */
  drag = null;
  gestures = new Gestures();
  /**
   * The whole move of each gesture so far, and the given keys and the whole camera before it.
   * @type {WeakMap<object, {move: Move, start?: {document: Keys, camera: Keys} | null}>}
   */
  moves = new WeakMap();

  /** @param {HTMLCanvasElement} canvas @param {Editor} editor @param {Preview} preview @param {RayPanel} rays */
  constructor(canvas, editor, preview, rays) {
    this.canvas = canvas;
    this.editor = editor;
    this.preview = preview;
    this.rays = rays;
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.follow(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", (event) => this.release(event));
    canvas.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.pressKey(event));
  }

  /** @param {object} gesture @param {number} around @param {number} down @param {number} closer */
  moveCamera(gesture, around, down, closer) {
    // Another change, such as an undo, may have come between two events of a gesture.
    if (this.editor.latest?.gesture !== gesture && !this.editor.work) this.moves.delete(gesture);
    const sum = this.moves.get(gesture) ?? { move: { around: 0, down: 0, closer: 1 } };
    sum.move = { around: sum.move.around + around, down: sum.move.down + down, closer: sum.move.closer * closer };
    this.moves.set(gesture, sum);
    const editOf = (/** @type {Move} */ move) => {
      if (this.editor.latest?.gesture !== gesture) sum.start = null;
      sum.start ??= this.editor.valid && {
        document: this.editor.scene.document,
        camera: this.editor.valid.facts.resolved.camera,
      };
      return (
        sum.start && { document: sum.start.document, set: this.withEffect(assignmentsFor(sum.start.camera, move)) }
      );
    };
    // Some solvers allow no azimuth. Any other move that fails, such as one into the hole, is left out.
    const fallback = () => (sum.move.around === 0 ? {} : editOf({ ...sum.move, around: 0 }));
    this.editor.change({ edit: () => editOf(sum.move), fallback, path: "camera", gesture });
  }

  /**
   * Leaves out the keys that have no effect on the scene, and says why if none remains.
   * @param {string[]} assignments
   */
  withEffect(assignments) {
    const paths = assignments.map((text) => text.split("=")[0]);
    const reasons = paths.map((path) => this.editor.valid?.facts.unused[path]);
    if (paths.length > 0 && reasons.every(Boolean)) showMessage(`${paths[0]} has no effect, because ${reasons[0]}.`);
    return assignments.filter((_, index) => !reasons[index]);
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }

  /** @param {PointerEvent} event */
  follow(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const [right, down] = [event.clientX - before.x, event.clientY - before.y];
    if (!this.drag && Math.hypot(right, down) < LEAST_DRAG) return;
    this.drag ??= {};
    this.canvas.classList.add("dragging");
    const other = [...this.pointers.values()].find((pointer) => pointer !== before);
    this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (!other) return this.moveCamera(this.drag, -DEGREES_PER_PIXEL * right, -DEGREES_PER_PIXEL * down, 1);
    const gap = (/** @type {number} */ x, /** @type {number} */ y) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
    this.moveCamera(this.drag, 0, 0, gap(event.clientX, event.clientY) / gap(before.x, before.y));
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.pointers.delete(event.pointerId) || this.pointers.size > 0) return;
    const box = this.canvas.getBoundingClientRect();
    if (this.drag) this.preview.endGesture(this.drag);
    else if (event.type === "pointerup")
      this.rays.inspect((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
    this.drag = null;
    this.canvas.classList.remove("dragging");
  }

  /** @param {WheelEvent} event */
  scroll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.moveCamera(this.gestures.next(), 0, 0, Math.exp(-clamp(pixels, -200, 200) / 1000));
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, closer] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (arrow && event.shiftKey) this.rays.shift(arrow[0] / 100, arrow[1] / 100);
    else if (arrow) this.moveCamera(this.gestures.next(), DEGREES_PER_KEY * arrow[0], DEGREES_PER_KEY * arrow[1], 1);
    else if (closer) this.moveCamera(this.gestures.next(), 0, 0, closer);
    else if (event.key === "Enter") this.rays.shift(0, 0);
    else if (event.key === "Escape") this.rays.close();
    else return;
    event.preventDefault();
  }
}
