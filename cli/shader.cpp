#include "commands.h"
#include "console.h"
#include "geodesic/api/impl/access.h"
#include "geodesic/verify/shaders/shader_files.h"

namespace cli {

Status ShaderCommand::run() const {
  const geodesic::Scene opened = scene.open();
  const SceneSettings& given = ApiAccess::settings_of(opened);
  const SceneSettings settings = with_shader_solver(given);
  if (!quiet && !shader_problem_of(given.world))
    print_message("the shader's bits are those of --set solver.type=" +
                  std::string(settings.world.solver.type()));
  const bool shows_sky = sky || !settings.world.disk->info().has_surface;
  const ShaderOutput data = shows_sky ? ShaderOutput::sky : ShaderOutput::hit;
  const std::vector<std::filesystem::path> paths(outputs.begin(), outputs.end());
  save_shader(settings, color ? ShaderOutput::color : data, paths, ApiAccess::run_of(how.resolve()));
  return Status::done;
}

}  // namespace cli
