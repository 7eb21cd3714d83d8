#include "geodesic/physics/geodesics/solver_kind.h"

namespace geodesic::internal {

const std::vector<SolverKind::Entry>& SolverKind::kinds() {
  // Each kind has one line, and the first is the default.
  // clang-format off
  static const std::vector<Entry> kKinds = {
      GEODESIC_KIND(ReferenceSolver),
      GEODESIC_KIND(TwinSolver),
      GEODESIC_KIND(MarcherSolver),
      GEODESIC_KIND(ArtisticSolver),
      GEODESIC_KIND(KerrTwinSolver),
  };
  // clang-format on
  return kKinds;
}

}  // namespace geodesic::internal
