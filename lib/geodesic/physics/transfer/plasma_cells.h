// The geometry that the kernels of all polarised media share.
#pragma once

#include "geodesic/physics/transfer/polarized_medium.h"
#include "geodesic/physics/transfer/walker_penrose.h"

namespace geodesic::internal {

/// The frame and the photon at one vector of a panel's nodes.
template <class T>
struct RayNodes {
  RayNodes(const Path& path, const PathStep& step, const NodePanel& nodes, std::size_t first)
      : frame(path.spin, 1.0 / loaded<T>(&nodes.u[first]), loaded<T>(&nodes.height[first])),
        photon(frame.photon({path.energy, path.angular_momentum},
                            slope_at(step.u, loaded<T>(&nodes.time[first])),
                            slope_at(step.n[2], loaded<T>(&nodes.time[first])))),
        duration(loaded<T>(&nodes.jacobian[first])) {}

  /// Stores what follows from the gas's four-velocity and the direction of its field, which are given in
  /// `frame`. `unit_length` is M in cm.
  void store_geometry(const FourVector<T>& velocity, const FourVector<T>& field, double unit_length,
                      std::size_t first, PlasmaCells& plasma) const {
    const RayInGas<T> ray = ray_in_gas(frame, photon, velocity, field);
    store(ray.energy, &plasma.energy[first]);
    store(ray.cos_angle, &plasma.cos_angle[first]);
    store(ray.q, &plasma.q[first]);
    store(ray.u, &plasma.u[first]);
    store(unit_length * ray.energy * frame.sigma * duration, &plasma.length[first]);
  }

  CarterFrame<T> frame;
  FourVector<T> photon;
  T duration;  ///< Of each cell, in Mino time.
};

}  // namespace geodesic::internal
