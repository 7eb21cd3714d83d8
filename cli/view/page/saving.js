// Saves the scene, and asks before a file is replaced or the page is left with unsaved work.
import { byId, element, onClick, showText } from "./dom.js";
import { ask, messageOf, showError, showMessage } from "./messages.js";
import { nameOf, stemOf } from "./scene.js";
import { Conflict, bare, call } from "./server.js";

/** @import { Editor } from "./editor.js" */

/**
 * Makes a request, and repeats it if the user agrees to replace a file. Resolves to null if not.
 * @template T @param {(replace: boolean) => Promise<T>} request @param {string} action
 */
export async function askingToReplace(request, action = "Replace") {
  try {
    return await request(false);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    return (await ask(error.message, action)) ? request(true) : null;
  }
}

export class Saving {
  dialog = byId("save-dialog", HTMLDialogElement);
  name = byId("save-name", HTMLInputElement);
  /** It counts the starts and ends of saving, so that a reading of the file that overlaps one can be ignored. */
  saveEvents = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClick("save", () => this.save());
    onClick("save-as", () => this.askForName());
    onClick("save-cancel", () => this.dialog.close());
    onClick("download", () => this.download());
    byId("save-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const showCause = (/** @type {unknown} */ error) => showText(byId("save-error", HTMLElement), messageOf(error));
      this.saveAs(this.name.value.trim()).then((isSaved) => isSaved && this.dialog.close(), showCause);
    });
    addEventListener("beforeunload", (event) => editor.hasUnsavedWork && event.preventDefault());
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

  download() {
    const { source, document } = this.editor.scene;
    const href = `data:application/json,${encodeURIComponent(`${JSON.stringify(document, null, 2)}\n`)}`;
    element("a", { href, download: `${stemOf(source)}.json` }).click();
  }
}
