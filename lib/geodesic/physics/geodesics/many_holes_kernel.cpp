// Traces rays through the refractive index n of many_holes.h. With a parameter along which the speed is n,
// Fermat's principle gives x″ = n∇n. Leapfrog steps of that equation are extrapolated to order 10. Far from
// the holes, the rest of the deflection is a single quadrature.
#include "geodesic/base/math/lanes.h"
#include "geodesic/base/math/quadrature.h"
#include "geodesic/physics/geodesics/many_holes.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kStages = 5;
/// An inbound ray at a larger ψ than this is far inside every photon orbit, so it is captured.
constexpr double kCapturePsi = 1.55;

/// A vector in space whose components are SIMD vectors.
template <class T>
struct SimdVec3 {
  T x, y, z;

  static SimdVec3 of(const Vec3& v) { return {v.x, v.y, v.z}; }
  friend SimdVec3 operator+(const SimdVec3& a, const SimdVec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend SimdVec3 operator-(const SimdVec3& a, const SimdVec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend SimdVec3 operator*(const T& scale, const SimdVec3& a) {
    return {scale * a.x, scale * a.y, scale * a.z};
  }
  friend T inner(const SimdVec3& a, const SimdVec3& b) {
    return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x));
  }
  /// Returns base + scale·a.
  friend SimdVec3 moved(const SimdVec3& base, const T& scale, const SimdVec3& a) {
    return {mul_add(scale, a.x, base.x), mul_add(scale, a.y, base.y), mul_add(scale, a.z, base.z)};
  }
  friend SimdVec3 select_vector(MaskOf<T> mask, const SimdVec3& a, const SimdVec3& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
  }
  SimdVec3 unit() const { return 1.0 / sqrt(max(inner(*this, *this), 1e-300)) * *this; }
};

/// Element k is the weight of the result with k + 1 substeps, in the Richardson extrapolation to infinitely
/// many.
constexpr std::array<double, kStages> kWeights = [] {
  std::array<double, kStages> weights{};
  for (std::size_t stage = 1; stage <= kStages; ++stage) {
    weights[stage - 1] = 1;
    for (std::size_t other = 1; other <= kStages; ++other) {
      if (other != stage)
        weights[stage - 1] /= 1 - static_cast<double>(other * other) / static_cast<double>(stage * stage);
    }
  }
  return weights;
}();

/// The substeps of different stages do not depend on each other, so they are taken this many at a time. Each
/// round lists the stages that advance in it, and stage k needs k + 1 rounds.
constexpr std::size_t kAtOnce = 3;
using Round = std::array<std::size_t, kAtOnce>;
constexpr std::array<Round, kStages> kRounds = {{{0, 1, 4}, {3, 1, 4}, {3, 2, 4}, {3, 2, 4}, {3, 2, 4}}};

template <class T>
T refractive_index(const T& psi) {
  return psi * psi * psi / (2.0 - psi);
}

template <class T>
class RayVector {
 public:
  using V = SimdVec3<T>;

  RayVector(const ManyHoleProblem& problem, const V& view) : problem_(problem) {
    const V transverse = view.x * V::of(problem.axes.right) + view.y * V::of(problem.axes.up);
    const V forward = V::of(problem.axes.forward);
    position_ = V::of(problem.camera);
    velocity_ = (transverse + view.z * forward).unit();
    if (problem.distant) start_from_infinity(position_ + transverse, forward);
    velocity_ = refractive_index(field_at(position_).psi) * velocity_;
  }

