#pragma once

#include <array>

#include "geodesic/verify/diff/comparison.h"

namespace geodesic::internal {

/// The outcome of checking one case of a golden manifest, which is a list of scenes and their expected
/// images.
struct CaseResult {
  enum class Status { passed, failed, missing, error };

  std::string name;
  Status status = Status::error;
  std::string message = {};  ///< It is a single line, unless it holds a compiler's messages.
  std::optional<Comparison> comparison = {};
  std::string html = {};  ///< This is the case's section of the HTML report, if a report was requested.
  double seconds = 0;
  std::vector<NextStep> next_steps = {};

  /// Whether there is nothing to tell the user: the case has passed, and has left nothing untested.
  bool is_clean() const { return status == Status::passed && comparison && comparison->untested.empty(); }

  std::string_view status_name() const {
    constexpr std::array<std::string_view, 4> kNames = {"passed", "failed", "missing", "error"};
    return kNames[static_cast<std::size_t>(status)];
  }
};

}  // namespace geodesic::internal
