// Starts the viewer, and connects its parts.
import { CommandLine } from "./command-line.js";
import { Editor } from "./editor.js";
import { ExportDialog } from "./export.js";
import { Form } from "./form.js";
import { Gallery } from "./gallery.js";
import { connectHeader } from "./header.js";
import { showError } from "./messages.js";
import { PictureInput } from "./picture-input.js";
import { Preview } from "./preview.js";
import { RayPanel } from "./ray-panel.js";
import { Saving } from "./saving.js";
import { call } from "./server.js";
import { Stage } from "./stage.js";
import { connectTimeline } from "./timeline.js";

/**
 * A text field that is being typed in keeps its own undo.
 * @param {Editor} editor @param {Saving} saving
 */
function connectShortcuts(editor, saving) {
  /** @type {EventTarget | null} */
  let typedIn = null;
  addEventListener(
    "input",
    ({ target }) => (typedIn = target instanceof HTMLInputElement && /text|search/.test(target.type) ? target : null),
  );
  addEventListener("change", () => (typedIn = null));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    if (key === "s") {
      if (typedIn === event.target) typedIn?.dispatchEvent(new Event("change", { bubbles: true }));
      saving.save();
    } else if (typedIn !== event.target && (key === "z" || key === "y")) {
      if (key === "z" && !event.shiftKey) editor.undo();
      else editor.redo();
    } else {
      return;
    }
    event.preventDefault();
  });
}

async function start() {
  const { source, folder, set } = await call("start", {});
  for (const label of document.querySelectorAll(".folder")) label.textContent = folder;
  const editor = new Editor(source, await call("open", { source }), set);
  const stage = new Stage();
  const preview = new Preview(editor, stage);
  new PictureInput(stage.canvas, editor, preview, new RayPanel(editor, stage));
  new CommandLine(editor, stage, preview);
  new Form(editor);
  new Gallery(editor);
  new ExportDialog(editor);
  connectHeader(editor, preview);
  connectTimeline(editor);
  connectShortcuts(editor, new Saving(editor));
}

start().catch(showError);
