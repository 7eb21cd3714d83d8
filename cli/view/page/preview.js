// Renders the scene after each change: a small draft at once, a larger one if that helps, and then the exact picture.
import { byId, showText } from "./dom.js";
import { messageOf } from "./messages.js";
import { clamp, haveSameValues } from "./scene.js";
import { JobSeries, Unreachable, bare, pictureOf } from "./server.js";
import { sizeForWidth } from "./stage.js";

/** @import { Editor } from "./editor.js" */
/** @import { ValidScene } from "./scene.js" */
/** @import { Stage } from "./stage.js" */

const LEAST_DRAFT_WIDTH = 240;
/** Drafts are sized to take about this many milliseconds: the first during a gesture, and the second after it. */
const [FIRST_DRAFT_TIME, SECOND_DRAFT_TIME] = [40, 400];
/** A gesture must rest for this many milliseconds before larger pictures are begun. */
const REST_TIME = 120;

/** It sends the event "change" when the warnings of the picture change. */
export class Preview extends EventTarget {
  jobs = new JobSeries();
  progress = byId("render-progress", HTMLProgressElement);
  status = byId("status", HTMLElement);
  /** It counts the series of pictures that were begun. Only the last may show its results. */
  series = 0;
  /** @type {ValidScene | null} */
  scene = null;
  /** @type {object | undefined} */
  gesture = undefined;
  /** @type {object | undefined} */
  endedGesture = undefined;
  isDrafting = false;
  draftWidth = LEAST_DRAFT_WIDTH;
  finalWidth = 0;
  /** @type {string[]} */
  warnings = [];

  /** @param {Editor} editor @param {Stage} stage */
  constructor(editor, stage) {
    super();
    this.editor = editor;
    this.stage = stage;
    editor.addEventListener("change", () => this.follow());
    stage.addEventListener("resize", () => {
      if (this.scene && !this.isDrafting && stage.finalWidth(this.scene) !== this.finalWidth)
        void this.render(this.scene, false);
    });
  }

  /** A gesture's changes come faster than drafts, so they wait for each first draft. Any other change cancels it. */
  follow() {
    const { valid, latest } = this.editor;
    if (!valid || valid === this.scene) return;
    const gesture = latest?.gesture;
    const continuesGesture = gesture !== undefined && gesture === this.gesture;
    if (continuesGesture && this.scene && haveSameValues(bare(valid), bare(this.scene))) return;
    if (!continuesGesture) this.draftWidth = LEAST_DRAFT_WIDTH;
    if (gesture !== this.endedGesture) this.editor.pauseGesture();
    this.gesture = gesture;
    void this.render(valid, true);
  }

  /** @param {object} gesture */
  endGesture(gesture) {
    this.endedGesture = gesture;
    if (this.isDrafting && this.editor.waiting.length > 0) this.jobs.cancel();
    this.editor.resumeGesture();
  }

  /** @param {ValidScene} scene @param {boolean} withDrafts */
  async render(scene, withDrafts) {
    const series = ++this.series;
    this.scene = scene;
    this.stage.canvas.classList.toggle("transparent", scene.facts.isTransparent);
    this.status.textContent = "Rendering…";
    this.status.dataset.state = "rendering";
    this.progress.hidden = true;
    try {
      if (withDrafts) await this.renderDrafts(scene, series);
      if (series === this.series) await this.renderExact(scene, series);
    } catch (error) {
      if (series !== this.series) return;
      this.status.textContent = "The picture shows an earlier scene.";
      this.status.dataset.state = "failed";
      this.progress.hidden = true;
      if (!(error instanceof Unreachable)) showText(byId("scene-error", HTMLElement), messageOf(error));
    }
  }

  /** @param {ValidScene} scene @param {number} series */
  async renderDrafts(scene, series) {
    const width = Math.min(this.draftWidth, Math.max(this.stage.finalWidth(scene), LEAST_DRAFT_WIDTH));
    this.isDrafting = true;
    const time = await this.renderDraft(scene, width, series);
    if (series !== this.series) return;
    this.isDrafting = false;
    this.draftWidth = Math.round(clamp(width * Math.sqrt(FIRST_DRAFT_TIME / time), LEAST_DRAFT_WIDTH, 1.3 * width));
    this.editor.resumeGesture();
    if (this.editor.work || (this.gesture && this.gesture !== this.endedGesture))
      await new Promise((resolve) => setTimeout(resolve, REST_TIME));
    const finalWidth = this.stage.finalWidth(scene);
    const larger = Math.min(Math.max(width * Math.sqrt(SECOND_DRAFT_TIME / time), 2 * width), 0.6 * finalWidth);
    const isWorthwhile = larger > 1.4 * width && time * (finalWidth / width) ** 2 > SECOND_DRAFT_TIME;
    if (series === this.series && isWorthwhile) await this.renderDraft(scene, larger, series);
  }

  /**
   * Resolves to the milliseconds that the draft took. Some scenes allow no small size, so an error is left for the
   * exact picture to report.
   * @param {ValidScene} scene @param {number} width @param {number} series
   */
  async renderDraft(scene, width, series) {
    const start = performance.now();
    try {
      const response = await this.jobs.run("render", { ...bare(scene), size: sizeForWidth(scene, width), draft: true });
      const picture = response && series === this.series && (await pictureOf(response));
      if (picture && series === this.series) this.stage.show(picture.bitmap, "");
      return performance.now() - start;
    } catch {
      return 1;
    }
  }

  /** @param {ValidScene} scene @param {number} series */
  async renderExact(scene, series) {
    const start = performance.now();
    this.finalWidth = this.stage.finalWidth(scene);
    const response = await this.jobs.run(
      "render",
      { ...bare(scene), size: sizeForWidth(scene, this.finalWidth) },
      (done) => {
        Object.assign(this.progress, { value: done, hidden: false });
        this.status.textContent = `Rendering… ${Math.floor(100 * done)}%`;
      },
    );
    const picture = response && series === this.series && (await pictureOf(response));
    if (!picture || series !== this.series) return;
    const seconds = ((performance.now() - start) / 1000).toFixed(2);
    this.status.textContent = `${picture.bitmap.width}×${picture.bitmap.height} in ${seconds} s · pixel_hash ${picture.pixelHash}`;
    this.status.dataset.state = "exact";
    this.progress.hidden = true;
    this.stage.show(picture.bitmap, picture.pixelHash);
    this.warnings = picture.warnings;
    this.dispatchEvent(new Event("change"));
  }
}
