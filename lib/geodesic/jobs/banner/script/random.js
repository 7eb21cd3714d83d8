// Reproducible random numbers and Sobol's sequence. This repeats random.h and sobol.h.

/**
 * Hashes 64 bits with the output function of SplitMix64 (Steele, Lea and Flood 2014).
 * @param {bigint} bits
 */
export function hashBits(bits) {
  bits = BigInt.asUintN(64, bits);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

/**
 * Returns a uniform random number in [0, 1) that depends only on the arguments.
 * @param {number} seed @param {bigint} stream @param {bigint} index
 */
export function randomUnit(seed, stream, index) {
  const key = hashBits((BigInt(seed) << 32n) | stream);
  return Number(hashBits(key + index * 0x9e3779b97f4a7c15n) >> 11n) / 2 ** 53;
}

/** Hash-based Owen scrambling, in the manner of Burley (2020). */
class OwenScrambler {
  /** @param {bigint} key */
  constructor(key) {
    const keys = [key, hashBits(key)];
    this.addends = Int32Array.from(keys, (bits) => Number(BigInt.asIntN(32, bits)));
    this.factors = Int32Array.from(keys, (bits) => Number(BigInt.asIntN(32, bits >> 32n)) | 1);
  }

  /**
   * Returns the scrambled bits in reverse order, as a fraction in (0, 1).
   * @param {number} bits
   */
  fraction(bits) {
    for (let round = 0; round < 2; ++round) {
      bits = Math.imul(bits + this.addends[round], this.factors[round]);
      bits ^= Math.imul(bits, 0x9e3779b6);
    }
    bits = ((bits & 0x55555555) << 1) | ((bits >>> 1) & 0x55555555);
    bits = ((bits & 0x33333333) << 2) | ((bits >>> 2) & 0x33333333);
    bits = ((bits & 0x0f0f0f0f) << 4) | ((bits >>> 4) & 0x0f0f0f0f);
    bits = ((bits & 0x00ff00ff) << 8) | ((bits >>> 8) & 0x00ff00ff);
    return ((((bits << 16) | (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  }
}

/** The first two dimensions of Sobol's sequence (Sobol' 1967). Each key gives a different scrambling. */
export class SobolSequence {
  /** @param {bigint} key */
  constructor(key) {
    this.first = new OwenScrambler(key);
    this.second = new OwenScrambler(~key);
  }

  /** @param {number} index */
  x(index) {
    return this.first.fraction(index);
  }

  /** @param {number} index */
  y(index) {
    index ^= (index & 0xaaaaaaaa) >>> 1;
    index ^= (index & 0xcccccccc) >>> 2;
    index ^= (index & 0xf0f0f0f0) >>> 4;
    index ^= (index & 0xff00ff00) >>> 8;
    return this.second.fraction(index ^ (index >>> 16));
  }
}
