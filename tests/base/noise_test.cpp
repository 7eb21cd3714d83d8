#include "geodesic/base/noise/noise.h"

#include "geodesic/base/math/random.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

// Neighbouring points share the gradients of their lattice cell, and scattered ones do not.
TEST(Noise, APointsValueDoesNotDependOnTheOthersInItsBatch) {
  const Noise noise({.scale = 3, .octaves = 12, .warp = 0.7}, 5);
  RandomSequence random(1, 0);
  for (const Isa isa : available_isas()) {
    for (const double spacing : {1e-5, 1e-3, 1e-2}) {
      NoiseBatch line;
      line.count = NoiseBatch::kCapacity;
      for (std::size_t i = 0; i < line.count; ++i)
        line.set(i, Vec3{0.3, -0.2, 0.9} + spacing * static_cast<double>(i) * Vec3{1, 0.5, -0.3}, 1e-5);
      NoiseBatch scattered = line;
      for (std::size_t i = 0; i < line.count; i += 2)
        scattered.set(i, 50 * Vec3{random.unit(), random.unit(), random.unit()}, 1e-5);
      noise.evaluate(line, isa);
      noise.evaluate(scattered, isa);
      for (std::size_t i = 1; i < line.count; i += 2) {
        ASSERT_EQ(line.value[i], scattered.value[i]) << name_of(isa) << ' ' << spacing << ' ' << i;
        ASSERT_NEAR(line.value[i], noise.at({line.x[i], line.y[i], line.z[i]}, 1e-5), 1e-4);
      }
    }
  }
}

}  // namespace
}  // namespace geodesic::internal
