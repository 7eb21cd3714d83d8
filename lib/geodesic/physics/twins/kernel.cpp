// Runs the float32 shader traces on the CPU, a SIMD vector of rays at a time. This file is compiled once for
// each instruction set.
#include <bit>

#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/geodesics/crossing_record.h"
#include "geodesic/physics/twins/cpu_host.h"

namespace geodesic::internal {
namespace {

constexpr float code_of(Fate fate) { return static_cast<float>(static_cast<int>(fate)); }

template <class T>
T load_as_floats(const double* from) {
  std::array<float, kLaneCount<T>> values;
  for (std::size_t lane = 0; lane < values.size(); ++lane) values[lane] = static_cast<float>(from[lane]);
  return loaded<T>(values.data());
}

template <class T>
void store_as_doubles(const T& x, double* to) {
  for (const float value : unpacked<float>(x)) *to++ = value;
}

/// The inputs for shading each row of Hits, in the shader's float32.
struct ShadingInputs {
  std::array<float, Hits::kCapacity> u, x, y, energy, angular_momentum;
};

/// The shader's listener, which collects the hits of one vector of rays.
template <class T>
struct HitCollector {
  using Mask = MaskOf<T>;

  Mask note_crossing(Mask crossed, Mask hit, Mask within, const T& u, const T& x, const T& y) {
    if (any(hit)) report(hit && hit_count < static_cast<float>(kMaxHitsPerRay), u, x, y);
    hit_count = select(hit, hit_count + 1.0F, hit_count);
    record.add(crossed, hit, within);
    return opaque ? hit : hit && within;
  }

  void report(Mask hit, const T& u, const T& x, const T& y) {
    const auto orders = unpacked<float>(record.count());
    const auto us = unpacked<float>(u);
    const auto xs = unpacked<float>(x);
    const auto ys = unpacked<float>(y);
    for (std::uint64_t lanes = lane_bits(hit); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      if (first + lane >= batch.count) break;
      const std::size_t row = batch.hits.count++;
      batch.hits.ray[row] = static_cast<std::uint32_t>(first + lane);
      batch.hits.order[row] = static_cast<int>(orders[lane]);
      crossings.u[row] = us[lane];
      crossings.x[row] = xs[lane];
      crossings.y[row] = ys[lane];
    }
  }

  TracedBatch& batch;
  ShadingInputs& crossings;
  std::size_t first;
  bool opaque;
  CrossingRecord<T> record = {};
  T hit_count = 0.0F;
};

template <ShaderTrace kTrace, class Shader, class View>
auto trace_view(Shader& shader, const View& view) {
  if constexpr (kTrace == ShaderTrace::twin) return shader.trace_twin(view);
  if constexpr (kTrace == ShaderTrace::marcher) return shader.trace_marcher(view);
  if constexpr (kTrace == ShaderTrace::posed_marcher) return shader.trace_posed_marcher(view);
  if constexpr (kTrace == ShaderTrace::kerr_twin) return shader.trace_kerr_twin(view);
}

template <class T, ShaderTrace kTrace>
[[gnu::noinline, gnu::flatten]] void trace_vector(const ShaderProblem& problem, const RayBatch& rays,
                                                  RayOutputs wanted, const HitCollector<T>& collector) {
  CpuShader<T, HitCollector<T>> shader = {problem.scene, collector};
  const std::size_t first = collector.first;
  const typename decltype(shader)::vec3 view(load_as_floats<T>(&rays.right[first]),
                                             load_as_floats<T>(&rays.up[first]),
                                             load_as_floats<T>(&rays.forward[first]));
  const auto ending = trace_view<kTrace>(shader, view);
  RayEnds& ends = collector.batch.ends;
  const T fate = select(ending.stopped, T(code_of(Fate::disk)), code_of(Fate::horizon));
  store_as_doubles(select(ending.escaped, T(code_of(Fate::sky)), fate), &ends.fate[first]);
  store_as_doubles(shader.listener.record.topology(!ending.escaped && !ending.stopped),
                   &ends.topology[first]);
  store_as_doubles(ending.energy, &ends.energy[first]);
  store_as_doubles(ending.angular_momentum, &ends.angular_momentum[first]);
  if (!wanted.sky_direction) return;
  store_as_doubles(ending.sky.x, &ends.sky_x[first]);
  store_as_doubles(ending.sky.y, &ends.sky_y[first]);
  store_as_doubles(ending.sky.z, &ends.sky_z[first]);
}

template <class T>
[[gnu::noinline, gnu::flatten]] void shade(const glsl::Scene& scene, RayOutputs wanted, ShadingInputs& at,
                                           TracedBatch& batch) {
  Hits& hits = batch.hits;
  for (std::size_t row = 0; row < hits.count; ++row) {
    at.energy[row] = static_cast<float>(batch.ends.energy[hits.ray[row]]);
    at.angular_momentum[row] = static_cast<float>(batch.ends.angular_momentum[hits.ray[row]]);
    hits.delay[row] = __builtin_nan("");
  }
  // The unused lanes of the last vector get a harmless value.
  for (std::size_t row = hits.count; row % kLaneCount<T> != 0; ++row) {
    at.u[row] = at.x[row] = at.y[row] = at.energy[row] = at.angular_momentum[row] = 0.125F;
  }
  CpuShader<T, NoListener> shader = {scene, {}};
  for (std::size_t row = 0; row < hits.count; row += kLaneCount<T>) {
    const auto light = shader.light_from(loaded<T>(&at.u[row]), loaded<T>(&at.energy[row]),
                                         loaded<T>(&at.angular_momentum[row]));
    store_as_doubles(light.radius, &hits.radius[row]);
    store_as_doubles(light.shift, &hits.shift[row]);
    store_as_doubles(light.flux, &hits.flux[row]);
    if (wanted.azimuth)
      store_as_doubles(shader.azimuth_of(loaded<T>(&at.x[row]), loaded<T>(&at.y[row])), &hits.azimuth[row]);
  }
}

}  // namespace

template <Isa kIsa>
void trace_like_shader(const ShaderProblem& problem, const RayBatch& rays, RayOutputs wanted,
                       TracedBatch& result) {
  using T = Simd<float, kIsa>;
  result.count = rays.count;
  result.failed = 0;
  result.hits.count = 0;
  ShadingInputs crossings;
  using enum ShaderTrace;
  constexpr std::array kTraces = {trace_vector<T, twin>, trace_vector<T, marcher>,
                                  trace_vector<T, posed_marcher>, trace_vector<T, kerr_twin>};
  const auto trace = kTraces[static_cast<std::size_t>(problem.trace)];
  for (std::size_t first = 0; first < rays.count; first += kLaneCount<T>) {
    trace(problem, rays, wanted, {result, crossings, first, problem.opaque});
  }
  shade<T>(problem.scene, wanted, crossings, result);
}

template void trace_like_shader<kKernelIsa>(const ShaderProblem&, const RayBatch&, RayOutputs, TracedBatch&);

}  // namespace geodesic::internal
