// Tests what `capture` gives a shader: textures, macros, includes, uniform blocks, varyings and images.
#include "geodesic/io/gl/capture.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

class CaptureInputs : public testing::Test {
 protected:
  static Capture sample(const std::string& name, const ShaderInputs& inputs = {}) {
    return capture(read_shader(in_repository("tests/data/shaders/" + name), inputs));
  }

  Capture own(const std::string& source, const ShaderInputs& inputs = {}) const {
    return capture({source, scratch / "my.frag", 4, 2, inputs});
  }

  static std::array<float, 4> pixel(const Capture& result, int column = 0, int row = 0) {
    const auto at = [&](std::size_t c) { return result.image.channels[c].pixels.at(column, row); };
    return {at(0), at(1), at(2), at(3)};
  }

  /// Writes a picture whose R, G and B are `value(column, row)` plus 0, 0.2 and 0.4.
  std::string picture(const std::string& name, int width, int height,
                      const std::function<double(int, int)>& value, const std::string& type = "float") const {
    StoredPicture stored = {width, height, {"R", "G", "B"}, {}, {}};
    for (int i = 0; i < 3 * width * height; ++i)
      stored.values.push_back(static_cast<float>(value(i / 3 % width, i / 3 / width) + 0.2 * (i % 3)));
    store_picture(stored, scratch / name, type);
    return scratch / name;
  }

  Scratch scratch;
};

TEST_F(CaptureInputs, ATextureIsItsFileUprightAndUnconverted) {
  const std::string codes = picture(
      "a.png", 4, 2, [](int x, int y) { return (10.0 * x + 50 * y) / 255; }, "uint8");
  const std::string floats = picture("a.exr", 4, 2, [](int x, int y) { return 1234.5678 * x - 7 * y; });
  for (const std::string& file : {codes, floats}) {
    const Capture result = sample("texture.frag", {.textures = {"iChannel0=" + file}});
    const StoredPicture stored = stored_picture(file);
    for (int i = 0; i < 8; ++i) {
      const auto at = [&](std::size_t c) { return testing::FloatEq(stored.at(i % 4, i / 4, c)); };
      EXPECT_THAT(pixel(result, i % 4, i / 4), ElementsAre(at(0), at(1), at(2), 4));
    }
  }
}

TEST_F(CaptureInputs, EachSamplerReadsItsOwnFileOrBlack) {
  EXPECT_THAT(pixel(sample("two-samplers.frag")), ElementsAre(0, 0, 0, 0.5));
  const ShaderInputs inputs = {.textures = {"gas=" + picture("gas.exr", 1, 1, [](int, int) { return 2; }),
                                            "dust=" + picture("dust.exr", 1, 1, [](int, int) { return 3; })}};
  EXPECT_THAT(pixel(sample("two-samplers.frag", inputs)), ElementsAre(2, 3.2F, 0, 0.5));
  EXPECT_THAT(
      message_from([&] { sample("two-samplers.frag", {.textures = {"dusk=" + scratch / "dust.exr"}}); }),
      HasSubstr(R"(did you mean "dust"?)"));
  EXPECT_THAT(message_from([&] { sample("two-samplers.frag", {.textures = {"dust=none.png"}}); }),
              HasSubstr("none.png"));
}

TEST_F(CaptureInputs, ACubeMapComesInAnyUsualLayoutAndMakesAChannelACube) {
  const std::string shader =
      "void mainImage(out vec4 c, vec2 p) { c = vec4(texture(iChannel1, vec3(1, 0, 0)).r, texture(iChannel1, "
      "vec3(0, -1, 0)).r, "
      "texture(iChannel1, vec3(0, 0, 1)).r, texture(iChannel1, vec3(-1, 0, 0)).r); }";
  for (int face = 0; const char* name : {"right", "left", "top", "bottom", "front", "back"})
    picture(fmt::format("{}.exr", name), 4, 4, [value = face++](int, int) { return value; });
  const auto in_cross = [](int x, int y) {
    return y < 4 ? 2 : y >= 8 ? 3 : std::array{1, 4, 0, 5}.at(static_cast<std::size_t>(x / 4));
  };
  const auto in_panorama = [](int x, int y) {
    return y < 8 ? 2 : y >= 24 ? 3 : std::array{5, 1, 4, 0, 5}.at(static_cast<std::size_t>((x + 8) / 16));
  };
  for (const std::string& file :
       {scratch / "{face}.exr", picture("row.exr", 24, 4, [](int x, int) { return x / 4; }),
        picture("column.exr", 4, 24, [](int, int y) { return y / 4; }),
        picture("cross.exr", 16, 12, in_cross), picture("panorama.exr", 64, 32, in_panorama)})
    EXPECT_THAT(pixel(own(shader, {.textures = {"iChannel1=" + file}})), ElementsAre(0, 3, 4, 1)) << file;
}

