// Elementary functions built from add, sub, mul and bit casts, which give the same bits on every GPU. A GPU's
// own division, sqrt, log and sin vary by driver.

real mad(real a, real b, real c) { return add(mul(a, b), c); }
real larger(real a, real b) { return select(a > b, a, b); }
real smaller(real a, real b) { return select(a < b, a, b); }
real zero_below(real x, real least) { return select(abs(x) < least, 0.0f, x); }

// Flushes a tiny result to +0. A GPU may drop denormals and the sign of zero, so every platform must.
real settled(real x) { return zero_below(x, 1.0e-25f); }

// Returns 1/x for x > 0, by Newton's method from a first guess made of the bits of x.
real reciprocal(real x) {
  real y = uintBitsToFloat(0x7ef311c7u - floatBitsToUint(x));
  y = mad(y, sub(1.0f, mul(x, y)), y);
  y = mad(y, sub(1.0f, mul(x, y)), y);
  return mad(y, sub(1.0f, mul(x, y)), y);
}

// Returns 1/sqrt(x) for x > 0, in the same way.
real inverse_root(real x) {
  real y = uintBitsToFloat(0x5f375a86u - (floatBitsToUint(x) >> 1u));
  real half_x = mul(0.5f, x);
  y = mad(y, sub(0.5f, mul(mul(half_x, y), y)), y);
  y = mad(y, sub(0.5f, mul(mul(half_x, y), y)), y);
  return mad(y, sub(0.5f, mul(mul(half_x, y), y)), y);
}

real root(real x) { return mul(x, inverse_root(x)); }

// Returns 1 + s/3 + s^2/5 + ..., for |s| < 0.18. That is atanh(t)/t if s = t^2, and atan(t)/t if s = -t^2.
real odd_series(real s) {
  real sum = mad(mad(0.0588235294f, s, 0.0666666667f), s, 0.0769230769f);
  sum = mad(mad(mad(sum, s, 0.0909090909f), s, 0.111111111f), s, 0.142857143f);
  return mad(mad(mad(sum, s, 0.2f), s, 0.333333333f), s, 1.0f);
}

// Returns ln(x) for x > 0, by splitting x into 2^exponent and a mantissa between sqrt(1/2) and sqrt(2).
real logarithm(real x) {
  word bits = floatBitsToUint(x) + 0x004afb0du;
  real exponent = sub(uintBitsToFloat((bits >> 23u) + 0x4b000000u), 8388735.0f);
  real mantissa = uintBitsToFloat((bits & 0x007fffffu) + 0x3f3504f3u);
  real t = mul(sub(mantissa, 1.0f), reciprocal(add(mantissa, 1.0f)));
  return mad(exponent, 0.693147181f, mul(add(t, t), odd_series(mul(t, t))));
}

// Returns atan(y, x), within (-pi, pi].
real angle_of(real y, real x) {
  flag steep = abs(y) > abs(x);
  real rise = select(steep, abs(x), abs(y));
  real run = larger(select(steep, abs(y), abs(x)), 1.0e-30f);
  flag past_eighth = rise > mul(0.414213562f, run);
  real t = mul(select(past_eighth, sub(rise, run), rise), reciprocal(select(past_eighth, add(rise, run), run)));
  real angle = mad(t, odd_series(-mul(t, t)), select(past_eighth, 0.785398163f, 0.0f));
  angle = select(steep, sub(1.57079633f, angle), angle);
  angle = select(x < 0.0f, sub(3.14159250f, angle), angle);
  return select(y < 0.0f, -angle, angle);
}

struct Turn {
  real cosine;
  real sine;
};

// Returns the cosine and the sine. It removes whole turns, sums the Taylor series of half the angle, and
// applies the double-angle formulas.
Turn turn_by(real angle) {
  real turns = mul(angle, 0.159154943f);
  real a = mul(3.14159265f, sub(turns, sub(add(turns, 12582912.0f), 12582912.0f)));
  real s = mul(a, a);
  real sine = mad(mad(mad(1.60590438e-10f, s, -2.50521084e-8f), s, 2.75573192e-6f), s, -1.98412698e-4f);
  sine = mul(a, mad(mad(mad(sine, s, 8.33333333e-3f), s, -0.166666667f), s, 1.0f));
  real cosine = mad(mad(mad(2.08767570e-9f, s, -2.75573192e-7f), s, 2.48015873e-5f), s, -1.38888889e-3f);
  cosine = mad(mad(mad(cosine, s, 4.16666667e-2f), s, -0.5f), s, 1.0f);
  Turn turn;
  turn.cosine = mul(sub(cosine, sine), add(cosine, sine));
  turn.sine = mul(add(sine, sine), cosine);
  return turn;
}

vec3 scaled(real k, vec3 v) { return vec3(mul(k, v.x), mul(k, v.y), mul(k, v.z)); }

// Returns from + k*v.
vec3 moved(vec3 from, real k, vec3 v) { return vec3(mad(k, v.x, from.x), mad(k, v.y, from.y), mad(k, v.z, from.z)); }

// inner and outer are the dot product and the cross product.
real inner(vec3 a, vec3 b) { return mad(a.x, b.x, mad(a.y, b.y, mul(a.z, b.z))); }

vec3 outer(vec3 a, vec3 b) {
  return vec3(sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)), sub(mul(a.x, b.y), mul(a.y, b.x)));
}

vec3 choose(flag condition, vec3 a, vec3 b) {
  return vec3(select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z));
}

// Returns v normalised.
vec3 direction_of(vec3 v) {
  real k = inverse_root(larger(inner(v, v), 1.0e-30f));
  return vec3(settled(mul(k, v.x)), settled(mul(k, v.y)), settled(mul(k, v.z)));
}
