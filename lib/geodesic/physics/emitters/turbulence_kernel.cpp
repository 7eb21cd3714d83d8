// Samples the emission and absorption of the turbulent disk at the quadrature nodes of a ray. The density is
// procedural noise that the orbits shear: an artistic model, not a solution of the fluid equations.
#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/emitters/turbulence.h"
#include "geodesic/physics/transfer/node_lags.h"

namespace geodesic::internal {
namespace {

/// The smoothstep function, clamped to [0, 1].
template <class T>
T eased(const T& x) {
  const T t = min(max(x, 0.0), 1.0);
  return t * t * (3.0 - 2.0 * t);
}

/// Maps the disk onto a cylinder in the noise's space, so that the noise has no seam in azimuth. The
/// cylinder's radius is around + upwards·(z/h), for the scale height h, and its axial coordinate is along·ln
/// r. `mean` is subtracted from the noise.
struct Wrapping {
  double around, along, upwards, mean;
};

/// Detail shows in footprints up to this share of its size.
constexpr double kWidestForDetail = 0.27;

constexpr Wrapping kEddies = {0.9, 13, 0.07, 0.5};
constexpr Wrapping kFilaments = {1.1, 40, 0.06, 0.5};

template <class T, Isa kIsa>
class GasPanel {
 public:
  GasPanel(const GasModel& gas, const PanelPlace& place, NodePanel& panel)
      : gas_(gas), place_(place), panel_(panel) {}

