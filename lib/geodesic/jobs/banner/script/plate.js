// The description of a moving plate that banner_json.cpp writes, and the decoding of its tables.

/**
 * Numbers in the form that packed_numbers.h describes.
 * @typedef {{count: number, step: number, floor?: number, text: string}} PackedNumbers
 */

/**
 * One image order of the disk. Each table has a value for each node of its inverse lens map, ring by ring.
 * @typedef {object} PackedImage
 * @property {PackedNumbers} x
 * @property {PackedNumbers} y
 * @property {PackedNumbers} phase
 * @property {PackedNumbers} flux
 * @property {PackedNumbers} dotsPerParcel
 * @property {PackedNumbers} [clearance] It is negative where a nearer image hides the node.
 * @property {PackedNumbers} [widthPerRadius]
 * @property {PackedNumbers} [spotGain]
 * @property {PackedNumbers} [lag]
 * @property {PackedNumbers} [doppler]
 * @property {number[]} lostNodes The nodes whose rays were not found.
 * @property {{angle: PackedNumbers, dotsPerLength: PackedNumbers}} [arc] The spokes of a dotted arc.
 */

/**
 * @typedef {object} HotSpot
 * @property {number} radius
 * @property {number} azimuth In radians.
 * @property {number} size
 * @property {number} brightness
 * @property {number} lifetime It is 0 for a spot that never fades.
 * @property {number} peakTime
 */

/**
 * Lengths on the disk and times of its clock are in M. Lengths in the picture are on the camera's image plane.
 * @typedef {object} Plate
 * @property {number} spin
 * @property {number} innerRadius
 * @property {number} outerRadius
 * @property {HotSpot[]} hotSpots
 * @property {{start: number, speed: number, period: number, time: number}} film The last two are in seconds.
 * @property {number} density
 * @property {number} saturation
 * @property {number} dotSize
 * @property {number} seed
 * @property {number} parcels
 * @property {[number, number, string, number][]} [rings] Without `even_parcels`: first id, size, key and first rank.
 * @property {number} arcRadius
 * @property {{core: number, growth: number, radii: number[]}} mesh
 * @property {PackedImage[]} images
 * @property {number} spacing The distance between the densest dots for which the tables were made.
 * @property {number} aspect The scene's width over its height.
 * @property {[number, number, number, number][]} frames By rising aspect: the aspect, the width and the centre.
 * @property {{spacing: number, strength: number, shadowX: PackedNumbers, shadowY: PackedNumbers}} paper
 * @property {{x: PackedNumbers, y: PackedNumbers, opacity: PackedNumbers}} fixedDots
 * @property {{ink: string, ground: string} | null} colors They are null if the page is to supply them.
 * @property {Record<string, string>} shaders The GLSL files, by name.
 */

export const TURN = 2 * Math.PI;
export const COLUMNS = 256;
export const RINGS = 64;
export const NODES_IN_RING = COLUMNS + 1;

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_VALUES = Int8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));

/** @param {PackedNumbers} packed */
export function unpack({ count, step, floor, text }) {
  const values = new Float64Array(count);
  for (let i = 0, at = 0, value = 0, first = 0, second = 0; i < count; ++i) {
    let code = 0;
    for (let digit = 32, scale = 1; digit >= 32; scale *= 32) {
      digit = DIGIT_VALUES[text.charCodeAt(at++)];
      code += (digit & 31) * scale;
    }
    second += code % 2 === 1 ? (1 - code) / 2 : code / 2;
    first += second;
    value += first;
    values[i] = floor === undefined ? value * step : floor * Math.expm1(value * step);
  }
  return values;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} from @param {number} to @param {number} share */
export function mix(from, to, share) {
  return from + (to - from) * share;
}

/** @param {number} value */
export function fractionalPart(value) {
  return value - Math.floor(value);
}

/**
 * Returns the same angle between −π and π.
 * @param {number} angle
 */
export function wrapAngle(angle) {
  return angle - TURN * Math.round(angle / TURN);
}
