#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace geodesic::internal {

struct Outcome {
  int status = -1;
  std::string out;
  std::string err;
};

struct Surroundings {
  std::uint64_t max_file_bytes = 0;  ///< Stands in for a full disk. 0 is no limit.
  bool terminal = false;             ///< For stderr.
  std::string stdout_path = {};
  std::vector<std::string> environment = {};
  std::function<void(int)> meanwhile = {};  ///< Runs beside it, and is given its process id.
};

std::string program_path();

/// Runs render-blackhole.
Outcome run_program(std::vector<std::string> arguments, Surroundings surroundings = {});

/// Runs the first of `arguments`, which is looked for on the PATH.
Outcome run_tool(std::vector<std::string> arguments, Surroundings surroundings = {});

}  // namespace geodesic::internal
