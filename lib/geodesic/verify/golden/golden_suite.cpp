#include "geodesic/verify/golden/golden_suite.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/verify/golden/golden_case.h"
#include "geodesic/verify/reports/comparison_json.h"
#include "geodesic/verify/reports/reports.h"

namespace geodesic::internal {
namespace {

std::vector<GoldenCase> chosen_cases(const GoldenSuite& suite) {
  std::vector<GoldenCase> cases = read_manifest(suite.manifest);
  const std::vector<std::string> names = names_in(cases);
  for (const std::string& name : suite.only) {
    if (std::ranges::count(names, name) == 0)
      throw Error("{}: no case is called {}; {}", suite.manifest.string(), in_quotes(name),
                  suggestion(name, names));
  }
  if (!suite.only.empty())
    std::erase_if(cases,
                  [&](const GoldenCase& entry) { return std::ranges::count(suite.only, entry.name) == 0; });
  return cases;
}

/// Returns the files that the cases are made from, including those of the cases that are not chosen.
std::vector<FileRole> sources_of(const std::filesystem::path& manifest) {
  std::vector<FileRole> files = {{manifest, "the manifest"}};
  for (const GoldenCase& entry : read_manifest(manifest)) {
    files.push_back({entry.scene, "a scene"});
    files.push_back({entry.candidate, "a candidate"});
    std::ranges::copy(files_named_by_scene(entry), std::back_inserter(files));
    std::ranges::copy(files_read_by_shader(entry), std::back_inserter(files));
  }
  return files;
}

void check_reports(const GoldenSuite& suite, const SuiteReports& reports) {
  if (!reports.html && !reports.junit) return;
  std::vector<FileRole> inputs = sources_of(suite.manifest);
  for (const GoldenCase& entry : read_manifest(suite.manifest)) inputs.push_back({entry.image, "a golden"});
  FilePlan plan(inputs);
  if (reports.html) {
    check_report_path(*reports.html, ".html");
    plan.add_output(*reports.html, "the report");
  }
  if (reports.junit) {
    check_report_path(*reports.junit, ".xml");
    plan.add_output(*reports.junit, "the JUnit report");
  }
}

}  // namespace

SuiteResult check_suite(const GoldenSuite& suite, const SuiteReports& reports,
                        const std::function<void(const CaseResult&, const std::string&)>& on_case) {
  using Status = CaseResult::Status;
  check_reports(suite, reports);
  std::vector<CaseResult> results;
  Status worst = Status::passed;
  with_threads(suite.run.threads, [&] {
    for (GoldenCase& entry : chosen_cases(suite)) {
      entry.settings.fit = suite.fit;
      const CaseResult& result =
          results.emplace_back(check_golden(entry, reports.html.has_value(), suite.run));
      on_case(result, details_of(result));
      if (result.status != Status::passed && worst != Status::error) worst = result.status;
    }
  });
  FileTransaction files;
  if (reports.html) files.write(*reports.html, golden_page(suite.manifest.string(), results));
  if (reports.junit) files.write(*reports.junit, junit_xml(suite.manifest.string(), results));
  files.commit();
  return {worst, totals_of(results), golden_json(results)};
}

std::vector<std::filesystem::path> update_suite(const GoldenSuite& suite) {
  FilePlan plan(sources_of(suite.manifest));
  for (const GoldenCase& entry : read_manifest(suite.manifest))
    plan.add_output(entry.image, "the golden of the case " + in_quotes(entry.name));
  FileTransaction files;
  std::vector<std::filesystem::path> written;
  with_threads(suite.run.threads, [&] {
    for (const GoldenCase& entry : chosen_cases(suite)) {
      if (update_golden(entry, files, suite.run)) written.push_back(entry.image);
    }
  });
  files.commit();
  return written;
}

}  // namespace geodesic::internal
