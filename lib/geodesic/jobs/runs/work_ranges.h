// Reads and checks which frames, seeds and share of a distributed job this process should render.
#pragma once

#include <string>

#include "geodesic/base/core/shard.h"
#include "geodesic/base/core/tile.h"

namespace geodesic::internal {

/// Consecutive whole numbers. Both ends are included.
struct IndexRange {
  int first = 0, last = 0;

  int count() const { return last - first + 1; }
};

/// These read the values of `--frames` and `--seeds`, "A-B" or "A", and throw unless they are within the
/// limits.
IndexRange parse_frames(const std::string& text);
IndexRange parse_seeds(const std::string& text);

/// Reads the value of `--region`, "X,Y,W,H".
Tile parse_region(const std::string& text);

/// Reads the value of `--shard`: "K/N", or "auto" for the rank that Slurm or MPI has put in the environment.
Shard parse_shard(const std::string& text);

}  // namespace geodesic::internal
