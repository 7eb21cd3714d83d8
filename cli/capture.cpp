#include <fmt/core.h>

#include "commands.h"
#include "console.h"
#include "geodesic/base/files/file_plan.h"
#include "geodesic/verify/shaders/capture_files.h"

namespace cli {

Status CaptureCommand::run() const {
  ShaderJob job = read_shader(path, {uniforms, defines, textures, include_dirs, probe});
  if (size) std::tie(job.width, job.height) = parse_size(*size);
  const std::vector<std::filesystem::path> paths(outputs.begin(), outputs.end());
  for (const std::filesystem::path& output : paths) check_capture_output(output);
  FilePlan(files_read_by(job)).add_outputs(paths);
  const Capture result = capture(job);
  save_capture(result.image, paths);
  for (const std::string& warning : result.warnings)
    print_message(fmt::format("warning: {}: {}", path, warning));
  if (!quiet) print_message("captured on " + result.driver);
  return Status::done;
}

}  // namespace cli
