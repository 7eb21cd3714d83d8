#include <algorithm>
#include <array>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/gl/egl_context.h"
#include "geodesic/io/gl/egl_run.h"
#include "geodesic/io/gl/egl_textures.h"
#include "geodesic/io/gl/egl_uniforms.h"
#include "geodesic/io/gl/texture_files.h"
#include "geodesic/io/pictures/image_file.h"

namespace geodesic::internal {
namespace {

std::string driver_text(GLenum which) { return reinterpret_cast<const char*>(glGetString(which)); }

/// Shadertoy's code does not say which channels are cube maps, so this finds a choice with which it compiles.
ShaderVariant compiling_variant(const ShaderSource& source, const ShaderJob& job) {
  ShaderVariant variant;
  const std::optional<std::string> errors = compile_errors(source, variant);
  bool compiles = !errors;
  for (unsigned choice = 1; !compiles && source.is_shadertoy() && choice < 1U << CubeChannels().size();
       ++choice) {
    variant.cube_channels = choice;
    compiles = !compile_errors(source, variant);
  }
  if (!compiles) throw Error("{}: does not compile:{}", job.name, errors.value_or(""));
  if (job.inputs.probe.empty()) return variant;
  variant.has_probe = true;
  if (const std::optional<std::string> probe_errors = compile_errors(source, variant)) {
    throw Error("{}: probe {}: it must be a vec4 made of names that are known after that line:{}", job.name,
                printable(job.inputs.probe), probe_errors->substr(0, probe_errors->find('\n', 1)));
  }
  return variant;
}

/// A shader may use the size of a channel's picture without sampling it.
std::pair<int, int> size_of_unsampled(const std::string& channel, const ShaderJob& job) {
  for (const TextureBinding& binding : texture_bindings(job)) {
    if (binding.name != channel) continue;
    const Image image = read_image_file(binding.files[0]).image;
    return {image.width, image.height};
  }
  return {0, 0};
}

/// Sets what a shader's own program would set without being asked.
void provide_defaults(UniformWriter& uniforms, const std::map<std::string, BoundTexture>& textures,
                      const ShaderJob& job) {
  for (const char* name : {"iResolution", "resolution", "u_resolution", "uResolution"})
    uniforms.provide(name, {1.0 * job.width, 1.0 * job.height, 1});
  uniforms.provide("iSampleRate", {kShadertoySampleRate});
  uniforms.provide(kLoopCheckUniform, {2});
  std::vector<double> sizes;
  for (const std::string name : {"iChannel0", "iChannel1", "iChannel2", "iChannel3"}) {
    const auto found = textures.find(name);
    const auto [width, height] = found == textures.end()
                                     ? size_of_unsampled(name, job)
                                     : std::pair{found->second.width, found->second.height};
    sizes.insert(sizes.end(), {1.0 * width, 1.0 * height, width > 0 ? 1.0 : 0.0});
  }
  uniforms.provide("iChannelResolution", sizes);
}

struct ShaderRun {
  Image image;
  std::vector<std::string> unset_uniforms;
  std::ptrdiff_t unwritten_pixels = 0;  ///< These are 0 in the image.
};

ShaderRun finished_run(Image image, const UniformWriter& uniforms) {
  std::ptrdiff_t unwritten = 0;
  for (int row = 0; row < image.height; ++row) {
    const std::span<float> reds = image.channels[0].pixels.row(row);
    unwritten += std::ranges::count(reds, kUnwrittenPixel);
    std::ranges::replace(reds, kUnwrittenPixel, 0.0F);
  }
  return {std::move(image), uniforms.unset(), unwritten};
}

ShaderRun run_variant(const ShaderSource& source, const ShaderVariant& variant, const ShaderJob& job) {
  const GLuint program = use_program(source, variant);
  const std::map<std::string, BoundTexture> textures = bind_textures(program, job, source);
  UniformWriter uniforms(program);
  provide_defaults(uniforms, textures, job);
  uniforms.assign(job, source);
  if (!source.is_compute()) return finished_run(draw_picture(job), uniforms);
  const auto output = textures.find(source.output_image());
  if (output == textures.end()) throw Error("{}: it never writes to {}", job.name, source.output_image());
  return finished_run(compute_picture(program, output->second.id, job), uniforms);
}

/// Runs the shader with a check of its loops, on the one driver that is known to cut them short. If that
/// leaves pixels unwritten, a run without the check gives their values, and tells how many the shader itself
/// discards.
ShaderRun run_with_loop_check(const ShaderSource& source, const ShaderVariant& variant, const ShaderJob& job,
                              std::vector<std::string>& warnings) {
  ShaderVariant checked = variant;
  checked.has_loop_check = true;
  const bool may_be_cut = driver_text(GL_RENDERER).starts_with("llvmpipe") &&
                          (source.mentions("for") || source.mentions("while"));
  if (!may_be_cut || compile_errors(source, checked)) return run_variant(source, variant, job);
  ShaderRun checked_run = run_variant(source, checked, job);
  if (checked_run.unwritten_pixels == 0) return checked_run;
  ShaderRun run = run_variant(source, variant, job);
  if (const std::ptrdiff_t cut = checked_run.unwritten_pixels - run.unwritten_pixels; cut > 0) {
    warnings.push_back(
        fmt::format("the driver cut a loop short in up to {} pixels, so their values may be wrong: llvmpipe "
                    "allows 65,535 loop "
                    "iterations in all. Take fewer steps, or use a GPU",
                    cut));
  }
  return run;
}

bool is_flat(const Image& image) {
  for (const NamedChannel& channel : image.channels) {
    const float first = channel.pixels.at(0, 0);
    const auto differs = [&](float value) {
      return value != first && !(std::isnan(value) && std::isnan(first));
    };
    for (int row = 0; row < image.height; ++row) {
      if (std::ranges::any_of(channel.pixels.row(row), differs)) return false;
    }
  }
  return true;
}

/// A picture of one value usually means that the shader lacked an input.
void warn_of_flat_picture(ShaderRun run, const ShaderJob& job, std::vector<std::string>& warnings) {
  if (!is_flat(run.image)) return;
  const auto is_zero = [](const NamedChannel& channel) { return channel.pixels.at(0, 0) == 0; };
  if (!job.inputs.probe.empty() && std::ranges::all_of(run.image.channels, is_zero))
    warnings.emplace_back("the probe gave only zeros, as it does where no pixel runs its line");
  std::erase_if(run.unset_uniforms, is_shadertoy_uniform);
  if (!run.unset_uniforms.empty())
    warnings.push_back("every pixel is the same, and no value was given for " +
                       listed(run.unset_uniforms, "or"));
}

bool has_16_bit_mediump() {
  std::array<GLint, 2> range{};
  GLint bits = 0;
  glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_MEDIUM_FLOAT, range.data(), &bits);
  return bits < 23;
}

std::vector<std::string> warnings_about(const ShaderSource& source) {
  std::vector<std::string> warnings;
  if (std::optional<std::string> warning = source.probe_warning()) warnings.push_back(std::move(*warning));
  if (source.has_low_precision() && has_16_bit_mediump())
    warnings.emplace_back(
        "the driver gives mediump floats only 16 bits, as a phone does; to get the 32 bits of a desktop GPU, "
        "add "
        "--define mediump=highp --define lowp=highp");
  return warnings;
}

}  // namespace

Capture capture(const ShaderJob& job) {
  ShaderSource source(job);
  const EglContext context(source.is_gles());
  check_size(job);
  if (driver_text(GL_SHADING_LANGUAGE_VERSION).starts_with("4.5")) source.use_version_450_for_460();
  std::vector<std::string> warnings = warnings_about(source);
  const ShaderRun run = run_with_loop_check(source, compiling_variant(source, job), job, warnings);
  warn_of_flat_picture(run, job, warnings);
  return {run.image, driver_text(GL_RENDERER) + ", " + driver_text(GL_VERSION), warnings};
}

}  // namespace geodesic::internal
