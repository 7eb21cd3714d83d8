// Gives the share of a sample that a dot covers. Where dots overlap, blending keeps the greatest share.
flat in vec4 disc;
out vec4 coverage;

void main() {
  // An edge that is one sample wide adds pi/12 to a disc's area. A disc that is too small for such an edge fades.
  float radius = sqrt(max(disc.z * disc.z - 1.0 / 12.0, 0.25));
  float strength = disc.w * min(3.0 * disc.z * disc.z, 1.0);
  float share = strength * clamp(radius + 0.5 - distance(gl_FragCoord.xy, disc.xy), 0.0, 1.0);
  coverage = vec4(share, FAINT_GAIN * share, 0.0, 1.0);
}
