#include "geodesic/base/core/version.h"
#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

using testing::Not;

void expect_trouble(const Outcome& outcome, const std::string& cause) {
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr(cause));
}

class DiffCommand : public testing::Test {
 protected:
  std::string rendered_to(const std::string& name, const std::string& change = "image.samples=1") const {
    EXPECT_EQ(run_program({scene, "-o", scratch / name, "--set", change}).status, 0);
    return scratch / name;
  }

  Outcome golden(const std::string& action, const std::string& cases,
                 const std::vector<std::string>& flags = {}) const {
    std::vector<std::string> words = {"golden", action,
                                      scratch.write("m.json", R"({"version": 1, "cases": [)" + cases + "]}")};
    words.insert(words.end(), flags.begin(), flags.end());
    return run_program(words);
  }

  Scratch scratch;
  std::string scene = scratch.write(
      "s.json", R"({"style": {"type": "flux"}, "image": {"width": 60, "height": 30, "samples": 1}})");
};

TEST_F(DiffCommand, TakesAShippedSceneAndWarnsOfAnUnusedKey) {
  ASSERT_EQ(run_program({"benchmark", "--size", "8x8", "-o", scratch / "a.exr"}).status, 0);
  const Outcome outcome = run_program({"diff", "benchmark", scratch / "a.exr", "--set", "disk.opacity=0.5"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("disk.opacity has no effect"));
}

TEST_F(DiffCommand, AnswersAsDiffDoes) {
  const std::string tilted = rendered_to("b.exr", "camera.inclination=60");
  EXPECT_EQ(run_program({"diff", scene, tilted, "--set", "camera.inclination=60"}).status, 0);
  const Outcome different = run_program({"diff", rendered_to("a.exr"), tilted, "--json"});
  EXPECT_EQ(different.status, 1);
  EXPECT_THAT(different.out, testing::StartsWith("{\n  \"passed\": false,"));
  EXPECT_EQ(run_program({"diff", scene, tilted, "--max-abs", "100"}).status, 0);
  const std::string cut = scratch.write("cut.exr", contents_of(tilted).substr(0, 2000));
  expect_trouble(run_program({"diff", cut, cut}), "cut.exr: not a readable picture");
  expect_trouble(run_program({"diff", tilted, scratch / "none.exr"}), "none.exr: cannot read");
}

TEST_F(DiffCommand, RefusesBadArguments) {
  const std::string file = rendered_to("a.png");
  expect_trouble(run_program({"diff", file, scene}), "only the reference");
  expect_trouble(run_program({"diff", scene, file, "--channels", "flux,radus"}), R"(did you mean "radius"?)");
  expect_trouble(run_program({"diff", scene, file, "--channels", "_"}), "no channel is left");
  expect_trouble(run_program({"diff", scene, file, "--channels", "flux,radius"}), "cannot hold radius");
  expect_trouble(run_program({"diff", scene, file, "--preset", "8-bit"}), R"(did you mean "8bit"?)");
  expect_trouble(run_program({"diff", scene, file, "--max-abs", "nan"}), "expected a number");
  expect_trouble(run_program({"diff", scene, file, "--report", file}), "must end in .html");
  expect_trouble(run_program({"diff", scene, scratch.write("a.raw", "abcd")}), "needs its size and channels");
}

TEST_F(DiffCommand, TheTwinsShaderEqualsItsScene) {
  const std::string twin = in_repository("scenes/twin.json");
  ASSERT_EQ(run_program({"shader", twin, "--size", "90x45", "-o", scratch / "a.frag"}).status, 0);
  ASSERT_EQ(run_program({"capture", scratch / "a.frag", "-o", scratch / "a.exr"}).status, 0);
  std::vector<std::string> words = {"diff", twin, scratch / "a.exr", "--channels",
                                    "flux,radius,azimuth,order"};
  EXPECT_EQ(run_program(words).out, "same: 90x45 pixels, 4 channels\n");
  words.insert(words.end(), {"--set", "solver.type=reference"});
  EXPECT_EQ(run_program(words).status, 1);
  words.insert(words.end(), {"--preset", "float32"});
  EXPECT_EQ(run_program(words).status, 0);
}

TEST_F(DiffCommand, NamesStayTextInReports) {
  const std::string file = rendered_to("<script>alert(1)\"\xff.png", "camera.inclination=60");
  const Outcome outcome = run_program({"diff", scene, file, "--report", scratch / "r.html", "--json"});
  EXPECT_THAT(outcome.out, HasSubstr("<script>alert(1)\\\"\xef\xbf\xbd.png"));
  EXPECT_THAT(contents_of(scratch / "r.html"),
              AllOf(HasSubstr("Heat map"), HasSubstr("data:image/png;base64,")));
  golden("check", R"({"scene": "s.json", "image": "<script>alert(1)\u0001.png"})",
         {"--report", scratch / "g.html", "--junit", scratch / "g.xml"});
  for (const char* report : {"r.html", "g.html", "g.xml"}) {
    EXPECT_THAT(contents_of(scratch / report),
                AllOf(HasSubstr("&#60;script&#62;alert"), Not(HasSubstr("<script>alert")),
                      Not(HasSubstr("\x01")), Not(HasSubstr("\xff"))));
  }
}

TEST_F(DiffCommand, OnlyUpdateWritesAGolden) {
  const std::string entry = R"({"scene": "s.json", "image": "new/a.exr", "size": [20, 10])";
  EXPECT_EQ(golden("check", entry + "}").status, 1);
  EXPECT_THAT(scratch.names(), ElementsAre("m.json", "s.json"));
  EXPECT_THAT(golden("update", entry + "}").out, HasSubstr("wrote"));
  EXPECT_EQ(golden("update", entry + "}").out, "every golden is up to date\n");
  EXPECT_EQ(golden("check", entry + "}").status, 0);
  const std::string nudged = entry + R"(, "set": ["camera.inclination=80.001"])";
  EXPECT_EQ(golden("check", nudged + "}").status, 1);
  EXPECT_EQ(golden("check", nudged + R"(, "tolerance": {"max_abs": 0.01}})").status, 0);
  const std::string before = contents_of(scratch / "new/a.exr");
  expect_trouble(golden("update", nudged + R"(}, {"scene": "none.json", "image": "b.exr"})"), "none.json");
  EXPECT_EQ(contents_of(scratch / "new/a.exr"), before);
}

TEST_F(DiffCommand, AFailingExactGoldenSaysWhenAnotherReleaseMadeIt) {
  const std::string entry = R"({"name": "it's mine", "scene": "s.json", "image": "a.exr")";
  rendered_to("a.exr", "camera.inclination=80.001");
  EXPECT_THAT(golden("check", entry + "}").out, AllOf(HasSubstr("1 failed"), Not(HasSubstr("release"))));

  std::string bytes = contents_of(scratch / "a.exr");
  const std::string signature = program_signature();
  scratch.write("a.exr", bytes.replace(bytes.find(signature) + signature.size() - 1, 1, "x"));
  EXPECT_THAT(golden("check", entry + R"(, "tolerance": {"max_ulps": 1}})").out,
              AllOf(HasSubstr("1 failed"), Not(HasSubstr("release"))));
  const std::string out = golden("check", entry + "}", {"--quiet"}).out;
  EXPECT_THAT(out,
              AllOf(HasSubstr("made by another release"), HasSubstr("this program is " + program_version())));

  const std::string lead = "or run: render-blackhole";
  const std::size_t start = out.find(lead) + lead.size();
  const std::string arguments = out.substr(start, out.find('\n', start) - start);
  EXPECT_EQ(run_tool({"sh", "-c", R"("$0")" + arguments, program_path()}).status, 0);
  EXPECT_EQ(golden("check", entry + "}").status, 0);
}

TEST_F(DiffCommand, AGoldenOfTheFirstReleaseIsKnownByItsScene) {
  std::filesystem::copy(in_repository("tests/released/0.1.0/golden/benchmark.exr"), scratch / "a.exr");
  EXPECT_THAT(golden("check", R"({"scene": "s.json", "image": "a.exr", "size": [64, 64]})").out,
              HasSubstr("made by another release, render-blackhole 0.1.0"));
}

TEST_F(DiffCommand, GoldenRunsEveryCaseAndCountsThem) {
  rendered_to("good.png");
  rendered_to("bad.png", "camera.inclination=60");
  scratch.write("broken.png", "no picture");
  std::string cases;
  for (const char* name : {"broken", "bad", "absent", "good"})
    cases += fmt::format(R"({}{{"scene": "s.json", "image": "{}.png"}})", cases.empty() ? "" : ",", name);
  const Outcome outcome = golden("check", cases, {"--junit", scratch / "r.xml"});
  expect_trouble(outcome, "broken.png: not a readable picture");
  EXPECT_THAT(outcome.out, HasSubstr("1 passed, 1 failed, 1 missing, 1 in error"));
  EXPECT_THAT(contents_of(scratch / "r.xml"), HasSubstr(R"(tests="4" failures="2" errors="1")"));
  EXPECT_EQ(golden("check", cases, {"--only", "good.png"}).status, 0);
}

TEST_F(DiffCommand, GoldenCapturesShaders) {
  const std::string source = contents_of(in_repository("docs/examples/ordinary.frag"));
  scratch.write("a.frag", source);
  const std::string common =
      R"("candidate": "a.frag", "size": [60, 30], "channels": ["flux", "radius", "_", "order"])";
  const std::string cases = fmt::format(R"({{"name": "live", "scene": "s.json", {0}, {1}}},
      {{"name": "stored", "scene": "s.json", "image": "a.exr", {0}, {1}}}, {{"name": "own", "image": "b.exr", {0}}})",
                                        common, R"("tolerance": {"preset": "float32"})");
  EXPECT_EQ(golden("update", cases).status, 0);
  EXPECT_THAT(golden("check", cases).out, HasSubstr("\n3 passed\n"));
  scratch.write("a.frag", std::string(source).replace(source.find("80.0"), 4, "79.0"));
  EXPECT_THAT(golden("check", cases).out, HasSubstr("\n0 passed, 3 failed\n"));
}

