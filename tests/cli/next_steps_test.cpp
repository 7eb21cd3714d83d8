// Runs the commands that `diff` and `golden check` suggest, as a user would paste them into a shell.
#include <regex>

#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

class NextSteps : public testing::Test {
 protected:
  NextSteps() {
    std::filesystem::copy(in_repository("tests/data/shaders"), scratch / "my shaders",
                          std::filesystem::copy_options::recursive);
  }

  Outcome in_shell(const std::string& command) const {
    return run_tool({"env", "-C", scratch / ".", "bash", "-c",
                     R"(render-blackhole() { "$0" "$@"; }; )" + command, program_path()});
  }

  Outcome golden(const std::string& arguments, const std::string& cases) const {
    scratch.write("my shaders/m.json", R"({"version": 1, "cases": [)" + cases + "]}");
    return in_shell("render-blackhole golden " + arguments + " 'my shaders/m.json'");
  }

  /// Returns the first suggested command that holds this text.
  static std::string suggested(const std::string& output, const std::string& text) {
    std::smatch match;
    EXPECT_TRUE(
        std::regex_search(output, match, std::regex("\n +(render-blackhole [^\n]*" + text + "[^\n]*)")))
        << output;
    return match.str(1);
  }

  Scratch scratch;
};

TEST_F(NextSteps, LeadFromAFailedDiffToTheKeysThatPass) {
  ASSERT_EQ(in_shell("render-blackhole capture my*/pinhole.frag --size 96x54 --uniform fovError=3 --uniform "
                     "outerError=-5 -o \"it's.exr\"")
                .status,
            0);
  const Outcome first = in_shell(
      "render-blackhole diff my*/pinhole.json it*.exr --channels flux,radius,azimuth,order --preset float32 "
      "--set disk.outer_radius=25 --report r.html");
  EXPECT_THAT(contents_of(scratch / "r.html"), AllOf(HasSubstr("Changed by<dd>--set disk.outer_radius=25"),
                                                     HasSubstr("<code>render-blackhole diff")));
  const Outcome fitted = in_shell(suggested(first.out, "--fit"));
  EXPECT_EQ(fitted.status, 1);
  EXPECT_THAT(fitted.out,
              HasSubstr("likely cause: the field of view is 43°, not 40° (--set camera.vertical_fov=43)"));
  EXPECT_EQ(in_shell(suggested(fitted.out, "vertical_fov")).status, 0);
  const std::string json = in_shell(suggested(first.out, "--fit") + " --json").out;
  EXPECT_THAT(std::regex_replace(json, std::regex(R"(\s)"), ""),
              AllOf(HasSubstr(R"("fit":{"set":["camera.vertical_fov=43"],"passed":true})"),
                    HasSubstr(R"("grade":{"median_px":2.)")));
}

TEST_F(NextSteps, WritingAMissingGoldenLeavesAFailingOneAlone) {
  const std::string failing =
      R"({"name": "old", "candidate": "colour-only.frag", "image": "old.png", "size": [32, 18])";
  ASSERT_EQ(golden("update", failing + "}").status, 0);
  const std::string before = contents_of(scratch / "my shaders/old.png");
  const std::string cases =
      failing +
      R"(, "uniforms": ["iTime=2"]}, {"name": "-it's new", "candidate": "varying.frag", "image": "new.exr"})";
  const Outcome outcome = golden("check --report r.html", cases);
  EXPECT_THAT(outcome.out, HasSubstr("1 failed, 1 missing"));
  EXPECT_THAT(contents_of(scratch / "r.html"), HasSubstr("To write this golden, and no other"));
  EXPECT_EQ(in_shell(suggested(outcome.out, "update[^\n]*new")).status, 0);
  EXPECT_EQ(contents_of(scratch / "my shaders/old.png"), before);
  EXPECT_THAT(in_shell(suggested(outcome.out, "check")).out, HasSubstr("0 passed, 1 failed\n"));
}

TEST_F(NextSteps, AShadersPngGoldenIsWhatCaptureWrites) {
  const std::string entry = R"({"candidate": "colour-only.frag", "image": "a.png", "size": [64, 36]})";
  ASSERT_EQ(golden("update", entry).status, 0);
  ASSERT_EQ(in_shell("render-blackhole capture my*/colour-only.frag --size 64x36 -o a.png").status, 0);
  EXPECT_EQ(contents_of(scratch / "my shaders/a.png"), contents_of(scratch / "a.png"));
  const Outcome outcome = golden("check --quiet", entry);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
}

TEST_F(NextSteps, ACaseTakesTheInputsOfCaptureFromItsManifestsFolder) {
  ASSERT_EQ(in_shell("render-blackhole capture my*/varying.frag -o 'my shaders/t.exr'").status, 0);
  scratch.write("my shaders/all.frag",
                "#include <mass.glsl>\nvoid mainImage(out vec4 c, vec2 p) {\n  c = GAIN * MASS * "
                "texture(iChannel0, p / iResolution.xy);\n  c = vec4(0);\n}");
  const std::string inputs =
      R"json("candidate": "all.frag", "size": [4, 2], "defines": ["GAIN=2.0"], "textures": ["iChannel0=t.exr"], "include_dirs": ["lib"], "probe": "3:c / 2.0")json";
  std::filesystem::copy(scratch / "my shaders/t.exr", scratch / "my shaders/copy.exr");
  EXPECT_EQ(golden("check", R"({"image": "copy.exr", )" + inputs + "}").status, 0);
  EXPECT_THAT(golden("update", R"({"image": "t.exr", )" + inputs + "}").err,
              HasSubstr("the texture iChannel0"));
}

TEST_F(NextSteps, AQuietPassStillSaysWhatItLeftUntested) {
  const Outcome outcome = golden("check --quiet --junit r.xml",
                                 R"({"scene": "pinhole.json", "candidate": "pinhole.frag", "size": [128, 64],
      "channels": ["flux", "radius", "azimuth", "order"], "tolerance": {"preset": "float32"}})");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("order 2 was not tested"));
  EXPECT_THAT(contents_of(scratch / "r.xml"), HasSubstr("order 2 was not tested"));
}

TEST_F(NextSteps, CompileErrorsKeepTheirLinesInTheReport) {
  EXPECT_EQ(
      golden("check --report r.html", R"({"scene": "pinhole.json", "candidate": "define.frag"})").status, 2);
  EXPECT_THAT(contents_of(scratch / "r.html"),
              testing::ContainsRegex("<pre>[^\n]*define.frag:9: [^\n]*\n    fragColor"));
}

}  // namespace
}  // namespace geodesic::internal
