#include "geodesic/io/gl/capture.h"

#include <bit>

#include "geodesic/base/core/text.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/verify/shaders/capture_files.h"
#include "geodesic/verify/shaders/shader_files.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

int differing_bits(const Image& a, const Image& b) {
  int count = 0;
  for (std::size_t c = 0; c < 4; ++c) {
    for (int i = 0; i < a.width * a.height; ++i) {
      const auto bits = [&](const Image& image) {
        return std::bit_cast<std::uint32_t>(image.channels[c].pixels.at(i % a.width, i / a.width));
      };
      count += std::popcount(bits(a) ^ bits(b));
    }
  }
  return count;
}

/// Returns an image in which every pixel has the values of this image's first pixel.
Image flat_like(Image image) {
  for (NamedChannel& channel : image.channels)
    channel.pixels = Channel::uniform(image.width, channel.pixels.at(0, 0));
  return image;
}

/// Each scene has 200,901 rays, and one of them goes straight at the hole unless the frame is moved.
void expect_same_bits(const std::vector<std::string>& common,
                      const std::vector<std::vector<std::string>>& scenes, ShaderOutput output) {
  for (std::vector<std::string> changes : scenes) {
    changes.insert(changes.begin(), common.begin(), common.end());
    changes.insert(changes.end(), {"image.width=501", "image.height=401"});
    const SceneSettings scene = scene_with(changes);
    const Image expected = expected_of_shader(scene, output, fastest_run());
    EXPECT_GT(differing_bits(expected, flat_like(expected)), 0);
    EXPECT_EQ(differing_bits(capture({shader_for(scene, output), "ours.frag", 501, 401}).image, expected), 0)
        << testing::PrintToString(changes);
  }
}

using OurShader = testing::TestWithParam<ShaderOutput>;

TEST_P(OurShader, TwinMatchesTheCpuInEveryBit) {
  expect_same_bits(
      {"solver.type=twin", "camera.center=[0,0]", "disk.outer_radius=25"},
      {{"camera.inclination=0"},
       {"camera.inclination=90"},
       {"camera.center=[0.3,-1.5]", "disk.see_through=true"},
       {"camera.inclination=133.3", "camera.field_width=700", "solver.step=0.05"},
       {"camera.inclination=60", "camera.field_width=0.02", "camera.center=[0,5.2]", "disk.inner_radius=8"}},
      GetParam());
}

TEST_P(OurShader, MarcherMatchesTheCpuInEveryBit) {
  expect_same_bits(
      {"camera.type=pinhole", "solver.type=marcher", "disk.outer_radius=16"},
      {{"camera.inclination=0", "black_hole.spin=0.9"},
       {"camera.inclination=90"},
       {"black_hole.spin=0.998", "camera.distance=4", "camera.vertical_fov=150"},
       {"camera.inclination=110", "black_hole.spin=-0.6", "camera.distance=20", "camera.vertical_fov=70"},
       {"camera.distance=5000", "camera.vertical_fov=0.3", "solver.step=0.06"}},
      GetParam());
}

TEST_P(OurShader, MarcherMatchesWithItsOptionsAndAnyCamera) {
  expect_same_bits(
      {"camera.type=pinhole", "solver.type=marcher", "disk.outer_radius=16", "black_hole.spin=0.6"},
      {{"camera.launch=coordinate", "camera.position=[18,42,6]", "camera.look_at=[0,2,1]",
        "solver.integrator=midpoint", "solver.step_rule=curvature", "solver.spin_force=near_field",
        "solver.step=0.13"},
       {"camera.observer=static", "camera.roll=20", "camera.distance=12", "solver.step=0.1"}},
      GetParam());
}

TEST_P(OurShader, KerrTwinMatchesTheCpuInEveryBit) {
  expect_same_bits(
      {"solver.type=kerr_twin", "disk.outer_radius=20"},
      {{"camera.center=[0,0]", "camera.inclination=90"},
       {"black_hole.spin=0.998", "camera.inclination=0", "camera.azimuth=30"},
       {"black_hole.spin=-0.7", "camera.hole_tilt=25", "units.length=rs"},
       {"black_hole.spin=0.6", "camera.type=pinhole", "camera.launch=coordinate", "camera.observer=static",
        "camera.position=[3,-7,1]", "camera.look_at=[1,0,0]", "camera.vertical_fov=100"},
       {"black_hole.spin=0.998", "camera.type=pinhole", "camera.distance=1.5", "camera.vertical_fov=150"}},
      GetParam());
}

