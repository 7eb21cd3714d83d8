// Checks or updates one golden image, which is a stored reference picture. Call these functions within
// `with_threads`.
#pragma once

#include "geodesic/base/files/file_plan.h"
#include "geodesic/base/files/files.h"
#include "geodesic/render/tracing/run.h"
#include "geodesic/verify/diff/case_result.h"
#include "geodesic/verify/golden/manifest.h"

namespace geodesic::internal {

/// Returns the files that the case's scene names. For a scene with an error, which is reported when the case
/// is run, these are the files that its text seems to name.
std::vector<FileRole> files_named_by_scene(const GoldenCase& entry);

/// Returns the files that the case's shader includes or samples, as far as they can be told.
std::vector<FileRole> files_read_by_shader(const GoldenCase& entry);

/// Checks a case without writing any file. An error in the case's files is returned in the result, so that
/// other cases still run.
CaseResult check_golden(const GoldenCase& entry, bool wants_html, const Run& run);

/// Adds the case's golden image to `files`, unless the case has none or it is up to date. Returns whether it
/// was added.
bool update_golden(const GoldenCase& entry, FileTransaction& files, const Run& run);

}  // namespace geodesic::internal
