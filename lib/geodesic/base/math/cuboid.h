// Tests points and axis-aligned boxes against one oriented box. The quick tests handle four at a time in
// float32. They allow for their own rounding, so they never reject a point that the exact test accepts.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "geodesic/base/math/four_floats.h"
#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// A box whose edges run along any three perpendicular axes.
struct Cuboid {
  Vec3 center;
  Axes axes;
  Vec3 half_size;  ///< Along `right`, `up` and `forward`.
};

/// An axis-aligned box.
struct Bounds {
  Vec3 center, half_size;
};

/// Four axis-aligned boxes. Different threads may set different ones, so they are stored as plain floats: a
/// compiler may set one lane of a SIMD vector by rewriting all four.
struct FourBounds {
  using Coordinates = std::array<std::array<float, 4>, 3>;

  alignas(FourFloats) Coordinates center = {};
  Coordinates half_size = {};

  void set(std::size_t index, const Bounds& bounds) {
    const auto put = [index](Vec3 v, Coordinates& into) {
      into[0][index] = static_cast<float>(v.x);
      into[1][index] = static_cast<float>(v.y);
      into[2][index] = static_cast<float>(v.z);
    };
    put(bounds.center, center);
    put(bounds.half_size, half_size);
  }
};

/// The x, y and z coordinates of a list of points.
using FloatPoints = std::array<std::vector<float>, 3>;

class BoxTest {
 public:
  /// Nothing that is tested may be farther from the origin than `extent`.
  BoxTest(const Cuboid& box, double extent)
      : slabs_{Slab(box.axes.up, box.center, box.half_size.y, extent),
               Slab(box.axes.right, box.center, box.half_size.x, extent),
               Slab(box.axes.forward, box.center, box.half_size.z, extent)} {}

  bool holds(Vec3 point) const {
    return max(slabs_[0].gap(point), max(slabs_[1].gap(point), slabs_[2].gap(point))) <= 0;
  }

  /// Returns a bit for each of `kCount` points from index `first` on. It is 0 only if the point is outside.
  template <std::size_t kCount>
  unsigned may_hold(const FloatPoints& points, std::size_t first) const {
    FourIntegers bits = {};
    unrolled<kCount / 4>([&](auto group) {
      std::array<FourFloats, 3> four;
      unrolled<3>([&](auto axis) { four[axis] = four_at(&points[axis][first + 4 * group]); });
      const auto is_inside = [&](const Slab& slab) { return slab.distance(four) <= slab.padded_half_width; };
      bits |= is_inside(slabs_[0]) & is_inside(slabs_[1]) & is_inside(slabs_[2]) &
              kLaneBits << static_cast<int>(4 * group);
    });
    return or_of_lanes(bits);
  }

  /// Returns a bit for each of the four boxes. It is 0 only if a face of this box separates the two.
  unsigned may_meet(const FourBounds& bounds) const {
    const FourVectors centers = vectors_of(bounds.center);
    const FourVectors half_sizes = vectors_of(bounds.half_size);
    const auto overlaps = [&](const Slab& slab) {
      return slab.distance(centers) <= slab.padded_half_width + dot(slab.magnitudes, half_sizes);
    };
    return or_of_lanes(overlaps(slabs_[0]) & overlaps(slabs_[1]) & overlaps(slabs_[2]) & kLaneBits);
  }

 private:
  using FourVectors = std::array<FourFloats, 3>;

  static constexpr FourIntegers kLaneBits = {1, 2, 4, 8};

  static FourVectors vectors_of(const FourBounds::Coordinates& axes) {
    return {four_at(axes[0].data()), four_at(axes[1].data()), four_at(axes[2].data())};
  }
  static unsigned or_of_lanes(FourIntegers bits) {
    return static_cast<unsigned>((bits[0] | bits[1]) | (bits[2] | bits[3]));
  }
  static FourFloats magnitude(FourFloats x) {
    return std::bit_cast<FourFloats>(std::bit_cast<FourIntegers>(x) & INT32_MAX);
  }
  static FourFloats dot(const FourVectors& a, const FourVectors& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  /// The space between two opposite faces.
  struct Slab {
    Slab(Vec3 unit_normal, Vec3 center, double half, double extent)
        : normal(unit_normal),
          middle(internal::dot(normal, center)),
          half_width(half),
          normals{repeated(normal.x), repeated(normal.y), repeated(normal.z)},
          magnitudes{magnitude(normals[0]), magnitude(normals[1]), magnitude(normals[2])},
          middles(repeated(middle)),
          // The margin is 16 times the rounding error of float32, which is more than the tests accumulate.
          padded_half_width(repeated(half + 0x1p-20 * (extent + std::abs(middle) + half))) {}

    double gap(Vec3 point) const { return std::abs(internal::dot(normal, point) - middle) - half_width; }
    FourFloats distance(const FourVectors& points) const { return magnitude(dot(normals, points) - middles); }

    Vec3 normal;
    double middle, half_width;
    FourVectors normals, magnitudes;
    FourFloats middles, padded_half_width;
  };

  std::array<Slab, 3> slabs_;
};

}  // namespace geodesic::internal
