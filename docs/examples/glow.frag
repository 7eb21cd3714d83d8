// A black hole with a glowing disk, written as for Shadertoy. It gives colours and nothing else.
// Lengths are in Schwarzschild radii, and y is up.

const vec3 EYE = vec3(0.0, 2.5, 18.0);
const float FOCAL_LENGTH = 1.3;

vec3 gravity(vec3 p, float h2) { return -1.5 * h2 * p / pow(dot(p, p), 2.5); }

vec3 glow(float r, float angle) {
  float heat = 27.0 / (r * r * r);
  float lanes = 0.85 + 0.15 * sin(9.0 * r - 3.0 * angle + iTime);
  return 4.0 * lanes * heat * vec3(1.0, 0.3 + 0.4 * heat, 0.08 + 0.3 * heat) * (1.0 - smoothstep(7.0, 10.0, r));
}

vec3 trace(vec3 p, vec3 v) {
  float h2 = dot(cross(p, v), cross(p, v));
  for (int i = 0; i < 400 && length(p) > 1.0 && length(p) < 40.0; i++) {
    float dt = 0.03 * length(p);
    vec3 from = p;
    vec3 middle = p + 0.5 * dt * v;
    v += dt * gravity(middle, h2);
    p = middle + 0.5 * dt * v;
    if (from.y * p.y >= 0.0) continue;
    vec3 hit = mix(from, p, from.y / (from.y - p.y));
    float r = length(hit);
    if (r > 3.0 && r < 10.0) {
      return glow(r, atan(hit.x, hit.z));
    }
  }
  return vec3(0.0);
}

void mainImage(out vec4 color, in vec2 pixel) {
  vec2 screen = (pixel - 0.5 * iResolution.xy) / iResolution.y;
  vec3 forward = normalize(-EYE);
  vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
  vec3 light = trace(EYE, normalize(screen.x * right + screen.y * cross(right, forward) + FOCAL_LENGTH * forward));
  color = vec4(sqrt(1.0 - exp(-light)), 1.0);
}
