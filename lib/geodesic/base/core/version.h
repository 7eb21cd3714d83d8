#pragma once

#include <string>

namespace geodesic::internal {

/// Returns the version of this release, such as "0.2.0". It is not the version of the scene format.
std::string program_version();

/// Returns the program's name and its version, as `--version` prints them and picture files store them.
inline std::string program_signature() { return "render-blackhole " + program_version(); }

}  // namespace geodesic::internal
