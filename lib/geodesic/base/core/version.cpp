#include "geodesic/base/core/version.h"

namespace geodesic::internal {

std::string program_version() { return GEODESIC_VERSION; }

}  // namespace geodesic::internal
