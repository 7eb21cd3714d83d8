#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/emitters/gas_velocity.h"
#include "geodesic/physics/emitters/riaf_medium.h"
#include "geodesic/physics/transfer/node_lags.h"
#include "geodesic/physics/transfer/plasma_cells.h"

namespace geodesic::internal {
namespace {

/// Electrons of several temperatures, which are taken as one population at their mean.
template <class T>
struct Mixture {
  T density, weighted_temperature;

  void add(const T& added, const T& temperature) {
    density = density + added;
    weighted_temperature = mul_add(added, temperature, weighted_temperature);
  }
};

template <class T>
Mixture<T> flow_at(const RiafModel& model, const CarterFrame<T>& frame) {
  const T log_radius = log(frame.radius);
  const T heights = frame.cos_theta * frame.over_sin_theta * (1 / model.scale_height);
  const T density = model.density * bounded_exp(T(model.density_index * log_radius - 0.5 * square(heights)));
  return {density, density * model.temperature * exp(T(model.temperature_index * log_radius))};
}

/// A spot is a sphere in the coordinates x = r sin θ cos φ, y = r sin θ sin φ, z = r cos θ.
template <class T>
void add_spots(const RiafModel& model, const PathStep& step, const T& time, const T& radius, const T& lag,
               Mixture<T>& gas) {
  const T x = value_at(step.n[0], time);
  const T y = value_at(step.n[1], time);
  const T dragging = value_at(step.dragging, time);
  for (std::size_t i = 0; i < model.spot_count; ++i) {
    const RiafModel::Spot& spot = model.spots[i];
    const auto [sin, cos] = sincos(T(spot.azimuth - spot.angular_velocity * lag - dragging));
    const T distance2 =
        square(T(radius - spot.radius)) + 2 * spot.radius * radius * (1.0 - (x * cos + y * sin));
    const T sizes2 = distance2 * (1 / (spot.size * spot.size));
    const T lifetimes = (spot.time_since_peak - lag) * spot.over_lifetime;
    const T density = spot.density * bounded_exp(T(-0.5 * (sizes2 + square(lifetimes))));
    gas.add(select(sizes2 < HotSpot::kReach * HotSpot::kReach, density, 0.0), spot.temperature);
  }
}

/// The three parts of the field are unit vectors of the observer with no angular momentum.
template <class T>
FourVector<T> field_direction(const RiafModel& model, const CarterFrame<T>& frame) {
  const auto [radial, vertical, toroidal] = model.field_weights;
  const FourVector<T> around = frame.from_boyer_lindquist({0.0, 0.0, 0.0, frame.over_sin_theta});
  const T scale = toroidal * inverse_sqrt(minkowski_product(around, around));
  return {scale * around.t, radial + vertical * frame.cos_theta, -vertical * frame.sin_theta,
          scale * around.phi};
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void sample_riaf(const RiafModel& model, const PanelRule& rule, const Path& path,
                                  const PathStep& step, NodePanel& nodes, PlasmaCells& plasma) {
  using T = Simd<double, kIsa>;
  if (model.has_lags) find_lags<T>(path.spin, path, step, rule, nodes);
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const RayNodes<T> ray(path, step, nodes, i);
    Mixture<T> gas = flow_at(model, ray.frame);
    if (model.spot_count > 0)
      add_spots(model, step, loaded<T>(&nodes.time[i]), ray.frame.radius,
                model.has_lags ? loaded<T>(&nodes.lag[i]) : T(0.0), gas);
    const GasVelocity<T> velocity = orbiting_or_falling_velocity(ray.frame, model.isco);
    ray.store_geometry(velocity.vector, field_direction(model, ray.frame), model.unit_length, i, plasma);
    store(gas.density, &plasma.density[i]);
    store(max(T(gas.weighted_temperature / max(gas.density, 1e-200)), kLeastTemperature),
          &plasma.temperature[i]);
    store(sqrt(T(model.field_factor * gas.density * loaded<T>(&nodes.u[i]))), &plasma.field[i]);
    store(select(velocity.exists && gas.density > 0.0 && ray.frame.sin2_theta > CarterFrame<T>::kLeastSin2,
                 T(1.0), -1.0),
          &plasma.edge[i]);
  }
}

template void sample_riaf<kKernelIsa>(const RiafModel&, const PanelRule&, const Path&, const PathStep&,
                                      NodePanel&, PlasmaCells&);

}  // namespace geodesic::internal
