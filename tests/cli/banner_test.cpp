// Tests the files of web banners. tests/browser runs them.
#include "geodesic/jobs/banner/packed_numbers.h"
#include "geodesic/jobs/banner/plate_json.h"
#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

TEST(Banner, ThePageHoldsTheScriptWhichHasTheSameBytesOnAnyCpu) {
  const Scratch folder;
  const Outcome outcome = run_program({"banner", "-o", folder / "a.html", "-o", folder / "a.js"});
  EXPECT_EQ(outcome.err, "");
  ASSERT_EQ(run_program({"banner", "--threads", "1", "-o", folder / "b.js"}).status, 0);
  const std::string script = contents_of(folder / "a.js");
  EXPECT_TRUE(script == contents_of(folder / "b.js"));
  EXPECT_NE(contents_of(folder / "a.html").find(script), std::string::npos);
  EXPECT_EQ(script.find("</script"), std::string::npos);
  std::vector<std::string> warnings;
  const std::string plate =
      plate_json(read_scene_file(in_repository("scenes/banner.json")), Isa::scalar, warnings).dump();
  EXPECT_NE(script.find(plate.substr(0, plate.size() - 1)), std::string::npos);
}

TEST(Banner, ASceneThatItCannotShowIsRefusedWithTheCause) {
  const Scratch folder;
  for (const auto& [assignment, cause] : std::vector<std::pair<std::string, std::string>>{
           {"style.type=flux", "shows the plate style"},
           {"disk.type=none", "needs one hole with a thin disk"},
           {"solver.type=kerr_twin", "needs the reference solver"},
           {"camera.type=fisheye", "needs a distant or a pinhole camera"},
           {"style.parcels=5000001", "needs style.parcels from 1 to 5000000"},
           {"halftone.type=screen", "cannot show a halftone"},
           {"print.dots=1000", "cannot follow print.nib"}}) {
    const Outcome outcome = run_program({"banner", "--set", assignment, "-o", folder / "a.html"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("a.html: a web banner " + cause));
  }
  EXPECT_THAT(folder.names(), ElementsAre());
}

TEST(Banner, IsWrittenOnceBesideAFilmAndWarnsOfTooFewParcels) {
  const Scratch folder;
  const Outcome outcome = run_program({"banner", "--set", "style.parcels=1000", "--size", "16x8", "--frames",
                                       "1-2", "-o", folder / "#.png", "-o", folder / "a.js"});
  EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("1.png", "2.png", "a.js"));
  EXPECT_THAT(outcome.err, HasSubstr("1000 parcels supply a density of only"));
}

// The third differences are 1, −2, 17 and −48, whose codes are in ECMA-426's notation.
TEST(Banner, NumbersArePackedAsThirdDifferences) {
  EXPECT_EQ(packed_linearly(std::vector{0.5, 0.5, 8.5, 0.5}, 0.5)["text"], "CFiBhD");
}

}  // namespace

}  // namespace geodesic::internal
