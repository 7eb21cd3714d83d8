#include "cases.h"
#include "geodesic/base/math/array_functions.h"
#include "geodesic/base/math/chebyshev_patch.h"

namespace geodesic::internal {
namespace {

ValueArray random_values(std::uint64_t stream, double least, double most) {
  ValueArray values;
  RandomSequence random(1, stream);
  for (double& value : values) value = random.between(least, most);
  return values;
}

std::uint64_t hash_of_array_functions(Isa isa) {
  constexpr std::size_t kCount = kValueArraySize - 1;  // The last vector is only partly filled.
  const ArrayFunctions& functions = ArrayFunctions::of(isa);
  ValueArray powers = random_values(0, -800, 800);
  ValueArray logarithms = random_values(1, 1e-9, 50);
  ValueArray angles = random_values(2, -1, 1);
  ValueArray sines = random_values(3, -100, 100);
  ValueArray cosines;
  functions.exp(powers, kCount);
  functions.log(logarithms, kCount);
  functions.atan2(angles, random_values(4, -1, 1), kCount);
  functions.sincos(sines, cosines, kCount);
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < kCount; ++i)
    hash = hash_bits(hash ^ hash_of({powers[i], logarithms[i], angles[i], sines[i], cosines[i]}));
  return hash;
}

std::uint64_t hash_of_patch(Isa isa) {
  RandomSequence random(2, 0);
  ChebyshevPatch patch = {};
  for (auto& component : patch.coefficients) {
    for (double& coefficient : component) coefficient = random.between(-1, 1);
  }
  ChebyshevPatch::Batch batch;
  for (; batch.count + 1 < ChebyshevPatch::Batch::kCapacity; ++batch.count) {
    batch.x[batch.count] = random.between(-1, 1);
    batch.y[batch.count] = random.between(-1, 1);
  }
  patch.evaluate(batch, isa);
  std::uint64_t hash = 0;
  for (const ChebyshevPatch::Batch::Column& values : batch.values) {
    for (std::size_t i = 0; i < batch.count; ++i) hash = hash_bits(hash ^ hash_of({values[i]}));
  }
  return hash;
}

}  // namespace

std::vector<KernelCase> math_cases() {
  return {{"functions of arrays", {"base/math/array_functions_kernel.cpp"}, hash_of_array_functions},
          {"Chebyshev patch", {"base/math/chebyshev_patch_kernel.cpp"}, hash_of_patch}};
}

}  // namespace geodesic::internal
