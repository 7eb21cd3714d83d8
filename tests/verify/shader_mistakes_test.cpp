// pinhole.frag shares no code with the solvers. It draws pinhole.json, and each of its uniforms turns on one
// mistake.
#include "geodesic/scene/scene_file.h"
#include "geodesic/verify/compare/render_for_diff.h"
#include "geodesic/verify/diff/summary.h"
#include "support/shader_checks.h"

namespace geodesic::internal {
namespace {

using Words = std::vector<std::string>;

SceneSettings pinhole_scene(const Words& sets = {}) {
  return read_scene_file(in_repository("tests/data/shaders/pinhole.json"), overrides_of(sets));
}

Comparison check_pinhole(const Words& uniforms, const DiffSettings& settings, std::optional<Size> size = {}) {
  return checked_against(pinhole_scene(), sample_output("pinhole.frag", {uniforms}, size), settings);
}

struct MistakeRow {
  std::string name;
  Words uniforms, causes, sets;
  bool is_explained_by_keys;
};

class ShaderMistake : public testing::TestWithParam<MistakeRow> {};

TEST_P(ShaderMistake, IsNamedWithItsKeysAndNothingElseIs) {
  const MistakeRow& row = GetParam();
  DiffSettings settings = data_settings("float32", true);
  settings.needs_grade = false;
  const Comparison result = check_pinhole(row.uniforms, settings);
  SCOPED_TRACE(summary_of(result));
  EXPECT_FALSE(result.passed);
  EXPECT_EQ(cause_types(result), row.causes);
  EXPECT_EQ(result.fit.value().set, row.sets);
  EXPECT_EQ(result.fit.value().passed, row.is_explained_by_keys);
}

INSTANTIATE_TEST_SUITE_P(
    All, ShaderMistake,
    testing::Values(
        MistakeRow{"FieldOfView", {"fovError=3"}, {"field_of_view"}, {"camera.vertical_fov=43"}, true},
        MistakeRow{"Inclination", {"inclinationError=-4"}, {"inclination"}, {"camera.inclination=71"}, true},
        MistakeRow{"Distance", {"distanceError=5"}, {"distance"}, {"camera.distance=45"}, true},
        MistakeRow{"InnerRadius", {"innerError=1"}, {"inner_radius"}, {"disk.inner_radius=7"}, true},
        MistakeRow{"InsideTheIsco",
                   {"innerError=-2"},
                   {"inner_radius"},
                   {"disk.inner_radius=4", "disk.plunging=true"},
                   true},
        MistakeRow{"OuterRadius", {"outerError=-3"}, {"outer_radius"}, {"disk.outer_radius=27"}, true},
        MistakeRow{
            "Launch", {"coordinateLaunch=true"}, {"coordinate_launch"}, {"camera.launch=coordinate"}, true},
        MistakeRow{"Unit",
                   {"radiusInRs=true"},
                   {"length_unit"},
                   {"units.length=rs", "camera.distance=20", "disk.inner_radius=3", "disk.outer_radius=15"},
                   true},
        MistakeRow{"Azimuth", {"azimuthOffset=90"}, {"azimuth_offset"}, {"camera.azimuth=90"}, true},
        MistakeRow{"Exponent", {"shiftCubed=true"}, {"shift_exponent"}, {}, false},
        MistakeRow{"Newton", {"newtonian=true"}, {"wrong_bending"}, {}, false},
        MistakeRow{"Euler", {"euler=true"}, {"coarse_steps"}, {}, false},
        MistakeRow{"FineEuler", {"euler=true", "stepSize=0.004"}, {"coarse_steps"}, {}, false},
        MistakeRow{"LongSteps", {"stepSize=0.2"}, {"coarse_steps"}, {}, false},
        MistakeRow{"PixelShift", {"pixelShift=1.2,0.9"}, {}, {}, false},
        MistakeRow{"HalfPixel", {"pixelShift=0.5,0.5"}, {"half_pixel"}, {}, false},
        MistakeRow{"EulerAndView",
                   {"euler=true", "fovError=3"},
                   {"field_of_view", "coarse_steps"},
                   {"camera.vertical_fov=43"},
                   false},
        MistakeRow{"ViewAndOrder",
                   {"orderLimit=1", "fovError=3"},
                   {"field_of_view", "missing_order"},
                   {"camera.vertical_fov=43"},
                   false},
        MistakeRow{
            "Eight",
            {"fovError=-5", "inclinationError=6", "distanceError=9", "innerError=2", "outerError=3",
             "azimuthOffset=-30", "radiusInRs=true", "shiftCubed=true"},
            {"length_unit", "field_of_view", "inclination", "distance", "azimuth_offset", "inner_radius",
             "outer_radius", "shift_exponent"},
            {"units.length=rs", "camera.vertical_fov=35", "camera.inclination=81", "camera.distance=24.5",
             "camera.azimuth=-30", "disk.inner_radius=4", "disk.outer_radius=16.5"},
            false}),
    [](const testing::TestParamInfo<MistakeRow>& row) { return row.param.name; });

TEST(ShaderFit, LeavesARightShaderAlone) {
  const Comparison result = check_pinhole({}, data_settings("float32", true));
  EXPECT_TRUE(result.passed && result.fit.value().passed);
  EXPECT_THAT(result.causes, ElementsAre());
  EXPECT_THAT(result.all_notes(), ElementsAre());
  EXPECT_LT(result.grade.value().median_px, 0.05);
  EXPECT_EQ(result.grade.value().highest_order(), 2);
}

TEST(ShaderFit, SaysThatADiskReachesInsideTheIsco) {
  EXPECT_THAT(
      check_pinhole({"innerError=-2"}, data_settings("float32", true), Size{128, 72}).causes.at(0).text,
      HasSubstr("the disk reaches 4, inside the ISCO"));
}

TEST(ShaderFit, WorksInTheTermsOfAProbedShader) {
  const StoredImage probed = sample_output("colour-only.frag", {.probe = "48:vec4(r, angle, 0.0, 1.0)"});
  const auto fit = [&](const Words& sets) {
    const SceneSettings scene = parse_scene(
        R"({"units": {"length": "rs"}, "disk": {"inner_radius": 3, "outer_radius": 15}, "camera": {"type": "pinhole",
            "up_axis": "y", "position": [0, 5.176381, 19.318517], "vertical_fov": 40, "launch": "coordinate"}})",
        "scene", overrides_of(sets));
    return checked_against(scene, probed,
                           {.channels = {"radius", "azimuth"}, .tolerance = {"float32"}, .fit = true});
  };
  EXPECT_TRUE(fit({}).passed);
  EXPECT_THAT(fit({"units.length=M", "disk.plunging=true"}).fit.value().set, ElementsAre("units.length=rs"));
  const Comparison moved = fit({"camera.position=[0,3,19]", "camera.roll=4"});
  EXPECT_THAT(cause_types(moved), ElementsAre("inclination", "distance", "camera_aim"));
  EXPECT_THAT(moved.fit.value().set, ElementsAre("camera.position=[0,5.176,19.319]", "camera.roll=0"));
  EXPECT_TRUE(moved.fit.value().passed);
}

