void main() {
  SET_UP
  vec2 size = resolution.x > 0.0 ? resolution : SIZE;
  vec2 offset = floor(gl_FragCoord.xy) + 0.5 - 0.5 * size;  // Exact.
  float pixel = pixel_size(SPANNED_PIXELS);
  result = RESULT(TRACE(vec3(mad(offset.x, pixel, scene.center_x), mad(offset.y, pixel, scene.center_y), 1.0)));
}
