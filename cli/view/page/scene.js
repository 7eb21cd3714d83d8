// The page's picture of a scene, and helpers for its JSON.

/** @typedef {{file: string} | {shipped: string}} Source A file's name counts from the viewer's folder. */
/** @typedef {Record<string, any>} Keys */

/**
 * What the server says of a valid scene.
 * @typedef {object} Facts
 * @property {Keys} resolved Every key, with its default if it was not given.
 * @property {Record<string, string>} unused The paths of the keys that have no effect, with the reasons.
 * @property {string[]} warnings
 * @property {[number, number] | null} size A figure's size is known only once it is drawn.
 * @property {boolean} isCameraView
 * @property {boolean} isTransparent
 * @property {number} frames It is 0 for a still.
 * @property {number} fps
 * @property {string[]} layerNames
 * @property {string[]} namedFiles
 */

/** @typedef {{source: Source, document: Keys}} Draft The keys that are given, and the file that they began as. */
/** @typedef {Draft & {facts?: Facts, error?: {path: string, cause: string}}} CheckedScene */
/** @typedef {Draft & {facts: Facts}} ValidScene */

/** @param {Source} source */
export function nameOf(source) {
  return "file" in source ? source.file : source.shipped;
}

/**
 * Returns the name without its folder and its extension.
 * @param {Source} source
 */
export function stemOf(source) {
  return nameOf(source)
    .replace(/^.*\//, "")
    .replace(/\.[^.]*$/, "");
}

/**
 * Compares JSON values, whatever the order of their keys.
 * @param {any} a @param {any} b @returns {boolean}
 */
export function haveSameValues(a, b) {
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => haveSameValues(a[key], b[key]))
  );
}

/** @param {Keys | undefined} keys @param {string} path @returns {any} */
export function valueAt(keys, path) {
  return path.split(".").reduce((value, key) => value?.[key], keys);
}

/** @param {Keys} keys @param {string} path */
export function withoutKey(keys, path) {
  const copy = structuredClone(keys);
  const dot = path.lastIndexOf(".");
  delete valueAt(copy, path.slice(0, dot))?.[path.slice(dot + 1)];
  return copy;
}

/** @param {string} path @param {string} outer */
export function isWithin(path, outer) {
  return path === outer || path.startsWith(`${outer}.`);
}

/**
 * Returns an argument of `--set`.
 * @param {string} path @param {unknown} value
 */
export function assignment(path, value) {
  return `${path}=${JSON.stringify(value)}`;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} value @param {number} digits */
export function significant(value, digits) {
  return Number(value.toPrecision(digits));
}
