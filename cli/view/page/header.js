// Shows the state of the scene: its name, whether it is saved, its error and its warnings. It also handles undo and redo.
import { byId, element, onClick, showText } from "./dom.js";
import { nameOf } from "./scene.js";

/** @import { Editor } from "./editor.js" */
/** @import { Preview } from "./preview.js" */

/** @param {string[]} warnings */
function showWarnings(warnings) {
  const details = byId("warnings", HTMLDetailsElement);
  details.hidden = warnings.length === 0;
  details
    .querySelector("summary")
    ?.replaceChildren(warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
  details.querySelector("ul")?.replaceChildren(...warnings.map((warning) => element("li", {}, warning)));
}

/** @param {Editor} editor @param {Preview} preview */
export function connectHeader(editor, preview) {
  onClick("undo", () => editor.undo());
  onClick("redo", () => editor.redo());
  editor.addEventListener("change", () => {
    const { source, error } = editor.scene;
    byId("scene-name", HTMLElement).textContent = nameOf(source);
    byId("undo", HTMLElement).ariaDisabled = String(editor.past.length === 0);
    byId("redo", HTMLElement).ariaDisabled = String(editor.future.length === 0);
    showText(byId("scene-error", HTMLElement), [error?.path, error?.cause].filter(Boolean).join(": "));
  });
  editor.addEventListener("settle", () => {
    byId("unsaved", HTMLElement).hidden = !editor.hasUnsavedWork;
    document.title = `${editor.hasUnsavedWork ? "• " : ""}${nameOf(editor.scene.source)} – render-blackhole`;
  });
  for (const sender of [editor, preview]) {
    sender.addEventListener("change", () =>
      showWarnings([...(editor.valid?.facts.warnings ?? []), ...preview.warnings]),
    );
  }
}
