// A slider for a number. Many keys allow values far beyond those of use, so their sliders are logarithmic, and reach only
// so far from the present value.
import { element } from "./dom.js";
import { clamp, significant } from "./scene.js";

/** @import { Field } from "./schema.js" */

const WIDEST_LINEAR_RANGE = 720;
const LOGARITHMIC_REACH = 20;

/** @param {Field} field */
function isLogarithmic({ min, max, default: usual }) {
  return (
    min >= 0 && (usual > 0 ? max > 30 * usual || max > WIDEST_LINEAR_RANGE : usual !== 0 && max > WIDEST_LINEAR_RANGE)
  );
}

/** @param {Field} field */
export function hasSlider(field) {
  return isLogarithmic(field) || field.max - field.min <= WIDEST_LINEAR_RANGE;
}

export class Slider {
  /** @param {Field} field @param {(value: number) => void} onSlide */
  constructor(field, onSlide) {
    this.field = field;
    this.isLogarithmic = isLogarithmic(field);
    // The number's own field takes the keyboard, so that each key is one stop for Tab.
    this.input = element("input", { type: "range", tabIndex: -1, ariaHidden: "true" });
    this.step = field.kind === "integer" ? 1 : 10 ** Math.floor(Math.log10((field.max - field.min) / 100));
    if (this.isLogarithmic) this.centerOn(Number(field.default) > 0 ? field.default : Math.max(field.min, 1));
    else this.spanWholeRange();
    this.input.addEventListener("input", () => onSlide(this.value));
    this.input.addEventListener("change", () => this.show(this.value));
  }

  spanWholeRange() {
    const { min, max, excludesEnds } = this.field;
    const margin = excludesEnds ? 0.5 : -1e-12;
    const ends = [Math.ceil(min / this.step + margin), Math.floor(max / this.step - margin)].map((steps) =>
      significant(steps * this.step, 12),
    );
    Object.assign(this.input, { min: ends[0], max: ends[1], step: this.step });
  }

  /** @param {number} value */
  centerOn(value) {
    const [min, max] = [
      Math.max(value / LOGARITHMIC_REACH, this.field.min),
      Math.min(value * LOGARITHMIC_REACH, this.field.max),
    ];
    Object.assign(this.input, { step: "any", min: Math.log(min), max: Math.log(max) });
  }

  get value() {
    return this.isLogarithmic ? this.rounded(Math.exp(this.input.valueAsNumber)) : this.input.valueAsNumber;
  }

  /** @param {number} value */
  rounded(value) {
    const short = significant(value, 3);
    return clamp(this.field.kind === "integer" ? Math.round(short) : short, this.field.min, this.field.max);
  }

  /**
   * Returns the value that an arrow key gives.
   * @param {number} value @param {number} steps
   */
  stepped(value, steps) {
    if (!this.isLogarithmic)
      return clamp(significant(value + steps * this.step, 12), Number(this.input.min), Number(this.input.max));
    const scaled = this.rounded(value > 0 ? value * 1.05 ** steps : Math.exp(Number(this.input.min)));
    return scaled === value && this.field.kind === "integer" ? this.rounded(value + steps) : scaled;
  }

  /** @param {unknown} value */
  show(value) {
    if (this.input.matches(":active")) return;
    const number = typeof value === "number" ? clamp(value, this.field.min, this.field.max) : this.field.min;
    const place = this.isLogarithmic ? Math.log(number) : number;
    const isAtEnd = place < Number(this.input.min) + 0.01 || place > Number(this.input.max) - 0.01;
    if (this.isLogarithmic && isAtEnd && number > 0 && number === value) this.centerOn(number);
    this.input.valueAsNumber = Math.max(place, Number(this.input.min));
  }
}
