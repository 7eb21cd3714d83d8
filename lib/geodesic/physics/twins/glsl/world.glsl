// The camera's axes and the thin disk, which all traces share. The spin axis is +z.

real pixel_size(real pixels) { return mul(scene.span, reciprocal(pixels)); }

// Converts a vector to the world's axes from those that face the hole from an azimuth of 0.
vec3 in_world(real right, real up, real forward) {
  return vec3(-mad(up, scene.cos_inclination, mul(forward, scene.sin_inclination)), right,
              sub(mul(up, scene.sin_inclination), mul(forward, scene.cos_inclination)));
}

// How a ray ends. If it neither escaped nor was stopped by the disk, it counts as captured.
struct Ending {
  flag escaped;
  flag stopped;
  vec3 sky;
  real energy;
  real angular_momentum;
};

// Whether a step from one height to another crosses the equatorial plane. Starting in it does not count.
flag crosses_plane(real from, real to) {
  return (from > 1.0e-20f && to <= 1.0e-20f) || (from < -1.0e-20f && to >= -1.0e-20f);
}

// Reports a crossing of the equatorial plane at the radius 1/u, in the direction (x, y) from the hole.
// Returns whether the ray stops there.
flag cross_plane(flag crossed, real u, real x, real y) {
  flag within = crossed && u > scene.disk_inner_u;
  flag hit = crossed && !within && u >= scene.disk_outer_u;
  return note_crossing(crossed, hit, within, u, x, y);
}

struct Light {
  real radius;
  real shift;  // The ratio g of observed to emitted frequency.
  real flux;  // The observed flux, g^4 F/F_max.
};

real flux_term(real x, real weight, real from, real scale) {
  return mul(weight, logarithm(mul(larger(sub(x, from), 1.0e-9f), scale)));
}

// These two are the numerator of the flux at x = sqrt(r), and the factor x^3 - 3x + 2a of its denominator.
real disk_torque(real x) {
  real torque = sub(sub(x, scene.isco_x), flux_term(x, scene.weight_1, scene.root_1, scene.scale_1));
  torque = sub(torque, flux_term(x, scene.weight_2, scene.root_2, scene.scale_2));
  torque = sub(torque, flux_term(x, scene.weight_3, scene.root_3, scene.scale_3));
  return larger(sub(torque, flux_term(x, scene.weight_4, scene.root_4, scene.scale_4)), 0.0f);
}

real orbit_polynomial(real x, real radius) {
  return larger(mad(x, sub(radius, 3.0f), add(scene.spin, scene.spin)), 1.0e-9f);
}

// Returns the light of the gas on the circular orbit at the Boyer-Lindquist radius 1/u, which must not be
// inside the ISCO. The flux F is that of Page and Thorne (1974, eq. 15n).
Light light_from(real u, real energy, real angular_momentum) {
  Light light;
  light.radius = reciprocal(u);
  real x = inverse_root(u);
  real x3 = mul(light.radius, x);
  real cubic = orbit_polynomial(x, light.radius);

  // The shift is g = sqrt(x^3 cubic)/(E (x^3 + a) - L). It is capped at g E = sqrt(3), which no Kerr geodesic
  // exceeds but a ray with imitated spin could.
  real clock = root(mul(x3, cubic));
  real doppler = sub(mul(energy, add(x3, scene.spin)), angular_momentum);
  light.shift = mul(clock, reciprocal(larger(doppler, mul(0.577350269f, mul(energy, clock)))));

  real emitted = mul(disk_torque(x), mul(mul(u, u), mul(scene.flux_scale, reciprocal(cubic))));
  real shift2 = mul(light.shift, light.shift);
  light.flux = settled(mul(mul(shift2, shift2), emitted));
  return light;
}

real azimuth_of(real x, real y) { return settled(angle_of(settled(y), settled(x))); }
