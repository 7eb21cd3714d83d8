// The geometry behind the search for the images of stars: square cells of view vectors, and the patches of
// sky that the lens maps them to.
#pragma once

#include <cassert>

#include "geodesic/base/math/point_tree.h"
#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/styles/color/ray_set.h"

namespace geodesic::internal {

/// A plane that parametrizes view vectors. It is a planar camera's image plane, or one face of a cube around
/// any other camera.
struct Chart {
  Axes axes;
  bool is_flat = true;

  Vec3 view(Point p) const { return is_flat ? Vec3{p.x, p.y, 1} : axes.to_outer(normalized({p.x, p.y, 1})); }
  /// Returns the area in the picture for each unit of area on the chart at `p`.
  double stretch(Point p) const {
    return is_flat ? 1 : 1 / ((1 + squared_length(p)) * sqrt(1 + squared_length(p)));
  }
};

/// A square on a chart.
struct ViewCell {
  Point center;
  double side;

  /// Returns one of the cell's 3×3 sample points, which are numbered row by row from the bottom left.
  Point sample(std::size_t index) const {
    assert(index < 9);
    const auto [row, column] = std::div(static_cast<int>(index), 3);
    return center + side / 2 * Point{column - 1.0, row - 1.0};
  }
  /// Returns whether `p` is inside the cell after scaling the cell about its centre by `share`.
  bool holds(Point p, double share) const {
    return std::abs(p.x - center.x) < share * side / 2 && std::abs(p.y - center.y) < share * side / 2;
  }
};

/// A cell, and the rays through its sample points.
struct SampledCell {
  ViewCell cell;
  std::array<RaySet::Ray, 9> rays;
};

SampledCell sampled(const ViewCell& cell, const Chart& chart, const Lens& lens);

/// Returns the four quarters of each cell. They share samples with it and with each other, so they take 16
/// new rays and not 36.
std::vector<SampledCell> quarters_of(std::span<const SampledCell> cells, const Chart& chart,
                                     const Lens& lens);

/// The derivatives of the position on the sky with respect to a chart's x and y.
struct Jacobian {
  Point along_x, along_y;

  double determinant() const { return along_x.x * along_y.y - along_x.y * along_y.x; }
  double norm() const { return sqrt(squared_length(along_x) + squared_length(along_y)); }
  Point times(Point step) const { return step.x * along_x + step.y * along_y; }
  /// Returns the step on the chart that moves the position on the sky by `q`.
  Point solve(Point q) const {
    return 1 / determinant() * Point{q.x * along_y.y - q.y * along_y.x, along_x.x * q.y - along_x.y * q.x};
  }
};

/// Projects a direction onto the plane that is tangent to the sky at `axes.forward`. The direction must be in
/// the forward hemisphere.
inline Point on_tangent(const Axes& axes, Vec3 direction) {
  const Vec3 d = axes.to_inner(direction);
  return 1 / d.z * Point{d.x, d.y};
}

/// The part of the sky that a cell sees, estimated from its nine samples. Positions are on the plane that is
/// tangent to the sky at the central sample.
class SkyPatch {
 public:
  static constexpr std::size_t kSamples = 9;

  /// Takes the rays of the nine samples. Returns nothing unless they all reach the sky near each other.
  static std::optional<SkyPatch> of(const ViewCell& cell, std::span<const RaySet::Ray> rays);

  const Jacobian& jacobian() const { return jacobian_; }
  /// Returns whether the mapping is smooth enough that the samples bound the patch.
  bool is_outlined() const { return sky_error_ < 0.1 * jacobian_.norm() * cell_.side; }
  /// Returns whether the Jacobian alone locates any image in the cell to a tenth of the cell's side.
  bool is_linear() const { return view_error_ < 0.1 * cell_.side; }

  /// Calls `visit(star, position)` for each star in the patch or within `slack` of it. It stops and returns
  /// false as soon as `visit` returns false.
  template <class Visit>
  bool each_star(const PointTree& stars, double slack, const Visit& visit) const;

  /// A point on the chart, and the Jacobian there.
  struct Image {
    Point at;
    Jacobian jacobian;
  };

  /// Inverts a biquadratic interpolation of the samples, to find the point on the chart that sees `place`.
  /// Returns nothing unless that point is in or very near the cell.
  std::optional<Image> image_of(Point place) const;

  /// Converts a Jacobian from this patch's plane to the one that is tangent to the sky at `other.forward`.
  Jacobian in_plane_of(const Axes& other, const Jacobian& jacobian) const {
    const auto converted = [&](Point slope) {
      const Vec3 step = other.to_inner(axes_.to_outer(Vec3{slope.x, slope.y, 0}));
      return dot(other.forward, axes_.forward) * Point{step.x, step.y};
    };
    return {converted(jacobian.along_x), converted(jacobian.along_y)};
  }

 private:
  std::array<Point, kSamples> places_;
  ViewCell cell_ = {};
  Axes axes_;    ///< `right` runs along the patch's longer side.
  Point reach_;  ///< The patch's half-length and half-width.
  Jacobian jacobian_;
  double sky_error_ = 0;
  double view_error_ = 0;
};

template <class Visit>
bool SkyPatch::each_star(const PointTree& stars, double slack, const Visit& visit) const {
  const Point reach = 1.3 * reach_ + Point{slack, slack};
  // The sphere falls away from its tangent plane by less than half the squared distance. The constant covers
  // rounding errors.
  const double depth = 0.5 * squared_length(reach) + 1e-12;
  return stars.for_each_in({axes_.forward, axes_, {reach.x, reach.y, depth}},
                           [&](std::size_t star, Vec3 direction) {
                             const Point q = on_tangent(axes_, direction);
                             return std::abs(q.x) > reach.x || std::abs(q.y) > reach.y || visit(star, q);
                           });
}

}  // namespace geodesic::internal
