#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

class RenderCommand : public testing::Test {
 protected:
  /// One line on stderr, status 2, and no file changed or left behind.
  void expect_refusal(const Outcome& outcome, const std::string& cause) const {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    EXPECT_EQ(contents_of(output), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("ma scène.json", "old.png"));
  }

  Scratch scratch;
  std::string scene = scratch.write("ma scène.json",
                                    R"({"style": {"type": "flux"}, "image": {"width": 200, "height": 100}})");
  std::string output = scratch.write("old.png", "old");
};

TEST_F(RenderCommand, WritesEveryOutputAndPrintsStats) {
  const Outcome outcome =
      run_program({scene, "-o", output, "-o", scratch / "é b.exr", "--stats", "--size", "30x20", "--set",
                   "image.samples=1", "--threads", "7", "--isa", "scalar"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out,
              testing::MatchesRegex(R"(\{"rays": 600, "failed_rays": 0, "trace_seconds": [0-9.]+, )"
                                    R"("total_seconds": [0-9.]+, "threads": 7, "isa": "scalar", )"
                                    R"("pixel_hash": "[0-9a-f]{16}"\}.)"));
  EXPECT_THAT(contents_of(output), testing::StartsWith("\x89PNG"));
  EXPECT_THAT(scratch.names(), testing::Contains("é b.exr"));
}

TEST_F(RenderCommand, ARerunInADecimalCommaLocaleGivesTheSameBytes) {
  for (const char* extension : {".png", ".exr", ".tif"}) {
    const std::string first = scratch / "first" + extension;
    const std::string second = scratch / "second" + extension;
    ASSERT_EQ(run_program({scene, "-o", first, "--set", "camera.inclination=80.5"}).status, 0);
    ASSERT_EQ(run_program({scene, "-o", second, "--set", "camera.inclination=80.5", "--threads", "1"},
                          {.environment = {"LC_ALL=de_DE.UTF-8", "TZ=UTC-9"}})
                  .status,
              0);
    EXPECT_EQ(contents_of(first), contents_of(second));
  }
}

TEST_F(RenderCommand, RefusesABadScene) {
  expect_refusal(run_program({scene, "-o", output, "--set", "camera.inclination=190"}), "0 to 180");
  expect_refusal(run_program({scratch / "none.json", "-o", output}), "none.json: cannot read");
}

TEST_F(RenderCommand, RefusesAMissingFolder) {
  expect_refusal(run_program({scene, "-o", output, "-o", scratch / "no/a.png"}), "does not exist");
}

TEST_F(RenderCommand, RefusesBadUsage) {
  expect_refusal(run_program({scene}), "-o");
  expect_refusal(run_program({scene, "-o", output, "--treads", "2"}), "--threads");
  expect_refusal(run_program({scene, "-o", output, "--size", "big"}), "WIDTHxHEIGHT");
  expect_refusal(run_program({scene, "-o", scratch / "a.xyz"}), "unknown extension");
}

TEST_F(RenderCommand, AFullDiskLeavesEveryOutputWhole) {
  expect_refusal(run_program({scene, "-o", output}, {.max_file_bytes = 1000}), "old.png: cannot write");
  expect_refusal(run_program({scene, "-o", output, "-o", scratch / "b.exr"}, {.max_file_bytes = 40000}),
                 "b.exr: cannot write");
  expect_refusal(run_program({"info", scene}, {.stdout_path = "/dev/full"}), "No space left");
}

TEST_F(RenderCommand, FailedRaysAreTroubleAndReplaceNoPicture) {
  const Outcome outcome = run_program({scene, "-o", output, "--set", "solver.max_steps=1"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("rays failed"));
  EXPECT_EQ(contents_of(output), "old");
  EXPECT_THAT(scratch.names(), testing::Contains("old.failed.png"));
}

TEST_F(RenderCommand, ShowsProgressOnATerminalUnlessQuiet) {
  EXPECT_THAT(run_program({scene, "-o", output}, {.terminal = true}).err,
              AllOf(HasSubstr("%"), HasSubstr("left")));
  EXPECT_EQ(run_program({scene, "-o", output, "--quiet"}, {.terminal = true}).err, "");
}

}  // namespace
}  // namespace geodesic::internal
