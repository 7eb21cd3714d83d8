// Shows the command that gives the picture, and copies it.
import { byId, onClick } from "./dom.js";
import { messageOf, showError, showMessage } from "./messages.js";
import { stemOf } from "./scene.js";
import { Unreachable, bare, call } from "./server.js";
import { sizeForWidth } from "./stage.js";

/** @import { Editor } from "./editor.js" */
/** @import { Preview } from "./preview.js" */
/** @import { Stage } from "./stage.js" */

export class CommandLine {
  field = byId("command", HTMLInputElement);
  requests = 0;
  timer = 0;

  /** @param {Editor} editor @param {Stage} stage @param {Preview} preview */
  constructor(editor, stage, preview) {
    this.editor = editor;
    this.stage = stage;
    editor.addEventListener("change", () => this.refreshSoon());
    preview.addEventListener("change", () => this.refreshSoon());
    this.field.addEventListener("focus", () => this.field.select());
    onClick("copy", () => this.copy().catch(showError));
  }

  refreshSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh().catch(() => null), 200);
  }

  async refresh() {
    const request = ++this.requests;
    const scene = this.editor.valid;
    if (!scene) throw new Error("There is no picture yet.");
    const size = sizeForWidth(scene, this.stage.finalWidth(scene));
    try {
      const command = await call("command", { ...bare(scene), size, output: `${stemOf(scene.source)}-view.png` });
      if (request === this.requests) this.field.value = command;
      return command;
    } catch (error) {
      if (error instanceof Unreachable && this.field.value) return this.field.value;
      if (request === this.requests) Object.assign(this.field, { value: "", placeholder: messageOf(error) });
      throw error;
    }
  }

  async copy() {
    await this.editor.settled();
    const command = await this.refresh();
    try {
      await navigator.clipboard.writeText(command);
      showMessage("The command is copied.");
    } catch {
      this.field.focus();
      showMessage("The browser keeps the clipboard to itself. The command is selected, so press Ctrl+C.");
    }
  }
}
