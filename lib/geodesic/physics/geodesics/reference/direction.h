// Integrates the angular motion of a photon in the Kerr metric, as the unit vector n from the hole, with
// n_z = cos θ. The equation is
//   n″ = a²E²n_z ẑ − (Q + L² + 2a²E²n_z²)n,
// which is derived from the θ and φ equations of Bardeen, Press and Teukolsky (1972, eqs. 2.9 and 2.10) and,
// unlike them, is regular on the spin axis. It leaves out the frame dragging, which depends on the radius and
// is added by path_integrals.h. So n is independent of u, and is advanced only when a result needs it.
#pragma once

#include "geodesic/base/math/series.h"
#include "geodesic/physics/geodesics/reference/photon.h"

namespace geodesic::internal {

template <class T>
using Vector = std::array<T, 3>;

/// The vector n of one photon. `kSpins` may be false only at a = 0, where the motion is a plain rotation.
template <class T, bool kSpins>
class Direction {
 public:
  Direction(const Photon<T>& photon, const Observer& observer)
      : total_(photon.q_plus_l2),
        spin_energy2_(square(photon.spin_energy)),
        n_{observer.sin_inclination, 0.0, observer.cos_inclination},
        rate_{photon.n_rate_up * -observer.cos_inclination, photon.n_rate_right,
              photon.n_rate_up * observer.sin_inclination} {}

  /// Moves the `chosen` lanes forwards to Mino time `time`.
  void advance_to(MaskOf<T> chosen, const T& time) {
    T remaining = select(chosen, time - time_, 0.0);
    time_ = select(chosen, time, time_);
    if constexpr (kSpins) {
      while (any(remaining > 0.0)) remaining = remaining - take_step(remaining);
    } else {
      rotate(remaining);
    }
  }

  const Vector<T>& n() const { return n_; }
  const Vector<T>& rate() const { return rate_; }

  /// The integral of cos²θ over Mino time so far. Multiplied by a²E, it is a part of the travel time.
  const T& cos2_integral() const { return cos2_integral_; }

  static constexpr std::size_t kTerms = 19;

  /// The Taylor series of n and of cos²θ in Mino time.
  struct Series {
    Vector<std::array<T, kTerms>> n;
    std::array<T, kTerms - 2> cos2_theta;
  };

  /// Computes the series about the current state, and returns the length of the step over which they are
  /// accurate. The last axis does not depend on the others, so those before `first_axis` can be left out.
  T expand(Series& series, std::size_t first_axis = 0) const {
    std::array<T, kTerms>& z = series.n[2];
    std::array<T, kTerms - 2> coefficient;
    z[0] = n_[2];
    z[1] = rate_[2];
    in_pairs<kTerms - 2>([&](auto k, auto count) {
      const std::array<T, count> squares = square_terms<k, count>(z);
      unrolled<count>([&](auto i) {
        series.cos2_theta[k + i] = squares[i];
        coefficient[k + i] = -2.0 * spin_energy2_ * squares[i];
      });
      if constexpr (k == 0) coefficient[0] = coefficient[0] - total_;
      const std::array<T, count> products = product_terms<k, count>(z, coefficient);
      unrolled<count>([&](auto i) {
        z[k + i + 2] = mul_add(spin_energy2_, z[k + i], products[i]) * kTwiceIntegrated<k + i>;
      });
    });
    T log2_step =
        min(log2_safe_step(series.cos2_theta, kLog2Tolerance + 16), log2_safe_step(z, kLog2Tolerance));
    for (std::size_t axis = first_axis; axis < 2; ++axis) {
      std::array<T, kTerms>& n = series.n[axis];
      n[0] = n_[axis];
      n[1] = rate_[axis];
      in_pairs<kTerms - 2>([&](auto k, auto count) {
        const std::array<T, count> products = product_terms<k, count>(n, coefficient);
        unrolled<count>([&](auto i) { n[k + i + 2] = products[i] * kTwiceIntegrated<k + i>; });
      });
      log2_step = min(log2_step, log2_safe_step(n, kLog2Tolerance));
    }
    return approx_exp2(log2_step);
  }

  /// Moves the `chosen` lanes along the series by `step`.
  void move(MaskOf<T> chosen, const Series& series, const T& step, std::size_t first_axis = 0) {
    for (std::size_t axis = first_axis; axis < 3; ++axis) {
      n_[axis] = select(chosen, value_at(series.n[axis], step), n_[axis]);
      rate_[axis] = select(chosen, slope_at(series.n[axis], step), rate_[axis]);
    }
  }

 private:
  static constexpr double kLog2Tolerance = -46;

  /// Without spin, n runs along a great circle at a steady rate.
  void rotate(const T& duration) {
    const auto moves = duration > 0.0 && total_ > 0.0;
    const T frequency = sqrt(total_);
    const SinCos<T> turn = sincos(frequency * duration);
    const T sin_over_frequency = turn.sin / frequency;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const T start = n_[axis];
      n_[axis] = select(moves, start * turn.cos + rate_[axis] * sin_over_frequency, start);
      rate_[axis] = select(moves, rate_[axis] * turn.cos - start * frequency * turn.sin, rate_[axis]);
    }
  }

  /// Takes one step no longer than `limit`, and returns its length.
  [[gnu::noinline, gnu::flatten]] T take_step(const T& limit) {
    Series series;
    const T step = min(expand(series), limit);
    const auto moves = limit > 0.0;
    move(moves, series, step);
    cos2_integral_ = select(moves, cos2_integral_ + integral_to(series.cos2_theta, step), cos2_integral_);
    return step;
  }

  T total_, spin_energy2_;
  Vector<T> n_, rate_;
  T time_ = 0.0;
  T cos2_integral_ = 0.0;
};

/// Returns `n` rotated about the spin axis by `angle`, in radians.
template <class T>
Vector<T> dragged(const Vector<T>& n, const T& angle) {
  const SinCos<T> turn = sincos(angle);
  return {n[0] * turn.cos - n[1] * turn.sin, n[0] * turn.sin + n[1] * turn.cos, n[2]};
}

}  // namespace geodesic::internal