/// Runs pinhole.frag with one piece of its text replaced.
StoredImage edited_pinhole(const std::string& from, const std::string& to, const Words& uniforms = {}) {
  ShaderJob job = read_shader(in_repository("tests/data/shaders/pinhole.frag"), {uniforms});
  job.source.replace(job.source.find(from), from.size(), to);
  return {"edited", capture(job).image};
}

TEST(ShaderFit, NamesACameraThatLooksFarAside) {
  const Comparison result =
      checked_against(pinhole_scene({"camera.yaw=-25", "camera.pitch=12"}), sample_output("pinhole.frag", {}),
                      data_settings("float32", true));
  EXPECT_THAT(cause_types(result), ElementsAre("camera_aim"));
  EXPECT_THAT(result.fit.value().set, ElementsAre("camera.yaw=0", "camera.pitch=0"));
}

TEST(ShaderFit, NamesOneOffsetOfTheAzimuthForACameraWithATarget) {
  const auto scene = [](const std::string& position, const std::string& target) {
    return scene_with({"camera.type=pinhole", "camera.position=" + position, "camera.look_at=" + target});
  };
  const StoredImage turned = render_for_diff(scene("[0,40,10]", "[-3,0,1]"), "turned", {128, 72},
                                             data_settings("float32").channels, fastest_run());
  const Comparison result =
      checked_against(scene("[40,0,10]", "[0,3,1]"), turned, data_settings("float32", true));
  EXPECT_THAT(cause_types(result), ElementsAre("azimuth_offset"));
  EXPECT_THAT(result.fit.value().set, ElementsAre("camera.position=[0,40,10]", "camera.look_at=[-3,0,1]"));
}