  void trace(RayEnds& ends, std::size_t first) {
    T fate = static_cast<double>(Fate::failed);
    auto active = fate > 0.0;
    for (int count = 0; count <= problem_.max_steps; ++count) {
      const Field field = field_at(position_);
      const T radius2 = inner(position_, position_);
      const T outwards = inner(position_, velocity_);
      const auto falls = field.psi > kCapturePsi && inner(field.gradient, velocity_) > 0.0;
      const auto leaves = radius2 > square(problem_.end_radius) &&
                          outwards * abs(outwards) > 0.5 * radius2 * inner(velocity_, velocity_);
      fate = select(active && falls, T(static_cast<double>(Fate::horizon)),
                    select(active && leaves, T(static_cast<double>(Fate::sky)), fate));
      active = active && !falls && !leaves;
      if (!any(active)) break;
      step(active, field);
    }
    const V sky = select_vector(abs(T(fate - static_cast<double>(Fate::sky))) < 0.5, direction_at_infinity(),
                                {0.0, 0.0, 0.0});
    store(fate, &ends.fate[first]);
    store(sky.x, &ends.sky_x[first]);
    store(sky.y, &ends.sky_y[first]);
    store(sky.z, &ends.sky_z[first]);
  }

 private:
  /// The conformal factor ψ and its gradient at one point.
  struct Field {
    T psi;
    V gradient;

    /// Returns the factor that turns the gradient into the acceleration n∇n.
    T pull() const {
      const T inverse = 1.0 / (2.0 - psi);
      return square(square(psi) * inverse) * psi * inverse * mul_add(psi, -2.0, 6.0);
    }
  };

  /// Each operation is done for all the points before the next one, so that the CPU can overlap their work.
  template <std::size_t kCount>
  std::array<Field, kCount> fields_at(const std::array<V, kCount>& points) const {
    std::array<Field, kCount> fields;
    unrolled<kCount>([&](auto k) { fields[k] = {1.0, {0.0, 0.0, 0.0}}; });
    for (std::size_t i = 0; i < problem_.hole_count; ++i) {
      const auto offset = [&](std::size_t k) { return points[k] - V::of(problem_.holes[i].position); };
      std::array<T, kCount> inverse_distances;
      unrolled<kCount>([&](auto k) { inverse_distances[k] = inner(offset(k), offset(k)); });
      unrolled<kCount>([&](auto k) { inverse_distances[k] = inverse_sqrt(inverse_distances[k]); });
      unrolled<kCount>([&](auto k) {
        const T minus_term = -0.5 * problem_.holes[i].mass * inverse_distances[k];
        fields[k] = {fields[k].psi - minus_term,
                     moved(fields[k].gradient, minus_term * square(inverse_distances[k]), offset(k))};
      });
    }
    return fields;
  }

  Field field_at(const V& position) const { return fields_at<1>({position})[0]; }

  /// Returns a fraction of the parameter distance to the nearest horizon, which is larger for a receding ray.
  T step_length(const Field& field) const {
    const T inverse_speed = inverse_sqrt(inner(velocity_, velocity_));
    T clearance =
        2.0 * square(T(2.0 - field.psi)) * inverse_sqrt(inner(field.gradient, field.gradient) + 1e-300);
    for (std::size_t i = 0; i < problem_.hole_count; ++i) {
      const V offset = position_ - V::of(problem_.holes[i].position);
      const T inverse_radius = inverse_sqrt(inner(offset, offset));
      const T radius = inner(offset, offset) * inverse_radius;
      const T receding = max(T(inner(offset, velocity_) * inverse_speed * inverse_radius), 0.0);
      clearance = min(clearance, (radius - 0.5 * problem_.holes[i].mass) *
                                     (1.0 + problem_.steps.receding_gain * square(receding) *
                                                max(T(12.5 - 10.0 * field.psi), 0.0)));
    }
    return problem_.steps.fraction * (2.0 - field.psi) * clearance * inverse_speed;
  }

  /// One of the sequences of leapfrog substeps. It holds only the deviation from a straight line, which keeps
  /// rounding errors small.
  struct Leapfrog {
    T substep;
    V drift, kick;
    std::size_t taken;
  };

