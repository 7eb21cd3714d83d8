// Gives the share of a sample that a dot covers.
//
// Opaque dots go to alpha, which is blended as if their edges were independent. Where fainter dots overlap, the
// strongest one must show, so those go to red and green, of which blending keeps the maximum.
flat in vec4 disc;
out vec4 coverage;

void main() {
  // An edge that is one sample wide adds pi/12 to a disc's area. A disc that is too small for such an edge fades.
  float radius = sqrt(max(disc.z * disc.z - 1.0 / 12.0, 0.25));
  float share = min(3.0 * disc.z * disc.z, 1.0) * clamp(radius + 0.5 - distance(gl_FragCoord.xy, disc.xy), 0.0, 1.0);
  coverage = disc.w > 0.999 ? vec4(0.0, 0.0, 0.0, share) : disc.w * share * vec4(1.0, FAINT_GAIN, 0.0, 0.0);
}