INSTANTIATE_TEST_SUITE_P(HitAndSky, OurShader, testing::Values(ShaderOutput::hit, ShaderOutput::sky));

TEST(OurShaderText, MatchesAtASizeThatItWasNotWrittenFor) {
  const std::string shader = shader_for(scene_with({"solver.type=twin"}), ShaderOutput::hit);
  const SceneSettings small = scene_with({"solver.type=twin", "image.width=130", "image.height=77"});
  EXPECT_EQ(differing_bits(capture({shader, "ours.frag", 130, 77}).image,
                           expected_of_shader(small, ShaderOutput::hit, fastest_run())),
            0);
}

TEST(OurShaderText, TakesItsSpinAndCameraAsUniformsInTheScenesOwnAxesAndUnit) {
  std::vector<std::string> keys = {"solver.type=kerr_twin", "camera.type=pinhole", "camera.up_axis=y",
                                   "units.length=rs",       "image.width=96",      "image.height=54",
                                   "disk.outer_radius=9",   "black_hole.spin=0.5"};
  const std::string shader = shader_for(scene_with(keys), ShaderOutput::hit);
  keys.insert(keys.end(), {"camera.position=[5,-2,8]", "camera.vertical_fov=90"});
  for (const char* spin : {"0", "-0.7", "0.998"}) {
    keys.push_back(set("black_hole.spin", spin));
    const ShaderInputs inputs = {{set("spin", spin), "camera_position=5,-2,8", "tan_half_fov=1"}};
    EXPECT_EQ(differing_bits(capture({shader, "ours.frag", 96, 54, inputs}).image,
                             expected_of_shader(scene_with(keys), ShaderOutput::hit, fastest_run())),
              0)
        << spin;
  }
}

TEST(OurShaderText, ColorsResembleTheColorStyle) {
  const SceneSettings scene = read_scene_file(
      "kerr-twin", overrides_of({"image.width=96", "image.height=54", "image.samples=1", "disk.streaks=0"}));
  const Image shown = capture({shader_for(scene, ShaderOutput::color), "ours.frag", 96, 54}).image;
  const Rendering rendering = render_scene(scene, fastest_run());
  const std::vector<std::uint8_t> codes = display_codes<std::uint8_t>(rendering.image, rendering.display);
  double error = 0;
  double light = 0;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const auto pixel = static_cast<int>(i / 3);
    error += std::abs(255.0 * shown.channels[i % 3].pixels.at(pixel % 96, pixel / 96) - codes[i]);
    light += codes[i];
  }
  EXPECT_LT(error, 0.02 * light);
}

// llvmpipe happens to round these operations correctly, so running the shader on it would not reveal them.
TEST(OurShaderText, UsesNothingThatDriversRoundDifferently) {
  std::vector<std::string> names = files_below("lib/geodesic", ".glsl");
  // The web banner is no twin. Its dots are promised to a fraction of a pixel, and not to the bit.
  std::erase_if(names, [](const std::string& name) { return name.starts_with("jobs/banner/"); });
  ASSERT_EQ(names.size(), 14);
  for (const std::string& name : names) {
    if (name.ends_with("gpu_color.glsl")) continue;  // Only data is promised to the bit.
    const bool is_host = name.starts_with("verify/");
    for (const std::string& line : split(contents_of(in_repository("lib/geodesic") / name), '\n')) {
      const std::string code = line.substr(0, line.find("//"));
      EXPECT_THAT(
          code,
          testing::Not(testing::ContainsRegex(
              R"(/|\b(sqrt|inversesqrt|dot|cross|length|normalize|mix|fma|pow|exp2?|log2?|a?(sin|cos|tan))\()")))
          << name;
      if (is_host || code.find("0x") != std::string::npos) continue;
      EXPECT_THAT(code, testing::Not(testing::ContainsRegex(R"(\*| [-+]=? )"))) << name;
    }
  }
}

std::array<float, 4> top_left(const std::string& source, const std::vector<std::string>& uniforms = {}) {
  const Image image = capture({source, "my.frag", 4, 2, {uniforms}}).image;
  const auto at = [&](std::size_t channel) { return image.channels[channel].pixels.at(0, 0); };
  return {at(0), at(1), at(2), at(3)};
}

