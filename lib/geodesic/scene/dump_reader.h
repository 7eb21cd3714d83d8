// Reads the dumps of GRMHD simulations in the Illinois HDF5 format, which iharm3d writes and pyharm converts
// to.
#pragma once

#include "geodesic/physics/simulation/dump.h"

namespace geodesic::internal {

inline constexpr std::size_t kMaxDumpCells = std::size_t{1} << 28U;
inline constexpr std::size_t kMaxDumpSide = 16384;

/// Reads and checks the header. The cells are read when the dump first needs them. Failures throw an Error
/// that names the file and the dataset.
std::shared_ptr<const Dump> open_dump(const std::filesystem::path& path);

}  // namespace geodesic::internal
