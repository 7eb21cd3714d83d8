// Holds the scene that is being edited, and its history. The server applies and checks each change.
import { showError } from "./messages.js";
import { haveSameValues } from "./scene.js";
import { bare, call } from "./server.js";

/** @import { CheckedScene, Draft, Keys, Source, ValidScene } from "./scene.js" */

/** @typedef {Partial<Draft> & {set?: string[]}} Edit The assignments are made last. */

/**
 * @typedef {object} Change
 * @property {(scene: CheckedScene) => Edit | null} edit It is called once all earlier changes are made.
 * @property {string} [path] The key that the user has touched. A later change of it replaces one that still waits.
 * @property {object} [gesture] The changes that share one are undone together.
 * @property {(scene: CheckedScene) => Edit | null} [fallback] It replaces an edit that would spoil a valid scene.
 * @property {boolean} [keepsHistory]
 */

const MOST_UNDO_STEPS = 500;

/** It sends the event "change" after each change, and "settle" when no more are waiting. */
export class Editor extends EventTarget {
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** @type {Change[]} */
  waiting = [];
  /** @type {Change | null} */
  latest = null;
  /** @type {Promise<void> | null} */
  work = null;
  /**
   * The latest scene that had no error.
   * @type {ValidScene | null}
   */
  valid = null;
  /**
   * For each source, the keys that its file held when it was last read or written.
   * @type {Map<string, Keys>}
   */
  savedKeys = new Map();
  /** If the file is gone or broken, the page may hold the only copy of the scene. */
  isFileUnreadable = false;

  /**
   * While this is set, further changes of the latest gesture wait, and are merged.
   * @type {{ended: Promise<unknown>, end: (value?: unknown) => void} | null}
   */
  pause = null;

  /** @param {Source} source @param {Keys} document @param {string[]} set */
  constructor(source, document, set) {
    super();
    /** @type {CheckedScene} */
    this.scene = { source, document };
    this.noteSaved(source, document);
    this.change({ edit: () => ({ set }), keepsHistory: true });
  }

  get saved() {
    return this.savedKeys.get(JSON.stringify(this.scene.source)) ?? {};
  }

  get hasUnsavedWork() {
    return this.work !== null || this.isFileUnreadable || !haveSameValues(this.scene.document, this.saved);
  }

  /** @param {Source} source @param {Keys} document */
  noteSaved(source, document) {
    this.savedKeys.set(JSON.stringify(source), document);
    if (!this.work) this.dispatchEvent(new Event("settle"));
  }

  /** @param {boolean} isUnreadable */
  noteUnreadableFile(isUnreadable) {
    if (isUnreadable === this.isFileUnreadable) return;
    this.isFileUnreadable = isUnreadable;
    if (!this.work) this.dispatchEvent(new Event("settle"));
  }

  /** @param {Change} change */
  change(change) {
    const last = this.waiting.at(-1);
    if (change.path && last?.path === change.path && last.gesture === change.gesture) this.waiting.pop();
    this.waiting.push(change);
    if (change.gesture !== this.latest?.gesture) this.resumeGesture();
    this.work ??= this.makeChanges();
  }

  /** @param {string} path @param {string[]} set @param {object} [gesture] */
  set(path, set, gesture) {
    this.change({ edit: () => ({ set }), path, gesture });
  }

  pauseGesture() {
    if (!this.latest?.gesture || this.pause || this.waiting.some(({ gesture }) => gesture !== this.latest?.gesture))
      return;
    /** @type {(value?: unknown) => void} */
    let end = () => {};
    this.pause = { ended: new Promise((resolve) => (end = resolve)), end };
  }

  resumeGesture() {
    this.pause?.end();
    this.pause = null;
  }

  /** Resolves to the scene once every change is made. */
  async settled() {
    while (this.work) await this.work;
    return this.scene;
  }

  undo() {
    this.change({ edit: (scene) => this.travel(this.past, this.future, scene), keepsHistory: true });
  }

  redo() {
    this.change({ edit: (scene) => this.travel(this.future, this.past, scene), keepsHistory: true });
  }

  /** @param {Draft[]} from @param {Draft[]} to @param {Draft} present */
  travel(from, to, present) {
    if (from.length > 0) to.push(bare(present));
    return from.pop() ?? null;
  }

  /**
   * Makes the scene and its history belong to the file that they were saved to.
   * @param {Source} old @param {Draft} saved
   */
  moveTo(old, saved) {
    const { asset_folder } = saved.document;
    const moved = (/** @type {Draft} */ draft) =>
      haveSameValues(draft.source, old)
        ? { source: saved.source, document: { ...draft.document, ...(asset_folder && { asset_folder }) } }
        : draft;
    this.noteSaved(saved.source, saved.document);
    const edit = (/** @type {Draft} */ scene) => {
      [this.past, this.future] = [this.past.map(moved), this.future.map(moved)];
      return moved(scene);
    };
    this.change({ edit, keepsHistory: true });
  }

  async makeChanges() {
    while (this.waiting.length > 0) {
      await this.pause?.ended;
      await this.makeChange(/** @type {Change} */ (this.waiting.shift())).catch(showError);
    }
    this.work = null;
    this.dispatchEvent(new Event("settle"));
  }

  /** @param {Change} change */
  async makeChange(change) {
    const before = bare(this.scene);
    const edit = change.edit(this.scene);
    if (!edit) return;
    const edited = await call("edit", { ...before, set: [], ...edit });
    const fallback = edited.error && !this.scene.error && change.fallback?.(this.scene);
    this.scene = fallback ? await call("edit", { ...before, set: [], ...fallback }) : edited;
    const continuesGesture = change.gesture !== undefined && change.gesture === this.latest?.gesture;
    const hasChanged = !haveSameValues(before, bare(this.scene));
    if (!change.keepsHistory && !continuesGesture && hasChanged) {
      this.past = [...this.past.slice(1 - MOST_UNDO_STEPS), before];
      this.future = [];
    }
    if (hasChanged || !change.gesture) this.latest = change;
    if (this.scene.facts) this.valid = { ...bare(this.scene), facts: this.scene.facts };
    this.dispatchEvent(new Event("change"));
  }
}

/** Gives the same object for events that follow each other closely, such as those of a wheel or a held key. */
export class Gestures {
  current = {};
  lastTime = -Infinity;

  next() {
    if (performance.now() - this.lastTime > 600) this.current = {};
    this.lastTime = performance.now();
    return this.current;
  }
}
