// The trace of the true Kerr metric. It applies classical RK4, in Mino time, to these equations, which follow
// from Bardeen, Press and Teukolsky (1972, eqs. 2.9 and 2.10) and are regular at infinity and on the axis:
//   u'' = (a^2 E^2 - Q - L^2) u + 3K u^2 - 2a^2 Q u^3,
//   n'' = a^2 E^2 n_z z - (Q + L^2 + 2a^2 E^2 n_z^2) n,
//   drag' = a u (aLu - 2E)/(1 - 2u + a^2 u^2).
// Here u is 1/r, z is the spin axis, and the unit vector from the hole is n turned about z by the angle drag.

struct KerrState {
  real u;
  real u_rate;
  vec3 n;
  vec3 n_rate;
  real drag;
};

// A ray's constants of motion, combined as the equations need them.
struct KerrRay {
  real spin_energy2;  // a^2 E^2
  real total;         // Q + L^2
  real linear_term;   // These three are the coefficients of u''.
  real square_term;
  real cube_term;
  real drag_constant;  // -2aE
  real drag_slope;     // a^2 L
  real step_size;
};

KerrState kerr_rates(KerrRay ray, KerrState now) {
  real u = now.u;
  real pull = -mad(add(ray.spin_energy2, ray.spin_energy2), mul(now.n.z, now.n.z), ray.total);
  real delta = larger(mad(u, mad(mul(scene.spin, scene.spin), u, -2.0f), 1.0f), 1.0e-6f);
  KerrState rates;
  rates.u = now.u_rate;
  rates.u_rate = mul(u, mad(u, mad(u, ray.cube_term, ray.square_term), ray.linear_term));
  rates.n = now.n_rate;
  rates.n_rate = vec3(mul(pull, now.n.x), mul(pull, now.n.y), mul(add(pull, ray.spin_energy2), now.n.z));
  rates.drag = mul(mul(u, mad(ray.drag_slope, u, ray.drag_constant)), reciprocal(delta));
  return rates;
}

// Returns from + k*rates.
KerrState kerr_moved(KerrState from, real k, KerrState rates) {
  KerrState to;
  to.u = mad(k, rates.u, from.u);
  to.u_rate = mad(k, rates.u_rate, from.u_rate);
  to.n = moved(from.n, k, rates.n);
  to.n_rate = moved(from.n_rate, k, rates.n_rate);
  to.drag = mad(k, rates.drag, from.drag);
  return to;
}

KerrState kerr_step(KerrRay ray, KerrState now, real dt) {
  real half_dt = mul(0.5f, dt);
  KerrState first = kerr_rates(ray, now);
  KerrState second = kerr_rates(ray, kerr_moved(now, half_dt, first));
  KerrState third = kerr_rates(ray, kerr_moved(now, half_dt, second));
  KerrState fourth = kerr_rates(ray, kerr_moved(now, dt, third));
  KerrState sum = kerr_moved(kerr_moved(first, 1.0f, fourth), 2.0f, kerr_moved(second, 1.0f, third));
  return kerr_moved(now, mul(0.166666667f, dt), sum);
}

KerrState kerr_choose(flag condition, KerrState a, KerrState b) {
  KerrState chosen;
  chosen.u = select(condition, a.u, b.u);
  chosen.u_rate = select(condition, a.u_rate, b.u_rate);
  chosen.n = choose(condition, a.n, b.n);
  chosen.n_rate = choose(condition, a.n_rate, b.n_rate);
  chosen.drag = select(condition, a.drag, b.drag);
  return chosen;
}

// Returns the part of a step after which a value that runs from `from` to `to` is 0, if it runs straight.
real share_to_zero(real from, real to) {
  return mul(abs(from), reciprocal(larger(larger(abs(sub(from, to)), abs(from)), 1.0e-30f)));
}

// Returns the time in which a value reaches 0 at this rate.
real time_to_zero(real value, real rate) {
  return mul(select(rate < 0.0f, value, -value), reciprocal(larger(abs(rate), 1.0e-25f)));
}

// Returns the unit vector from the hole, a short time after this state.
vec3 outwards_after(KerrState state, real time) {
  Turn turn = turn_by(state.drag);
  return turned(moved(state.n, time, state.n_rate), turn.cosine, turn.sine);
}

