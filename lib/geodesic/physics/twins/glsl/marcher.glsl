// The marcher trace, for a pinhole camera. It applies classical RK4 in Cartesian coordinates to p'' = -3 h^2
// p/r^5, whose solutions obey the Schwarzschild orbit equation d2u/dphi2 = 3u^2 - u. The path is therefore
// exact at spin 0. Spin is only imitated, by the weak-field gravitomagnetic (Lense-Thirring) force. The scene's
// switches choose the midpoint method, another rule for the steps and another spin force.

struct Photon {
  vec3 place;
  vec3 velocity;
};

// The coefficients of the central and the gravitomagnetic force, which are constant along a ray.
struct Pull {
  real central;   // -3 h^2, with h = |p x p'|
  real magnetic;  // -2 a E, or -3.6 a for the near-field force
};

vec3 acceleration(Pull pull, vec3 place, vec3 velocity) {
  real u = inverse_root(larger(inner(place, place), 0.01f));
  real u2 = mul(u, u);
  real u3 = mul(u2, u);
  vec3 inwards = scaled(mul(mul(pull.central, u2), u3), place);
  if (scene.spin == 0.0f) return inwards;
  vec3 dipole = moved(vec3(0.0f, 0.0f, 1.0f), mul(mul(-3.0f, place.z), u2), place);
  if (scene.near_field_spin != 0.0f) u3 = mul(u3, u);
  return moved(inwards, mul(pull.magnetic, u3), outer(velocity, dipole));
}

// Returns a + 2b + 2c + d.
vec3 rk4_sum(vec3 a, vec3 b, vec3 c, vec3 d) { return moved(moved(a, 1.0f, d), 2.0f, moved(b, 1.0f, c)); }

// Returns a step that shrinks near the horizon, where the force is strong, and on the way down to the disk.
// The numbers are those of the shader of cloakyard/kerr, converted to M.
real curvature_step(Photon now, real radius, vec3 force) {
  real height_above_horizon = mad(-0.96f, reciprocal(scene.horizon_u), radius);
  real dt = mul(mul(scene.step_size, height_above_horizon), reciprocal(mad(9.0f, root(settled(inner(force, force))), 1.0f)));
  real across = root(mad(now.place.x, now.place.x, mul(now.place.y, now.place.y)));
  flag nears_disk = mul(across, scene.disk_inner_u) > 0.7f && mul(across, scene.disk_outer_u) < 1.25f &&
                    mul(now.place.z, now.velocity.z) < -1.0e-30f;
  dt = select(nears_disk, smaller(dt, larger(mul(0.8f, abs(now.place.z)), 0.1f)), dt);
  return smaller(larger(dt, 0.018f), 9.0f);
}

Photon next_photon(Pull pull, Photon now, real radius) {
  vec3 a1 = acceleration(pull, now.place, now.velocity);
  real dt = mul(scene.step_size, radius);
  if (scene.curvature_steps != 0.0f) dt = curvature_step(now, radius, a1);
  real half_dt = mul(0.5f, dt);
  vec3 v2 = moved(now.velocity, half_dt, a1);
  vec3 a2 = acceleration(pull, moved(now.place, half_dt, now.velocity), v2);
  Photon next;
  if (scene.midpoint != 0.0f) {
    next.place = moved(now.place, dt, v2);
    next.velocity = moved(now.velocity, dt, a2);
    return next;
  }
  vec3 v3 = moved(now.velocity, half_dt, a2);
  vec3 a3 = acceleration(pull, moved(now.place, half_dt, v2), v3);
  vec3 v4 = moved(now.velocity, dt, a3);
  vec3 a4 = acceleration(pull, moved(now.place, dt, v3), v4);
  real sixth_dt = mul(0.166666667f, dt);
  next.place = moved(now.place, sixth_dt, rk4_sum(now.velocity, v2, v3, v4));
  next.velocity = moved(now.velocity, sixth_dt, rk4_sum(a1, a2, a3, a4));
  return next;
}

// Reports a crossing of the equatorial plane within a step, which it treats as straight, and returns whether
// the ray stops there.
flag cross_between(flag going, vec3 from, vec3 to) {
  flag crossed = going && crosses_plane(from.z, to.z);
  if (!any_lane(crossed)) return crossed;
  real share = mul(abs(from.z), reciprocal(larger(abs(sub(from.z, to.z)), abs(from.z))));
  real x = mad(share, sub(to.x, from.x), from.x);
  real y = mad(share, sub(to.y, from.y), from.y);
  return cross_plane(crossed, inverse_root(larger(mad(x, x, mul(y, y)), 0.01f)), x, y);
}

// Follows a photon from the camera. `across2` is the square of its speed across the line to the hole.
Ending march(Photon now, real across2, real energy, real angular_momentum) {
  Ending ending;
  ending.energy = energy;
  ending.angular_momentum = angular_momentum;
  real radius = scene.start_distance;
  Pull pull;
  pull.central = mul(mul(-3.0f, mul(radius, radius)), across2);
  pull.magnetic = mul(mul(-2.0f, scene.spin), energy);
  if (scene.near_field_spin != 0.0f) pull.magnetic = mul(-3.6f, scene.spin);
  flag going = radius > 0.0f;
  ending.escaped = ending.stopped = !going;
  ending.sky = now.velocity;
  for (int steps = 1; float(steps) <= scene.max_steps && any_lane(going); ++steps) {
    Photon next = next_photon(pull, now, radius);
    ending.stopped = ending.stopped || cross_between(going, now.place, next.place);
    real radius2 = larger(inner(next.place, next.place), 0.01f);
    real u = inverse_root(radius2);
    flag leaving = going && !ending.stopped && u < scene.escape_u && inner(next.place, next.velocity) > 0.0f;
    ending.sky = choose(leaving, next.velocity, ending.sky);
    ending.escaped = ending.escaped || leaving;
    going = going && !ending.stopped && !leaving && u <= scene.horizon_u;
    radius = mul(radius2, u);
    now = next;
  }
  ending.sky = direction_of(ending.sky);
  return ending;
}

// Traces the ray that a plain camera sees in the direction (right, up, forward) = (x, y, 1).
Ending trace_marcher(vec3 point) {
  vec3 view = direction_of(vec3(zero_below(point.x, 1.0e-9f), zero_below(point.y, 1.0e-9f), 1.0f));
  Photon photon;
  photon.place = in_world(0.0f, 0.0f, -scene.start_distance);
  photon.velocity = in_world(view.x, view.y, mul(scene.radial_speed, view.z));
  return march(photon, mad(view.x, view.x, mul(view.y, view.y)), mad(scene.drag, view.x, scene.lapse),
               mul(scene.twist, view.x));
}
