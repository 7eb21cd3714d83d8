// The SIMD registers of each instruction set, from which lanes.h builds its number types.
#pragma once

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include <cstdint>

#include "geodesic/base/core/isa.h"

namespace geodesic::internal {

/// Describes one SIMD register, and supplies the operations that the compiler's vector extensions lack.
template <class Real, Isa kIsa>
struct Register;

#if defined(__AVX512DQ__)
template <>
struct Register<double, Isa::avx512> {
  using Value = double __attribute__((vector_size(64)));
  using Bits = std::uint64_t __attribute__((vector_size(64)));
  using Mask = __mmask8;
  using Floats = float __attribute__((vector_size(32)));
  static Value mul_add(Value a, Value b, Value c) { return _mm512_fmadd_pd(a, b, c); }
  static Value sqrt(Value x) { return _mm512_maskz_sqrt_pd(0xff, x); }
  static Mask less(Value a, Value b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
  static Mask less_equal(Value a, Value b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
  static Value select(Mask mask, Value a, Value b) { return _mm512_mask_blend_pd(mask, b, a); }
  static std::uint64_t lane_bits(Mask mask) { return mask; }
};

template <>
struct Register<float, Isa::avx512> {
  using Value = float __attribute__((vector_size(64)));
  using Bits = std::uint32_t __attribute__((vector_size(64)));
  using Mask = __mmask16;
  static Value mul_add(Value a, Value b, Value c) { return _mm512_fmadd_ps(a, b, c); }
  static Mask less(Value a, Value b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
  static Mask less_equal(Value a, Value b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
  static Value select(Mask mask, Value a, Value b) { return _mm512_mask_blend_ps(mask, b, a); }
  static std::uint64_t lane_bits(Mask mask) { return mask; }
};
#elif defined(__AVX2__)
template <>
struct Register<double, Isa::avx2> {
  using Value = double __attribute__((vector_size(32)));
  using Bits = std::uint64_t __attribute__((vector_size(32)));
  using Floats = float __attribute__((vector_size(16)));
  using Mask = decltype(Value() < Value());
  static Value sqrt(Value x) { return _mm256_sqrt_pd(x); }
  static Value mul_add(Value a, Value b, Value c) { return _mm256_fmadd_pd(a, b, c); }
  static Mask less(Value a, Value b) { return a < b; }
  static Mask less_equal(Value a, Value b) { return a <= b; }
  static Value select(Mask mask, Value a, Value b) { return _mm256_blendv_pd(b, a, Value(mask)); }
  static std::uint64_t lane_bits(Mask mask) { return static_cast<unsigned>(_mm256_movemask_pd(Value(mask))); }
};

template <>
struct Register<float, Isa::avx2> {
  using Value = float __attribute__((vector_size(32)));
  using Bits = std::uint32_t __attribute__((vector_size(32)));
  using Mask = decltype(Value() < Value());
  static Value mul_add(Value a, Value b, Value c) { return _mm256_fmadd_ps(a, b, c); }
  static Mask less(Value a, Value b) { return a < b; }
  static Mask less_equal(Value a, Value b) { return a <= b; }
  static Value select(Mask mask, Value a, Value b) { return _mm256_blendv_ps(b, a, Value(mask)); }
  static std::uint64_t lane_bits(Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(Value(mask))); }
};
#elif defined(__aarch64__)
template <>
struct Register<float, Isa::neon> {
  using Value = float32x4_t;
  using Bits = uint32x4_t;
  using Mask = uint32x4_t;
  static Value mul_add(Value a, Value b, Value c) { return vfmaq_f32(c, a, b); }
  static Mask less(Value a, Value b) { return vcltq_f32(a, b); }
  static Mask less_equal(Value a, Value b) { return vcleq_f32(a, b); }
  static Value select(Mask mask, Value a, Value b) { return vbslq_f32(mask, a, b); }
  static std::uint64_t lane_bits(Mask mask) { return vaddvq_u32(mask & Mask{1, 2, 4, 8}); }
};

template <>
struct Register<double, Isa::neon> {
  using Value = float64x2_t;
  using Bits = uint64x2_t;
  using Mask = uint64x2_t;
  using Floats = float32x2_t;
  static Value mul_add(Value a, Value b, Value c) { return vfmaq_f64(c, a, b); }
  static Value sqrt(Value x) { return vsqrtq_f64(x); }
  static Mask less(Value a, Value b) { return vcltq_f64(a, b); }
  static Mask less_equal(Value a, Value b) { return vcleq_f64(a, b); }
  static Value select(Mask mask, Value a, Value b) { return vbslq_f64(mask, a, b); }
  static std::uint64_t lane_bits(Mask mask) { return (mask[0] & 1U) | (mask[1] & 2U); }
};
#endif

}  // namespace geodesic::internal
