// The twin trace, for spin 0 and a distant camera. It applies classical RK4 to the Schwarzschild orbit
// equation d2u/dphi2 = 3u^2 - u, where u = 1/r and phi is the angle in the ray's own plane.

struct Orbit {
  real u;
  real rate;  // du/dphi
};

// Returns d2u/dphi2.
real bending(real u) { return mul(u, mad(3.0f, u, -1.0f)); }

Orbit next_orbit(Orbit now, real half_step, real sixth_step) {
  real bend_1 = bending(now.u);
  real rate_2 = mad(half_step, bend_1, now.rate);
  real bend_2 = bending(mad(half_step, now.rate, now.u));
  real rate_3 = mad(half_step, bend_2, now.rate);
  real bend_3 = bending(mad(half_step, rate_2, now.u));
  real rate_4 = mad(scene.step_size, bend_3, now.rate);
  real bend_4 = bending(mad(scene.step_size, rate_3, now.u));
  Orbit next;
  next.u = mad(sixth_step, mad(2.0f, add(rate_2, rate_3), add(now.rate, rate_4)), now.u);
  next.rate = mad(sixth_step, mad(2.0f, add(bend_2, bend_3), add(bend_1, bend_4)), now.rate);
  return next;
}

// A ray's initial conditions. Its position at the angle phi is (cos(phi) start + sin(phi) ahead)/u.
struct Launch {
  flag central;  // Whether the ray is aimed straight at the hole.
  Orbit orbit;
  vec3 start;
  vec3 ahead;
  real steps_to_plane;
  // This points to the next crossing of the equatorial plane. Crossings are half a turn apart.
  vec3 node;
};

Launch launch_twin(real x, real y) {
  Launch ray;
  real b2 = mad(x, x, mul(y, y));
  ray.central = b2 < 1.0e-12f;
  b2 = larger(b2, 1.0e-12f);
  real u = inverse_root(mad(scene.start_distance, scene.start_distance, b2));
  real slope = mul(scene.start_distance, inverse_root(b2));
  ray.orbit.u = u;
  ray.orbit.rate = mul(u, root(mad(slope, slope, add(u, u))));  // sqrt(1/b^2 - u^2 (1 - 2u))
  ray.start = scaled(u, in_world(x, y, -scene.start_distance));
  ray.ahead = scaled(u, in_world(mul(slope, x), mul(slope, y), root(b2)));

  // A ray that starts in the plane has not crossed it, and one that stays there never does.
  real height = abs(ray.start.z);
  real approach = select(ray.start.z > 0.0f, -ray.ahead.z, select(height > 0.0f, ray.ahead.z, -abs(ray.ahead.z)));
  real steps = mul(angle_of(height, approach), reciprocal(scene.step_size));
  ray.steps_to_plane = select(height > 0.0f || approach < 0.0f, steps, 1.0e30f);
  ray.node = moved(scaled(approach, ray.start), height, ray.ahead);
  return ray;
}

// Returns the ray's direction of travel, given its orbit after that many steps.
vec3 heading(Launch ray, Orbit orbit, real steps) {
  Turn turn = turn_by(mul(steps, scene.step_size));
  real along_start = -mad(orbit.rate, turn.cosine, mul(orbit.u, turn.sine));
  real along_ahead = sub(mul(orbit.u, turn.cosine), mul(orbit.rate, turn.sine));
  return direction_of(moved(scaled(along_start, ray.start), along_ahead, ray.ahead));
}

// Traces the ray through the point (x, y) of the image plane, in M.
Ending trace_twin(vec3 point) {
  real x = zero_below(point.x, 1.0e-9f);
  Launch ray = launch_twin(x, zero_below(point.y, 1.0e-9f));
  real half_step = mul(0.5f, scene.step_size);
  real sixth_step = mul(0.166666667f, scene.step_size);
  real half_turn = mul(3.14159265f, reciprocal(scene.step_size));
  Orbit now = ray.orbit;
  Orbit last = now;
  real last_step = 0.0f;
  flag going = !ray.central;
  Ending ending;
  ending.escaped = ending.stopped = going && ray.central;
  for (int steps = 1; float(steps) <= scene.max_steps && any_lane(going); ++steps) {
    Orbit next = next_orbit(now, half_step, sixth_step);
    flag crossed = going && ray.steps_to_plane <= 1.0f;
    if (any_lane(crossed)) {
      real u = mad(ray.steps_to_plane, sub(next.u, now.u), now.u);
      ending.stopped = ending.stopped || cross_plane(crossed, u, ray.node.x, ray.node.y);
      ray.node = choose(crossed, scaled(-1.0f, ray.node), ray.node);
      ray.steps_to_plane = select(crossed, add(ray.steps_to_plane, half_turn), ray.steps_to_plane);
      going = going && !ending.stopped;
    }
    ray.steps_to_plane = sub(ray.steps_to_plane, 1.0f);
    flag leaving = going && next.rate < 0.0f && next.u < scene.escape_u;
    if (any_lane(leaving)) {
      last.u = select(leaving, next.u, last.u);
      last.rate = select(leaving, next.rate, last.rate);
      last_step = select(leaving, float(steps), last_step);
      ending.escaped = ending.escaped || leaving;
      going = going && !leaving;
    }
    going = going && next.u <= scene.horizon_u;
    now = next;
  }
  ending.sky = heading(ray, last, last_step);
  ending.energy = 1.0f;
  ending.angular_momentum = mul(scene.twist, x);
  return ending;
}
