// Derives the horizon, the ISCO and the disk's flux from the spin, so that the spin can be a uniform. Equation
// numbers are those of Bardeen, Press and Teukolsky (1972), and x is sqrt(r).

// Returns x at the circular photon orbit, the largest root of x^3 - 3x + 2a (eq. 2.17). With y = x - 1 that is
// y^2 (y + 3) = 2(1 - a), which Newton's method solves without cancellation.
real photon_orbit_x(real slack) {
  real y = root(mul(0.666666667f, slack));
  for (int pass = 0; pass < 5; ++pass) {
    real excess = sub(mul(mul(y, y), add(y, 3.0f)), add(slack, slack));
    y = sub(y, mul(excess, reciprocal(mul(y, mad(3.0f, y, 6.0f)))));
  }
  return add(y, 1.0f);
}

// Returns x at the ISCO (eq. 2.20). With s = 1 - a, it solves y^3 (y + 4) = s (8y + 2 + 3s).
real stable_orbit_x(real slack) {
  real y = 2.0f;
  for (int pass = 0; pass < 20; ++pass) {
    real y2 = mul(y, y);
    real excess = sub(mul(mul(y2, y), add(y, 4.0f)), mul(slack, mad(8.0f, y, mad(3.0f, slack, 2.0f))));
    y = sub(y, mul(excess, reciprocal(mad(y2, mad(4.0f, y, 12.0f), mul(-8.0f, slack)))));
  }
  return add(y, 1.0f);
}

real unscaled_flux(real x) {
  real radius = mul(x, x);
  return mul(disk_torque(x), reciprocal(mul(mul(radius, radius), orbit_polynomial(x, radius))));
}

// Returns the disk's greatest flux, by golden-section search. At any spin it lies below 1.3 times the ISCO's x.
real peak_flux() {
  real near_end = scene.isco_x;
  real far_end = mul(1.3f, scene.isco_x);
  real best_x = mad(0.381966011f, sub(far_end, near_end), near_end);
  real best = unscaled_flux(best_x);
  for (int pass = 0; pass < 16; ++pass) {
    real x = mad(0.381966011f, sub(far_end, best_x), best_x);
    real flux = unscaled_flux(x);
    flag is_better = flux > best;
    far_end = select(is_better, far_end, near_end);
    near_end = select(is_better, best_x, x);
    best_x = select(is_better, x, best_x);
    best = larger(flux, best);
  }
  return best;
}

// Fills in the terms of the flux (Page and Thorne 1974, eq. 15n) from the three roots of x^3 - 3x + 2a.
void set_flux_terms(real a, real largest) {
  real gap = root(larger(mad(mul(-3.0f, largest), largest, 12.0f), 1.0e-30f));
  scene.root_1 = largest;
  scene.root_3 = mul(-0.5f, add(largest, gap));
  scene.root_2 = mul(add(a, a), reciprocal(mul(largest, -scene.root_3)));
  scene.root_4 = 0.0f;
  scene.weight_1 = mul(0.5f, sub(scene.root_1, a));
  scene.weight_2 = mul(0.5f, sub(scene.root_2, a));
  scene.weight_3 = mul(0.5f, sub(scene.root_3, a));
  scene.weight_4 = mul(1.5f, a);
  scene.scale_1 = reciprocal(sub(scene.isco_x, scene.root_1));
  scene.scale_2 = reciprocal(sub(scene.isco_x, scene.root_2));
  scene.scale_3 = reciprocal(sub(scene.isco_x, scene.root_3));
  scene.scale_4 = reciprocal(scene.isco_x);
  scene.flux_scale = reciprocal(peak_flux());
}

// The disk begins at its own inner edge or at the ISCO, whichever is farther out.
void set_spin(real given) {
  real a = zero_below(larger(smaller(given, 0.999999f), -0.999999f), 1.0e-9f);
  real slack = sub(1.0f, a);
  scene.spin = a;
  scene.horizon_u = reciprocal(add(1.0f, root(mul(slack, add(1.0f, a)))));
  scene.isco_x = stable_orbit_x(slack);
  scene.disk_inner_u = smaller(scene.disk_inner_u, reciprocal(mul(scene.isco_x, scene.isco_x)));
  set_flux_terms(a, photon_orbit_x(slack));
}