// Finds the crossing within a step, by a shorter step and one round of Newton's method, and reports it.
flag kerr_cross(flag crossed, KerrRay ray, KerrState now, real next_height) {
  KerrState close = kerr_step(ray, now, mul(ray.step_size, share_to_zero(now.n.z, next_height)));
  real time = time_to_zero(close.n.z, close.n_rate.z);
  real u = mad(time, close.u_rate, close.u);
  vec3 outwards = outwards_after(close, time);
  return cross_plane(crossed && u > 0.0f, u, outwards.x, outwards.y);
}

// (x, y) is n' along the observer's right and up axes. The step is a fixed angle on the ray's fastest motion.
KerrRay kerr_ray(real energy, real x, real y) {
  real spin_energy = zero_below(mul(scene.spin, energy), 1.0e-9f);
  real cos2 = mul(scene.cos_inclination, scene.cos_inclination);
  real carter = mad(mul(sub(x, spin_energy), add(x, spin_energy)), cos2, mul(y, y));
  real aside = mad(spin_energy, scene.sin_inclination, x);
  real k = mad(aside, aside, mul(y, y));
  real spin2 = mul(scene.spin, scene.spin);
  KerrRay ray;
  ray.spin_energy2 = mul(spin_energy, spin_energy);
  ray.total = mad(-ray.spin_energy2, cos2, mad(x, x, mul(y, y)));
  ray.linear_term = sub(ray.spin_energy2, ray.total);
  ray.square_term = mul(3.0f, k);
  ray.cube_term = mul(mul(-2.0f, spin2), carter);
  ray.drag_constant = mul(-2.0f, spin_energy);
  ray.drag_slope = -mul(spin2, mul(x, scene.sin_inclination));
  ray.step_size = mul(scene.step_size, inverse_root(mad(mul(8.0f, energy), energy, larger(abs(ray.total), k))));
  return ray;
}

// Follows a ray until it reaches u = 0, which is infinitely far out, or the horizon, or the disk.
Ending kerr_follow(real energy, vec3 rates, real u) {
  KerrRay ray = kerr_ray(energy, rates.x, rates.y);
  KerrState now;
  now.u = u;
  now.u_rate = rates.z;
  now.n = from_observer(vec3(0.0f, 0.0f, -1.0f));
  now.n_rate = from_observer(vec3(rates.x, rates.y, 0.0f));
  now.drag = 0.0f;
  KerrState last = now;
  real last_share = 0.0f;
  flag going = u >= 0.0f;
  Ending ending;
  ending.escaped = ending.stopped = !going;
  for (int steps = 1; float(steps) <= scene.max_steps && any_lane(going); ++steps) {
    KerrState next = kerr_step(ray, now, ray.step_size);
    flag crossed = going && crosses_plane(now.n.z, next.n.z);
    if (any_lane(crossed)) ending.stopped = ending.stopped || kerr_cross(crossed, ray, now, next.n.z);
    flag leaving = going && !ending.stopped && next.u <= 0.0f;
    if (any_lane(leaving)) {
      last = kerr_choose(leaving, now, last);
      last_share = select(leaving, share_to_zero(now.u, next.u), last_share);
      ending.escaped = ending.escaped || leaving;
    }
    going = going && !ending.stopped && !leaving && next.u < scene.horizon_u;
    now = next;
  }
  last = kerr_step(ray, last, mul(ray.step_size, last_share));
  ending.sky = direction_of(outwards_after(last, time_to_zero(last.u, last.u_rate)));
  ending.energy = energy;
  ending.angular_momentum = -mul(rates.x, scene.sin_inclination);
  return ending;
}

// Traces a view of the camera. For a distant camera, its x and y are the impact parameters in M.
Ending trace_kerr_twin(vec3 view) {
  vec3 rates = aimed(vec3(view.x, view.y, 0.0f));
  rates.z = 1.0f;
  real energy = 1.0f;
  real u = 0.0f;
  if (scene.distant == 0.0f) {
    Sight sight = sight_along(direction_of(aimed(view)));
    energy = energy_at_infinity(sight);
    u = reciprocal(scene.start_distance);
    real inward_scale = mul(mul(scene.up_scale, scene.up_scale), reciprocal(scene.forward_scale));
    rates = vec3(mul(mul(scene.start_distance, scene.right_scale), sight.momentum.x),
                 mul(mul(scene.start_distance, scene.up_scale), sight.momentum.y), mul(inward_scale, sight.momentum.z));
  }
  return kerr_follow(energy, rates, u);
}
