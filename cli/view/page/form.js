// The form of all the scene's keys. It is built from the schema, so a new key needs no code here.
import { byId, element } from "./dom.js";
import { explainOn } from "./field-control.js";
import { showError } from "./messages.js";
import { ObjectControl } from "./object-control.js";
import { isWithin } from "./scene.js";
import { kindOf, labelOf } from "./schema.js";
import { call } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field, Schema, Section } from "./schema.js" */

/** @param {Editor} editor @param {ObjectControl} control */
function updateSection(editor, control) {
  control.update(editor.scene.document[control.path], editor.valid?.facts.resolved[control.path]);
}

/** The keys that people change most often, leaving out those that have no effect on this scene. */
class CommonPanel {
  /** @param {Editor} editor @param {Schema} schema */
  constructor(editor, schema) {
    this.editor = editor;
    this.controls = schema.sections.map((section) => {
      const rank = (/** @type {Field} */ field) => schema.common.indexOf(`${section.key}.${field.key}`);
      return new ObjectControl(editor, section, section.key, (fields) =>
        fields.filter((field) => rank(field) >= 0).sort((a, b) => rank(a) - rank(b)),
      );
    });
    const fields = element("div", { className: "fields" }, ...this.controls.map((control) => control.element));
    this.element = element(
      "details",
      { id: "common", className: "section", open: true },
      element("summary", {}, "Common"),
      fields,
    );
  }

  update() {
    for (const control of this.controls) {
      updateSection(this.editor, control);
      for (const { element, path } of control.controls)
        element.hidden = this.editor.valid?.facts.unused[path] !== undefined;
    }
  }
}

/** One section. Its controls are made and updated only while it is open. */
class SectionPanel {
  type = element("span");
  /** @type {unknown} */
  shownError = null;

  /** @param {Editor} editor @param {Section} section @param {(fields: Field[]) => Field[]} choose @param {boolean} open */
  constructor(editor, section, choose, open) {
    this.editor = editor;
    this.section = section;
    this.control = new ObjectControl(editor, section, section.key, choose);
    const summary = element("summary", {}, labelOf(section.key), this.type);
    explainOn(summary, section.key, () => section.help);
    this.element = element(
      "details",
      { id: `section-${section.key}`, className: "section", open },
      summary,
      this.control.element,
    );
    this.element.addEventListener("toggle", () => this.update());
  }

  update() {
    const { editor, section } = this;
    const { error } = editor.scene;
    const kind = kindOf(section, editor.scene.document[section.key] ?? editor.valid?.facts.resolved[section.key]);
    const isUnused = kind.fields.every(({ key }) => editor.valid?.facts.unused[`${section.key}.${key}`] !== undefined);
    this.type.textContent = kind.name;
    this.element.classList.toggle("unused", isUnused);
    const blamesOtherKey = error && error.path !== this.shownError && !isWithin(error.path, editor.latest?.path ?? "");
    if (blamesOtherKey && isWithin(error.path, section.key)) this.element.open = true;
    this.shownError = error?.path;
    if (this.element.open) updateSection(editor, this.control);
    this.element.hidden = this.element.open && this.control.controls.length === 0;
  }
}

export class Form {
  search = byId("search", HTMLInputElement);
  /** @type {Schema | null} */
  schema = null;
  lengthUnit = "";
  /** @type {(CommonPanel | SectionPanel)[]} */
  panels = [];
  /** @type {Set<string>} */
  openSections = new Set();
  query = "";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.addEventListener("change", () => this.update());
    editor.addEventListener("settle", () => this.loadSchema().catch(showError));
    this.search.addEventListener("input", () => this.build());
  }

  /** Units and ranges depend on the scene's unit of length. */
  async loadSchema() {
    const length = this.editor.valid?.facts.resolved.units.length ?? "M";
    if (length === this.lengthUnit) return;
    this.lengthUnit = length;
    this.schema = await call("schema", { length });
    this.build();
  }

  build() {
    const { editor, schema } = this;
    if (!schema) return;
    if (this.query === "")
      this.openSections = new Set(this.panels.filter(({ element }) => element.open).map(({ element }) => element.id));
    const query = (this.query = this.search.value.trim().toLowerCase().replaceAll("_", " "));
    const sections = schema.sections.map((section) => {
      const matches = (/** @type {Field} */ field) =>
        `${section.key}.${field.key} ${field.help}`.toLowerCase().replaceAll("_", " ").includes(query);
      const choose = (/** @type {Field[]} */ fields) => fields.filter(matches);
      return new SectionPanel(editor, section, choose, query !== "" || this.openSections.has(`section-${section.key}`));
    });
    this.panels = query === "" ? [new CommonPanel(editor, schema), ...sections] : sections;
    byId("form", HTMLElement).replaceChildren(...this.panels.map((panel) => panel.element));
    this.update();
  }

  update() {
    for (const panel of this.panels) panel.update();
    byId("no-match", HTMLElement).hidden = this.query === "" || this.panels.some(({ element }) => !element.hidden);
  }
}
