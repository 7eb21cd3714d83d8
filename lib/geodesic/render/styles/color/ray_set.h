// Traced rays in the form that the color style shades and caches, and the footprints that relate them to
// pixels.
#pragma once

#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

class SkyMesh;

/// The results of tracing a list of view vectors, with one ray for each.
struct RaySet {
  /// A crossing of the disk. `lag` is how long before the frame's time the light left, `shift` is the ratio
  /// of observed to emitted frequency, and `order` is 0 for the direct image.
  struct Hit {
    double radius, azimuth, lag, shift, flux;
    int order;
  };

  struct Ray {
    Vec3 sky;         ///< The direction in which it escapes, in the sky's frame, or zero.
    double shift;     ///< The ratio of observed to emitted frequency for light from the sky.
    double topology;  ///< A code that differs between two rays if an edge or a ring lies between them.
    Fate fate;
    std::uint32_t first_hit, hit_count;
  };

  std::span<const Vec3> views;
  std::vector<Ray> rays;
  std::vector<Hit> hits;  ///< The hits of each ray are consecutive, from front to back.
};

/// Returns whether the lens changes too fast along three rays in a row for one footprint to follow it.
/// `pixel_angle` is the angle that a pixel spans on the sky without lensing.
inline bool bends_sharply(const RaySet::Ray& before, const RaySet::Ray& ray, const RaySet::Ray& after,
                          double pixel_angle) {
  if (before.topology != ray.topology || after.topology != ray.topology) return true;
  const double bend = squared_length(before.sky + after.sky - 2 * ray.sky);
  return bend > 0.04 * squared_length(after.sky - before.sky) && bend > square(pixel_angle);
}

/// The mapping from view vectors to the disk and the sky. It joins a tracer with the sky's orientation and
/// the outputs that are wanted of each ray.
struct Lens {
  const Tracer& tracer;
  Axes sky;
  RayOutputs wanted;
  /// If this is set, directions on the sky are interpolated wherever that is accurate.
  const SkyMesh* mesh = nullptr;

  bool interpolates() const { return mesh != nullptr && wanted.sky_direction; }

  /// The result refers to `views`, and does not copy them. Each run of `stencil` views is interpolated by the
  /// same polynomial, so that their differences give derivatives, however close together they are.
  RaySet trace(std::span<const Vec3> views, std::size_t stencil = 1) const;
};

/// A small area of the picture that is shaded as one sample. It has a central ray and two nearby rays, whose
/// differences from it give the filter's size on the disk and the sky. Rays are indices into a RaySet.
struct Footprint {
  std::uint32_t center;
  std::array<std::uint32_t, 2> neighbors;
  std::array<double, 2> scales;  ///< Each side's length divided by the distance to that neighbour.
  std::uint32_t pixel;           ///< The index in its tile of the pixel that it adds to.
  double weight;
};

}  // namespace geodesic::internal
