// SIMD number types, which let one formula compute several values at once. Only kernel files include this
// header. A kernel file is compiled once for each instruction set, with the macro GEODESIC_ISA naming that
// set.
//
// Any inline function that a kernel calls must either be a template on the SIMD type or be certain to be
// inlined. Otherwise the linker could keep, say, the AVX-512 copy and use it on a CPU that cannot run it.
//
// For these types `mul_add` is a fused multiply-add, which rounds once and gives the same bits on every CPU.
#pragma once

#include <array>
#include <cstring>

#include "geodesic/base/math/polynomial.h"
#include "geodesic/base/math/registers.h"
#include "geodesic/base/math/single_lane.h"

namespace geodesic::internal {

inline constexpr Isa kKernelIsa = Isa::GEODESIC_ISA;

// NOLINTBEGIN(readability-redundant-typename): clang 14 needs each typename.
/// A vector of numbers that behaves like a single number in formulas. It spans two registers, whose
/// independent operations hide each other's latency.
template <class Real, Isa kIsa>
struct Lanes {
  using Native = Register<Real, kIsa>;
  using Value = typename Native::Value;
  static constexpr std::size_t kPerRegister = sizeof(Value) / sizeof(Real);

  /// The result of a comparison, with one truth value for each lane.
  struct Mask {
    typename Native::Mask low, high;

    friend Mask operator&&(Mask a, Mask b) { return of(a.low & b.low, a.high & b.high); }
    friend Mask operator||(Mask a, Mask b) { return of(a.low | b.low, a.high | b.high); }
    friend Mask operator!(Mask a) { return of(~a.low, ~a.high); }
    friend bool any(Mask a) { return Native::lane_bits(of(a.low | a.high, a.high).low) != 0; }
    friend std::uint64_t lane_bits(Mask a) {
      return Native::lane_bits(a.low) | Native::lane_bits(a.high) << kPerRegister;
    }
    static Mask of(auto low, auto high) {
      return {static_cast<typename Native::Mask>(low), static_cast<typename Native::Mask>(high)};
    }
  };

  Value low, high;

  Lanes() = default;
  Lanes(Value low_half, Value high_half) : low(low_half), high(high_half) {}
  // NOLINTNEXTLINE(google-explicit-constructor): formulas mix lanes with constants.
  Lanes(Real x) : low(x - Value()), high(low) {}

  // The default copy operations are slow: g++ copies in 16-byte pieces, which stalls the next full-width
  // load.
  // NOLINTBEGIN(modernize-use-equals-default)
  Lanes(const Lanes& other) : low(other.low), high(other.high) {}
  Lanes& operator=(const Lanes& other) {
    low = other.low;
    high = other.high;
    return *this;
  }
  // NOLINTEND(modernize-use-equals-default)

  friend Lanes operator+(const Lanes& a, const Lanes& b) { return {a.low + b.low, a.high + b.high}; }
  friend Lanes operator-(const Lanes& a, const Lanes& b) { return {a.low - b.low, a.high - b.high}; }
  friend Lanes operator*(const Lanes& a, const Lanes& b) { return {a.low * b.low, a.high * b.high}; }
  friend Lanes operator/(const Lanes& a, const Lanes& b) { return {a.low / b.low, a.high / b.high}; }
  friend Lanes operator-(const Lanes& a) { return {-a.low, -a.high}; }
  friend Lanes sqrt(const Lanes& a) { return {Native::sqrt(a.low), Native::sqrt(a.high)}; }

  friend Lanes mul_add(const Lanes& a, const Lanes& b, const Lanes& c) {
    return {Native::mul_add(a.low, b.low, c.low), Native::mul_add(a.high, b.high, c.high)};
  }

  friend Mask operator<(const Lanes& a, const Lanes& b) {
    return {Native::less(a.low, b.low), Native::less(a.high, b.high)};
  }
  friend Mask operator<=(const Lanes& a, const Lanes& b) {
    return {Native::less_equal(a.low, b.low), Native::less_equal(a.high, b.high)};
  }
  friend Mask operator>(const Lanes& a, const Lanes& b) { return b < a; }
  friend Mask operator>=(const Lanes& a, const Lanes& b) { return b <= a; }

  friend Lanes select(Mask mask, const Lanes& a, const Lanes& b) {
    return {Native::select(mask.low, a.low, b.low), Native::select(mask.high, a.high, b.high)};
  }
  template <class Function>
  friend Lanes with_bits(const Lanes& a, const Function& function) {
    using Bits = typename Native::Bits;
    return {Value(function(Bits(a.low))), Value(function(Bits(a.high)))};
  }
  template <class Function>
  friend Lanes with_bits(const Lanes& a, const Lanes& b, const Function& function) {
    using Bits = typename Native::Bits;
    return {Value(function(Bits(a.low), Bits(b.low))), Value(function(Bits(a.high), Bits(b.high)))};
  }

