#include "geodesic/verify/reports/reports.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/verify/diff/summary.h"
#include "geodesic/verify/diff/views.h"
#include "geodesic/verify/reports/comparison_json.h"

namespace geodesic::internal {
namespace {

using Status = CaseResult::Status;

constexpr std::string_view kPage =
#include "geodesic/verify/reports/report.html.inc"
    ;
constexpr std::string_view kLegend =
    R"( <span class="legend"><i class="within"></i>passes <i class="beyond"></i>fails )"
    R"(<i class="nan"></i>not finite</span>)";
constexpr std::size_t kMostViews = 16;

std::string escaped(const std::string& raw) { return xml_escaped(valid_utf8(raw)); }

std::string escaped_lines(const std::string& raw) {
  std::string text;
  for (const std::string& line : split(raw, '\n')) text += escaped(line) + '\n';
  return text;
}

std::string table_html(const Table& table) {
  std::string html;
  for (const Table::Row& row : table.rows) {
    const char* tag = html.empty() ? "th" : "td";
    html += row.fails ? R"(<tr class="failed">)" : "<tr>";
    for (const std::string& cell : row.cells) html += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
    html += "</tr>\n";
  }
  return R"(<div class="table"><table>)" + html + "</table></div>\n";
}

std::string figure_html(std::string_view role, const Image& image, const std::string& caption) {
  return fmt::format(R"(<figure><img alt="{0}" src="{1}"><figcaption><b>{0}</b> {2}</figcaption></figure>)",
                     role, png_data_url(image), caption);
}

std::string view_html(const View& view) {
  std::string html;
  if (view.heat_map) {
    const std::string range = view.largest_error > 0 ? fmt::format("up to {:.3g}, over {} decades",
                                                                   view.largest_error, kHeatDecades)
                                                     : "";
    html = figure_html("Heat map", *view.heat_map, range + std::string(kLegend));
  }
  html += figure_html("Reference", view.reference, view.scale) + figure_html("Candidate", view.candidate, "");
  return fmt::format(R"(<div class="view" data-name="{}">{}</div>)"
                     "\n",
                     escaped(view.name), html);
}

std::string steps_html(const std::vector<NextStep>& steps) {
  std::string html;
  for (const auto& [purpose, command] : steps)
    html += fmt::format(R"(<p class="step">{}:</p><pre><code>{}</code></pre>)"
                        "\n",
                        escaped(purpose), escaped(command));
  return html;
}

/// Lists what was compared and how.
std::string facts_html(const Comparison& result) {
  std::string html;
  const auto add = [&](std::string_view term, const std::string& text) {
    html += fmt::format("<dt>{}<dd>{}", term, escaped(text));
  };
  add("Reference", result.reference);
  if (!result.overrides.empty()) add("Changed by", describe_sets(result.overrides));
  add("Candidate", result.candidate);
  add("Tolerance", describe_thresholds(result.tolerance));
  if (result.grade) add("Grade", describe_grade(*result.grade));
  if (result.fit) add("Fit", describe_fit(*result.fit));
  for (const std::string& note : result.all_notes()) add("Note", note);
  return "<dl>" + html + "</dl>\n";
}

std::string causes_html(const std::vector<Cause>& causes) {
  std::string html;
  for (const Cause& cause : causes)
    html += fmt::format("<p><b>Likely cause:</b> {}</p>\n", escaped(cause.text));
  return html.empty() ? "" : R"(<div class="cause">)" + html + "</div>\n";
}

/// The first line of `message` goes into the heading, and any others below it.
std::string section_html(std::string_view status, const std::string& title, const std::string& message,
                         const std::string& body, bool is_open) {
  const std::size_t line_break = message.find('\n');
  const std::string rest = line_break == std::string::npos
                               ? ""
                               : "<pre>" + escaped_lines(message.substr(line_break + 1)) + "</pre>\n";
  return fmt::format(
      R"(<details class="{0}"{1}><summary><span class="badge">{0}</span> <b>{2}</b> <span>{3}</span></summary>)"
      "\n{4}</details>\n",
      status, is_open ? " open" : "", escaped(title), escaped(message.substr(0, line_break)), rest + body);
}

std::string page_of(const std::string& title, const std::string& body) {
  return fmt::format("{}<title>{}</title>\n<h1>{}</h1>\n{}</html>\n", kPage, escaped(title), escaped(title),
                     body);
}

std::ptrdiff_t count_of(std::span<const CaseResult> results, Status status) {
  return std::ranges::count(results, status, &CaseResult::status);
}

std::string test_case_xml(const CaseResult& result) {
  std::string xml = fmt::format(R"(    <testcase classname="golden" name="{}" time="{:.3f}">)",
                                escaped(result.name), result.seconds);
  if (result.status != Status::passed) {
    xml += fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)",
                       result.status == Status::error ? "error" : "failure", result.status_name(),
                       escaped(result.message), escaped_lines(details_of(result)));
  } else if (!result.is_clean()) {
    xml += "<system-out>" + escaped(result.message) + "</system-out>";
  }
  return xml + "</testcase>\n";
}

}  // namespace

