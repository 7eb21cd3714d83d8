#include "geodesic/api/compare.h"

#include "geodesic/api/impl/access.h"
#include "geodesic/api/impl/files/cancelling.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/files/files.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/verify/compare/diff_files.h"
#include "geodesic/verify/diff/summary.h"
#include "geodesic/verify/fit/fit_scene.h"
#include "geodesic/verify/reports/commands.h"
#include "geodesic/verify/reports/comparison_json.h"
#include "geodesic/verify/reports/reports.h"

namespace geodesic {
namespace {

using internal::ApiAccess;

/// Reports suggest commands only if `reference_is_file`.
template <class MakeDiff>
CompareResult result_of(const CompareSettings& given, const Options& options,
                        const std::vector<internal::FileRole>& inputs, bool reference_is_file,
                        const MakeDiff& make_diff) {
  internal::DiffSettings settings = {.channels = given.channels,
                                     .tolerance = {given.preset, given.max_ulps, given.max_abs, given.max_rel,
                                                   given.max_failing, given.max_flip},
                                     .bottom_up = given.raw_bottom_up,
                                     .fit = given.fit};
  if (given.raw_width > 0 && given.raw_height > 0) settings.size = {given.raw_width, given.raw_height};
  settings.tolerance.resolve(false);  // This refuses a bad limit before any work is done.
  if (given.report) {
    internal::check_report_path(*given.report, ".html");
    internal::FilePlan(inputs).add_output(*given.report, "the report");
  }
  const internal::Run run = ApiAccess::run_of(options);
  internal::Comparison found;
  internal::FileTransaction files;
  const auto work = [&] {
    internal::Diff diff = make_diff(settings, run);
    if (reference_is_file && diff.pair.scene)
      diff.result.next_steps = steps_after_diff(diff.result, settings);
    if (given.report)
      files.write(*given.report,
                  diff_page(diff, reference_is_file ? diff_command(diff.result, settings) : ""));
    found = diff.result;
  };
  internal::with_public_cancelling([&] { internal::with_threads(run.threads, work, given.stop_token); });
  files.commit();
  CompareResult result = {found.passed, {}, summary_of(found), comparison_json(found)};
  for (const internal::Cause& cause : found.causes) result.causes.push_back(cause.type);
  return result;
}

}  // namespace

CompareResult compare(const std::filesystem::path& reference, const std::filesystem::path& candidate,
                      const CompareSettings& settings, const Options& options) {
  const std::vector<internal::FileRole> inputs = {{reference, "the reference"}, {candidate, "the candidate"}};
  return result_of(settings, options, inputs, true, [&](const auto& resolved, const auto& run) {
    return diff_files(reference, candidate, resolved, run);
  });
}

CompareResult compare(const Scene& reference, const std::filesystem::path& candidate,
                      const CompareSettings& settings, const Options& options) {
  const internal::SceneSettings& scene = ApiAccess::settings_of(reference);
  std::vector<internal::FileRole> inputs = scene.input_files();
  inputs.push_back({candidate, "the candidate"});
  return result_of(settings, options, inputs, internal::is_scene_file(scene.file),
                   [&](const auto& resolved, const auto& run) {
                     return diff_and_fit_scene(scene, scene.name(), read_for_diff(candidate, resolved),
                                               resolved, run);
                   });
}

}  // namespace geodesic
