// The row of the form for one key: its label, its inputs, a button that resets it, and any error.
import { byId, element, showText } from "./dom.js";
import { inputsFor } from "./inputs.js";
import { assignment, isWithin, withoutKey } from "./scene.js";
import { helpOf, labelOf } from "./schema.js";

/** @import { Editor } from "./editor.js" */
/** @import { Setter } from "./inputs.js" */
/** @import { Field } from "./schema.js" */

let fieldCount = 0;

/**
 * Makes the box below the form explain a key while the pointer or the focus is on an element.
 * @param {HTMLElement} target @param {string} path @param {() => string} help
 */
export function explainOn(target, path, help) {
  const explain = () => byId("key-help", HTMLElement).replaceChildren(element("code", {}, path), help());
  target.addEventListener("pointerenter", explain);
  target.addEventListener("focusin", explain);
}

/**
 * Returns the message to show beside a key. An error that another key is blamed for also shows at the one just changed.
 * @param {Editor} editor @param {string} path @param {boolean} includesParts
 */
export function errorAt({ scene, latest }, path, includesParts) {
  if (!scene.error) return "";
  if (includesParts ? isWithin(scene.error.path, path) : scene.error.path === path) return scene.error.cause;
  return latest?.path === path ? [scene.error.path, scene.error.cause].filter(Boolean).join(": ") : "";
}

export class FieldControl {
  /** @param {Editor} editor @param {Field} field @param {string} path @param {Setter} [set] */
  constructor(editor, field, path, set = (value, gesture) => editor.set(path, [assignment(path, value)], gesture)) {
    this.editor = editor;
    this.field = field;
    this.path = path;
    this.inputs = inputsFor(field, set);
    const id = `key-${++fieldCount}`;
    const { main, parts } = this.inputs;
    Object.assign(main, { id, name: path });
    main.setAttribute("aria-describedby", `${id}-error ${id}-help`);
    this.error = element("p", { id: `${id}-error`, className: "error", hidden: true });
    this.help = element("span", { id: `${id}-help`, hidden: true }, helpOf(field));
    const reset = element("button", { className: "icon reset", title: "Reset", ariaLabel: `Reset ${path}` }, "↺");
    reset.addEventListener("click", () => {
      editor.change({ edit: (scene) => ({ document: withoutKey(scene.document, path) }), path });
      main.focus();
    });
    const label = element("label", { htmlFor: id }, labelOf(field.key));
    this.element = element(
      "div",
      { className: "field" },
      label,
      element("div", { className: "inputs" }, ...parts),
      reset,
      this.error,
      this.help,
    );
    explainOn(this.element, path, () => this.help.textContent ?? "");
  }

  /** @param {unknown} given @param {unknown} resolved */
  update(given, resolved) {
    const { editor, path } = this;
    const whyUnused = editor.valid?.facts.unused[path];
    const error = errorAt(editor, path, true);
    if (editor.waiting.length === 0) this.inputs.show(given ?? resolved ?? this.field.default);
    this.element.classList.toggle("given", given !== undefined);
    this.element.classList.toggle("unused", whyUnused !== undefined);
    this.help.textContent = (whyUnused ? `This has no effect, because ${whyUnused}. ` : "") + helpOf(this.field);
    this.inputs.main.ariaInvalid = String(error !== "");
    showText(this.error, error);
  }
}
