// The banner's ink is the element's CSS `color`, and its ground is whatever lies behind it.
//
// The offline plate averages its dots in linear light, but a browser blends a transparent canvas in sRGB. So the
// canvas gets the alpha with which that blend has the right luminance.
import { mix } from "./plate.js";

/** @typedef {[number, number, number, number]} Rgba Each component runs from 0 to 1. */

/**
 * These two are the transfer functions of sRGB (IEC 61966-2-1).
 * @param {number} code
 */
function toLinear(code) {
  return code <= 0.04045 ? code / 12.92 : ((code + 0.055) / 1.055) ** 2.4;
}

/** @param {number} light */
function toCode(light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;
}

/**
 * Returns the sRGB code of the grey that has a colour's luminance (ITU-R BT.709).
 * @param {Rgba} color
 */
function greyOf([red, green, blue]) {
  return toCode(0.2126 * toLinear(red) + 0.7152 * toLinear(green) + 0.0722 * toLinear(blue));
}

/** @type {Map<string, Rgba>} */
const parsedColors = new Map();

/**
 * Lets the browser convert a colour from any notation of CSS.
 * @param {string} text @returns {Rgba}
 */
function parseColor(text) {
  const known = parsedColors.get(text);
  if (known) return known;
  const context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  context.fillStyle = text;
  context.fillRect(0, 0, 1, 1);
  const color = /** @type {Rgba} */ (Array.from(context.getImageData(0, 0, 1, 1).data, (code) => code / 255));
  if (parsedColors.size > 256) parsedColors.clear();
  parsedColors.set(text, color);
  return color;
}

/** @param {Element} element @returns {Rgba | null} */
function groundBehind(element) {
  const color = parseColor(getComputedStyle(element).backgroundColor);
  if (color[3] >= 0.5) return color;
  const parent = element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
  return parent && groundBehind(parent);
}

/** The shaders have the same two conversions as this class. */
export class Inks {
  /** @param {Element} element */
  constructor(element) {
    this.ink = parseColor(getComputedStyle(element).color);
    this.inkGrey = greyOf(this.ink);
    const ground = groundBehind(element);
    const groundGrey = ground ? greyOf(ground) : Number(this.inkGrey < 0.5);
    // The conversions divide by the contrast.
    this.groundGrey = Math.abs(groundGrey - this.inkGrey) > 0.02 ? groundGrey : Math.abs(this.inkGrey - 0.05) + 0.01;
  }

  /**
   * Returns the share of a pixel that full ink must cover to look like ink of this opacity.
   * @param {number} opacity
   */
  coverageOf(opacity) {
    const ground = toLinear(this.groundGrey);
    return (toLinear(mix(this.groundGrey, this.inkGrey, opacity)) - ground) / (toLinear(this.inkGrey) - ground);
  }

  /**
   * This is the inverse of coverageOf.
   * @param {number} coverage
   */
  opacityOf(coverage) {
    const light = mix(toLinear(this.groundGrey), toLinear(this.inkGrey), coverage);
    return (toCode(light) - this.groundGrey) / (this.inkGrey - this.groundGrey);
  }
}
