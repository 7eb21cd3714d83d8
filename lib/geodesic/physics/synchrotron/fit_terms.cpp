#include "geodesic/physics/synchrotron/fit_terms.h"

#include "geodesic/base/math/special_functions.h"

namespace geodesic::internal {

const PairTable& bessel_ratios() {
  static const PairTable kTable(-12, 18, [](double temperature) {
    const std::array<double, 3> k = scaled_bessel_k(1 / temperature);
    return NumberPair{k[0] / k[2], k[1] / k[2]};
  });
  return kTable;
}

}  // namespace geodesic::internal