TEST_F(CaptureInputs, IncludesAreSoughtBesideTheirFileAndThenInTheFolders) {
  EXPECT_THAT(pixel(sample("include.frag")), ElementsAre(2, 3, 6, 1));
  scratch.write("once.glsl", "\xef\xbb\xbf#pragma once\r\n#include \"once.glsl\"\r\nconst float ONE = 1.0;");
  const std::string shader =
      "#version 300 es\n#extension GL_GOOGLE_include_directive : require\n// #include \"none\"\n#if "
      "0\n#include \"none\"\n#endif\n"
      "#include \"once.glsl\"\n#include <orbits.glsl>\n#include \"once.glsl\"\nout vec4 c; void main() { c = "
      "vec4(ONE, HORIZON, 0, 0); }";
  EXPECT_THAT(pixel(own(shader, {.include_dirs = {in_repository("tests/data/shaders/lib")}})),
              ElementsAre(1, 2, 0, 0));
  EXPECT_THAT(message_from([&] { own(shader); }),
              AllOf(HasSubstr("my.frag:8: "), HasSubstr("orbits.glsl is neither beside")));
  scratch.write("bad.glsl", "\nfloat f() { return oops; }");
  EXPECT_THAT(message_from([&] { own("#include \"bad.glsl\"\nout vec4 c; void main() { c = nope; }"); }),
              AllOf(HasSubstr("bad.glsl:2: "), HasSubstr("my.frag:2: ")));
}

TEST_F(CaptureInputs, ADefineReplacesTheShadersOwn) {
  const std::string source =
      "#define STEPS \\\n  10\n#define STEPS_2 2\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(STEPS, "
      "STEPS_2, 0, 1); }";
  EXPECT_THAT(pixel(own(source, {.defines = {"STEPS=300"}})), ElementsAre(300, 2, 0, 1));
  EXPECT_THAT(message_from([&] { own(source, {.defines = {"STEPS=unknown"}}); }), HasSubstr("my.frag:4: "));
}

TEST_F(CaptureInputs, AnOldDialectKeepsFullPrecisionUnlessItAsksForLess) {
  const std::string source =
      "varying vec2 uv;\nvoid main() { gl_FragColor = vec4(0.0); if (uv.x > 0.0) gl_FragColor.r = uv.x / "
      "3.0; }";
  EXPECT_EQ(pixel(own(source))[0], 0.125F / 3);
  const std::string medium = "precision mediump float;\n" + source;
  const Capture widened = own(medium, {.defines = {"mediump=highp"}});
  EXPECT_EQ(pixel(widened)[0], 0.125F / 3);
  EXPECT_THAT(widened.warnings, ElementsAre());
  const Capture narrow = own(medium);
  EXPECT_EQ(narrow.warnings.size(), pixel(narrow)[0] == 0.125F / 3 ? 0 : 1);
}

TEST_F(CaptureInputs, Version460Runs) {
  EXPECT_THAT(pixel(own("#version 460 core\nout vec4 c;\nvoid main() { c = vec4(1, 2, 3, 4); }")),
              ElementsAre(1, 2, 3, 4));
}

TEST_F(CaptureInputs, DefinesComeBeforeTheSource) {
  EXPECT_THAT(pixel(sample("define.frag", {.defines = {"STEPS=300", "DOPPLER"}})), ElementsAre(300, 1, 0, 1));
  EXPECT_THAT(message_from([] { sample("define.frag", {.defines = {"STEPS 300"}}); }),
              HasSubstr("expected NAME or NAME=VALUE"));
}

