// Starts the viewer, and connects its parts.
import { CommandLine } from "./command-line.js";
import { byId, showText } from "./dom.js";
import { Editor } from "./editor.js";
import { ExportDialog } from "./export.js";
import { FileWatcher } from "./file-watcher.js";
import { Form } from "./form.js";
import { Gallery } from "./gallery.js";
import { connectHeader } from "./header.js";
import { messageOf, showError } from "./messages.js";
import { PictureInput } from "./picture-input.js";
import { Preview } from "./preview.js";
import { RayPanel } from "./ray-panel.js";
import { Saving } from "./saving.js";
import { call } from "./server.js";
import { Stage } from "./stage.js";
import { connectTimeline } from "./timeline.js";

/** @import { Keys, Source } from "./scene.js" */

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
    if (event.defaultPrevented) typedIn = null; // An arrow has stepped the number, which is a change of the scene.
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

/** @param {Source} source @returns {Promise<Keys>} */
function openOnceMended(source) {
  return call("open", { source }).catch(async (error) => {
    showText(byId("disk-error", HTMLElement), messageOf(error));
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return openOnceMended(source);
  });
}

/** Once a scene has been saved or another opened, reloading the page opens that one, without the command's `--set`. */
async function openEditor() {
  const first = await call("start", {});
  for (const label of document.querySelectorAll(".folder")) label.textContent = first.folder;
  const remembered = sessionStorage.getItem(location.pathname);
  const source = remembered ? JSON.parse(remembered) : first.source;
  const keys = await openOnceMended(source);
  const editor = new Editor(source, keys, remembered ? [] : first.set);
  editor.addEventListener("settle", () => {
    if (editor.saved !== keys) sessionStorage.setItem(location.pathname, JSON.stringify(editor.scene.source));
  });
  return editor;
}

async function start() {
  const editor = await openEditor();
  const stage = new Stage();
  const preview = new Preview(editor, stage);
  new PictureInput(stage.canvas, editor, preview, new RayPanel(editor, stage));
  new CommandLine(editor, stage, preview);
  new Form(editor);
  new Gallery(editor);
  new ExportDialog(editor);
  connectHeader(editor, preview);
  connectTimeline(editor);
  const saving = new Saving(editor);
  new FileWatcher(editor, saving);
  connectShortcuts(editor, saving);
}

start().catch(showError);
