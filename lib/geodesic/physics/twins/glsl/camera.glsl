// A camera at any place and in any orientation, so that these can be uniforms. Rays start in the frame of the
// observer with no angular momentum (Bardeen, Press and Teukolsky 1972, section III), who faces the hole.

vec3 turned(vec3 v, real cosine, real sine) {
  return vec3(sub(mul(cosine, v.x), mul(sine, v.y)), mad(sine, v.x, mul(cosine, v.y)), v.z);
}

// These two convert a vector between the world's axes and the observer's (right, up, forward).
vec3 from_observer(vec3 v) { return turned(in_world(v.x, v.y, v.z), scene.cos_azimuth, scene.sin_azimuth); }

vec3 to_observer(vec3 world) {
  vec3 v = turned(world, scene.cos_azimuth, -scene.sin_azimuth);
  return vec3(v.y, sub(mul(v.z, scene.sin_inclination), mul(v.x, scene.cos_inclination)),
              -mad(v.x, scene.sin_inclination, mul(v.z, scene.cos_inclination)));
}

// A zero vector for `ahead` makes the camera face the hole, and one for `above` puts the spin axis up.
void aim_camera(vec3 ahead, vec3 above) {
  vec3 forward = choose(inner(ahead, ahead) > 0.0f, direction_of(to_observer(ahead)), vec3(0.0f, 0.0f, 1.0f));
  vec3 upwards = direction_of(to_observer(choose(inner(above, above) > 0.0f, above, vec3(0.0f, 0.0f, 1.0f))));
  vec3 right = outer(upwards, forward);
  right = direction_of(choose(inner(right, right) > 1.0e-12f, right, vec3(1.0f, 0.0f, 0.0f)));
  vec3 up = outer(forward, right);
  scene.right_x = right.x;
  scene.right_y = right.y;
  scene.right_z = right.z;
  scene.up_x = settled(up.x);
  scene.up_y = settled(up.y);
  scene.up_z = settled(up.z);
  scene.forward_x = forward.x;
  scene.forward_y = forward.y;
  scene.forward_z = forward.z;
}

// Fills in the observer's frame at the radius 1/u. The three functions of eq. 2.3 are divided by powers of r.
void measure_frame(real u) {
  real au = zero_below(mul(scene.spin, u), 1.0e-9f);
  real au2 = mul(au, au);
  real sigma = mad(au2, mul(scene.cos_inclination, scene.cos_inclination), 1.0f);
  real delta = larger(add(mad(-2.0f, u, 1.0f), au2), 1.0e-9f);
  real sin2 = mul(scene.sin_inclination, scene.sin_inclination);
  real big_a = sub(mul(add(1.0f, au2), add(1.0f, au2)), mul(mul(au2, delta), sin2));
  scene.up_scale = root(sigma);
  scene.right_scale = mul(root(big_a), inverse_root(sigma));
  scene.forward_scale = mul(scene.up_scale, inverse_root(delta));
  scene.lapse = mul(root(mul(sigma, delta)), inverse_root(big_a));
  scene.drift = mul(mul(mul(add(au, au), u), scene.sin_inclination), mul(reciprocal(sigma), inverse_root(delta)));
  scene.drift = zero_below(scene.drift, 1.0e-12f);
  scene.drag = -mul(scene.drift, scene.lapse);
  scene.twist = -mul(mul(scene.right_scale, scene.start_distance), scene.sin_inclination);
  scene.radial_speed = root(larger(mad(-2.0f, u, 1.0f), 1.0e-9f));
}

// Call set_spin first. For a distant camera, only the direction of `position` counts.
void place_camera(vec3 position, vec3 ahead, vec3 above) {
  vec3 outwards = direction_of(position);
  real x = zero_below(outwards.x, 1.0e-9f);
  real y = zero_below(outwards.y, 1.0e-9f);
  real across2 = mad(x, x, mul(y, y));
  real inverse_across = inverse_root(larger(across2, 1.0e-30f));
  scene.cos_azimuth = select(across2 > 0.0f, mul(x, inverse_across), 1.0f);
  scene.sin_azimuth = mul(y, inverse_across);
  scene.sin_inclination = mul(across2, inverse_across);
  scene.cos_inclination = zero_below(outwards.z, 1.0e-9f);
  scene.start_distance = select(scene.distant == 0.0f, inner(position, outwards), 1.0f);
  measure_frame(select(scene.distant == 0.0f, reciprocal(scene.start_distance), 0.0f));
  aim_camera(ahead, above);
}

// Converts a view from the camera's axes to the observer's.
vec3 aimed(vec3 view) {
  vec3 v = scaled(view.z, vec3(scene.forward_x, scene.forward_y, scene.forward_z));
  v = moved(v, view.y, vec3(scene.up_x, scene.up_y, scene.up_z));
  v = moved(v, view.x, vec3(scene.right_x, scene.right_y, scene.right_z));
  return vec3(zero_below(v.x, 1.0e-9f), zero_below(v.y, 1.0e-9f), zero_below(v.z, 1.0e-9f));
}

// Returns the unit vector along which the observer sees a ray that starts along `direction` in flat
// coordinates. The null condition gives the ray's energy.
vec3 seen_along(vec3 direction) {
  vec3 w = vec3(mul(scene.right_scale, direction.x), mul(scene.up_scale, direction.y),
                mul(scene.forward_scale, direction.z));
  real slack = larger(mad(-scene.drift, scene.drift, 1.0f), 1.0e-6f);
  real along = mul(scene.drift, w.x);
  real energy = mul(add(along, root(mad(along, along, mul(slack, inner(w, w))))), reciprocal(slack));
  return direction_of(vec3(mad(scene.drift, energy, w.x), w.y, w.z));
}

// A ray of a pinhole camera, as the observer measures it if the camera measures an energy of 1.
struct Sight {
  vec3 momentum;  // It points along the ray, away from the camera.
  real energy;
};

// `direction` is a unit vector in the observer's axes.
Sight sight_along(vec3 direction) {
  Sight sight;
  sight.momentum = direction;
  sight.energy = 1.0f;
  if (scene.coordinate_launch != 0.0f) sight.momentum = seen_along(direction);
  if (scene.is_static == 0.0f) return sight;
  real gamma = inverse_root(larger(mad(-scene.drift, scene.drift, 1.0f), 1.0e-6f));
  if (scene.coordinate_launch != 0.0f) {
    sight.energy = reciprocal(mul(gamma, mad(-scene.drift, sight.momentum.x, 1.0f)));
    sight.momentum = scaled(sight.energy, sight.momentum);
    return sight;
  }
  sight.energy = mul(gamma, mad(scene.drift, direction.x, 1.0f));
  sight.momentum.x = mul(gamma, add(direction.x, scene.drift));
  return sight;
}

real energy_at_infinity(Sight sight) { return mad(scene.drag, sight.momentum.x, mul(scene.lapse, sight.energy)); }