/// Fits a scene to a render of it with some keys changed, from the two channels that a probe gives.
Comparison fit_to_changed(const Words& keys, const Words& changes) {
  Words changed = keys;
  std::ranges::copy(changes, std::back_inserter(changed));
  const DiffSettings settings = {.channels = {"radius", "azimuth"}, .tolerance = {"realtime"}, .fit = true};
  const StoredImage candidate =
      render_for_diff(scene_with(changed), "changed", {192, 108}, settings.channels, fastest_run());
  return checked_against(scene_with(keys), candidate, settings);
}

TEST(ShaderFit, FollowsAFloat32SolversRaysInsideTheIsco) {
  const Words keys = {"camera.type=pinhole",    "camera.distance=44",   "camera.inclination=83",
                      "camera.vertical_fov=32", "black_hole.spin=0.9",  "disk.inner_radius=2.5",
                      "disk.outer_radius=20",   "solver.type=kerr_twin"};
  const Comparison wider = fit_to_changed(keys, {"camera.vertical_fov=43"});
  EXPECT_THAT(cause_types(wider), ElementsAre("field_of_view"));
  EXPECT_THAT(wider.fit.value().set, ElementsAre("camera.vertical_fov=43"));
  const Comparison slower =
      fit_to_changed(keys, {"black_hole.spin=0.5", "disk.plunging=true", "solver.type=reference"});
  EXPECT_THAT(cause_types(slower), ElementsAre("spin"));
  EXPECT_THAT(slower.fit.value().set,
              ElementsAre("black_hole.spin=0.5", "disk.plunging=true", "solver.type=reference"));
  EXPECT_TRUE(slower.fit.value().passed);
}

TEST(ShaderFit, NamesAFieldOfViewThatIsFarOffBesideAnEdgeOnDisk) {
  const auto view = [](double distance, double inclination, double field_of_view) -> Words {
    return {"camera.type=pinhole",
            "camera.launch=coordinate",
            "disk.outer_radius=18",
            set("camera.distance", distance),
            set("camera.inclination", inclination),
            set("camera.vertical_fov", field_of_view)};
  };
  EXPECT_THAT(fit_to_changed(view(38, 86, 57), {"camera.vertical_fov=35"}).fit.value().set,
              ElementsAre("camera.vertical_fov=35"));
  EXPECT_THAT(fit_to_changed(view(51, 85, 30), {"camera.vertical_fov=70"}).fit.value().set,
              ElementsAre("camera.vertical_fov=70"));
}

