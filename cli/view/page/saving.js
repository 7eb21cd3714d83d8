// Saves the scene, and follows its file on disk. Unsaved work is never dropped without a question.
import { byId, onClick, showText } from "./dom.js";
import { ask, messageOf, showError, showMessage } from "./messages.js";
import { haveSameValues, nameOf, stemOf } from "./scene.js";
import { Conflict, bare, call } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { Keys } from "./scene.js" */

const WATCH_INTERVAL = 500;

/**
 * Makes a request, and repeats it if the user agrees to replace a file. Resolves to null if not.
 * @template T @param {(replace: boolean) => Promise<T>} request
 */
export async function askingToReplace(request) {
  try {
    return await request(false);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    return (await ask(error.message, "Replace")) ? request(true) : null;
  }
}

export class Saving {
  dialog = byId("save-dialog", HTMLDialogElement);
  name = byId("save-name", HTMLInputElement);
  question = byId("disk-change", HTMLElement);
  /**
   * The keys on disk that the user has been asked about.
   * @type {Keys | null}
   */
  offered = null;
  /** It counts the starts and ends of saving, so that a reading of the file that overlaps one can be ignored. */
  saveEvents = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClick("save", () => this.save());
    onClick("save-as", () => this.askForName());
    onClick("save-cancel", () => this.dialog.close());
    onClick("reload", () => this.offered && this.reload(this.offered));
    onClick("keep", () => (this.question.hidden = true));
    byId("save-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const showCause = (/** @type {unknown} */ error) => showText(byId("save-error", HTMLElement), messageOf(error));
      this.saveAs(this.name.value.trim()).then((isSaved) => isSaved && this.dialog.close(), showCause);
    });
    addEventListener("beforeunload", (event) => editor.hasUnsavedWork && event.preventDefault());
    void this.watch();
  }

  /** The name of the scene's own file. A shipped scene has none, and nor has one that came from a picture. */
  get ownName() {
    const { source } = this.editor.scene;
    return "file" in source && !/\.(png|exr|fits|tiff?|jpe?g|hdr)$/i.test(source.file) ? source.file : null;
  }

  save() {
    if (this.ownName) this.saveAs(this.ownName).catch(showError);
    else this.askForName();
  }

  askForName() {
    this.name.value = this.ownName ?? `${stemOf(this.editor.scene.source)}.json`;
    showText(byId("save-error", HTMLElement), "");
    this.dialog.showModal();
    this.name.setSelectionRange(0, this.name.value.lastIndexOf("."));
  }

  /** @param {string} name */
  async saveAs(name) {
    const { editor } = this;
    const scene = await editor.settled();
    if (scene.error)
      throw new Error(`A scene with an error cannot be saved. ${scene.error.path}: ${scene.error.cause}`);
    ++this.saveEvents;
    const request = (/** @type {boolean} */ replace) =>
      call("save", { ...bare(scene), name, saved: editor.saved, replace });
    const saved = await askingToReplace(request).finally(() => ++this.saveEvents);
    if (!saved) return false;
    editor.moveTo(scene.source, saved);
    showMessage(`${nameOf(saved.source)} is saved.`);
    return true;
  }

  /** @param {Keys} document */
  reload(document) {
    this.editor.noteSaved(this.editor.scene.source, document);
    this.editor.change({ edit: () => ({ document }) });
    this.question.hidden = true;
    showMessage("The scene is reloaded from its file.");
  }

  async watch() {
    const diskError = byId("disk-error", HTMLElement);
    // An editor may leave the file empty or missing for a moment, so only a second failure is shown.
    for (let failures = 0; ; await new Promise((resolve) => setTimeout(resolve, WATCH_INTERVAL))) {
      try {
        await this.compareWithDisk();
        failures = 0;
        showText(diskError, "");
      } catch (error) {
        if (++failures > 1) showText(diskError, messageOf(error));
      }
    }
  }

  async compareWithDisk() {
    const { editor, saveEvents } = this;
    const { source } = editor.scene;
    const onDisk = await call("open", { source });
    if (saveEvents !== this.saveEvents || saveEvents % 2 === 1 || !haveSameValues(source, editor.scene.source)) return;
    if (haveSameValues(onDisk, editor.saved)) {
      this.offered = null;
      this.question.hidden = true;
    } else if (!editor.hasUnsavedWork || haveSameValues(onDisk, editor.scene.document)) {
      this.reload(onDisk);
    } else if (!haveSameValues(onDisk, this.offered)) {
      this.offered = onDisk;
      this.question.hidden = false;
    }
  }
}
