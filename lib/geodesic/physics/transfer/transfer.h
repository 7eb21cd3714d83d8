// Radiative transfer: the light that a medium adds and absorbs along each ray, from the camera backwards.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "geodesic/physics/transfer/medium.h"
#include "geodesic/physics/transfer/path_walk.h"

namespace geodesic::internal {

/// How wide a ray is before the hole has bent it: in M for a camera at infinity, and otherwise in radians.
using PixelWidth = double;

/// Turns a unit of a medium's emission into the light that the camera sees, given its shift and its radius.
/// `Light` is what the transfer carries: a double for grey, or Rgb.
template <class Light>
using Tint = std::function<Light(double shift, double radius)>;

/// What a ray finds in a medium.
template <class Light>
struct MediumLight {
  Light light = {};    ///< It is NaN if the ray has failed.
  double opacity = 0;  ///< The share of the light from behind that the medium hides.
  bool has_failed = false;
};

/// Light that is emitted at one place on a ray, by gas that absorbs none. Other gas in front of it may dim
/// it.
template <class Light>
struct Emission {
  std::size_t ray;
  double time;    ///< The Mino time since the camera.
  int crossings;  ///< How often the ray has crossed the equatorial plane before.
  Light light;
};

/// Lets a transparent medium shine through another one. Both lists are in order of ray, and then of time.
template <class Light>
struct EmissionLists {
  std::span<const Emission<Light>> embedded = {};  ///< Light to add, as far as this medium lets it through.
  std::vector<Emission<Light>>* emitted =
      nullptr;                ///< If it is set, this medium's own light is appended to it.
  std::size_t first_ray = 0;  ///< The number that the lists give to the batch's first ray.
};

/// Returns the part of such a list that belongs to one ray.
template <class Light>
std::span<const Emission<Light>> emissions_of(std::span<const Emission<Light>> all, std::size_t ray) {
  return {std::ranges::lower_bound(all, ray, {}, &Emission<Light>::ray),
          std::ranges::upper_bound(all, ray, {}, &Emission<Light>::ray)};
}

class Transfer {
 public:
  Transfer(std::unique_ptr<Medium> medium, const TransferSetup& setup);

  const Medium& medium() const { return *medium_; }

  /// Fills the first `rays.count` results. For a moving camera, `energies` holds each ray's energy for the
  /// solvers' observer over that for the camera; otherwise it is empty.
  template <class Light>
  void integrate(const RayBatch& rays, std::span<const double> energies, PixelWidth width,
                 const Tint<Light>& tint, std::span<MediumLight<Light>> results,
                 const EmissionLists<Light>& lists = {}) const;

 private:
  std::unique_ptr<Medium> medium_;
  MediumOutline outline_;
  MediumPaths paths_;
};

}  // namespace geodesic::internal