// With these numbers, the first fit of the keys stalls, and that of a fault reaches the right keys.
TEST(ShaderFit, NamesNoFaultThatOnlyHelpedToFindTheKeys) {
  const Words keys = {"units.length=rs",
                      "camera.type=pinhole",
                      "camera.up_axis=y",
                      "camera.launch=coordinate",
                      "camera.position=[5.553125,-10.057141,2.430407]",
                      "camera.up=[-0.249675,1,0]",
                      "camera.vertical_fov=81.739838",
                      "disk.inner_radius=3.005",
                      "disk.outer_radius=9.754828",
                      "solver.type=kerr_twin"};
  const Words changes = {"black_hole.spin=-0.376737", "camera.position=[2.445429,-11.435233,1.070278]",
                         "disk.outer_radius=8.344296", "disk.plunging=true", "solver.type=reference"};
  EXPECT_THAT(cause_types(fit_to_changed(keys, changes)),
              testing::UnorderedElementsAre("inclination", "spin", "outer_radius"));
}

TEST(ShaderFit, NamesNoKeyForRaysThatRunOutOfSteps) {
  const StoredImage cut_short = edited_pinhole("MAX_STEPS = 4000", "MAX_STEPS = 110");
  for (const char* preset : {"float32", "realtime"}) {
    const Comparison result = checked_against(pinhole_scene(), cut_short, data_settings(preset, true));
    EXPECT_THAT(cause_types(result), testing::IsSubsetOf({"missing_order"})) << preset;
    EXPECT_THAT(result.notes, testing::Contains(HasSubstr("run out of steps"))) << preset;
  }
}

TEST(ShaderFit, SaysThatAnExactComparisonOrTheFluxAloneStillFails) {
  const Comparison exact = check_pinhole({"fovError=3"}, data_settings("exact", true), Size{128, 72});
  EXPECT_THAT(cause_types(exact), ElementsAre("field_of_view"));
  EXPECT_THAT(exact.notes, ElementsAre(HasSubstr("add --preset")));
  EXPECT_THAT(check_pinhole({"shiftCubed=true"}, data_settings("float32", true), Size{128, 72}).notes,
              ElementsAre(HasSubstr("a difference only in flux")));
}

TEST(ShaderFit, NamesAReversedAzimuthBesideAKeyAndNothingForAnUnknownLens) {
  const auto causes_with = [](const std::string& from, const std::string& to) {
    return cause_types(checked_against(pinhole_scene(), edited_pinhole(from, to, {"fovError=2"}),
                                       data_settings("float32", true)));
  };
  EXPECT_THAT(causes_with("atan(hit.y, hit.x)", "atan(-hit.y, hit.x)"),
              ElementsAre("field_of_view", "azimuth_reversed"));
  EXPECT_THAT(causes_with("3.0 * h2 / r2", "3.3 * h2 / r2"), ElementsAre("field_of_view", "wrong_bending"));
  EXPECT_THAT(causes_with("up + forward)", "up + forward * (1.0 - 0.2 * dot(screen, screen)))"),
              ElementsAre());
}

TEST(ShaderFit, NamesAForceOfAnotherStrengthAndNotTheKeysThatImitateIt) {
  const auto causes_with = [](const std::string& strength, const Words& uniforms) {
    return cause_types(checked_against(pinhole_scene(),
                                       edited_pinhole("3.0 * h2 / r2", strength + " * h2 / r2", uniforms),
                                       data_settings("float32", true)));
  };
  EXPECT_THAT(causes_with("0.0", {}), ElementsAre("wrong_bending"));
  EXPECT_THAT(causes_with("1.5", {}), ElementsAre("wrong_bending"));
  EXPECT_THAT(causes_with("3.3", {"stepSize=0.1"}), ElementsAre("wrong_bending"));
  EXPECT_THAT(causes_with("0.0", {"newtonian=true", "radiusInRs=true"}),
              ElementsAre("length_unit", "wrong_bending"));
}

