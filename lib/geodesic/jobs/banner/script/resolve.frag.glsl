// Averages a pixel's samples in linear light, and gives the ink with the alpha that colors.js explains.
uniform sampler2D coverage;
uniform int samples_per_side;
uniform int first_sample;
uniform vec4 ink;
out vec4 color;

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * samples_per_side + first_sample;
  float sum = 0.0;
  for (int row = 0; row < samples_per_side; ++row) {
    for (int column = 0; column < samples_per_side; ++column) {
      vec4 share = texelFetch(coverage, corner + ivec2(column, row), 0);
      sum += mix(share.g < 1.0 ? share.g / FAINT_GAIN : share.r, 1.0, share.a);
    }
  }
  float light = mix(to_linear(greys.x), to_linear(greys.y), sum / float(samples_per_side * samples_per_side));
  color = vec4(ink.rgb, 1.0) * ink.a * clamp((to_code(light) - greys.x) / (greys.y - greys.x), 0.0, 1.0);
}
