// Follows the scene's file, and the files that it names. Unsaved work is never dropped without a question.
import { byId, onClick, showText } from "./dom.js";
import { messageOf, showMessage } from "./messages.js";
import { haveSameValues } from "./scene.js";
import { Unreachable, call } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { Saving } from "./saving.js" */
/** @import { Keys } from "./scene.js" */

const WATCH_INTERVAL = 500;

export class FileWatcher {
  question = byId("disk-change", HTMLElement);
  /**
   * The keys on disk that the user is being asked about.
   * @type {Keys}
   */
  offered = {};
  /** @type {{files: string[], stamps: string[]}} */
  named = { files: [], stamps: [] };

  /** @param {Editor} editor @param {Saving} saving */
  constructor(editor, saving) {
    this.editor = editor;
    this.saving = saving;
    onClick("reload", () => this.reload(this.offered));
    onClick("keep", () => this.accept(this.offered));
    void this.watch();
  }

  /**
   * From now on, the scene is compared with these keys to tell whether it is saved.
   * @param {Keys} document
   */
  accept(document) {
    this.editor.noteSaved(this.editor.scene.source, document);
    this.question.hidden = true;
  }

  /** @param {Keys} document */
  reload(document) {
    this.editor.change({ edit: () => ({ document }) });
    this.accept(document);
    showMessage("The scene is reloaded from its file.");
  }

  async watch() {
    // An editor may leave the file empty or missing for a moment, so only a second failure counts.
    for (let failures = 0; ; await new Promise((resolve) => setTimeout(resolve, WATCH_INTERVAL))) {
      try {
        await this.compareScene();
        await this.compareNamedFiles();
        failures = 0;
        this.showFailure(null);
      } catch (error) {
        if (++failures > 1) this.showFailure(error);
      }
    }
  }

  /** @param {unknown} error */
  showFailure(error) {
    const isOfFile = error !== null && !(error instanceof Unreachable);
    byId("unreachable", HTMLElement).hidden = !(error instanceof Unreachable);
    showText(byId("disk-error", HTMLElement), isOfFile ? messageOf(error) : "");
    this.editor.noteUnreadableFile(isOfFile);
  }

  async compareScene() {
    const { editor } = this;
    const { saveEvents } = this.saving;
    const { source } = editor.scene;
    const onDisk = await call("open", { source });
    if (saveEvents !== this.saving.saveEvents || saveEvents % 2 === 1 || !haveSameValues(source, editor.scene.source))
      return;
    editor.noteUnreadableFile(false);
    this.offered = onDisk;
    if (haveSameValues(onDisk, editor.saved)) this.question.hidden = true;
    else if (haveSameValues(onDisk, editor.scene.document)) this.accept(onDisk);
    else if (editor.hasUnsavedWork) this.question.hidden = false;
    else this.reload(onDisk);
  }

  async compareNamedFiles() {
    const files = this.editor.valid?.facts.namedFiles ?? [];
    const before = this.named;
    this.named = { files, stamps: files.length > 0 ? await call("stamps", { files }) : [] };
    if (haveSameValues(files, before.files) && !haveSameValues(this.named.stamps, before.stamps)) {
      this.editor.change({ edit: () => ({}), keepsHistory: true });
    }
  }
}
