#include "support/skies.h"

#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

using testing::UnorderedElementsAre;

class SkyCommands : public testing::Test {
 protected:
  Outcome render(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), scene_);
    return run_program(arguments);
  }

  Outcome import(const std::string& layers) const {
    return run_program({"import",
                        folder_.write("editor.json", R"({"version": 2, "layers": [)" + layers + "]}"), "-o",
                        folder_ / "ours.json"});
  }

  Scratch folder_;
  std::string scene_ = folder_.write(
      "s.json", R"({"camera": {"type": "cubemap"}, "style": {"type": "color"}, "image": {"height": 8},
                                                  "sky": {"layers": [{"name": "../gas"}, {"type": "stars", "count": 9}]}})");
};

TEST_F(SkyCommands, FacesTakeThePresetsNames) {
  ASSERT_EQ(render({"-o", folder_ / "{face}.png", "--set", "camera.preset=unity"}).status, 0);
  EXPECT_THAT(folder_.names(), UnorderedElementsAre("s.json", "left.png", "right.png", "up.png", "down.png",
                                                    "front.png", "back.png"));
  EXPECT_THAT(render({"-o", folder_ / "{face}.png", "--set", "camera.type=pinhole"}).err,
              HasSubstr("needs camera.type cubemap"));
}

TEST_F(SkyCommands, SeedsAndLayersGetAFileEachAndAManifest) {
  ASSERT_EQ(render({"-o", folder_ / "{seed}-{layer}.exr", "--seeds", "4-5", "--manifest", folder_ / "m.json"})
                .status,
            0);
  EXPECT_THAT(folder_.names(), UnorderedElementsAre("s.json", "m.json", "4-___gas.exr", "4-stars.exr",
                                                    "5-___gas.exr", "5-stars.exr"));
  const std::string hash = pixel_hash(
      image_of(read_scene_file(scene_, overrides_of({"sky.seed=5", "sky.solo=stars", "disk.type=none"}))));
  EXPECT_THAT(contents_of(folder_ / "m.json"), AllOf(HasSubstr(hash), HasSubstr("\"5-stars.exr\"")));
}

TEST_F(SkyCommands, AFaultyBatchWritesNothing) {
  EXPECT_THAT(render({"-o", folder_ / "a.png", "--seeds", "1-2"}).err, HasSubstr("put {seed} in the name"));
  EXPECT_THAT(render({"-o", folder_ / "{seed}.png", "--seeds", "1-99999"}).err, HasSubstr("at most 1000"));
  EXPECT_THAT(render({"-o", folder_ / "a.png", "-o", folder_ / "{face}/a.png"}).err,
              HasSubstr("does not exist"));
  EXPECT_THAT(render({"-o", scene_}).err, HasSubstr("would replace the scene"));
  EXPECT_THAT(folder_.names(), ElementsAre("s.json"));
}

TEST_F(SkyCommands, StarsAreListedAsCsvAndJson) {
  ASSERT_EQ(render({"-o", folder_ / "a.csv", "-o", folder_ / "a.json"}).status, 0);
  const auto rows = rows_of(contents_of(folder_ / "a.csv"));
  ASSERT_EQ(rows.size(), 9);
  EXPECT_THAT(contents_of(folder_ / "a.json"), HasSubstr("\"magnitude\":" + rows[8].at("magnitude")));
}

TEST_F(SkyCommands, ImportTakesEveryTypeAtItsDefaults) {
  std::string layers = R"({"type": "noise"})";
  for (const char* type :
       {"points", "billboards", "volumetric", "galaxy", "sun", "blackhole", "planet", "sprite", "blackhole"})
    layers += fmt::format(R"(, {{"type": "{}"}})", type);
  const Outcome outcome = import(layers);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("layers.8.texture"), HasSubstr("layers.9: left out")));
  const SceneSettings scene =
      read_scene_file(folder_ / "ours.json", overrides_of({"image.width=32", "image.height=16"}));
  ASSERT_EQ(scene.sky.layers.size(), 9);
  EXPECT_FALSE(keys_of(scene.sky.layers[5]).front);
  EXPECT_TRUE(keys_of(scene.sky.layers[6]).front);
  EXPECT_GT(sum_of(image_of(scene)), 0);
}

TEST_F(SkyCommands, ImportKeepsDirectionsSizesAndScreenColours) {
  ASSERT_EQ(
      import(
          R"({"type": "noise", "innerColor": {"r": 0.2, "g": 0.4, "b": 0.6}, "outerColor": {"r": 0.2, "g": 0.4, "b": 0.6}},
                      {"type": "blackhole", "dirLonDeg": 40, "dirLatDeg": 20, "apparentSize": 0.1, "discAmount": 0})")
          .err,
      "");
  const SceneSettings scene =
      read_scene_file(folder_ / "ours.json", overrides_of({"image.width=32", "image.height=16"}));
  EXPECT_EQ(traced_ray(scene, {40 * kDegree, 20 * kDegree + 0.099}).fate, Fate::horizon);
  EXPECT_EQ(traced_ray(scene, {40 * kDegree, 20 * kDegree + 0.101}).fate, Fate::sky);
  EXPECT_NEAR(light_at(image_of(scene), 3, 8).g, srgb_to_linear(0.4), 0.01);
}

TEST_F(SkyCommands, ImportLimitsWildValuesAndNamesWrongOnes) {
  const Outcome wild = import(
      R"({"type": "noise", "octaves": 99, "seed": -7, "scale": 0, "powerAmount": 0, "sourceBlendFactor": "zero"},
                                 {"type": "points", "numPoints": 1e15, "glitter": 1}, {"type": "points"}, {"type": "planet", "ringInner": 50, "ringAmount": 3})");
  EXPECT_THAT(wild.err, AllOf(HasSubstr("octaves would be 99"), HasSubstr("glitter: not carried over")));
  EXPECT_EQ(message_from([&] { read_scene_file(folder_ / "ours.json"); }), "");
  const std::string before = contents_of(folder_ / "ours.json");
  EXPECT_THAT(import(R"({"type": "sun", "kelvin": "hot"})").err,
              testing::ContainsRegex("editor.json:1:[0-9]+: layers.0.kelvin: expected a number"));
  EXPECT_EQ(contents_of(folder_ / "ours.json"), before);
}

}  // namespace
}  // namespace geodesic::internal