void check_report_path(const std::filesystem::path& path, std::string_view extension) {
  if (extension_of(path) != extension)
    throw Error("{}: this report's name must end in {}", path.string(), extension);
  check_writable(path);
}

std::string diff_html(const Diff& diff, const std::vector<NextStep>& steps) {
  const Comparison& result = diff.result;
  std::string html = causes_html(result.causes);
  for (const View& view : views_of(diff, result.verdict() == "same" ? 1 : kMostViews))
    html += view_html(view);
  html += facts_html(result) + steps_html(steps);
  for (const Table& table : tables_of(result)) html += table_html(table);
  return html;
}

std::string diff_page(const Diff& diff, const std::string& command) {
  const Comparison& result = diff.result;
  const auto name = [](const std::string& path) { return std::filesystem::path(path).filename().string(); };
  std::vector<NextStep> steps = result.next_steps;
  if (!command.empty()) steps.push_back({"To repeat this comparison", command});
  return page_of(name(result.candidate) + " against " + name(result.reference),
                 section_html(result.passed ? "passed" : "failed", "", headline_of(result),
                              diff_html(diff, steps), true));
}

std::string details_of(const CaseResult& result) {
  const bool has_summary = result.status == Status::failed && result.comparison;
  const std::string text = has_summary ? summary_of(*result.comparison) : result.message;
  return result.next_steps.empty() ? text : text + '\n' + describe_steps(result.next_steps);
}

std::string golden_page(const std::string& manifest, std::span<const CaseResult> results) {
  std::string body;
  for (const bool passed : {false, true}) {
    for (const CaseResult& result : results) {
      if ((result.status == Status::passed) == passed)
        body += section_html(result.status_name(), result.name, result.message,
                             result.comparison ? result.html : steps_html(result.next_steps), !passed);
    }
  }
  return page_of(manifest + ": " + totals_of(results), body);
}

std::string junit_xml(const std::string& manifest, std::span<const CaseResult> results) {
  std::string cases;
  double seconds = 0;
  for (const CaseResult& result : results) {
    cases += test_case_xml(result);
    seconds += result.seconds;
  }
  const std::string totals =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", escaped(manifest),
                  results.size(), count_of(results, Status::failed) + count_of(results, Status::missing),
                  count_of(results, Status::error), seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
      "</testsuite>\n</testsuites>\n",
      totals, cases);
}

std::string totals_of(std::span<const CaseResult> results) {
  std::string text = fmt::format("{} passed", count_of(results, Status::passed));
  for (const auto& [status, name] :
       {std::pair{Status::failed, "failed"}, {Status::missing, "missing"}, {Status::error, "in error"}}) {
    if (count_of(results, status) > 0) text += fmt::format(", {} {}", count_of(results, status), name);
  }
  return text;
}

}  // namespace geodesic::internal
