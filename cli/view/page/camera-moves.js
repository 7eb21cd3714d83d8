// Turns a move of the camera into changes of whichever keys place it.
import { assignment, clamp, significant } from "./scene.js";

/** @import { Keys } from "./scene.js" */

/** @typedef {{around: number, down: number, closer: number}} Move Two angles in degrees, and a factor. */

const DEGREE = Math.PI / 180;

/** @param {number} degrees */
function roundedAngle(degrees) {
  return Math.round(10 * (degrees - 360 * Math.round(degrees / 360))) / 10;
}

/**
 * A camera with a position circles the point that it looks at.
 * @param {Keys} camera @param {Move} move
 */
function movedPosition(camera, { around, down, closer }) {
  const axes = camera.up_axis === "y" ? [2, 0, 1] : [0, 1, 2];
  const [x, y, z] = axes.map((axis) => camera.position[axis] - camera.look_at[axis]);
  const radius = Math.hypot(x, y, z) / closer;
  const polar = clamp(Math.atan2(Math.hypot(x, y), z) + down * DEGREE, 0.1 * DEGREE, 179.9 * DEGREE);
  const azimuth = Math.atan2(y, x) + around * DEGREE;
  const moved = [Math.sin(polar) * Math.cos(azimuth), Math.sin(polar) * Math.sin(azimuth), Math.cos(polar)];
  const decimals = clamp(4 - Math.floor(Math.log10(radius)), 0, 20);
  return [0, 1, 2].map((axis) => Number((camera.look_at[axis] + radius * moved[axes.indexOf(axis)]).toFixed(decimals)));
}

/**
 * Returns the key that sets the camera's nearness, and its new value.
 * @param {Keys} camera @param {number} closer @returns {[string, number]}
 */
function movedNearness(camera, closer) {
  if (typeof camera.hole_size === "number") return ["hole_size", Math.min(camera.hole_size * closer, 170)];
  return "distance" in camera ? ["distance", camera.distance / closer] : ["field_width", camera.field_width / closer];
}

/**
 * Returns arguments of `--set`.
 * @param {Keys} camera Every key of the camera before the move. @param {Move} move
 */
export function assignmentsFor(camera, move) {
  if (camera.position?.length > 0) return [assignment("camera.position", movedPosition(camera, move))];
  const assignments = [];
  const inclination = Math.round(10 * clamp(camera.inclination + move.down, 0, 180)) / 10;
  if (move.down !== 0) assignments.push(assignment("camera.inclination", inclination));
  if (move.around !== 0) assignments.push(assignment("camera.azimuth", roundedAngle(camera.azimuth + move.around)));
  if (move.closer !== 1) {
    const [key, value] = movedNearness(camera, move.closer);
    assignments.push(assignment(`camera.${key}`, significant(value, 4)));
  }
  return assignments;
}
