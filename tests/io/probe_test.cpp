#include "geodesic/io/gl/capture.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

constexpr const char* kStatements = R"(#version 330 core
layout(location = 0) out vec3 color;
const float START = 1.0;
float twice(float x) {
  x *= 2.0;  /* Line 5. */
  return x;
}
void main() {
  float x = START;
  for (int i = 0; i < 4; ++i)
    x += 1.0;  // Line 11.
  if (x > 99.0)
    x = -1.0;
  else
    x = twice(x +
              1.0);  // Line 16.
  if (x > 99.0) x = 7.0;
  else x += 1.0;
  if (x > 0.0) {
    x += 1.0;
  } else {  // Line 21.
    x = -2.0;
  }
  while (true) {
    if (++x > 16.0) break;  // Line 25.
  }
  discard;
  x = 50.0;
  color = vec3(x);
}
)";

Capture probed(const std::string& probe, const std::string& source = kStatements) {
  return capture({source, "my.frag", 1, 1, {.probe = probe}});
}

TEST(Probe, GivesTheValueJustAfterItsLineHasFirstRun) {
  const std::map<int, float> values = {{5, 12}, {6, 12},  {9, 1},   {10, 1},  {11, 2},  {12, 0},  {13, 0},
                                       {14, 5}, {15, 12}, {16, 12}, {17, 0},  {18, 13}, {19, 13}, {20, 14},
                                       {21, 0}, {23, 14}, {25, 15}, {27, 17}, {28, 0}};
  for (const auto& [line, value] : values) {
    const Image image = probed(fmt::format("{}:vec4(x, 0, 0, x > 0.0 ? 2 : 3)", line)).image;
    EXPECT_EQ(image.channels[0].pixels.at(0, 0), value) << line;
    EXPECT_EQ(image.channels[3].pixels.at(0, 0), value > 0 ? 2 : 0) << line;
  }
  EXPECT_THAT(probed("13:vec4(x)").warnings, ElementsAre(HasSubstr("no pixel runs its line")));
}

TEST(Probe, KeepsFullPrecisionInAnOldDialectAndReachesIncludesAndComputeShaders) {
  const Image old = probed("3:vec4(y)",
                           "varying vec2 uv;\nvoid main() {\n for (int i = 0; i < 2; i++) { float y = uv.x / "
                           "3.0;\n}\n gl_FragColor = vec4(1); }")
                        .image;
  EXPECT_EQ(old.channels[0].pixels.at(0, 0), 0.5F / 3);
  const Scratch scratch;
  scratch.write("part.glsl", "float f(float x) {\n  return x + 1.0;\n}");
  const std::string path = scratch.write(
      "a.frag", "#include \"part.glsl\"\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(f(3.0)); }");
  EXPECT_EQ(capture(read_shader(path, {.probe = "part.glsl:2:vec4(x)"})).image.channels[0].pixels.at(0, 0),
            3);
  const Image computed = capture(read_shader(in_repository("tests/data/shaders/compute.comp"),
                                             {.probe = "9:vec4(-texel, 0, 0)"}))
                             .image;
  EXPECT_EQ(computed.channels[1].pixels.at(5, 0), -9);
}

TEST(Probe, WaitsForItsConditionAndWarnsOfAWholeIfWithoutOne) {
  const std::string source =
      "void main() {\n vec4 light = vec4(0.0);\n for (float x = 1.0; x < 9.0; x++) {\n"
      "  if (x > 4.0) light += x;\n }\n gl_FragColor = light;\n gl_FragColor.a = 1.0;\n}";
  const Capture waiting = probed("4:if (x > max(3.0, 4.0)) vec4(1.0 / x)", source);
  EXPECT_EQ(waiting.image.channels[0].pixels.at(0, 0), 0.2F);
  EXPECT_THAT(waiting.warnings, ElementsAre());
  const Capture at_once = probed("4:vec4(x)", source);
  EXPECT_EQ(at_once.image.channels[0].pixels.at(0, 0), 1);
  EXPECT_THAT(at_once.warnings, ElementsAre(HasSubstr("'4:if (CONDITION) EXPRESSION'")));
}

TEST(Probe, WorksAfterConditionalExtensionsAndInAFunctionWithTwoHeads) {
  const std::string source = R"(#version 300 es
#ifdef UNDEFINED
#extension GL_OES_standard_derivatives : enable
#endif
out vec4 color;
#ifdef UNDEFINED
float third(float x, float y) {
#else
float third(float x) {
#endif
  return x / 3.0;
}
void main() { color = vec4(third(2.0)); })";
  EXPECT_EQ(probed("11:vec4(x)", source).image.channels[0].pixels.at(0, 0), 2);
  EXPECT_THAT(message_from([&] { probed("11:vec4(z)", source); }), HasSubstr("my.frag:11: "));
}

TEST(Probe, SaysWhatIsWrongWithIt) {
  const auto refusal = [](const std::string& probe) { return message_from([&] { probed(probe); }); };
  EXPECT_THAT(refusal("vec4(x)"), HasSubstr("expected LINE:EXPRESSION"));
  EXPECT_THAT(refusal("3:vec4(1)"), HasSubstr("line 3 is not inside a function"));
  EXPECT_THAT(refusal("99:vec4(1)"), HasSubstr("line 99 holds no statement"));
  EXPECT_THAT(refusal("9:vec4(y)"), AllOf(HasSubstr("my.frag:9: "), HasSubstr("undeclared")));
  EXPECT_THAT(refusal("9:x"), HasSubstr("must be a vec4"));
  EXPECT_THAT(refusal("other.glsl:9:vec4(x)"), HasSubstr("includes no file"));
}

}  // namespace
}  // namespace geodesic::internal
