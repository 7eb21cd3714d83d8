#include <algorithm>
#include <regex>

#include "geodesic/base/core/error.h"
#include "geodesic/base/files/files.h"
#include "geodesic/io/gl/capture.h"
#include "geodesic/io/gl/includes.h"
#include "geodesic/io/gl/texture_files.h"

namespace geodesic::internal {

bool is_shader_file(const std::filesystem::path& path) {
  return std::ranges::count(std::array{".frag", ".glsl", ".fs", ".comp"}, extension_of(path)) > 0;
}

ShaderJob read_shader(const std::filesystem::path& path, ShaderInputs inputs) {
  ShaderJob job = {read_shader_text(path), path.string(), 800, 450, std::move(inputs)};
  if (std::smatch size;
      std::regex_search(job.source, size, std::regex(R"(// size: (\d{1,5})x(\d{1,5})\b)"))) {
    job.width = std::stoi(size.str(1));
    job.height = std::stoi(size.str(2));
  }
  return job;
}

std::vector<FileRole> files_read_by(const ShaderJob& job) {
  std::vector<FileRole> files;
  for (const std::filesystem::path& path : expand_includes(job).files)
    files.push_back({path, files.empty() ? "the shader" : "a file that the shader includes"});
  for (const TextureBinding& texture : texture_bindings(job)) {
    for (const std::filesystem::path& path : texture.files)
      files.push_back({path, "the texture " + texture.name});
  }
  return files;
}

#ifndef GEODESIC_WITH_EGL
Capture capture(const ShaderJob& job) {
  throw Error("{}: this build cannot run shaders; configure it with -DGEODESIC_WITH_EGL=ON", job.name);
}
#endif

}  // namespace geodesic::internal