TEST(ShaderFit, SaysWhatItNeeds) {
  DiffSettings settings = data_settings("float32", true);
  settings.channels = {"flux"};
  const Comparison result = check_pinhole({"fovError=3"}, settings, Size{32, 18});
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("--fit needs the channel radius")));
  EXPECT_FALSE(result.fit.value().passed);
  EXPECT_THAT(check_pinhole({"fovError=3"}, data_settings("float32", true), Size{8, 4}).notes,
              ElementsAre(HasSubstr("too few pixels")));
  settings.tolerance.preset = "realtime";
  EXPECT_THAT(message_from([&] {
                check_pinhole({}, settings, Size{8, 4});
              }),
              HasSubstr("the channels radius and azimuth"));
}

Comparison realtime(const std::string& uniform) {
  return check_pinhole({uniform}, data_settings("realtime"));
}

TEST(Grade, MeasuresDisplacementsInPixels) {
  const Comparison shifted = realtime("pixelShift=1.2,0.9");
  EXPECT_NEAR(shifted.grade.value().median_px, 1.5, 0.005);
  EXPECT_NEAR(shifted.grade.value().p99_px, 1.5, 0.005);
  EXPECT_FALSE(shifted.passed);
  EXPECT_NEAR(realtime("fovError=3").grade.value().median_px, 6, 0.3);
  const Comparison newtonian = realtime("newtonian=true");
  EXPECT_NEAR(newtonian.grade.value().median_px, 0.6, 0.1);
  EXPECT_NEAR(newtonian.grade.value().p99_px, 16, 1.5);
  EXPECT_FALSE(newtonian.passed);
}

TEST(Grade, PassesAGoodRealTimeShaderAndSaysWhatItLeftOut) {
  const Comparison coarse = realtime("stepSize=0.2");
  EXPECT_TRUE(coarse.passed);
  EXPECT_LT(coarse.grade.value().p99_px, 0.2);
  EXPECT_THAT(coarse.untested, ElementsAre(HasSubstr("flux was not tested")));
  EXPECT_TRUE(realtime("pixelShift=0.25,0").passed);
}

TEST(Grade, NeedsTheWholeDirectAndSecondaryImages) {
  const Comparison two = realtime("orderLimit=2");
  EXPECT_TRUE(two.passed);
  EXPECT_EQ(two.grade.value().highest_order(), 1);
  const Comparison one = realtime("orderLimit=1");
  EXPECT_FALSE(one.passed);
  EXPECT_EQ(one.grade.value().highest_order(), 0);
  EXPECT_THAT(realtime("outerError=-3").notes, ElementsAre(HasSubstr("pixels of the disk are missing")));
}

TEST(Grade, NamesValuesThatAreNotFinite) {
  const StoredImage broken =
      edited_pinhole("vec4(boost * emission(r),", "vec4(r < 7.0 ? intBitsToFloat(0x7f800000) : boost,");
  const Comparison result = checked_against(pinhole_scene(), broken, data_settings("realtime"));
  EXPECT_FALSE(result.passed);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("flux is NaN or infinite in")));
}

TEST(FalsePass, AMovedEdgeFailsBetweenFiles) {
  const auto against_right = [](const std::string& uniform) {
    return diff_images(sample_output("pinhole.frag", {}, Size{160, 90}),
                       sample_output("pinhole.frag", {{uniform}}, Size{160, 90}), data_settings("float32"),
                       nullptr, fastest_run())
        .result;
  };
  const Comparison moved = against_right("innerError=0.2");
  EXPECT_FALSE(moved.passed);
  EXPECT_THAT(moved.notes, ElementsAre(HasSubstr("inner edge has moved from 6 to 6.2")));
  EXPECT_TRUE(against_right("stepSize=0.01").passed);
}

TEST(FalsePass, AnOrderThatNoPixelSeesIsNoted) {
  const Comparison result = check_pinhole({"orderLimit=2"}, data_settings("float32"), Size{128, 64});
  EXPECT_TRUE(result.passed);
  EXPECT_THAT(result.all_notes(), ElementsAre(HasSubstr("order 2 was not tested at this size")));
  EXPECT_EQ(result.grade.value().highest_order(), 1);
}

}  // namespace
}  // namespace geodesic::internal
