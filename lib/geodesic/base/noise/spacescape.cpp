#include "geodesic/base/noise/spacescape.h"

#include <numeric>
#include <utility>

namespace geodesic::internal {
namespace {

/// Returns one of the twelve vectors from a cube's centre to its edges, packed into bits. The last four of
/// the sixteen are repeats (Perlin 2002, section 3).
std::uint32_t packed_gradient(std::uint32_t hash) {
  const std::uint32_t index = hash & 15U;
  const std::uint32_t first_axis = index < 8 ? 0 : 1;
  const std::uint32_t second_axis = index < 4 ? 1 : index == 12 || index == 14 ? 0 : 2;
  std::array<std::uint32_t, 3> components = {1, 1, 1};
  components[first_axis] = (index & 1U) == 0 ? 2 : 0;
  components[second_axis] = (index & 2U) == 0 ? 2 : 0;
  return components[0] | components[1] << 2U | components[2] << 4U;
}

}  // namespace

PermutationTables::PermutationTables(std::uint64_t seed) {
  std::iota(by_x.begin(), by_x.end(), std::uint8_t{0});
  SpacescapeRandom random(seed);
  for (std::uint8_t& entry : by_x) std::swap(entry, by_x[random.next() % 256]);
  for (std::size_t i = 0; i < by_x.size(); ++i) {
    // Spacescape uses this byte as a texture coordinate, so that 255 becomes 1.0 and wraps around to 0.
    by_y[i] = static_cast<std::uint8_t>(by_x[i] % 255);
    by_z[i] = static_cast<std::uint16_t>(packed_gradient(by_x[i]) | packed_gradient(by_x[(i + 1) % 256])
                                                                        << kGradientBits);
  }
}

}  // namespace geodesic::internal
