float order = 0.0;
vec3 first_hit = vec3(0.0);  // u, x, y

bool note_crossing(bool crossed, bool hit, bool within, float u, float x, float y) {
  if (hit) first_hit = vec3(u, x, y);
  if (crossed && !hit) order += 1.0;
  return hit;
}

vec4 hit_result(Ending ending) {
  if (!ending.stopped) return vec4(0.0, 0.0, 0.0, -1.0);
  Light light = light_from(first_hit.x, ending.energy, ending.angular_momentum);
  return vec4(light.flux, light.radius * UNITS_PER_M, azimuth_of(first_hit.y, first_hit.z), order);
}

// The fate is 0 for the horizon, 1 for the disk and 2 for the sky.
vec4 sky_result(Ending ending) {
  return ending.escaped ? vec4(ending.sky, 2.0) : vec4(0.0, 0.0, 0.0, ending.stopped ? 1.0 : 0.0);
}
