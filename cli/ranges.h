// Which frames, seeds and shard a command line asks for.
#pragma once

#include "commands.h"

namespace cli {

/// Both ends are included.
struct NumberRange {
  int first = 0, last = 0;

  int count() const { return last - first + 1; }
};

/// "A-B" or "A".
NumberRange parse_range(const std::string& flag, const std::string& text, int lowest, int most);

/// "K/N", or "auto" for what Slurm or MPI has put in the environment.
Shard parse_shard(const std::string& text);

}  // namespace cli
