// The gallery of the shipped scenes. Their small pictures are rendered one by one, as they come into sight.
import { byId, element, onClick, showText } from "./dom.js";
import { ask, showError } from "./messages.js";
import { JobSeries, bare, call, pictureOf } from "./server.js";
import { sizeForWidth } from "./stage.js";

/** @import { Editor } from "./editor.js" */
/** @import { Source } from "./scene.js" */

const THUMBNAIL_WIDTH = 520;

export class Gallery {
  dialog = byId("gallery", HTMLDialogElement);
  jobs = new JobSeries();
  /**
   * The canvases that are still empty, with the names of their scenes.
   * @type {Map<HTMLCanvasElement, string>}
   */
  empty = new Map();
  isListed = false;
  isRendering = false;
  /**
   * The latest scene of the user's own that was open.
   * @type {{file: string} | null}
   */
  ownFile = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClick("open-gallery", () => this.open().catch(showError));
    onClick("back-to-file", () => this.ownFile && this.choose(this.ownFile).catch(showError));
    editor.addEventListener("change", () => {
      const { source } = editor.scene;
      if ("file" in source) this.ownFile = source;
      showText(
        byId("back-to-file", HTMLElement),
        this.ownFile && !("file" in source) ? `Back to ${this.ownFile.file}` : "",
      );
    });
    this.dialog.addEventListener("scroll", () => void this.renderThumbnails());
    this.dialog.addEventListener("close", () => this.jobs.cancel());
  }

  async open() {
    if (!this.isListed) {
      const scenes = await call("gallery", {});
      const depthOf = (/** @type {string} */ name) => name.split("/").length;
      scenes.sort((a, b) => depthOf(a.name) - depthOf(b.name));
      this.dialog
        .querySelector("ul")
        ?.replaceChildren(...scenes.map(({ name, summary }) => this.cardOf(name, summary)));
      this.isListed = true;
    }
    this.dialog.showModal();
    await this.renderThumbnails();
  }

  /** @param {string} name @param {string} summary */
  cardOf(name, summary) {
    const canvas = element("canvas", { width: 16, height: 9 });
    const button = element("button", { name }, canvas, element("strong", {}, name), element("span", {}, summary));
    button.addEventListener("click", () => this.choose({ shipped: name }).catch(showError));
    this.empty.set(canvas, name);
    return element("li", {}, button);
  }

  /** @param {Source} source */
  async choose(source) {
    const { editor } = this;
    await editor.settled();
    if (editor.hasUnsavedWork && !(await ask("The present scene has unsaved changes.", "Open without saving"))) return;
    this.dialog.close();
    const document = await call("open", { source });
    editor.noteSaved(source, document);
    editor.change({ edit: () => ({ source, document }) });
  }

  nextInSight() {
    const { top, bottom } = this.dialog.getBoundingClientRect();
    return [...this.empty].find(([canvas]) => {
      const box = canvas.getBoundingClientRect();
      return this.dialog.open && box.bottom > top && box.top < bottom;
    });
  }

  async renderThumbnails() {
    if (this.isRendering) return;
    this.isRendering = true;
    for (let next; (next = this.nextInSight());) {
      // A scene that this build cannot render keeps its empty canvas.
      if (await this.renderThumbnail(...next).catch(() => true)) this.empty.delete(next[0]);
    }
    this.isRendering = false;
  }

  /**
   * Resolves to false if it is cancelled.
   * @param {HTMLCanvasElement} canvas @param {string} shipped
   */
  async renderThumbnail(canvas, shipped) {
    const source = { shipped };
    const { facts, ...scene } = await call("edit", { source, document: await call("open", { source }), set: [] });
    if (!facts) return true;
    const size = sizeForWidth({ ...scene, facts }, THUMBNAIL_WIDTH);
    const response = this.dialog.open && (await this.jobs.run("render", { ...bare(scene), size, draft: true }));
    if (!response) return false;
    const { bitmap } = await pictureOf(response);
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    return true;
  }
}
