#include "geodesic/physics/twins/shader_solver.h"

#include <fmt/core.h>

#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/physics/twins/cpu_host.h"

namespace geodesic::internal {
namespace {

/// Stores the constants of the disk's flux (Page and Thorne 1974), rounded to float32.
void describe_emission(double spin, glsl::Scene& scene) {
  const PageThorne emission(spin);
  scene.isco_x = narrowed(emission.isco_x());
  scene.flux_scale = narrowed(1 / emission.peak_flux());
  const auto describe = [&](std::size_t index, float& weight, float& root, float& scale) {
    weight = narrowed(emission.terms().at(index).weight);
    root = narrowed(emission.terms().at(index).root);
    scale = narrowed(emission.terms().at(index).inverse_at_isco);
  };
  describe(0, scene.weight_1, scene.root_1, scene.scale_1);
  describe(1, scene.weight_2, scene.root_2, scene.scale_2);
  describe(2, scene.weight_3, scene.root_3, scene.scale_3);
  describe(3, scene.weight_4, scene.root_4, scene.scale_4);
}

glsl::Scene shared_constants(const TraceSetup& setting, ShaderSteps steps) {
  glsl::Scene scene{};
  scene.distant = setting.observer.distant ? 1 : 0;
  scene.step_size = narrowed(steps.step);
  scene.max_steps = narrowed(steps.max_steps);
  // Without a disk, the outer edge lies within the inner one.
  scene.disk_inner_u = setting.disk.exists() ? narrowed(1 / setting.disk.inner_radius) : 1;
  scene.disk_outer_u = setting.disk.exists() ? narrowed(1 / setting.disk.outer_radius) : 2;
  return scene;
}

std::array<float, 3> narrowed_vector(Vec3 v) { return {narrowed(v.x), narrowed(v.y), narrowed(v.z)}; }

/// Runs the start of the shader, which is the same for every pixel.
ShaderProblem with_uniforms_applied(ShaderProblem problem) {
  if (!problem.uniforms) return problem;
  using Shader = CpuShader<float, NoListener>;
  const auto vector = [](const std::array<float, 3>& v) { return Shader::vec3(v[0], v[1], v[2]); };
  const auto& [spin, position, forward, up] = *problem.uniforms;
  Shader shader = {problem.scene, {}};
  shader.set_spin(spin);
  shader.place_camera(vector(position), vector(forward), vector(up));
  if (problem.reaches_inside_isco) shader.scene.disk_inner_u = problem.scene.disk_inner_u;
  problem.scene = shader.scene;
  return problem;
}

class ShaderSolver final : public Solver {
 public:
  ShaderSolver(const ShaderProblem& problem, Isa isa) : problem_(with_uniforms_applied(problem)), isa_(isa) {}

  bool shades_hits() const override { return true; }
  bool poses_camera() const override { return problem_.uniforms.has_value(); }

  void trace(const RayBatch& rays, RayOutputs wanted, TracedBatch& result) const override {
    with_isa(isa_, [&]<Isa kIsa>() { trace_like_shader<kIsa>(problem_, rays, wanted, result); });
  }

 private:
  ShaderProblem problem_;
  Isa isa_;
};

}  // namespace

ShaderProblem fixed_shader_problem(ShaderTrace trace, const TraceSetup& setting, ShaderSteps steps) {
  const Observer& observer = setting.observer;
  glsl::Scene scene = shared_constants(setting, steps);
  scene.sin_inclination = narrowed(observer.sin_inclination);
  scene.cos_inclination = narrowed(observer.cos_inclination);
  scene.lapse = narrowed(observer.lapse);
  scene.drag = narrowed(observer.drag);
  scene.twist = narrowed(-observer.right_scale * observer.sin_inclination);
  scene.horizon_u = narrowed(1 / horizon_radius(setting.spin));
  scene.spin = narrowed(setting.spin);
  describe_emission(setting.spin, scene);
  return {trace, scene, setting.disk.opaque};
}

ShaderProblem posed_shader_problem(ShaderTrace trace, const TraceSetup& setting, ShaderSteps steps) {
  const CameraSetup& camera = setting.camera;
  glsl::Scene scene = shared_constants(setting, steps);
  scene.is_static = camera.is_static ? 1 : 0;
  scene.coordinate_launch = camera.launches_in_coordinates ? 1 : 0;
  // A disk that begins at the ISCO does so at any spin.
  if (setting.disk.inner_radius == isco_radius(setting.spin)) scene.disk_inner_u = 1;
  const Axes axes = camera.axes.value_or(Axes{{}, {}, {}});
  return {trace, scene, setting.disk.opaque,
          ShaderUniforms{narrowed(setting.spin), narrowed_vector(camera.position),
                         narrowed_vector(axes.forward), narrowed_vector(axes.up)},
          setting.disk.inner_radius < isco_radius(setting.spin)};
}

std::unique_ptr<Solver> build_shader_solver(const ShaderProblem& problem, Isa isa) {
  return std::make_unique<ShaderSolver>(problem, isa);
}

// The range ends below 65,535, since Mesa's llvmpipe silently stops a shader after that many loop iterations.
Field max_shader_steps_field(int& max_steps) {
  return field("max_steps", max_steps,
               {.range = {1, 60000}, .help = "A ray that needs more steps than this counts as captured."});
}

std::optional<Conflict> posed_camera_conflict(const SolverDemands& demands, const std::string& type) {
  if (!demands.camera_is_planar)
    return Conflict{"solver.type", type + " needs a pinhole or a distant camera"};
  if (demands.camera_distance > kFarthestShaderCamera)
    return Conflict{"solver.type", fmt::format("{} needs a camera within {} M", type, kFarthestShaderCamera)};
  if (demands.camera_hovers) return std::nullopt;
  return Conflict{
      "solver.type",
      type + R"('s camera cannot be moving: its observer must be "zamo" or "static", with no velocity)"};
}

}  // namespace geodesic::internal
