// The parcels of a plate with `even_parcels`. This repeats even_parcels.cpp, which explains the constants.
import { Exclusion, FULL_MARGIN, exclusionDistance } from "./exclusion.js";
import { betweenNodes, binOf, ringOf } from "./inverse-map.js";
import { ParcelRadii, angularVelocity } from "./orbits.js";
import { TURN, clamp, fractionalPart, mix } from "./plate.js";
import { Selection } from "./selection.js";

/** @import { DotDemand } from "./dot-demand.js" */
/** @import { Candidate } from "./exclusion.js" */
/** @import { Clock, Orbit } from "./orbits.js" */

const MOST_SURPLUS = 5;
const THRESHOLD_RAMP = 0.08;
const RESTART_RAMP = 0.012;
const LEAST_TONE = 1e-3;
const RADIAL_BANDS = 128;
const GOLDEN_BITS = 0x9e3779b9 | 0;

/**
 * This is the finalizer of MurmurHash3 (Appleby 2011).
 * @param {number} bits
 */
function mixedBits(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** @param {number} bits */
function fractionOf(bits) {
  return (bits >>> 8) / 2 ** 24;
}

export class EvenParcels {
  /** @param {DotDemand} demand */
  constructor(demand) {
    this.demand = demand;
    this.plate = demand.plate;
    this.radii = new ParcelRadii(this.plate);
    this.seedBits = mixedBits(this.plate.seed);
    const edge = (/** @type {number} */ band) => this.radii.rootAt((this.plate.parcels * band) / RADIAL_BANDS) ** 2;
    this.bounds = Array.from({ length: RADIAL_BANDS }, (_, band) => demand.boundsBetween(edge(band), edge(band + 1)));
    this.highestBounds = Float64Array.from(this.bounds, (bounds) => Math.max(...bounds));
    /** It is reused, because there are hundreds of thousands. */
    this.candidate = { x: 0.5, y: 0.5, spacing: 0.5, distance: 0.5, margin: 0.5, id: 0, column: 0.5 };
    this.exclusion = new Exclusion(demand.layout);
  }

  /** @param {number} id */
  bitsOf(id) {
    return (Math.imul(id, GOLDEN_BITS) + this.seedBits) | 0;
  }

  /**
   * Returns the fraction of the loop since the parcel jumped back. It is negative before the jump.
   * @param {number} id @param {Clock} clock
   */
  sinceRestart(id, clock) {
    return fractionalPart(clock.now / clock.loop) - fractionOf(Math.imul(mixedBits(this.bitsOf(id)), GOLDEN_BITS));
  }

  /** @param {number} id @param {Clock} clock @param {Orbit} orbit */
  locate(id, clock, orbit) {
    const bits = this.bitsOf(id);
    const time =
      clock.loop > 0
        ? (fractionalPart(clock.now / clock.loop) - Number(this.sinceRestart(id, clock) > 0)) * clock.loop
        : clock.now;
    orbit.root = this.radii.rootAt(this.plate.parcels * fractionOf(bits));
    orbit.phase = TURN * fractionOf(mixedBits(bits)) + time * angularVelocity(this.plate.spin, orbit.root);
  }

  /** @param {Clock} clock */
  select(clock) {
    this.exclusion.clear();
    this.offerCandidates(clock);
    const selection = new Selection();
    this.exclusion.forEachAccepted((candidate, ink) => {
      selection.add(
        candidate.id,
        candidate.column,
        Math.sqrt(candidate.margin / FULL_MARGIN) * this.sizeCorrection(candidate, ink),
      );
    });
    return selection.finish();
  }

  /** @param {Clock} clock */
  offerCandidates(clock) {
    const { map } = this.demand;
    const count = this.plate.parcels;
    const presentShare = clock.loop > 0 ? 1 - 2 * RESTART_RAMP : 1;
    const idsPerShare = (count * MOST_SURPLUS * (1 + THRESHOLD_RAMP)) / presentShare;
    const end = Math.min(count, Math.max(...this.highestBounds) * idsPerShare);
    const orbit = { root: 1.5, phase: 0.5 };
    for (let id = 0; id < end; ++id) {
      const band = Math.floor(fractionOf(this.bitsOf(id)) * RADIAL_BANDS);
      if (id + 0.5 >= this.highestBounds[band] * idsPerShare) continue;
      this.locate(id, clock, orbit);
      if (id + 0.5 >= this.bounds[band][binOf(orbit.phase)] * idsPerShare) continue;
      const ring = ringOf(this.plate, orbit.root * orbit.root);
      for (let i = 0, images = map.findImages(ring, orbit.phase); i < images; ++i) {
        this.consider(id, map.found[i], ring, orbit, clock, presentShare);
      }
    }
  }

  /**
   * Offers one image of a parcel as a candidate, if its threshold is low enough.
   * @param {number} id @param {number} column @param {number} ring @param {Orbit} orbit @param {Clock} clock
   * @param {number} presentShare The fraction of the parcels that are not jumping back.
   */
  consider(id, column, ring, orbit, clock, presentShare) {
    const { candidate, demand } = this;
    const threshold = (id + 0.5) / this.plate.parcels;
    const tone = demand.toneAt(column, ring, orbit, clock);
    const share = (tone * demand.fullShareAt(column, ring)) / presentShare;
    if (!(threshold < MOST_SURPLUS * (1 + THRESHOLD_RAMP) * share)) return;
    const x = betweenNodes(demand.map.x, column, ring);
    const y = betweenNodes(demand.map.y, column, ring);
    if (!demand.layout.contains(x, y, demand.layout.unit)) return;
    const spacing = demand.layout.spacing / Math.sqrt(Math.max(tone, LEAST_TONE));
    const width = orbit.root * orbit.root * betweenNodes(demand.map.widthPerRadius, column, ring);
    const limit = clamp(width / spacing, 1, MOST_SURPLUS);
    const apart = clock.loop > 0 ? Math.abs(this.sinceRestart(id, clock)) : 0.5;
    const growth = Math.min(
      (1 - threshold / (limit * share)) / THRESHOLD_RAMP,
      Math.min(apart, 1 - apart) / RESTART_RAMP - 1,
    );
    if (growth <= -1) return;
    candidate.id = id;
    candidate.column = column;
    candidate.x = x;
    candidate.y = y;
    candidate.spacing = spacing;
    candidate.distance = spacing * exclusionDistance(Math.min(limit, 1 / share));
    candidate.margin = FULL_MARGIN * growth;
    this.exclusion.offer(candidate);
  }

  /**
   * Returns the factor on a dot's diameter that evens out the ink.
   * @param {Candidate} candidate @param {number} ink
   */
  sizeCorrection({ spacing, distance }, ink) {
    const tone = (this.demand.layout.spacing / spacing) ** 2;
    const evened = clamp(1 / Math.sqrt(Math.max(ink, 0.1)), 0.8, 1.2);
    return mix(1, evened * (1 + 0.25 * tone * tone), distance / (spacing * exclusionDistance(MOST_SURPLUS)));
  }
}