TEST_F(CaptureInputs, UniformBlocksAreFilledByTheirLayout) {
  const Capture result = sample("uniform-block.frag", {{"zoom=2", "position=1,2,3", "inner=6", "outer=30"}});
  EXPECT_THAT(pixel(result), ElementsAre(2, 4, 6, 24));
  EXPECT_THAT(result.warnings, ElementsAre());
  EXPECT_THAT(sample("uniform-block.frag").warnings, ElementsAre(HasSubstr("no value was given for")));
  const std::string shader =
      "layout(std140) uniform View { bool on; mat3 turn; layout(row_major) mat2x3 skew; float gains[3]; vec2 "
      "resolution; } view;\n"
      "out vec4 c; void main() { c = vec4(view.on ? view.turn[1][2] : 0.0, view.skew[1][0], view.gains[2], "
      "view.resolution.x); }";
  EXPECT_THAT(
      pixel(own(shader, {{"on=true", "view.turn=1,2,3,4,5,6,7,8,9", "View.skew=1,2,3,4,5,6", "gains[2]=7"}})),
      ElementsAre(6, 4, 7, 4));
}

TEST_F(CaptureInputs, AnyVaryingRunsAcrossThePictureUnlessItIsSet) {
  EXPECT_THAT(pixel(sample("varying.frag")), ElementsAre(0.125, 0.75, 0, 1));
  EXPECT_THAT(pixel(sample("varying.frag", {{"place=7,8,9"}})), ElementsAre(7, 8, 9, 1));
  EXPECT_THAT(pixel(own("#version 430\nlayout(location = 3) in vec4 a; in float b, d; flat in int e; in Data "
                        "{ vec2 uv; } data;\n"
                        "out vec4 c; void main() { c = vec4(a.w, b + d, data.uv.y, e); }")),
              ElementsAre(1, 0.25, 0.75, 0));
}

TEST_F(CaptureInputs, AComputeShaderFillsItsImageFromTheBottomLeft) {
  const Capture result = sample("compute.comp");
  EXPECT_THAT(pixel(result, 0, 9), ElementsAre(0, 0, 20, 10));
  EXPECT_THAT(pixel(result, 19, 0), ElementsAre(19, 9, 20, 10));
  const std::string copy =
      "layout(local_size_x = 1) in; layout(rgba8) readonly uniform image2D from; layout(rgba8) uniform "
      "image2D to;\n"
      "void main() { imageStore(to, ivec2(gl_GlobalInvocationID.xy), imageLoad(from, ivec2(0))); }";
  EXPECT_THAT(pixel(own(copy, {.textures = {"from=" + picture("a.exr", 1, 1, [](int, int) { return 5; })}})),
              ElementsAre(5, 5.2F, 5.4F, 1));
  EXPECT_THAT(message_from([&] { own("layout(local_size_x = 1) in; void main() {}"); }),
              HasSubstr("uniform image2D"));
}

TEST_F(CaptureInputs, ALoopThatTheDriverCutsDrawsAWarningAndNoOtherDoes) {
  const Capture cut = sample("long-march.frag", {{"steps=100000"}});
  EXPECT_THAT(cut.warnings, ElementsAre(HasSubstr("cut a loop short")));
  EXPECT_EQ(pixel(cut)[0], 65535);
  EXPECT_THAT(sample("long-march.frag", {{"steps=1000"}}).warnings, ElementsAre());
  const Capture checked =
      own("uniform float a; void main() { float b = a; for (int i = 0; i < 3; i++) b *= a; if "
          "(gl_FragCoord.x > 1.0) discard; "
          "gl_FragColor = vec4(a, b, 0, 1); }",
          {{"a=1.2345678"}});
  EXPECT_THAT(checked.warnings, ElementsAre());
  EXPECT_EQ(pixel(checked)[0], 1.2345678F);
  EXPECT_THAT(pixel(checked, 1, 0), testing::Each(0));
}

}  // namespace
}  // namespace geodesic::internal
