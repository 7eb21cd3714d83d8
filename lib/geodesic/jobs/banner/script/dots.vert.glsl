// Finds where a parcel is seen, by Newton's method on the bicubic interpolant of the inverse lens map.
// It uses no trigonometry, whose accuracy varies between GPUs. segment.js describes the attributes.
layout(location = 0) in vec4 orbit;  // column, ring, phase and rate
layout(location = 1) in vec4 look;   // first size, last size, opacity and order

// Each texel is a node's x, y, phase and clearance. The orders lie one above another. Each row begins one column early.
uniform sampler2D nodes;
uniform vec2 progress;  // The seconds and the fraction of the segment that have passed.
uniform vec4 frame;     // The centre and the size of the picture, on the image plane.
uniform vec2 samples;   // The size of the picture in samples.
uniform float border;   // The samples around the picture, so that the centre of every dot lies in the viewport.
uniform float dot_radius;

flat out vec4 disc;  // The centre and the radius in samples, and the strength. A dot that is not drawn has no radius.

const float TURN = 6.28318530718;
const float COLUMNS = 256.0;
const float RINGS = 64.0;

// The Lagrange weights of values at -1, 0, 1 and 2, for the interpolating cubic and its derivative at t.
vec4 cubic(float t) {
  return vec4(-t * (t - 1.0) * (t - 2.0) / 3.0, (t + 1.0) * (t - 1.0) * (t - 2.0), -(t + 1.0) * t * (t - 2.0),
              (t + 1.0) * t * (t - 1.0) / 3.0) / 2.0;
}
vec4 cubic_slope(float t) {
  return vec4(t * (1.0 - t / 2.0) - 1.0 / 3.0, t * (1.5 * t - 2.0) - 0.5, t * (1.0 - 1.5 * t) + 1.0, t * t / 2.0 - 1.0 / 6.0);
}

vec4 across_rings(ivec2 first, vec4 weights) {
  return mat4(texelFetch(nodes, first, 0), texelFetch(nodes, first + ivec2(0, 1), 0),
              texelFetch(nodes, first + ivec2(0, 2), 0), texelFetch(nodes, first + ivec2(0, 3), 0)) * weights;
}

// Returns the interpolated node at which the parcel is seen. Its clearance is negative if there is none.
vec4 find_image() {
  float ring = floor(clamp(orbit.y, 1.0, RINGS - 2.0));
  vec4 weights = cubic(orbit.y - ring);
  int row = int(look.w * (RINGS + 1.0) + ring) - 1;
  float phase = orbit.z + orbit.w * progress.x;
  float column = orbit.x;
  for (int attempt = 0; attempt < 24; ++attempt) {
    column -= COLUMNS * floor(column / COLUMNS);
    int left = int(clamp(column, 0.0, COLUMNS - 1.0));
    mat4 around = mat4(across_rings(ivec2(left, row), weights), across_rings(ivec2(left + 1, row), weights),
                       across_rings(ivec2(left + 2, row), weights), across_rings(ivec2(left + 3, row), weights));
    vec4 node = around * cubic(column - float(left));
    vec4 slope = around * cubic_slope(column - float(left));
    float miss = phase - node.z;
    float shift = (miss - TURN * round(miss / TURN)) / slope.z;
    if (abs(shift) < 0.02) return node + shift * slope;
    column += clamp(shift, -4.0, 4.0);
  }
  return vec4(0.0, 0.0, 0.0, -1.0);
}

void main() {
  float area = mix(look.x * look.x, look.y * look.y, progress.y);
  vec4 node = look.w < 0.0 || area == 0.0 ? vec4(orbit.xy, 0.0, 1.0) : find_image();
  vec2 center = ((node.xy - frame.xy) / frame.zw + 0.5) * samples + border;
  float radius = node.w < 0.0 ? 0.0 : dot_radius * sqrt(area);
  float ground = to_linear(greys.x);
  disc = vec4(center, radius, (to_linear(mix(greys.x, greys.y, look.z)) - ground) / (to_linear(greys.y) - ground));
  gl_Position = vec4(2.0 * center / (samples + 2.0 * border) - 1.0, radius > 0.0 ? 0.0 : 2.0, 1.0);
  gl_PointSize = 2.0 * radius + 2.0;
}
