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

TEST(ShaderCommand, TroubleWritesNothing) {
  const Scratch scratch;
  const Outcome spinning =
      run_program({"shader", in_repository("scenes/kerr-flux.json"), "-o", scratch / "a.frag"});
  EXPECT_EQ(spinning.status, 2);
  EXPECT_THAT(spinning.err, HasSubstr("twin needs spin 0"));
  EXPECT_EQ(run_program({"shader", in_repository("scenes/twin.json"), "-o", scratch / "a.frag", "-o",
                         scratch / "a.png"})
                .status,
            2);
  EXPECT_EQ(run_program({"capture", scratch.write("bad.frag", "oops"), "-o", scratch / "a.exr"}).status, 2);
  EXPECT_THAT(scratch.names(), ElementsAre("bad.frag"));
}

}  // namespace
}  // namespace geodesic::internal
