#include "geodesic/verify/shaders/shader_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "geodesic/base/color/thermal.h"
#include "geodesic/base/core/text.h"
#include "geodesic/render/tracing/shader_frame.h"

namespace geodesic::internal {
namespace {

constexpr std::string_view kHost =
#include "geodesic/verify/shaders/gpu_host.glsl.inc"
    ;
constexpr std::string_view kScene =
#include "geodesic/physics/twins/glsl/scene.glsl.inc"
    ;
constexpr std::string_view kFunctions =
#include "geodesic/physics/twins/glsl/functions.glsl.inc"
    ;
constexpr std::string_view kWorld =
#include "geodesic/physics/twins/glsl/world.glsl.inc"
    ;
constexpr std::string_view kSpin =
#include "geodesic/physics/twins/glsl/spin.glsl.inc"
    ;
constexpr std::string_view kCamera =
#include "geodesic/physics/twins/glsl/camera.glsl.inc"
    ;
constexpr std::string_view kTwin =
#include "geodesic/physics/twins/glsl/twin.glsl.inc"
    ;
constexpr std::string_view kMarcher =
#include "geodesic/physics/twins/glsl/marcher.glsl.inc"
    ;
constexpr std::string_view kPosedMarcher =
#include "geodesic/physics/twins/glsl/posed_marcher.glsl.inc"
    ;
constexpr std::string_view kKerrTwin =
#include "geodesic/physics/twins/glsl/kerr_twin.glsl.inc"
    ;
constexpr std::string_view kUniforms =
#include "geodesic/verify/shaders/gpu_uniforms.glsl.inc"
    ;
constexpr std::string_view kData =
#include "geodesic/verify/shaders/gpu_data.glsl.inc"
    ;
constexpr std::string_view kColor =
#include "geodesic/verify/shaders/gpu_color.glsl.inc"
    ;
constexpr std::string_view kMain =
#include "geodesic/verify/shaders/gpu_main.glsl.inc"
    ;

/// The function that traces a ray, and the files that define it.
struct TraceSource {
  const char* function;
  std::array<std::string_view, 4> files;
};

/// These are in the order of ShaderTrace.
constexpr std::array<TraceSource, 4> kTraceSources = {
    {{"trace_twin", {kTwin}},
     {"trace_marcher", {kMarcher}},
     {"trace_posed_marcher", {kSpin, kCamera, kMarcher, kPosedMarcher}},
     {"trace_kerr_twin", {kSpin, kCamera, kKerrTwin}}}};

const TraceSource& source_of(ShaderTrace trace) { return kTraceSources.at(static_cast<std::size_t>(trace)); }

using Placeholders = std::vector<std::pair<std::string_view, std::string>>;

std::string filled_in(std::string_view source, const Placeholders& placeholders) {
  std::string text(source);
  for (const auto& [name, value] : placeholders) {
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + value.size()))
      text.replace(at, name.size(), value);
  }
  return text;
}

/// Writes the scene's constants as GLSL. Nine significant digits read back as the same float, even by way of
/// a double.
std::string scene_constant(const glsl::Scene& scene, bool is_constant) {
  constexpr std::string_view kMember = "  float ";
  const auto values = std::bit_cast<std::array<float, sizeof(scene) / sizeof(float)>>(scene);
  std::string text = is_constant ? "const Scene scene = Scene(\n" : "Scene scene = Scene(\n";
  std::size_t count = 0;
  for (const std::string& line : split(kScene, '\n')) {
    if (!line.starts_with(kMember)) continue;
    const float value = values.at(count++);
    text += fmt::format("    {:15.8e}{} // {}\n", value, count < values.size() ? ", " : ");",
                        line.substr(kMember.size(), line.find(';') - kMember.size()));
  }
  return text;
}

std::string vector_text(const std::array<float, 3>& v) {
  return fmt::format("vec3({:.8e})", fmt::join(v, ", "));
}

/// Defines how the user's unit of length and axes relate to those of the trace.
std::string conventions_of(const SceneSettings& scene) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  const bool is_y_up = view != nullptr && view->placement.up_axis == UpAxis::y;
  const double unit = scene.units.length_in_m();
  return fmt::format(
      "// The lengths of uniforms and results are in {}. In uniforms, the spin axis is {}.\n"
      "const float M_PER_UNIT = {:.1f};\nconst float UNITS_PER_M = {:.1f};\n"
      "#define FROM_OWN_AXES(v) (v).{}\n#define TO_OWN_AXES(v) (v).{}\n",
      unit == 1 ? "M" : "Schwarzschild radii", is_y_up ? "+y" : "+z", unit, 1 / unit, is_y_up ? "zxy" : "xyz",
      is_y_up ? "yzx" : "xyz");
}

