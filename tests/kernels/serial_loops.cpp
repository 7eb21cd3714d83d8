// Replaces core/parallel.cpp in the build for another CPU, which has no TBB to link.
#include <algorithm>

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  for (std::size_t i = 0; i < count; ++i) body(i);
}

void parallel_chunks(std::size_t count, std::size_t chunk,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  for (std::size_t begin = 0; begin < count; begin += chunk) body(begin, std::min(begin + chunk, count));
}

}  // namespace geodesic::internal
