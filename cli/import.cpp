#include "commands.h"
#include "console.h"
#include "geodesic/jobs/import/import_job.h"

namespace cli {

Status ImportCommand::run() const {
  const ImportPlan plan = plan_import(path, output);
  write_import(plan);
  for (const std::string& warning : plan.warnings) print_message("warning: " + warning);
  return Status::done;
}

}  // namespace cli
