// Turns a ray into a colour. Unlike the trace, this uses the GPU's own functions, so its last bits vary.
uniform highp samplerCube sky;  // The background, in linear light. It is black if none is bound.
uniform float exposure;         // In stops.
uniform float time;             // The gas has orbited for this long, in M.

const int MAX_HITS = 4;
vec3 hits[MAX_HITS];  // u, x, y
int hit_count = 0;

// Returns how much of the light from behind the gas at the radius 1/u hides.
float cover_at(float u) {
  float inwards = (1.0 / scene.disk_outer_u - 1.0 / u) / (1.0 / scene.disk_outer_u - 1.0 / scene.disk_inner_u);
  return OPACITY * smoothstep(0.0, max(FADE, 1.0e-6), inwards);
}

bool note_crossing(bool crossed, bool hit, bool within, float u, float x, float y) {
  if (!hit) return false;
  hits[hit_count++] = vec3(u, x, y);
  return hit_count == MAX_HITS || cover_at(u) == 1.0;
}

// Returns a pattern of about -0.5 to 0.5, which the orbits draw out into streaks.
float streaks_at(float radius, float azimuth) {
  float phase = azimuth - (SHEAR + time) / (radius * sqrt(radius) + scene.spin);
  float across = log(radius);
  float sum = 0.0;
  for (float i = 1.0; i <= 5.0; ++i) {
    float frequency = 9.0 * pow(1.7, i - 1.0);
    sum += pow(0.72, i) * sin(frequency * across + 2.4 * i + 1.6 * sin((1.0 + floor(0.5 * i)) * phase + 4.1 * i + 3.0 * across));
  }
  return 0.2 * sum;
}

// Returns the light of a blackbody, whose temperature is this many times that of the hottest gas.
vec3 blackbody(float temperature) {
  float place = clamp(temperature / BLACKBODY_STEP, 0.0, float(BLACKBODY.length()) - 1.001);
  vec3 fourth_root = mix(BLACKBODY[int(place)], BLACKBODY[int(place) + 1], fract(place));
  return fourth_root * fourth_root * fourth_root * fourth_root;
}

// The observed temperature is the fourth root of the observed flux.
vec3 gas_light(vec3 hit, Ending ending) {
  Light light = light_from(hit.x, ending.energy, ending.angular_momentum);
  return blackbody(sqrt(sqrt(light.flux)) * exp(STREAKS * streaks_at(light.radius, azimuth_of(hit.y, hit.z))));
}

// Compresses values above 0.5 towards 1, as the tone map "soft" does, and applies the sRGB curve.
vec3 for_display(vec3 light) {
  vec3 mapped = mix(light, 1.0 - 0.25 / max(light, 0.5), step(0.5, light));
  return mix(12.92 * mapped, 1.055 * pow(mapped, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, mapped));
}

vec4 color_result(Ending ending) {
  vec3 light = ending.escaped ? max(textureLod(sky, TO_OWN_AXES(ending.sky), 0.0).rgb, 0.0) : vec3(0.0);
  for (int i = hit_count - 1; i >= 0; --i) light = mix(light, gas_light(hits[i], ending), cover_at(hits[i].x));
  return vec4(for_display(exp2(exposure) * light), 1.0);
}
