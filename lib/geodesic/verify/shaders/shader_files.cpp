#include "geodesic/verify/shaders/shader_files.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/files/files.h"
#include "geodesic/physics/twins/kerr_twin_solver.h"
#include "geodesic/physics/twins/solvers.h"
#include "geodesic/render/sampling/center_pass.h"
#include "geodesic/render/tracing/ray_record.h"
#include "geodesic/scene/document.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/verify/shaders/shader_page.h"

namespace geodesic::internal {
namespace {

bool is_page(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".html") return true;
  if (extension == ".frag" || extension == ".glsl") return false;
  throw Error("{}: unknown extension; a shader can be written as .frag, .glsl or .html", path.string());
}

const char* default_shader_solver(const World& world) {
  if (!has_plain_camera(world)) return KerrTwinSolver::kType;
  if (!world.camera->is_at_infinity()) return MarcherSolver::kType;
  return world.black_hole.spin == 0 ? TwinSolver::kType : KerrTwinSolver::kType;
}

}  // namespace

SceneSettings with_shader_solver(const SceneSettings& scene) {
  if (shader_problem_of(scene.world)) return scene;
  const Json solver = {{"type", default_shader_solver(scene.world)}};
  const std::string origin = scene.name() + ", as a shader";
  SceneSettings result =
      parse_scene(scene_json(scene), origin,
                  {{"solver=" + solver.dump(), origin}, {"image.channels=[]", origin}}, scene.folder);
  result.file = scene.file;
  return result;
}

Image expected_of_shader(const SceneSettings& scene, ShaderOutput output, const Run& run) {
  std::vector<RayColumn> columns;
  std::vector<std::string> groups;
  for (const std::string& name : columns_of(output)) {
    columns.push_back(*std::ranges::find(ray_columns(), name, &RayColumn::name));
    groups.emplace_back(columns.back().group);
  }
  const Frame frame = scene.frame();
  RayCounts counts;
  Progress progress(run.on_progress);
  const Tracer tracer(scene.world, run.isa, counts);
  Image data = {frame.width, frame.height, {}};
  with_threads(run.threads, [&] {
    data.channels = trace_centers({tracer, {}}, frame, groups, nullptr, {progress});
  });
  Image image = {frame.width, frame.height, {}};
  for (std::size_t i = 0; i < columns.size(); ++i)
    image.channels.push_back({std::string(1, "RGBA"[i]), *data.find(columns[i].channel)});
  return image;
}

void save_shader(const SceneSettings& scene, ShaderOutput output,
                 std::span<const std::filesystem::path> paths, const Run& run) {
  const std::string shader = shader_for(scene, output);
  std::ranges::for_each(paths, check_writable);
  FilePlan(scene.input_files()).add_outputs({paths.begin(), paths.end()});
  const bool has_page = std::ranges::count_if(paths, is_page) > 0;
  if (has_page && output == ShaderOutput::color)
    throw Error("a page checks the bits of a shader's data, so --color needs a .frag or .glsl file");
  const std::string page = has_page ? shader_page(scene, output, expected_of_shader(scene, output, run)) : "";
  FileTransaction files;
  for (const std::filesystem::path& path : paths) files.write(path, is_page(path) ? page : shader);
  files.commit();
}

}  // namespace geodesic::internal
