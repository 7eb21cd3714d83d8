// An everyday black-hole shader: spin 0, a thin disk, a distant camera. It divides and takes roots and sines
// as the driver sees fit. With these constants it shows scenes/luminet.json.
// Writes flux, radius, azimuth, order; or 0, 0, 0, -1 where the ray misses the disk.

const float INCLINATION = 80.0;
const float FIELD_WIDTH = 61.0;
const vec2 CENTER = vec2(0.0, -1.5);
const float INNER = 6.0;
const float OUTER = 90.0;
const float START = 200.0;
const float STEP = 0.03;

// Page and Thorne's flux, over its peak.
float emission(float r) {
  float x = sqrt(r), s3 = sqrt(3.0), s6 = sqrt(6.0);
  float torque = x - s6 + 0.5 * s3 * log((x + s3) * (s6 - s3) / ((x - s3) * (s6 + s3)));
  return max(torque, 0.0) / ((r - 3.0) * r * r * x) / 1.1458947e-4;
}

// The orbit equation, for s = (u, du/dphi) and u = 1/r.
vec2 rate(vec2 s) { return vec2(s.y, 3.0 * s.x * s.x - s.x); }

vec4 trace(vec2 p) {
  float i = radians(INCLINATION);
  vec3 toCamera = vec3(sin(i), 0.0, cos(i));
  vec3 offset = p.x * vec3(0.0, 1.0, 0.0) + p.y * vec3(-cos(i), 0.0, sin(i));
  float b = length(p);
  if (b == 0.0) return vec4(0.0, 0.0, 0.0, -1.0);
  vec3 side = offset / b;

  float first = atan(b, START);
  float u = sin(first) / b;
  vec2 s = vec2(u, sqrt(1.0 / (b * b) - u * u * (1.0 - 2.0 * u)));
  float height = cos(first) * toCamera.z + sin(first) * side.z;
  int order = 0;
  for (int n = 1; n <= 800; n++) {
    vec2 k1 = rate(s), k2 = rate(s + 0.5 * STEP * k1), k3 = rate(s + 0.5 * STEP * k2), k4 = rate(s + STEP * k3);
    vec2 next = s + STEP / 6.0 * (k1 + 2.0 * k2 + 2.0 * k3 + k4);
    float phi = first + float(n) * STEP;
    float nextHeight = cos(phi) * toCamera.z + sin(phi) * side.z;
    if ((height > 0.0) != (nextHeight > 0.0)) {
      float t = height / (height - nextHeight);
      float r = 1.0 / mix(s.x, next.x, t);
      if (r >= INNER && r <= OUTER) {
        float at = phi - (1.0 - t) * STEP;
        vec3 hit = cos(at) * toCamera + sin(at) * side;
        float g = sqrt(1.0 - 3.0 / r) / (1.0 + p.x * sin(i) / (r * sqrt(r)));
        return vec4(g * g * g * g * emission(r), r, atan(hit.y, hit.x), float(order));
      }
      order++;
    }
    s = next;
    height = nextHeight;
    if (s.x > 0.5 || s.x < 0.0) break;
  }
  return vec4(0.0, 0.0, 0.0, -1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = (fragCoord - 0.5 * iResolution.xy) * FIELD_WIDTH / iResolution.x;
  fragColor = trace(CENTER + p);
}
