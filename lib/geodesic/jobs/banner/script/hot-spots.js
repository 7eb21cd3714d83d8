// The flux of hot spots. This repeats hot_spots.cpp.
import { angularVelocity } from "./orbits.js";
import { clamp, mix } from "./plate.js";

/** @import { HotSpot, Plate } from "./plate.js" */
/** @import { Clock } from "./orbits.js" */

/** A spot is cut off at this many standard deviations from its centre. */
const SPOT_REACH = 5;

/** @param {HotSpot} spot @param {number} squaredDistance */
function spotProfile(spot, squaredDistance) {
  const squaredDeviations = squaredDistance / spot.size ** 2;
  return squaredDeviations < SPOT_REACH ** 2 ? spot.brightness * Math.exp(-squaredDeviations / 2) : 0;
}

/** @param {HotSpot} spot @param {number} spin @param {number} radius @param {number} azimuth @param {number} time */
function spotFluxAt(spot, spin, radius, azimuth, time) {
  const offset = azimuth - spot.azimuth - time * angularVelocity(spin, Math.sqrt(spot.radius));
  const flux = spotProfile(spot, (radius - spot.radius) ** 2 + 4 * radius * spot.radius * Math.sin(offset / 2) ** 2);
  return spot.lifetime > 0 ? flux * Math.exp(-(((time - spot.peakTime) / spot.lifetime) ** 2) / 2) : flux;
}

/**
 * Over the last quarter of a loop, the spots fade into those of one loop earlier.
 * @param {Plate} plate @param {Clock} clock @param {number} radius @param {number} azimuth @param {number} lag
 */
export function hotSpotFlux(plate, clock, radius, azimuth, lag) {
  const fade = clock.loop > 0 ? Math.max(4 * (clock.intoLoop / clock.loop - 1) + 1, 0) : 0;
  let sum = 0;
  for (const spot of plate.hotSpots) {
    if (Math.abs(radius - spot.radius) >= SPOT_REACH * spot.size) continue;
    const present = spotFluxAt(spot, plate.spin, radius, azimuth, clock.now - lag);
    const earlier = fade > 0 ? spotFluxAt(spot, plate.spin, radius, azimuth, clock.now - lag - clock.loop) : 0;
    sum += mix(present, earlier, fade * fade * (3 - 2 * fade));
  }
  return sum;
}

/**
 * Returns an upper bound on the flux that the spots add between two radii.
 * @param {Plate} plate @param {number} inner @param {number} outer
 */
export function peakHotSpotFlux(plate, inner, outer) {
  return plate.hotSpots.reduce(
    (sum, spot) => sum + spotProfile(spot, (clamp(spot.radius, inner, outer) - spot.radius) ** 2),
    0,
  );
}
