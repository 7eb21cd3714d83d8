#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

TEST(ShaderCommand, PicksTheSolverThatSuitsTheCameraAndCaptureRunsIt) {
  const Scratch scratch;
  const Outcome written = run_program({"shader", in_repository("scenes/close-plate.json"), "--size", "40x20",
                                       "-o", scratch / "a.frag", "-o", scratch / "a.html"});
  EXPECT_EQ(written.status, 0);
  EXPECT_THAT(written.err, HasSubstr("solver.type=marcher"));
  EXPECT_THAT(contents_of(scratch / "a.frag"), testing::StartsWith("#version 300 es\n"));
  EXPECT_THAT(contents_of(scratch / "a.html"), HasSubstr(contents_of(scratch / "a.frag")));
  EXPECT_EQ(run_program({"capture", scratch / "a.frag", "-o", scratch / "a.exr"}).status, 0);
  EXPECT_THAT(scratch.names(), testing::Contains("a.exr"));
}

TEST(ShaderCommand, PicksKerrTwinWhereTheOthersCannotTrace) {
  const Scratch scratch;
  EXPECT_THAT(run_program({"shader", "kerr-flux", "-o", scratch / "a.frag"}).err,
              HasSubstr("solver.type=kerr_twin"));
}

TEST(CaptureCommand, WarnsOfACutLoopEvenIfQuietAndKeepsItsInputs) {
  const Scratch scratch;
  const std::string march = in_repository("tests/data/shaders/long-march.frag");
  EXPECT_THAT(run_program({"capture", march, "--uniform", "steps=100000", "-q", "-o", scratch / "a.png"}).err,
              HasSubstr("warning: " + march + ": the driver cut a loop short"));
  EXPECT_EQ(run_program({"capture", march, "--uniform", "steps=1000", "-q", "-o", scratch / "a.png"}).err,
            "");
  const Outcome outcome =
      run_program({"capture", in_repository("tests/data/shaders/texture.frag"), "--texture",
                   "iChannel0=" + scratch / "a.png", "-o", scratch / "a.png"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("the texture iChannel0"));
}

TEST(ShaderCommand, TroubleWritesNothing) {
  const Scratch scratch;
  const Outcome dome =
      run_program({"shader", "kerr-flux", "--set", "camera.type=fisheye", "-o", scratch / "a.frag"});
  EXPECT_EQ(dome.status, 2);
  EXPECT_THAT(dome.err, HasSubstr("needs a pinhole"));
  EXPECT_EQ(
      run_program({"shader", "kerr-twin", "--color", "-o", scratch / "a.frag", "-o", scratch / "a.html"})
          .status,
      2);
  EXPECT_EQ(run_program({"shader", in_repository("scenes/twin.json"), "-o", scratch / "a.frag", "-o",
                         scratch / "a.png"})
                .status,
            2);
  EXPECT_EQ(run_program({"capture", scratch.write("bad.frag", "oops"), "-o", scratch / "a.exr"}).status, 2);
  EXPECT_THAT(scratch.names(), ElementsAre("bad.frag"));
}

}  // namespace
}  // namespace geodesic::internal
