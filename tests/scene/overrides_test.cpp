#include "geodesic/scene/document.h"
#include "geodesic/scene/scene_file.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

Json json_with(const std::vector<std::string>& assignments) {
  return Json::parse(scene_json(scene_with(assignments)));
}

TEST(Overrides, ReachIntoListsThatAreAtTheirDefaults) {
  Json expected = json_with({"sky.layers=[{}]"});
  ASSERT_GT(expected["sky"]["layers"][0]["colors"].size(), 1);
  expected["sky"]["layers"][0]["colors"][0]["color"] = "#ff0000";
  EXPECT_EQ(json_with({"sky.layers=[{}]", "sky.layers.0.colors.0.color=#ff0000"}), expected);
  EXPECT_EQ(json_with({"sky.layers.0.colors.0.color=#ff0000"}), expected);
  EXPECT_EQ(json_with({R"(sky.layers=[{"type": "planet", "name": "home"}])",
                       "sky.layers.home.ring_radii.1=3"})["sky"]["layers"][0]["ring_radii"],
            Json({1.35, 3}));
  EXPECT_EQ(json_with({"style.type=figure", "style.layers.1.levels.3=40"})["style"]["layers"][1]["levels"],
            Json({10, 20, 30, 40}));
}

TEST(Overrides, DropTheKeysOfAnItemsOldType) {
  EXPECT_EQ(
      json_with({R"(sky.layers=[{"type": "sun", "corona": 1, "longitude": 5}])", "sky.layers.0.type=galaxy"}),
      json_with({R"(sky.layers=[{"type": "galaxy", "longitude": 5}])"}));
}

}  // namespace
}  // namespace geodesic::internal
