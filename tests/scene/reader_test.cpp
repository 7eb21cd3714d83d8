#include "geodesic/render/camera/distant_camera.h"
#include "geodesic/render/camera/pinhole_camera.h"
#include "geodesic/render/styles/plate/plate_style.h"
#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

std::string resolved(const std::string& text) { return scene_json(parse_scene(text, "s.json")); }

std::string error_from(const std::string& text) {
  return message_from([&] { resolved(text); });
}

TEST(SceneFile, ExplainsErrorsFromPastedText) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"```json\n{}\n```", "1:1: a Markdown fence"},
           {"{\n\xc2\xa0\"version\": 1}", "2:1: a no-break space"},
           {R"({"black_hole": {"spin": −0.5}})", "1:25: a typeset minus sign"},
           {R"({"black_hole": {"spin": NaN}})", "1:25: NaN is not"},
           {R"({"disk": {"see_through": True}})", "1:26: write true in lower case"}}) {
    const std::string& scene = text;
    EXPECT_THAT(message_from([&] { parse_scene(scene, "a.json"); }), HasSubstr(cause));
  }
}

TEST(SceneFile, AnEmptySceneIsLuminetsPlate) {
  const auto without_later_keys = overrides_of(
      {"camera.safe_area=[0,0]", "style.arc_style=stroke", "style.rim_fade=0", "style.paper_strength=0.33"});
  EXPECT_EQ(resolved("{}"),
            scene_json(read_scene_file(in_repository("scenes/luminet.json"), without_later_keys)));
}

TEST(SceneFile, CommentsAndFormattingDoNotChangeTheScene) {
  const std::string clean = resolved(R"({"image": {"width": 80}})");
  ASSERT_NE(clean, resolved("{}"));
  for (const char* text :
       {"\xef\xbb\xbf{\"image\": {\"width\": 80}}", "{\r\n\"image\": {\"width\": 80}\r\n}\r\n",
        "// é\n{\"image\": /* wide */ {\"width\": 80}} // end", R"({"image": {"width": 80.0}})",
        R"({"$schema": "schema.json", "image": {"width": 8e1}})"}) {
    EXPECT_EQ(resolved(text), clean) << text;
  }
}

TEST(SceneFile, MistakesNameTheFileThePlaceAndTheCause) {
  for (const auto& [text, place, cause] : std::vector<std::array<const char*, 3>>{
           {R"({"camera": {"inclinaton": 80}})", "s.json:1:13", R"(did you mean "inclination"?)"},
           {"{\"camera\": {\n\"inclination\": 80,\n\"inclination\": 70}}", "s.json:3:1", "repeated key"},
           {R"({"camera": {"inclination": "80"}})", "s.json:1:13", "without quotes"},
           {R"({"camera": {"inclination": 80,5}})", "s.json:1:32", "decimal comma"},
           {R"({"camera": {"inclination": 80,}})", "s.json:1:31", "trailing comma"},
           {R"({"camera": {"inclination": 190}})", "s.json:1:13", "from the spin axis, 0 to 180"},
           {R"({"camera": {"inclination": -10}})", "s.json:1:13", "from the spin axis, 0 to 180"},
           {R"({"camera": {"distance": 5}})", "s.json:1:13", R"(needs "type": "pinhole")"},
           {R"({"camera": {"type": "pinhole", "distance": 2}})", "s.json:1:32", "outside the horizon"},
           {R"({"black_hole": {"spin": 1.0001}})", "s.json:1:17", "-1 to 1"},
           {R"({"black_hole": {"spin": 1}})", "s.json:1:17", "ends excluded"},
           {R"({"spin": 0.5})", "s.json:1:2", "black_hole.spin"},
           {R"({"disk": {"inner_radius": 5}})", "s.json:1:11", "inside the ISCO"},
           {R"({"disk": {"outer_radius": 6}})", "s.json:1:11", "not beyond the inner radius"},
           {R"({"style": {"type": "plaet"}})", "s.json:1:12", R"(did you mean "plate"?)"},
           {R"({"image": {"width": 80.5}})", "s.json:1:12", "whole number"},
           {R"({"image": {"width": 60000, "height": 60000}})", "s.json:1:12", "past the limit"},
           {R"({"version": 2})", "s.json:1:2", "newer release"},
           {"", "s.json:1:1", "empty"}}) {
    EXPECT_THAT(error_from(text), AllOf(testing::StartsWith(place), HasSubstr(cause))) << text;
  }
}

TEST(SceneFile, InputPastALimitIsRefused) {
  const Scratch scratch;
  const std::string huge = scratch.write("huge.json", std::string(kMaxSceneBytes + 1, ' '));
  EXPECT_THAT(message_from([&] { read_scene_file(huge); }), HasSubstr("limit"));
  EXPECT_THAT(error_from(std::string(100000, '[')), HasSubstr("nest"));
}

TEST(SceneFile, TheResolvedSceneReadsBackUnchanged) {
  for (const std::string& name : files_below("scenes", ".json")) {
    const std::string once = scene_json(read_scene_file(in_repository("scenes") / name));
    EXPECT_EQ(scene_json(parse_scene(once, name, {}, (in_repository("scenes") / name).parent_path())), once);
  }
}

TEST(Set, TakesJsonOrPlainTextAndListIndices) {
  const SceneSettings scene = scene_with({"camera.center.1=2.5", "style.ink=#ff0000", "image.samples=4"});
  EXPECT_THAT(as<DistantCamera>(scene.world.camera).center, ElementsAre(0, 2.5));
  EXPECT_EQ(as<PlateStyle>(scene.style).ink, "#ff0000");
  EXPECT_EQ(scene.image.samples, 4);
}

TEST(Set, ATypeOrAPresetReplacesItsKeys) {
  const std::string full = scene_json(scene_with({"camera.inclination=30", "style.ground=#123456"}));
  const SceneSettings scene =
      parse_scene(full, "s.json", overrides_of({"camera.type=pinhole", "style.theme=cream"}));
  EXPECT_EQ(as<PinholeCamera>(scene.world.camera).inclination, 30);
  EXPECT_EQ(as<PlateStyle>(scene.style).ground_color(), parse_hex_color("#f4ecd8"));
}

TEST(Set, MistakesNameTheFlag) {
  EXPECT_THAT(message_from([] { scene_with({"camera.inclinaton=3"}); }),
              AllOf(HasSubstr("--set camera.inclinaton=3"), HasSubstr("did you mean")));
}

TEST(SceneReference, ThePageInDocsIsCurrent) {
  EXPECT_EQ(contents_of(in_repository("docs/scene-reference.md")), scene_reference())
      << "run scripts/figures";
}

}  // namespace
}  // namespace geodesic::internal
