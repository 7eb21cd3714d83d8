#pragma once

#include <functional>
#include <vector>

namespace geodesic::internal {

/// What the compressor looks for, besides coding the bytes by their frequency.
enum class Repeats { any, runs };

/// Compresses `count` pieces of data, at least one, on all threads. `piece(i)` makes each when it is needed.
/// Joined in order, the results are one zlib stream (RFC 1950), which does not depend on the number of
/// threads.
std::vector<std::vector<unsigned char>> deflate_in_parallel(
    std::size_t count, Repeats repeats, const std::function<std::vector<unsigned char>(std::size_t)>& piece);

}  // namespace geodesic::internal
