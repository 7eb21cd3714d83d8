// Compiles the shader code in glsl/ as C++, so that the CPU computes the same bits as a GPU. It defines the
// types and functions that the shaders expect, as gpu_host.glsl does for a GPU.
#pragma once

#include "geodesic/base/math/scalar.h"
#include "geodesic/physics/twins/problem.h"

namespace geodesic::internal {

/// The shaders' functions become members of this struct. `real` is float or a SIMD vector of floats.
/// `Listener::note_crossing` is told of each crossing of the equatorial plane, and returns whether the ray
/// stops.
template <class real, class Listener>
struct CpuShader {
  using flag = MaskOf<real>;

  // NOLINTBEGIN(performance-unnecessary-value-param): these are inlined, and take values as GLSL does.
  // NOLINTBEGIN(readability-identifier-naming): GLSL's names.
  struct vec3 {
    real x, y, z;
    vec3() = default;
    vec3(real first, real second, real third) : x(first), y(second), z(third) {}
  };

  /// GLSL's unsigned integer, whose bits are kept in a register of floats.
  struct word {
    real bits;
    word operator+(std::uint32_t n) const {
      return {with_bits(bits, [n](auto b) { return b + n; })};
    }
    word operator&(std::uint32_t n) const {
      return {with_bits(bits, [n](auto b) { return b & n; })};
    }
    word operator>>(std::uint32_t n) const {
      return {with_bits(bits, [n](auto b) { return b >> n; })};
    }
    friend word operator-(std::uint32_t n, word w) {
      return {with_bits(w.bits, [n](auto b) { return n - b; })};
    }
  };
  static word floatBitsToUint(real x) { return {x}; }
  static real uintBitsToFloat(word w) { return w.bits; }
  // NOLINTEND(readability-identifier-naming)

  static real add(real a, real b) { return a + b; }
  static real sub(real a, real b) { return a - b; }
  static real mul(real a, real b) { return a * b; }
  static bool any_lane(flag condition) { return any(condition); }

  flag note_crossing(flag crossed, flag hit, flag within, real u, real x, real y) {
    return listener.note_crossing(crossed, hit, within, u, x, y);
  }
  // NOLINTEND(performance-unnecessary-value-param)

  glsl::Scene scene;
  Listener listener;

  // clang-format off
#include "geodesic/physics/twins/glsl/functions.glsl"
#include "geodesic/physics/twins/glsl/world.glsl"
#include "geodesic/physics/twins/glsl/spin.glsl"
#include "geodesic/physics/twins/glsl/camera.glsl"
#include "geodesic/physics/twins/glsl/twin.glsl"
#include "geodesic/physics/twins/glsl/marcher.glsl"
#include "geodesic/physics/twins/glsl/posed_marcher.glsl"
#include "geodesic/physics/twins/glsl/kerr_twin.glsl"
  // clang-format on
};

/// The listener for callers that use only the functions that trace no ray.
struct NoListener {};

}  // namespace geodesic::internal
