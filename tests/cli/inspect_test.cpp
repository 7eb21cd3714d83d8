// trace, validate, info and schema.
#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

std::string plate_scene() { return in_repository("scenes/luminet.json"); }

TEST(TraceCommand, PrintsARowPerRayThatRoundTrips) {
  const Scratch scratch;
  const std::string rays = scratch.write("rays.csv", "note,y,x\na,0.5,-10\nb,2,0\nc,40,0\n");
  const Outcome outcome = run_program({"trace", plate_scene(), "--rays", rays});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              testing::StartsWith("x,y,fate,order,radius,azimuth,shift,flux,delay,sky_x,sky_y,sky_z\n"));
  EXPECT_THAT(outcome.out, HasSubstr("\n0,2,horizon,,,,,,,,,\n0,40,sky,,,,1,,,"));
  EXPECT_EQ(std::stod(rows_of(outcome.out).at(0).at("radius")),
            traced_ray(scene_with({}), {-10, 0.5}).radius);
}

TEST(TraceCommand, APixelIsItsCentresRay) {
  const Outcome pixel = run_program({"trace", plate_scene(), "--size", "61x31", "--pixel", "20,13"});
  EXPECT_EQ(pixel.out, run_program({"trace", plate_scene(), "--ray", "-10,0.5"}).out);
  EXPECT_EQ(rows_of(pixel.out).at(0).at("fate"), "disk");
  EXPECT_EQ(run_program({"trace", plate_scene(), "--pixel", "2400,0"}).status, 2);
}

TEST(TraceCommand, MarksFailedRays) {
  const Outcome outcome =
      run_program({"trace", plate_scene(), "--ray", "5.2,0", "--set", "solver.max_steps=2"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(rows_of(outcome.out).at(0).at("fate"), "failed");
}

TEST(ValidateCommand, ReportsEveryFile) {
  const Scratch scratch;
  const Outcome outcome =
      run_program({"validate", scratch.write("bad.json", R"({"camra": {}})"), plate_scene()});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr(R"(did you mean "camera"?)"));
  EXPECT_THAT(outcome.out, HasSubstr("luminet.json: valid"));
  EXPECT_EQ(run_program({"validate", plate_scene()}).status, 0);
}

TEST(InfoCommand, PrintsWhatFollowsFromTheScene) {
  EXPECT_THAT(run_program({"info", plate_scene(), "--set", "black_hole.spin=0.9"}).out,
              AllOf(HasSubstr(R"("horizon": 1.435889894)"), HasSubstr(R"("isco": 2.32088304)"),
                    HasSubstr(R"("density": 250)")));
  EXPECT_THAT(run_program({"info", plate_scene()}).out, HasSubstr(R"("mean_radius": 5.19615242)"));
}

TEST(InfoCommand, GivesBackAScene) {
  const Scratch scratch;
  const std::string text = run_program({"info", plate_scene(), "--scene"}).out;
  EXPECT_EQ(run_program({"validate", scratch.write("again.json", text)}).status, 0);
}

TEST(SchemaCommand, PrintsKeysWithTheirRanges) {
  EXPECT_THAT(run_program({"schema"}).out, AllOf(HasSubstr("json-schema.org"), HasSubstr(R"("inclination")"),
                                                 HasSubstr(R"("maximum": 180)")));
}

}  // namespace
}  // namespace geodesic::internal