std::string uniforms_of(const ShaderProblem& problem) {
  if (!problem.uniforms) return "";
  const auto& [spin, position, forward, up] = *problem.uniforms;
  return filled_in(kUniforms, {{"SCENE_SPIN", fmt::format("{:.8e}", spin)},
                               {"SCENE_POSITION", vector_text(position)},
                               {"SCENE_FORWARD", vector_text(forward)},
                               {"SCENE_UP", vector_text(up)},
                               {"SPAN_UNIFORM", problem.is_distant() ? "field_width" : "tan_half_fov"},
                               {"SPAN_FACTOR", problem.is_distant() ? "M_PER_UNIT" : "2.0"}});
}

/// Defines the look of the disk. The table of blackbodies holds fourth roots, which interpolate well.
std::string color_constants(const DiskLook& look) {
  constexpr double kStep = 0.05;
  constexpr int kEntries = 61;
  std::vector<std::string> entries;
  for (int i = 0; i < kEntries; ++i) {
    const double kelvin = std::max(i * kStep, 0.01) * look.temperature;
    const Rgb light = look.brightness * thermal_luminance(kelvin) / thermal_luminance(look.temperature) *
                      thermal_color(kelvin);
    entries.push_back(fmt::format("vec3({:.5f}, {:.5f}, {:.5f})", sqrt(sqrt(light.r)), sqrt(sqrt(light.g)),
                                  sqrt(sqrt(light.b))));
  }
  return fmt::format(
      "const float OPACITY = {:.4f};\nconst float FADE = {:.4f};\nconst float STREAKS = {:.4f};\n"
      "const float SHEAR = {:.4f};\nconst float BLACKBODY_STEP = {};\nconst vec3 BLACKBODY[{}] = vec3[](\n   "
      " {});\n\n",
      look.opacity, look.fade, look.streaks, look.shear, kStep, kEntries, fmt::join(entries, ",\n    "));
}

std::string main_of(const ShaderProblem& problem, const Frame& frame, ShaderOutput output) {
  constexpr std::array kResults = {"hit_result", "sky_result", "color_result"};
  return filled_in(kMain, {{"  SET_UP\n", problem.uniforms ? "  apply_uniforms();\n" : ""},
                           {"SIZE", fmt::format("vec2({}, {})", frame.width, frame.height)},
                           {"SPANNED_PIXELS", problem.is_distant() ? "size.x" : "size.y"},
                           {"RESULT", kResults.at(static_cast<std::size_t>(output))},
                           {"TRACE", source_of(problem.trace).function}});
}

std::string heading_of(const SceneSettings& scene, const Frame& frame, ShaderOutput output) {
  const std::string use = output == ShaderOutput::color
                              ? "the whole screen. It writes sRGB colours"
                              : fmt::format("the whole of an RGBA32F target, which then holds {}",
                                            fmt::join(columns_of(output), ", "));
  return fmt::format(
      "#version 300 es\n// Written by render-blackhole (MIT licence). Its {} solver traces with the same "
      "bits on "
      "the CPU.\n// Draw it over {}.\n// size: {}x{}\n",
      scene.world.solver.type(), use, frame.width, frame.height);
}

}  // namespace

std::array<std::string, 4> columns_of(ShaderOutput output) {
  if (output == ShaderOutput::color) return {"R", "G", "B", "A"};
  if (output == ShaderOutput::sky) return {"sky_x", "sky_y", "sky_z", "fate"};
  return {"flux", "radius", "azimuth", "order"};
}

std::string shader_for(const SceneSettings& scene, ShaderOutput output) {
  ShaderProblem problem = shader_problem_of(scene.world).value();
  const Frame frame = scene.frame();
  problem.scene.span = static_cast<float>(span_of(frame, problem));
  problem.scene.center_x = static_cast<float>(frame.center.x);
  problem.scene.center_y = static_cast<float>(frame.center.y);
  std::string text = fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n", heading_of(scene, frame, output), kHost,
                                 conventions_of(scene), kScene,
                                 scene_constant(problem.scene, !problem.uniforms), kFunctions, kWorld);
  for (const std::string_view file : source_of(problem.trace).files)
    text += file.empty() ? "" : std::string(file) + '\n';
  if (output == ShaderOutput::color) text += color_constants(scene.world.disk->surface_look());
  return fmt::format("{}{}\n{}\n{}", text, output == ShaderOutput::color ? kColor : kData,
                     uniforms_of(problem), main_of(problem, frame, output));
}

}  // namespace geodesic::internal
