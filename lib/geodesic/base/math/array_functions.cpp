#include "geodesic/base/math/array_functions.h"

namespace geodesic::internal {

const ArrayFunctions& ArrayFunctions::of(Isa isa) {
  const ArrayFunctions* functions = nullptr;
  with_isa(isa, [&]<Isa kIsa>() { functions = &array_functions<kIsa>(); });
  return *functions;
}

}  // namespace geodesic::internal
