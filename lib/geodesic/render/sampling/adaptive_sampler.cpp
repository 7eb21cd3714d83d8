#include "geodesic/render/sampling/adaptive_sampler.h"

#include <cassert>
#include <numbers>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {

Point lattice_offset(int index, int count) {
  assert(index >= 0 && index < count);
  const double from_middle = index - (count - 1) / 2.0;
  const double turns = from_middle * (std::numbers::phi - 1);
  return {from_middle / count, turns - round(turns)};
}

}  // namespace geodesic::internal