  friend void load(Lanes& a, const Real* from) {
    std::memcpy(&a.low, from, sizeof(Value));
    std::memcpy(&a.high, from + kPerRegister, sizeof(Value));
  }
  friend void store(const Lanes& a, Real* to) {
    std::memcpy(to, &a.low, sizeof(Value));
    std::memcpy(to + kPerRegister, &a.high, sizeof(Value));
  }

  /// These two convert between lanes of doubles and floats in memory.
  friend void load_floats(Lanes& a, const float* from) { a = {widened(from), widened(from + kPerRegister)}; }
  friend void store_floats(const Lanes& a, float* to) {
    store_narrowed(a.low, to);
    store_narrowed(a.high, to + kPerRegister);
  }

  /// Adds the second half of the lanes to the first, and repeats that until one number is left.
  friend Real sum_of_lanes(const Lanes& a) { return folded<kPerRegister / 2>(a.low + a.high); }

  /// Writes lane i of each of the `values` to the array at `row_of(i)`.
  template <std::size_t kCount, class RowOf>
  friend void store_transposed(const std::array<Lanes, kCount>& values, const RowOf& row_of) {
    static_assert(kCount >= kPerRegister);
    for (std::size_t next = 0; next < kCount; next += kPerRegister) {
      // The last block overlaps the one before it.
      const std::size_t first = next + kPerRegister > kCount ? kCount - kPerRegister : next;
      store_block([&](std::size_t k) { return values[first + k].low; },
                  [&](std::size_t lane) { return row_of(lane) + first; });
      store_block([&](std::size_t k) { return values[first + k].high; },
                  [&](std::size_t lane) { return row_of(kPerRegister + lane) + first; });
    }
  }

 private:
  static Value widened(const float* from) {
    typename Native::Floats floats;
    std::memcpy(&floats, from, sizeof(floats));
    return __builtin_convertvector(floats, Value);
  }

  static void store_narrowed(Value value, float* to) {
    const auto floats = __builtin_convertvector(value, typename Native::Floats);
    std::memcpy(to, &floats, sizeof(floats));
  }

  /// Returns the register whose lane i is `element(i)`. The compiler turns this into a shuffle.
  template <class Element>
  static Value assembled(const Element& element) {
    return [&]<std::size_t... kLane>(std::index_sequence<kLane...>) { return Value{element(kLane)...}; }
    (std::make_index_sequence<kPerRegister>());
  }

  template <std::size_t kDistance>
  static Real folded(Value value) {
    if constexpr (kDistance == 0) {
      return value[0];
    } else {
      return folded<kDistance / 2>(value + assembled([&](std::size_t i) { return value[i ^ kDistance]; }));
    }
  }

  using Block = std::array<Value, kPerRegister>;

  /// Exchanges, between registers that are `kDistance` apart, the lanes that are as far apart, and goes on
  /// with half that distance.
  template <std::size_t kDistance>
  static Block transposed(const Block& block) {
    if constexpr (kDistance == 0) {
      return block;
    } else {
      Block result;
      unrolled<kPerRegister>([&](auto k) {
        const Value first = block[k & ~kDistance];
        const Value second = block[k | kDistance];
        result[k] = assembled([&](std::size_t i) {
          const std::size_t source = (i & ~kDistance) | (k & kDistance);
          return (i & kDistance) == 0 ? first[source] : second[source];
        });
      });
      return transposed<kDistance / 2>(result);
    }
  }

  template <class Source, class RowOf>
  static void store_block(const Source& source, const RowOf& row_of) {
    Block block;
    unrolled<kPerRegister>([&](auto k) { block[k] = source(k); });
    const Block rows = transposed<kPerRegister / 2>(block);
    unrolled<kPerRegister>([&](auto lane) { std::memcpy(row_of(lane), &rows[lane], sizeof(Value)); });
  }
};
// NOLINTEND(readability-redundant-typename)

template <class Real, Isa kIsa>
// NOLINTNEXTLINE(modernize-avoid-c-style-cast): clang-tidy takes the template argument for a cast.
inline constexpr std::size_t kLaneCount<Lanes<Real, kIsa>> = 2 * Lanes<Real, kIsa>::kPerRegister;

/// The number type that a kernel computes with.
template <class Real, Isa kIsa>
using Simd = std::conditional_t<kIsa == Isa::scalar, SingleLane<Real>, Lanes<Real, kIsa>>;

template <class T>
T loaded_floats(const float* from) {
  T x;
  load_floats(x, from);
  return x;
}

/// Returns the sum of `kCount` numbers, a power of two, of which `term(i)` gives the vector from index i on.
/// The order of the additions is the same for every width of vector.
template <class T, std::size_t kCount, class Term>
auto ordered_sum(const Term& term) {
  std::array<T, kCount / kLaneCount<T>> sums;
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = term(i * kLaneCount<T>);
  for (std::size_t half = sums.size() / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) sums[i] = sums[i] + sums[i + half];
  }
  return sum_of_lanes(sums[0]);
}

/// Copies the lanes of a SIMD number into an array.
template <class Real, class T>
std::array<Real, kLaneCount<T>> unpacked(const T& x) {
  std::array<Real, kLaneCount<T>> values;
  store(x, values.data());
  return values;
}

}  // namespace geodesic::internal
