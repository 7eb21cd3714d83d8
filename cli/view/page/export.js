// The dialog that writes the scene to a file at its full size, as the command line would.
import { byId, onClick } from "./dom.js";
import { messageOf } from "./messages.js";
import { askingToReplace } from "./saving.js";
import { nameOf, stemOf } from "./scene.js";
import { JobSeries, bare } from "./server.js";

/** @import { Editor } from "./editor.js" */

export class ExportDialog {
  dialog = byId("export", HTMLDialogElement);
  name = byId("export-name", HTMLInputElement);
  progress = byId("export-progress", HTMLProgressElement);
  status = byId("export-status", HTMLElement);
  resume = byId("export-resume", HTMLInputElement);
  jobs = new JobSeries();
  isRunning = false;
  isCancelled = false;
  stem = "";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    onClick("open-export", () => this.open());
    onClick("export-cancel", () => (this.isRunning ? this.cancel() : this.dialog.close()));
    // Escape is too easily pressed to end a long export.
    this.dialog.addEventListener(
      "keydown",
      (event) => this.isRunning && event.key === "Escape" && event.preventDefault(),
    );
    this.dialog.addEventListener("close", () => this.cancel());
    addEventListener("beforeunload", (event) => this.isRunning && event.preventDefault());
    byId("export-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.isRunning) void this.run();
    });
  }

  open() {
    const stem = stemOf(this.editor.scene.source);
    const size = this.editor.valid?.facts.size;
    if (stem !== this.stem)
      this.name.value = `${stem}${nameOf(this.editor.scene.source).endsWith(".png") ? "-export" : ""}.png`;
    this.stem = stem;
    this.resume.checked = false;
    byId("export-resume-label", HTMLElement).hidden = !this.editor.valid?.facts.frames;
    byId("export-title", HTMLElement).textContent = size ? `Export at ${size.join("×")}` : "Export at full size";
    this.report("", false);
    this.dialog.showModal();
  }

  cancel() {
    this.isCancelled = true;
    if (this.isRunning) this.jobs.cancel();
  }

  /** @param {string} text @param {boolean} isError */
  report(text, isError) {
    this.status.textContent = text;
    this.status.classList.toggle("error", isError);
  }

  /** @param {boolean} isRunning */
  setRunning(isRunning) {
    Object.assign(this, { isRunning, isCancelled: false });
    Object.assign(this.progress, { value: 0, hidden: !isRunning });
    byId("export-start", HTMLButtonElement).ariaDisabled = String(isRunning);
    byId("export-cancel", HTMLButtonElement).textContent = isRunning ? "Cancel" : "Close";
  }

  /** @param {number} done @param {string} task */
  showProgress(done, task) {
    // A request to cancel may have overtaken the job's own.
    if (this.isCancelled) this.jobs.cancel();
    this.progress.value = done;
    this.report(`${task || "Starting"}… ${Math.floor(100 * done)}%`, false);
  }

  async run() {
    this.setRunning(true);
    this.report("Starting…", false);
    try {
      const body = { ...bare(await this.editor.settled()), name: this.name.value.trim(), resume: this.resume.checked };
      const response = await askingToReplace(
        (replace) => this.jobs.run("export", { ...body, replace }, this.showProgress.bind(this)),
        body.resume ? "Resume" : "Replace",
      );
      /** @type {{path: string, warnings: string[]} | undefined} */
      const result = await response?.json();
      const lines = result
        ? [`${result.path} is written.`, ...result.warnings.map((text) => `Warning: ${text}`)]
        : ["The export is cancelled."];
      this.report(lines.join("\n"), false);
    } catch (error) {
      this.report(messageOf(error), true);
    }
    this.setRunning(false);
  }
}
