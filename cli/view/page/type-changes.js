// Changing an object's `type` drops the keys that the new type lacks. They are named in a message, and come back if the
// user only browses through the types and returns.
import { showMessage } from "./messages.js";
import { assignment, valueAt } from "./scene.js";

/** @import { Editor } from "./editor.js" */
/** @import { Keys } from "./scene.js" */

export class TypeChanges {
  /**
   * The given keys that the object had with each type, since the last change to anything else.
   * @type {Map<string, Keys>}
   */
  keysByType = new Map();

  /** @param {Editor} editor @param {string} path That of the object. @param {() => string} presentType */
  constructor(editor, path, presentType) {
    this.editor = editor;
    this.path = path;
    this.presentType = presentType;
  }

  /** @param {string} type */
  changeTo(type) {
    const { editor } = this;
    const path = `${this.path}.type`;
    /** @type {Keys} */
    let before = {};
    const edit = (/** @type {{document: Keys}} */ { document }) => {
      if (editor.latest?.path !== path) this.keysByType.clear();
      before = valueAt(document, this.path) ?? { type: this.presentType() };
      if (!this.keysByType.has(this.presentType())) this.keysByType.set(this.presentType(), before);
      const earlier = this.keysByType.get(type);
      return { set: [earlier ? assignment(this.path, earlier) : assignment(path, type)] };
    };
    editor.change({ edit, path });
    void editor.settled().then(({ document }) => {
      const dropped = Object.keys(before).filter(
        (key) => key !== "type" && valueAt(document, `${this.path}.${key}`) === undefined,
      );
      if (dropped.length > 0)
        showMessage(`The type ${type} lacks ${dropped.join(", ")}. Change back, or undo, to restore that.`);
    });
  }
}
