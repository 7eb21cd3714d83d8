// Formats the results of comparisons as a self-contained web page, or as JUnit XML.
#pragma once

#include <filesystem>

#include "geodesic/verify/diff/case_result.h"

namespace geodesic::internal {

/// Throws unless the file can be written and has that extension, so that a mistyped command cannot overwrite
/// a picture.
void check_report_path(const std::filesystem::path& path, std::string_view extension);

/// Returns an HTML fragment with the pictures and tables of one comparison, and these next steps.
std::string diff_html(const Diff& diff, const std::vector<NextStep>& steps);

/// `command` repeats the comparison, and may be empty.
std::string diff_page(const Diff& diff, const std::string& command);

/// Returns all that there is to say about a case as text, which ends with its next steps.
std::string details_of(const CaseResult& result);

std::string golden_page(const std::string& manifest, std::span<const CaseResult> results);
std::string junit_xml(const std::string& manifest, std::span<const CaseResult> results);

/// Counts the results by status, as in "4 passed, 1 missing".
std::string totals_of(std::span<const CaseResult> results);

}  // namespace geodesic::internal