TEST(Capture, RunsEachDialect) {
  for (const char* source :
       {"void mainImage(out vec4 c, in vec2 p) { c = vec4(p / iResolution.xy, 1e5, -1); }",
        "\xef\xbb\xbf// void main()\r\nuniform vec3 iResolution;\r\nvoid mainImage(out vec4 c, vec2 p) { c = "
        "vec4(p / iResolution.xy, 1e5, -1); }",
        "// Mine\n#version 300 es\nprecision highp float; in vec2 vUv; out vec4 c; void main() { c = "
        "vec4(vUv, 1e5, -1); }",
        "#version 330 core\nuniform vec2 u_resolution; out vec4 c; void main() { c = vec4(gl_FragCoord.xy / "
        "u_resolution, 1e5, -1); }",
        "varying vec2 uv; void main() { gl_FragColor = vec4(uv, 1e5, -1); }"}) {
    EXPECT_THAT(top_left(source), ElementsAre(0.125, 0.75, 1e5, -1)) << source;
  }
}

constexpr const char* kWithUniforms =
    "uniform int steps; uniform bool lit; uniform mat2 turn; uniform float gains[2]; uniform float idle;\n"
    "void mainImage(out vec4 c, vec2 p) { c = vec4(lit ? steps : 0, turn[1][0], gains[1], iTime); }";

TEST(Capture, SetsUniformsByTheirTypes) {
  EXPECT_THAT(top_left(kWithUniforms,
                       {"steps=-7", "lit=true", "turn=1,2,3,4", "gains=[5, 6]", "iTime=2.5", "idle=1"}),
              ElementsAre(-7, 3, 6, 2.5));
}

TEST(Capture, DefinesShadertoysMacroAndSampleRate) {
  for (const std::string name : {"hw-performance.frag", "sample-rate.frag"})
    EXPECT_THAT(top_left(contents_of(in_repository("tests/data/shaders/" + name))), ElementsAre(1, 0, 0, 1));
  const std::string shader =
      "void mainImage(out vec4 c, vec2 p) { c = vec4(iSampleRate, HW_PERFORMANCE, iCh0.size); }";
  EXPECT_THAT(top_left(shader), ElementsAre(44100, 1, 0, 0));
  EXPECT_EQ(top_left(shader, {"iSampleRate=48000"})[0], 48000);
  EXPECT_EQ(top_left("uniform float iSampleRate;\n" + shader)[0], 44100);
  EXPECT_THAT(top_left("#define HW_PERFORMANCE 0\nconst float iSampleRate = 8.0;\n" + shader),
              ElementsAre(8, 0, 0, 0));
}

TEST(Capture, AFailedAssertionColorsItsPixelAsOnShadertoy) {
  const auto with = [](const std::string& calls) {
    return top_left("void mainImage(out vec4 c, vec2 p) { c = vec4(0.5); " + calls + " }");
  };
  EXPECT_THAT(with("st_assert(p.x > 0.0);"), testing::Each(0.5));
  EXPECT_THAT(with("st_assert(p.x < 0.0);"), ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(with("st_assert(false, 2); st_assert(false, 1);"), ElementsAre(0, 0, 1, 1));
}

TEST(Capture, RefusesUniformsThatDoNotFit) {
  EXPECT_THAT(message_from([] { top_left(kWithUniforms, {"stepz=1"}); }),
              HasSubstr(R"(did you mean "steps"?)"));
  EXPECT_THAT(message_from([] { top_left(kWithUniforms, {"steps=1.5"}); }), HasSubstr("cannot hold"));
  EXPECT_THAT(message_from([] { top_left(kWithUniforms, {"iTime=1,5"}); }),
              HasSubstr("expected 1 number, found 2"));
}

TEST(Capture, CompileErrorsComeWithTheirLines) {
  for (const std::string head : {"// Shadertoy\n", "#version 300 es\n"}) {
    EXPECT_THAT(
        message_from([&] { top_left(head + "void mainImage(out vec4 c, vec2 p) {\n  c = oops;\n}"); }),
        AllOf(HasSubstr("my.frag:3: "), HasSubstr("c = oops;")));
  }
}

TEST(Capture, FilesHoldTheFloatsOrWhatAScreenShows) {
  const Scratch scratch;
  const std::string path = scratch.write(
      "a.frag", "// size: 3x2\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(0.2, 7, -3, -1); }");
  const std::vector<std::filesystem::path> outputs = {scratch / "a.exr", scratch / "a.png"};
  save_capture(capture(read_shader(path)).image, outputs);
  const StoredPicture exr = stored_picture(outputs[0]);
  EXPECT_EQ(exr.width, 3);
  EXPECT_THAT((std::vector(exr.values.begin(), exr.values.begin() + 4)), ElementsAre(0.2F, 7, -3, -1));
  EXPECT_FLOAT_EQ(stored_picture(outputs[1]).at(0, 0, 0), 0.2F);
}

}  // namespace
}  // namespace geodesic::internal