  /// Advances each of the round's stages by one substep. A stage's last substep ends with half a kick.
  void take_substeps(const Round& round, std::array<Leapfrog, kStages>& stages) const {
    std::array<V, kAtOnce> points;
    unrolled<kAtOnce>([&](auto k) {
      Leapfrog& stage = stages[round[k]];
      stage.drift = moved(stage.drift, stage.substep, stage.kick);
      points[k] =
          position_ + moved(stage.drift, static_cast<double>(++stage.taken) * stage.substep, velocity_);
    });
    const std::array<Field, kAtOnce> fields = fields_at(points);
    std::array<T, kAtOnce> pulls;
    unrolled<kAtOnce>([&](auto k) { pulls[k] = fields[k].pull(); });
    unrolled<kAtOnce>([&](auto k) {
      Leapfrog& stage = stages[round[k]];
      const double weight = stage.taken > round[k] ? 0.5 : 1.0;
      stage.kick = moved(stage.kick, weight * stage.substep * pulls[k], fields[k].gradient);
    });
  }

  void step(MaskOf<T> active, const Field& field) {
    const T length = step_length(field);
    const V half_acceleration = 0.5 * field.pull() * field.gradient;
    std::array<Leapfrog, kStages> stages;
    for (std::size_t stage = 0; stage < kStages; ++stage) {
      const T substep = length * (1 / static_cast<double>(stage + 1));
      stages[stage] = {substep, {0.0, 0.0, 0.0}, substep * half_acceleration, 0};
    }
    for (const Round& round : kRounds) take_substeps(round, stages);
    V displacement = length * velocity_;
    V velocity_change = {0.0, 0.0, 0.0};
    for (std::size_t stage = 0; stage < kStages; ++stage) {
      displacement = moved(displacement, kWeights[stage], stages[stage].drift);
      velocity_change = moved(velocity_change, kWeights[stage], stages[stage].kick);
    }
    position_ = select_vector(active, position_ + displacement, position_);
    velocity_ = select_vector(active, velocity_ + velocity_change, velocity_);
  }

  /// Returns the angle that a ray sweeps about the centre between `radius` and infinity: the integral of
  /// b/√(n² − b²u²) over u = 1/r, for the impact parameter b. The ray must be far from its turning point.
  SinCos<T> angle_to_infinity(const T& radius, const T& impact) const {
    const auto rate = [&](const T& u) {
      return impact /
             sqrt(max(T(square(refractive_index(T(1.0 + 0.5 * problem_.mass * u))) - square(impact * u)),
                      1e-6));
    };
    return sincos(gauss_integral(rate, T(0.0), T(1.0 / radius)));
  }

  /// Starts a distant camera's ray, whose incoming asymptote passes `through`, at the far radius or beyond.
  void start_from_infinity(const V& through, const V& forward) {
    const V offset = through - inner(through, forward) * forward;
    const T impact = sqrt(inner(offset, offset));
    const T radius = max(T(2.0 * impact), problem_.far_radius);
    const auto [sin, cos] = angle_to_infinity(radius, impact);
    const T sin_incidence = impact / (radius * refractive_index(T(1.0 + 0.5 * problem_.mass / radius)));
    const V outwards = sin * offset.unit() - cos * forward;
    position_ = radius * outwards;
    velocity_ =
        sin_incidence * (cos * offset.unit() + sin * forward) - sqrt(1.0 - square(sin_incidence)) * outwards;
  }

  V direction_at_infinity() const {
    const T radius = sqrt(inner(position_, position_));
    const V outwards = position_.unit();
    const V tangential = velocity_ - inner(velocity_, outwards) * outwards;
    const auto [sin, cos] = angle_to_infinity(radius, radius * sqrt(inner(tangential, tangential)));
    return (cos * outwards + sin * tangential.unit()).unit();
  }

  const ManyHoleProblem& problem_;
  V position_, velocity_;
};

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void trace_many_holes(const ManyHoleProblem& problem, const RayBatch& rays, RayEnds& ends) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < rays.count; i += kLaneCount<T>)
    RayVector<T>(problem, {loaded<T>(&rays.right[i]), loaded<T>(&rays.up[i]), loaded<T>(&rays.forward[i])})
        .trace(ends, i);
}

template void trace_many_holes<kKernelIsa>(const ManyHoleProblem&, const RayBatch&, RayEnds&);

}  // namespace geodesic::internal
