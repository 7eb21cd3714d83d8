#include "geodesic/physics/emitters/disk.h"

namespace geodesic::internal {

const std::vector<DiskKind::Entry>& DiskKind::kinds() {
  // Each kind has one line, and the first is the default.
  // clang-format off
  static const std::vector<Entry> kKinds = {
      GEODESIC_KIND(ThinDisk),
      GEODESIC_KIND(VolumeDisk),
      GEODESIC_KIND(AnalyticFlow),
      GEODESIC_KIND(Riaf),
      GEODESIC_KIND(Simulation),
      GEODESIC_KIND(NoDisk),
  };
  // clang-format on
  return kKinds;
}

}  // namespace geodesic::internal
