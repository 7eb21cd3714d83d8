#include <thread>

#include "commands.h"
#include "console.h"
#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/files/files.h"
#include "geodesic/io/video/video.h"
#include "geodesic/jobs/runs/file_request.h"

namespace cli {
namespace {

/// Returns the file's modification time and size. However an editor saves, one of them changes, or the file
/// is briefly missing.
auto stamp_of(const std::filesystem::path& path) {
  std::error_code absent;
  return std::pair(std::filesystem::last_write_time(path, absent), std::filesystem::file_size(path, absent));
}

/// A scene with an error is watched until it is mended, and then each preview checks its own output.
std::vector<FileRole> inputs_at_start(const SceneArguments& scene) {
  try {
    return ApiAccess::settings_of(scene.open()).input_files();
  } catch (const Error&) {
    return {{scene.path, "the scene"}};
  }
}

FileRequest preview_request(const RenderCommand& command) {
  FileRequest request = {{command.outputs.begin(), command.outputs.end()},
                         ApiAccess::run_of(command.how.resolve())};
  if (command.frames) request.frames = parse_frames(*command.frames);
  request.report.warn = [](const std::string& text) { print_message("warning: " + text); };
  if (!command.quiet)
    request.report.note = [&](const std::string& text) {
      print_message(text + "; watching " + command.scene.path);
    };
  return request;
}

}  // namespace

void watch_scene(const RenderCommand& command) {
  const FileRequest request = preview_request(command);
  check_readable(command.scene.path);
  if (command.outputs.empty() || std::ranges::any_of(command.outputs, is_video))
    throw Error("--watch writes one picture; add -o preview.png, and pick the frame with --frames");
  FilePlan(inputs_at_start(command.scene)).add_outputs(request.outputs);
  while (true) {
    const auto rendered = stamp_of(command.scene.path);
    try {
      render_preview(ApiAccess::settings_of(command.scene.open()), request, command.scene.size.has_value());
    } catch (const Error& error) {
      print_message(error.what());
    }
    // It waits for a change, and then for the saving to end.
    for (auto before = rendered, now = rendered; now == rendered || now != before;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      before = std::exchange(now, stamp_of(command.scene.path));
    }
  }
}

}  // namespace cli