  bool sample() {
    bool has_gas = false;
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) has_gas = measure(i) || has_gas;
    if (!has_gas) return false;
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) find_orbit(i);
    if (gas_.turbulence > 0 || gas_.corrugation > 0 || gas_.detail > 0) {
      for (std::size_t copy = 0; copy < 2; ++copy) gas_.clock.runs ? age(copy) : take_still(copy);
      for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) unwind(i);
      look_up(gas_.eddies, kEddies, eddies_);
      look_up(gas_.filaments, kFilaments, filaments_);
    } else {
      eddies_ = filaments_ = {};
    }
    if (gas_.detail > 0) look_up_detail();
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) shade(i);
    return true;
  }

 private:
  T outwards(const T& r) const {
    return (r - gas_.inner_radius) * (1 / (gas_.outer_radius - gas_.inner_radius));
  }

  /// At full taper, the disk is half as thick at its inner edge as in the middle, and a quarter as thick at
  /// its outer edge.
  T scale_height(const T& r) const {
    const T s = min(max(outwards(r), 0.0), 1.0);
    return gas_.thickness * (1.0 + gas_.taper * (s * (2.264 - 2.528 * s) - 0.5));
  }

  /// Computes the radius and z/h of one vector of nodes, and returns whether any of them is in the gas.
  bool measure(std::size_t i) {
    const T r = 1.0 / loaded<T>(&panel_.u[i]);
    const T inverse_height = 1.0 / scale_height(r);
    const T level = r * loaded<T>(&panel_.height[i]) * inverse_height;
    store(r, &radius_[i]);
    store(inverse_height, &inverse_height_[i]);
    store(level, &level_[i]);
    return any(abs(level) < kGasCutoff + 0.5 * gas_.corrugation && r > gas_.inner_radius &&
               r < gas_.outer_radius);
  }

  /// Computes the gas's angular velocity, its frequency shift g, and the length in its frame for each unit of
  /// Mino time, which is Σ/g.
  void find_orbit(std::size_t i) {
    const T r = loaded<T>(&radius_[i]);
    const KerrMetric<T> metric(gas_.spin, r, loaded<T>(&panel_.height[i]));
    const T rate = orbit_angular_velocity(gas_.spin, sqrt(r));
    const T frequency = (place_.path.energy - rate * place_.path.angular_momentum) *
                        inverse_sqrt(max(metric.circular_norm(rate), 1e-6));
    store(log(T(r * (1 / gas_.inner_radius))), &log_radius_[i]);
    store(rate, &angular_velocity_[i]);
    store(metric.sigma() * frequency, &length_[i]);
    store(1.0 / frequency, &panel_.shift[i]);
  }

  /// Finds the age, weight and offset of one of the two copies of the noise at each node. The squares of the
  /// two weights sum to 1, which keeps the contrast constant. In a loop, the copies are renewed at a time
  /// that varies with the radius.
  void age(std::size_t copy) {
    const double stagger = gas_.clock.loop > 0 ? 0.7 : 0;
    NodeValues generations;
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
      const T lives = (gas_.time - loaded<T>(&panel_.lag[i])) / gas_.life + 0.25 +
                      0.5 * static_cast<double>(copy) + stagger * loaded<T>(&log_radius_[i]);
      const T nearest = round(lives);
      const T generation = select(nearest > lives, nearest - 1.0, nearest);
      store(generation, &generations[i]);
      store((lives - generation) * gas_.life + gas_.first_age, &ages_[copy][i]);
      store(sincos(T(kPi * (lives - generation))).sin, &weights_[copy][i]);
    }
    for (std::size_t i = 0; i < kNodes; ++i)
      offsets_[copy][i] = i > 0 && generations[i] == generations[i - 1]
                              ? offsets_[copy][i - 1]
                              : gas_.offset_of(copy, generations[i]);
  }

  /// Does the same for a still picture, in which all nodes share one age.
  void take_still(std::size_t copy) {
    const auto& [age, weight, offset] = gas_.still[copy];
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
      store(T(age), &ages_[copy][i]);
      store(T(weight), &weights_[copy][i]);
      store(T(offset), &offsets_[copy][i]);
    }
  }

  /// Rotates each node back along its orbit, to where it was when each copy of the noise was created.
  void unwind(std::size_t i) {
    const T time = loaded<T>(&panel_.time[i]);
    const T r = loaded<T>(&radius_[i]);
    const T x = value_at(place_.step.n[0], time);
    const T y = value_at(place_.step.n[1], time);
    const T turned = value_at(place_.step.dragging, time) + gas_.azimuth;
    const T rate = loaded<T>(&angular_velocity_[i]);
    for (std::size_t copy = 0; copy < 2; ++copy) {
      const auto [sin, cos] = sincos(T(turned - loaded<T>(&ages_[copy][i]) * rate));
      store(x * cos - y * sin, &x_[copy][i]);
      store(x * sin + y * cos, &y_[copy][i]);
    }
    const T spacing = min(T(r * gas_.node_spacing), place_.detail_panel / 22);
    const T skipped = abs(slope_at(place_.step.u, time)) * spacing * (1 / place_.path.energy);
    // Fraying sharpens the noise towards the rim, where it would alias unless it were filtered more.
    const T beam = place_.footprint * (1.05 + 0.65 * square(outwards(r)));
    store(sqrt(skipped * skipped + beam * beam) * loaded<T>(&panel_.u[i]), &width_[i]);
  }

  void look_up(const Noise& noise, const Wrapping& wrapping, NodeValues& values) const {
    NoiseBatch& batch = place_.scratch;
    batch.count = 2 * kNodes;
    for (std::size_t copy = 0; copy < 2; ++copy) {
      for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
        const std::size_t row = copy * kNodes + i;
        const T reach = wrapping.around + wrapping.upwards * loaded<T>(&level_[i]);
        store_floats(reach * loaded<T>(&x_[copy][i]), &batch.x[row]);
        store_floats(reach * loaded<T>(&y_[copy][i]), &batch.y[row]);
        store_floats(wrapping.along * loaded<T>(&log_radius_[i]) + loaded<T>(&offsets_[copy][i]),
                     &batch.z[row]);
        store_floats(wrapping.along * loaded<T>(&width_[i]), &batch.width[row]);
      }
    }
    mix_copies(noise, wrapping.mean, values);
  }

  /// Evaluates the noise at the points of both copies, which the scratch batch holds.
  void mix_copies(const Noise& noise, double mean, NodeValues& values) const {
    NoiseBatch& batch = place_.scratch;
    evaluate_noise<kIsa>(noise, batch);
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
      const auto weighted = [&](std::size_t copy) {
        return loaded<T>(&weights_[copy][i]) * (loaded_floats<T>(&batch.value[copy * kNodes + i]) - mean);
      };
      store(weighted(0) + weighted(1), &values[i]);
    }
  }

  /// Returns z/h from the rippled midplane.
  T rippled_level(std::size_t i) const {
    return loaded<T>(&level_[i]) - gas_.corrugation * min(max(T(2.5 * loaded<T>(&eddies_[i])), -0.5), 0.5);
  }

  /// Beyond this level the density is under a thousandth of the midplane's, and detail would not show.
  bool has_dense_gas() const {
    bool is_dense = false;
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>)
      is_dense = any(abs(rippled_level(i)) < 1.5) || is_dense;
    return is_dense;
  }

  /// Unlike the coarser noise, the detail varies as fast with height as with radius.
  void look_up_detail() {
    resolved_ = eased((kWidestForDetail - place_.footprint / gas_.detail_size) * 8);
    if (resolved_ > 0 && !has_dense_gas()) resolved_ = 0;
    if (resolved_ == 0) return;
    look_up_in_space(gas_.clumps, 5.5, clumps_);
    look_up_in_space(gas_.wisps, 16, wisps_);
  }

  void look_up_in_space(const Noise& noise, double elongation, NodeValues& values) const {
    NoiseBatch& batch = place_.scratch;
    batch.count = 2 * kNodes;
    const double frequency = (gas_.inner_radius + gas_.outer_radius) / (2 * gas_.detail_size);
    // The filter is wider than the footprint, because the nodes are further apart than that.
    const double width = 1.5 * place_.footprint * frequency;
    for (std::size_t copy = 0; copy < 2; ++copy) {
      for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
        const std::size_t row = copy * kNodes + i;
        const T reach = frequency / elongation * exp(T(elongation * loaded<T>(&panel_.height[i])));
        store_floats(reach * loaded<T>(&x_[copy][i]), &batch.x[row]);
        store_floats(reach * loaded<T>(&y_[copy][i]), &batch.y[row]);
        store_floats(frequency * loaded<T>(&log_radius_[i]) + loaded<T>(&offsets_[copy][i]), &batch.z[row]);
        store_floats(T(width * loaded<T>(&panel_.u[i])), &batch.width[row]);
      }
    }
    mix_copies(noise, 0.5, values);
  }

  /// Dust is dense and dark. It gathers in the lanes between the coarse filaments, which therefore show from
  /// any distance, and its edges sharpen as its clumps are resolved. Wisps are dense and bright.
  void add_detail(std::size_t i, T& absorption, T& log_source) const {
    const T clump = resolved_ > 0 ? T(resolved_ * loaded<T>(&clumps_[i])) : T(0.0);
    const T wisp = resolved_ > 0 ? T(resolved_ * loaded<T>(&wisps_[i])) : T(0.0);
    const T lane = clump - 0.5 * loaded<T>(&filaments_[i]) - 0.25 * loaded<T>(&eddies_[i]);
    const T dust = eased(T(0.5 + (lane - 0.055) * (1 / (0.025 + 0.2 * (1 - resolved_)))));
    const T glow = eased(T((wisp - 0.14) * 8));
    const double thinning = min(gas_.detail, 1.0) * (0.4 + 0.3 * resolved_);
    absorption = absorption * (1.0 - thinning + gas_.detail * ((2 + 12 * resolved_) * dust + 2.0 * glow));
    log_source = log_source + gas_.detail * (1.4 * glow + 2.5 * wisp - (1.6 + 1.5 * resolved_) * dust + 0.1 -
                                             0.4 * resolved_);
  }

  void shade(std::size_t i) const {
    const T r = loaded<T>(&radius_[i]);
    const T eddy = loaded<T>(&eddies_[i]);
    const T thread = loaded<T>(&filaments_[i]);
    const T s = outwards(r);
    const T level = rippled_level(i);
    const T frayed = (1.0 - s) * exp(T(gas_.turbulence * (4.0 * eddy + 1.5 * thread)));
    const T edges = eased(T(s * (1 / (0.05 * gas_.taper + 1e-12)))) *
                    square(eased(T(frayed * (1 / (0.4 * gas_.taper + 1e-12)))));
    const T log_density = gas_.turbulence * (7.0 * eddy + 4.0 * thread) - 3.2 * min(square(level), 100.0);
    const T length = loaded<T>(&length_[i]) * loaded<T>(&inverse_height_[i]);  // It is in scale heights.
    T absorption = select(abs(level) < kGasCutoff,
                          T(1.0093 * gas_.optical_depth * edges * exp(log_density) * length), 0.0);
    T log_source =
        gas_.emission_index * loaded<T>(&log_radius_[i]) + gas_.turbulence * (3.4 * eddy + 3.4 * thread);
    if (gas_.detail > 0) add_detail(i, absorption, log_source);
    store(absorption, &panel_.absorption[i]);
    store(absorption * exp(log_source), &panel_.emission[i]);
  }

  const GasModel& gas_;
  const PanelPlace& place_;
  NodePanel& panel_;
  alignas(64) NodeValues radius_;
  NodeValues log_radius_, inverse_height_, level_, angular_velocity_, length_, width_;
  std::array<NodeValues, 2> x_, y_, ages_, weights_, offsets_;
  NodeValues eddies_, filaments_, clumps_, wisps_;
  double resolved_ = 0;  ///< It rises from 0 to 1 as the footprint shrinks enough to show the detail.
};

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] bool sample_gas(const GasModel& gas, const PanelRule& rule, const PanelPlace& place,
                                 NodePanel& panel) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) store(T(0.0), &panel.lag[i]);
  if (gas.has_lags) find_lags<T>(gas.spin, place.path, place.step, rule, panel);
  return GasPanel<T, kIsa>(gas, place, panel).sample();
}

template <Isa kIsa>
[[gnu::flatten]] void project_nodes(const GasModel& gas, const PathStep& step, const NodePanel& panel,
                                    NodePlaces& places) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const T time = loaded<T>(&panel.time[i]);
    const T r = 1.0 / loaded<T>(&panel.u[i]);
    const T x = r * value_at(step.n[0], time);
    const T y = r * value_at(step.n[1], time);
    const auto [sin, cos] = sincos(T(value_at(step.dragging, time) + gas.azimuth));
    store(x * cos - y * sin, &places.x[i]);
    store(x * sin + y * cos, &places.y[i]);
    store(r * loaded<T>(&panel.height[i]), &places.z[i]);
  }
}

template bool sample_gas<kKernelIsa>(const GasModel&, const PanelRule&, const PanelPlace&, NodePanel&);
template void project_nodes<kKernelIsa>(const GasModel&, const PathStep&, const NodePanel&, NodePlaces&);

}  // namespace geodesic::internal
