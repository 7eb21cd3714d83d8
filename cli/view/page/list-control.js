// The controls for a list of objects, such as the layers of the sky: add, remove, reorder, hide and reseed.
import { element, showText } from "./dom.js";
import { errorAt, explainOn } from "./field-control.js";
import { ObjectControl } from "./object-control.js";
import { assignment, isWithin, valueAt } from "./scene.js";
import { kindOf, labelOf } from "./schema.js";
import { withStableNames } from "./sky-layers.js";

/** @import { Editor } from "./editor.js" */
/** @import { Keys } from "./scene.js" */
/** @import { Field, Section } from "./schema.js" */

/** @param {string} text @param {string} label @param {() => void} action */
function itemButton(text, label, action) {
  const button = element(
    "button",
    { className: text.length > 1 ? "icon word" : "icon", title: label, ariaLabel: label },
    text,
  );
  button.addEventListener("click", action);
  return button;
}

class ItemControl {
  /** @param {ListControl} list @param {number} index */
  constructor(list, index) {
    this.list = list;
    this.index = index;
    this.path = `${list.path}.${index}`;
    this.fields = new ObjectControl(list.editor, list.section, this.path);
    this.toggle = element("button", { className: "toggle" });
    this.toggle.addEventListener("click", () => {
      this.isOpen = !this.isOpen;
      list.refresh();
    });
    this.buttons = {
      hide: itemButton("Hide", "Hide or show", () => this.changeKey("visible", (visible) => visible === false)),
      reseed: itemButton("Reseed", "Reseed", () => this.changeKey("seed", (seed) => (Number(seed) || 0) + 1)),
      up: itemButton("↑", "Move earlier", () => list.move(index, index - 1, "up")),
      down: itemButton("↓", "Move later", () => list.move(index, index + 1, "down")),
      remove: itemButton("×", "Remove", () => list.remove(index)),
    };
    const head = element("div", { className: "item-head" }, this.toggle, ...Object.values(this.buttons));
    this.error = element("p", { className: "error", hidden: true });
    this.element = element("li", { className: "item" }, head, this.error, this.fields.element);
    this.element.dataset.path = this.path;
    this.isOpen = false;
  }

  get isOpen() {
    return !this.fields.element.hidden;
  }

  set isOpen(isOpen) {
    this.fields.element.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
  }

  /** @param {string} key @param {(value: unknown) => unknown} changed */
  changeKey(key, changed) {
    const path = `${this.path}.${key}`;
    const { editor } = this.list;
    const present = () => valueAt(editor.scene.document, path) ?? valueAt(editor.valid?.facts.resolved, path);
    editor.change({ edit: () => ({ set: [assignment(path, changed(present()))] }) });
  }

  /** @param {Keys | undefined} given @param {Keys | undefined} resolved @param {number} count */
  update(given, resolved, count) {
    const { list, buttons } = this;
    const keys = given ?? resolved ?? {};
    const kind = kindOf(list.section, keys);
    this.toggle.textContent = keys.name || labelOf(kind.name || `${list.section.key} ${this.index}`);
    buttons.hide.hidden = !kind.fields.some(({ key }) => key === "visible");
    buttons.reseed.hidden = !kind.fields.some(({ key }) => key === "seed");
    buttons.hide.textContent = keys.visible === false ? "Show" : "Hide";
    buttons.up.ariaDisabled = String(this.index === 0);
    buttons.down.ariaDisabled = String(this.index === count - 1);
    this.element.classList.toggle("invisible", keys.visible === false);
    showText(this.error, errorAt(list.editor, this.path, false));
    if (isWithin(list.editor.scene.error?.path ?? "", this.path)) this.isOpen = true;
    if (this.isOpen) this.fields.update(given, resolved);
  }
}

export class ListControl {
  /** @type {ItemControl[]} */
  items = [];
  /** @type {[Keys[] | undefined, Keys[] | undefined]} */
  values = [undefined, undefined];
  list = element("ol");
  error = element("p", { className: "error", hidden: true });

  /** @param {Editor} editor @param {Field} field @param {Section} section It describes an item. @param {string} path */
  constructor(editor, field, section, path) {
    this.editor = editor;
    this.field = field;
    this.section = section;
    this.path = path;
    const kinds = section.kinds.map(({ name }) => element("option", {}, name));
    this.kinds = element("select", { ariaLabel: `The type to add to ${path}`, hidden: kinds.length < 2 }, ...kinds);
    this.addButton = element("button", { className: "add", ariaLabel: `Add to ${path}` }, "Add");
    this.addButton.addEventListener("click", () => this.add());
    const head = element(
      "div",
      { className: "list-head" },
      element("span", {}, labelOf(field.key)),
      this.kinds,
      this.addButton,
    );
    explainOn(head, path, () => `${field.help} ${kindOf(section, { type: this.kinds.value }).help}`);
    this.element = element("div", { className: "list" }, head, this.error, this.list);
    this.element.dataset.path = path;
  }

  /** @param {(items: Keys[]) => Keys[]} rearranged */
  rearrange(rearranged) {
    const { editor, path } = this;
    const edit = () => {
      const items = valueAt(editor.scene.document, path) ?? valueAt(editor.valid?.facts.resolved, path) ?? [];
      return { set: [assignment(path, withStableNames(editor.scene, path, items, rearranged(items)))] };
    };
    editor.change({ edit });
  }

  add() {
    const item = this.kinds.value ? { type: this.kinds.value } : {};
    this.rearrange((items) => [...items, item]);
  }

  /** @param {number} index */
  remove(index) {
    this.items.slice(index, -1).forEach((item) => (item.isOpen = this.items[item.index + 1].isOpen));
    this.addButton.focus();
    this.rearrange((items) => items.filter((_, other) => other !== index));
  }

  /**
   * The focus moves with the item.
   * @param {number} from @param {number} to @param {"up" | "down"} button
   */
  move(from, to, button) {
    const [moved, other] = [this.items[from], this.items[to]];
    if (!other) return;
    [moved.isOpen, other.isOpen] = [other.isOpen, moved.isOpen];
    other.buttons[button].focus();
    this.rearrange((items) =>
      items.map((item, index) => (index === from ? items[to] : index === to ? items[from] : item) ?? item),
    );
  }

  refresh() {
    this.update(...this.values);
  }

  /** @param {Keys[] | undefined} given @param {Keys[] | undefined} resolved */
  update(given, resolved) {
    this.values = [given, resolved];
    const count = [given, resolved, this.field.default].find(Array.isArray)?.length ?? 0;
    for (const item of this.items.splice(count)) item.element.remove();
    while (this.items.length < count) this.items.push(new ItemControl(this, this.items.length));
    this.list.append(...this.items.slice(this.list.childElementCount).map((item) => item.element));
    for (const item of this.items)
      item.update(given?.[item.index], (resolved ?? this.field.default)[item.index], count);
    this.element.classList.toggle("unused", this.editor.valid?.facts.unused[this.path] !== undefined);
    showText(this.error, errorAt(this.editor, this.path, false));
  }
}
