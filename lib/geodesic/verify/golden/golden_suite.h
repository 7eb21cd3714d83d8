// Checks or updates the cases of a golden manifest, as the command `golden` does.
#pragma once

#include <filesystem>

#include "geodesic/render/tracing/run.h"
#include "geodesic/verify/diff/case_result.h"

namespace geodesic::internal {

struct GoldenSuite {
  std::filesystem::path manifest;
  std::vector<std::string> only;  ///< The names of the cases to take. If it is empty, all are taken.
  Run run;
  bool fit = false;  ///< Whether to fit a scene to its candidate if that fails.
};

struct SuiteResult {
  CaseResult::Status worst;  ///< An error counts as worse than any other status.
  std::string totals;        ///< For example, "4 passed, 1 missing".
  std::string json;
};

/// Where to write the reports, if anywhere.
struct SuiteReports {
  std::optional<std::filesystem::path> html, junit;
};

/// Checks the cases and writes the reports. Each finished case is passed to `on_case`, with a description of
/// its result.
SuiteResult check_suite(const GoldenSuite& suite, const SuiteReports& reports,
                        const std::function<void(const CaseResult&, const std::string&)>& on_case);

/// Writes every golden that is missing or out of date, all together or not at all, and returns their paths.
std::vector<std::filesystem::path> update_suite(const GoldenSuite& suite);

}  // namespace geodesic::internal