TEST_F(DiffCommand, APictureMustHaveItsCasesSize) {
  rendered_to("a.exr");
  const std::string entry = R"({"scene": "s.json", "candidate": "a.exr", "size": )";
  EXPECT_EQ(golden("check", entry + "[60, 30]}").status, 0);
  const Outcome outcome = golden("check", entry + "[120, 60]}");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("the candidate is 60x30, but the case's size is 120x60"));
  expect_trouble(golden("update", R"({"image": "b.exr", "candidate": "a.exr", "size": [120, 60]})"),
                 "size is 120x60");
}

TEST_F(DiffCommand, RefusesBadManifests) {
  expect_trouble(golden("check", ""), "at least one case");
  expect_trouble(golden("check", R"({"scene": "s.json"})"), "two of scene, image and candidate");
  expect_trouble(golden("check", R"({"scene": "s.json", "imgae": "a.exr"})"),
                 R"(m.json:1:46: cases.0.imgae: unknown key; did you mean "image"?)");
  expect_trouble(golden("check", R"({"scene": "s.json", "image": "a.exr", "tolerance": {"max_abs": -1}})"),
                 "out of range");
  expect_trouble(golden("update", R"({"candidate": "a.exr", "image": "./a.exr"})"), "is also another golden");
  expect_trouble(run_program({"golden", "check", scratch.write("m.json", R"({"version": 2})")}),
                 "reads version 1");
}

}  // namespace
}  // namespace geodesic::internal
