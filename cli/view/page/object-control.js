// The controls for one object of a scene, such as its camera or a layer of its sky.
import { element } from "./dom.js";
import { FieldControl } from "./field-control.js";
import { ListControl } from "./list-control.js";
import { kindOf } from "./schema.js";
import { TypeChanges } from "./type-changes.js";

/** @import { Editor } from "./editor.js" */
/** @import { Keys } from "./scene.js" */
/** @import { Field, Kind, Section } from "./schema.js" */

/** @param {Section} section @param {Kind} kind @returns {Field} */
function typeField(section, kind) {
  const words = section.kinds.map(({ name }) => name);
  return {
    key: "type",
    kind: "word",
    help: kind.help,
    unit: "",
    min: 0,
    max: 0,
    excludesEnds: false,
    words,
    default: words[0],
  };
}

export class ObjectControl {
  element = element("div", { className: "fields" });
  /** @type {Kind | null} */
  kind = null;
  /** @type {(FieldControl | ListControl)[]} */
  controls = [];

  /**
   * @param {Editor} editor @param {Section} section @param {string} path
   * @param {(fields: Field[]) => Field[]} [choose] It picks and orders the fields that are shown.
   */
  constructor(editor, section, path, choose = (fields) => fields) {
    this.editor = editor;
    this.section = section;
    this.path = path;
    this.choose = choose;
    this.typeChanges = new TypeChanges(editor, path, () => this.kind?.name ?? "");
  }

  /** @param {Kind} kind */
  build(kind) {
    const focused = this.element.contains(document.activeElement) ? document.activeElement?.getAttribute("name") : null;
    const fields = this.choose(kind.name ? [typeField(this.section, kind), ...kind.fields] : kind.fields);
    this.kind = kind;
    this.controls = fields.map((field) => {
      const path = `${this.path}.${field.key}`;
      if (field.key === "type")
        return new FieldControl(this.editor, field, path, (type) => this.typeChanges.changeTo(String(type)));
      return field.item
        ? new ListControl(this.editor, field, field.item, path)
        : new FieldControl(this.editor, field, path);
    });
    this.element.replaceChildren(...this.controls.map((control) => control.element));
    for (const control of this.controls) {
      if (control instanceof FieldControl && control.path === focused) control.inputs.main.focus();
    }
  }

  /**
   * While the scene has an error, `resolved` is that of an earlier scene, and perhaps of another kind.
   * @param {Keys | undefined} given @param {Keys | undefined} resolved
   */
  update(given, resolved) {
    const kind = kindOf(this.section, given ?? resolved);
    if (kind !== this.kind) this.build(kind);
    const known = kindOf(this.section, resolved) === kind ? resolved : undefined;
    for (const control of this.controls) control.update(given?.[control.field.key], known?.[control.field.key]);
  }
}
