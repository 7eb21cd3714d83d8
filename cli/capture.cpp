#include "commands.h"
#include "console.h"
#include "geodesic/base/files/file_plan.h"
#include "geodesic/verify/shaders/capture_files.h"

namespace cli {

Status CaptureCommand::run() const {
  ShaderJob job = read_shader(path);
  job.uniforms = uniforms;
  if (size) std::tie(job.width, job.height) = parse_size(*size);
  const std::vector<std::filesystem::path> paths(outputs.begin(), outputs.end());
  for (const std::filesystem::path& output : paths) check_capture_output(output);
  FilePlan({{path, "the shader"}}).add_outputs(paths);
  const Capture result = capture(job);
  save_capture(result.image, paths);
  if (!quiet) print_message("captured on " + result.driver);
  return Status::done;
}

}  // namespace cli
