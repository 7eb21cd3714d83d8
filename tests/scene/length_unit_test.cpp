#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/unused_key_warnings.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// A scene with lengths and times of many kinds, each `k` times as large as it is in Schwarzschild radii.
SceneSettings scene_in(const char* unit, double k) {
  return parse_scene(
      fmt::format(R"({{"camera": {{"field_width": {}, "center": [{}, 0]}}, "style": {{"type": "flux"}},
        "disk": {{"inner_radius": {}, "hot_spots": [{{"radius": {}, "size": {}}}]}},
        "image": {{"width": 24, "height": 12, "samples": 1}}, "units": {{"length": "{}"}},
        "animation": {{"start": {}, "tracks": [
          {{"key": "camera.center.1", "keyframes": [{{"time": 0, "value": 0}}, {{"time": 2, "value": {}}}]}},
          {{"key": "animation.speed", "keyframes": [{{"time": 0, "value": {}}}, {{"time": 2, "value": 0}}]}}]}}}})",
                  15 * k, k, 3.5 * k, 5 * k, k, unit, 4 * k, 2 * k, 9 * k),
      "scene");
}

TEST(LengthUnit, SchwarzschildRadiiGiveTheSamePictureAndHalfTheResults) {
  const SceneSettings in_rs = at_time(scene_in("rs", 1), 1);
  const SceneSettings in_m = at_time(scene_in("M", 2), 1);
  EXPECT_EQ(pixel_hash(render_scene(in_rs, fastest_run()).image),
            pixel_hash(render_scene(in_m, fastest_run()).image));
  const RayRecord ray = traced_ray(in_rs, {9, -1});
  EXPECT_GT(ray.radius, 3.5);
  EXPECT_EQ(2 * ray.radius, traced_ray(in_m, {9, -1}).radius);
  EXPECT_EQ(2 * ray.delay, traced_ray(in_m, {9, -1}).delay);
}

TEST(LengthUnit, DefaultsKeepTheirSizeAndAreWrittenInTheUnit) {
  const SceneSettings scene = scene_with({"units.length=rs", "camera.center.0=0"});
  EXPECT_EQ(scene.world.annulus().outer_radius, 90);
  EXPECT_EQ(scene.frame().center.y, -1.5);
  EXPECT_THAT(scene_json(scene), HasSubstr(R"("outer_radius":45)"));
  const SceneSettings copy = parse_scene(scene_json(scene), "copy");
  EXPECT_EQ(scene_json(copy), scene_json(scene));
  EXPECT_THAT(unused_key_warnings(copy), ElementsAre());
}

TEST(LengthUnit, MessagesSayWhichUnitTheyUse) {
  EXPECT_THAT(message_from([] {
                scene_with({"units.length=rs", "disk.outer_radius=0.4"});
              }),
              HasSubstr("(rs, 0.5 to 500000)"));
  EXPECT_THAT(message_from([] {
                scene_with({"units.length=rs", "disk.inner_radius=2"});
              }),
              HasSubstr("these lengths are in M"));
}

}  // namespace
}  // namespace geodesic::internal
