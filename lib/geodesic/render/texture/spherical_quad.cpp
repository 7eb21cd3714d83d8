#include "geodesic/render/texture/spherical_quad.h"

namespace geodesic::internal {
namespace {

/// Taking differences first keeps the product accurate for a tiny triangle.
double triple_product(Vec3 a, Vec3 b, Vec3 c) { return dot(a, cross(b - a, c - a)); }

/// The formula is that of Van Oosterom and Strackee (1983), equation 8.
double triangle_solid_angle(Vec3 a, Vec3 b, Vec3 c) {
  return 2 * atan2(abs(triple_product(a, b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
}

struct SphericalPolygon {
  /// Three cuts can give a quadrilateral seven corners, or up to 13 if rounding makes it concave.
  std::array<Vec3, 16> corners;
  std::size_t count = 0;

  void add(Vec3 corner) { corners[count++] = corner; }

  /// Returns the part that lies on the side of a great circle to which `normal` points. `origin` is on that
  /// circle. This is one step of the Sutherland-Hodgman algorithm.
  SphericalPolygon cut(Vec3 origin, Vec3 normal) const {
    SphericalPolygon kept;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3 from = corners[i];
      const Vec3 to = corners[(i + 1) % count];
      const double start = dot(normal, from - origin);
      const double end = dot(normal, to - origin);
      if (start >= 0) kept.add(from);
      if ((start >= 0) != (end >= 0)) kept.add(normalized(from + start / (start - end) * (to - from)));
    }
    return kept;
  }

  double solid_angle() const {
    double sum = 0;
    for (std::size_t i = 2; i < count; ++i)
      sum += triangle_solid_angle(corners[0], corners[i - 1], corners[i]);
    return sum;
  }
};

double solid_angle_within(const SphericalQuad& convex, const std::array<Vec3, 3>& triangle) {
  const double sense = triple_product(triangle[0], triangle[1], triangle[2]);
  // The sides of a triangle without area have no defined inside.
  if (abs(sense) <=
      1e-9 * squared_length(triangle[2] - triangle[0]) + 1e-9 * squared_length(triangle[1] - triangle[0]))
    return 0;
  SphericalPolygon polygon;
  for (const Vec3& corner : convex) polygon.add(corner);
  for (std::size_t i = 0; i < triangle.size(); ++i)
    polygon = polygon.cut(triangle[i], sense * cross(triangle[i], triangle[(i + 1) % 3] - triangle[i]));
  return polygon.solid_angle();
}

}  // namespace

double radius_about(Vec3 center, const SphericalQuad& quad) {
  double farthest = 0;
  for (const Vec3& corner : quad) farthest = max(farthest, squared_length(corner - center));
  return sqrt(farthest);
}

double solid_angle_of(const SphericalQuad& quad) {
  return triangle_solid_angle(quad[0], quad[1], quad[2]) + triangle_solid_angle(quad[0], quad[2], quad[3]);
}

double shared_solid_angle(const SphericalQuad& convex, const SphericalQuad& quad) {
  return solid_angle_within(convex, {quad[0], quad[1], quad[2]}) +
         solid_angle_within(convex, {quad[0], quad[2], quad[3]});
}

}  // namespace geodesic::internal
