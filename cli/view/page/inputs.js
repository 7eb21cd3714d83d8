// The inputs for each kind of value. None of them checks what is typed: the server does, with the command line's messages.
import { element } from "./dom.js";
import { Gestures } from "./editor.js";
import { Slider, hasSlider } from "./slider.js";

/** @import { Field } from "./schema.js" */

/** @typedef {(value: unknown, gesture?: object) => void} Setter */

/**
 * @typedef {object} Inputs
 * @property {HTMLInputElement | HTMLSelectElement} main The one that the label and any error belong to.
 * @property {HTMLElement[]} parts
 * @property {(value: any) => void} show
 */

let suggestionLists = 0;

/**
 * Text that is no number stays text, such as "auto".
 * @param {string} text
 */
function numberOrWord(text) {
  const word = text.trim().replaceAll("−", "-");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(word) && Number.isFinite(Number(word)) ? Number(word) : word;
}

/** @param {string} text */
function jsonOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {string} text */
function listOf(text) {
  return (text.match(/[^\s,"[\]]+/g) ?? []).map(numberOrWord);
}

/** @param {unknown} value */
function textOf(value) {
  if (Array.isArray(value)) return value.join(", ");
  return value instanceof Object ? JSON.stringify(value) : String(value);
}

/** @param {Field} field @param {Setter} set @param {(text: string) => unknown} parse @returns {Inputs & {main: HTMLInputElement}} */
function textInputs(field, set, parse) {
  const main = element("input", { type: "text", autocomplete: "off", spellcheck: false });
  /** @type {HTMLElement[]} */
  const parts = [main];
  if (field.words.length > 0) {
    parts.push(
      element(
        "datalist",
        { id: `words-${++suggestionLists}` },
        ...field.words.map((value) => element("option", { value })),
      ),
    );
    main.setAttribute("list", parts[1].id);
  }
  let isBeingTyped = false;
  main.addEventListener("input", () => (isBeingTyped = true));
  main.addEventListener("blur", () => (isBeingTyped = false));
  main.addEventListener("change", () => {
    isBeingTyped = false;
    set(parse(main.value));
  });
  main.addEventListener("keyup", ({ key }) => (isBeingTyped &&= key !== "ArrowUp" && key !== "ArrowDown"));
  const show = (/** @type {unknown} */ value) => {
    if (!isBeingTyped) main.value = textOf(value);
  };
  return { main, parts, show };
}

/**
 * The help gives the whole of a unit such as "degrees from the spin axis".
 * @param {Field} field
 */
function unitOf(field) {
  return element("span", { className: "unit", title: field.unit }, field.unit.replace(/ (from|of) .*/, ""));
}

/** @param {Field} field @param {Setter} set @returns {Inputs} */
function numberInputs(field, set) {
  const text = textInputs(field, set, numberOrWord);
  text.main.className = hasSlider(field) ? "number" : "number alone";
  if (!hasSlider(field)) return { ...text, parts: [...text.parts, unitOf(field)] };
  const gestures = new Gestures();
  const slide = (/** @type {number} */ value) => {
    text.main.value = String(value);
    set(value, gestures.next());
  };
  const slider = new Slider(field, slide);
  text.main.addEventListener("keydown", (event) => {
    const [steps, value] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], numberOrWord(text.main.value)];
    if (!steps || typeof value !== "number") return;
    event.preventDefault();
    slide(slider.stepped(value, event.shiftKey ? 10 * steps : steps));
  });
  const show = (/** @type {unknown} */ value) => [text, slider].forEach((part) => part.show(value));
  return { main: text.main, parts: [slider.input, ...text.parts, unitOf(field)], show };
}

/** @param {Field} field @param {Setter} set @returns {Inputs} */
function colorInputs(field, set) {
  const text = textInputs(field, set, (typed) => typed.trim());
  const picker = element("input", { type: "color", ariaLabel: `Pick the colour of ${field.key}` });
  const gestures = new Gestures();
  picker.addEventListener("input", () => set(picker.value, gestures.next()));
  const show = (/** @type {string} */ value) => {
    text.show(value);
    picker.value = /^#[0-9a-f]{6}$/i.test(value) ? value : "#808080";
  };
  return { main: text.main, parts: [...text.parts, picker], show };
}

/** @param {Field} field @param {Setter} set @returns {Inputs} */
function wordInputs(field, set) {
  const main = element("select", {}, ...field.words.map((word) => element("option", {}, word)));
  main.addEventListener("change", () => set(main.value));
  return { main, parts: [main], show: (value) => (main.value = value) };
}

/** @param {Field} _field @param {Setter} set @returns {Inputs} */
function flagInputs(_field, set) {
  const main = element("input", { type: "checkbox" });
  main.addEventListener("change", () => set(main.checked));
  return { main, parts: [main], show: (value) => (main.checked = value === true) };
}

/** @param {Field} field @param {Setter} set @returns {Inputs} */
function listInputs(field, set) {
  const text = textInputs(field, set, listOf);
  return { ...text, parts: [...text.parts, unitOf(field)] };
}

/** @type {Record<string, (field: Field, set: Setter) => Inputs>} */
const INPUTS_BY_KIND = {
  flag: flagInputs,
  number: numberInputs,
  integer: numberInputs,
  word: wordInputs,
  color: colorInputs,
  numbers: listInputs,
  words: listInputs,
  text: (field, set) => textInputs(field, set, String),
  changes: (field, set) => textInputs(field, set, jsonOrText),
};

/** @param {Field} field @param {Setter} set */
export function inputsFor(field, set) {
  return INPUTS_BY_KIND[field.kind](field, set);
}
