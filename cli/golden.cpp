#include "commands.h"
#include "console.h"
#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/verify/golden/golden_suite.h"

namespace cli {
namespace {

Status status_of(CaseResult::Status status) {
  if (status == CaseResult::Status::error) return Status::error;
  return status == CaseResult::Status::passed ? Status::done : Status::different;
}

Status check(const GoldenCommand& command, const GoldenSuite& suite) {
  const auto print_case = [&](const CaseResult& result, const std::string& details) {
    if (status_of(result.status) == Status::error)
      return print_message(printable(result.name) + ": " + std::string(trimmed(details)));
    if (command.json || (command.quiet && result.is_clean())) return;
    print_data(fmt::format("{:<8}{}: {}\n", result.status_name(), printable(result.name), details));
  };
  const SuiteResult result = check_suite(suite, {command.report, command.junit}, print_case);
  if (command.json || !command.quiet) print_data(command.json ? result.json : result.totals + '\n');
  return status_of(result.worst);
}

Status update(const GoldenCommand& command, const GoldenSuite& suite) {
  if (command.report || command.junit || command.json || command.fit)
    throw Error("--report, --junit, --json and --fit are for golden check");
  std::string written;
  for (const std::filesystem::path& path : update_suite(suite)) written += "wrote " + path.string() + '\n';
  if (!command.quiet) print_data(written.empty() ? "every golden is up to date\n" : written);
  return Status::done;
}

}  // namespace

Status GoldenCommand::run() const {
  if (action != "check" && action != "update")
    throw Error("golden {}: {}", printable(action), suggestion(action, {"check", "update"}));
  return (action == "check" ? check : update)(*this, {manifest, only, ApiAccess::run_of(how.resolve()), fit});
}

}  // namespace cli
