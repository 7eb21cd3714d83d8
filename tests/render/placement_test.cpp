// Tests the camera's Cartesian keys and its coordinate launch.
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/unused_key_warnings.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

SceneSettings with_pinhole(const std::string& keys, std::vector<std::string> others = {}) {
  others.push_back(R"(camera={"type": "pinhole", )" + keys + '}');
  return scene_with(others);
}

void expect_same_rays(const SceneSettings& first, const SceneSettings& second) {
  for (const Point point : scattered_points(40, 0.4))
    EXPECT_LT(error_between(traced_ray(first, point), traced_ray(second, point)), 1e-9);
}

TEST(Placement, APositionIsADistanceAndTwoAnglesAlongEitherAxis) {
  const SceneSettings angles =
      with_pinhole(R"("distance": 20, "inclination": 45, "azimuth": 90)", {"black_hole.spin=0.8"});
  const double side = std::sqrt(200.0);
  expect_same_rays(with_pinhole(fmt::format(R"("position": [0, {0}, {0}])", side), {"black_hole.spin=0.8"}),
                   angles);
  expect_same_rays(
      with_pinhole(fmt::format(R"("up_axis": "y", "position": [{0}, {0}, 0], "up": [0, 3, 0])", side),
                   {"black_hole.spin=0.8"}),
      angles);
}

TEST(Placement, AimsAsAShadersLookAtDoes) {
  const SceneSettings scene = with_pinhole(
      R"("position": [5, -9, 3], "look_at": [2, 1, -4], "up": [1, 0, 2])", {"black_hole.present=false"});
  const Vec3 forward = normalized(Vec3{2, 1, -4} - Vec3{5, -9, 3});
  const Vec3 right = normalized(cross(forward, {1, 0, 2}));
  for (const Point point : scattered_points(10, 0.5)) {
    const auto [x, y, z] = traced_ray(scene, point).sky;
    EXPECT_LT(angle_between({x, y, z}, forward + point.x * right + point.y * cross(right, forward)), 1e-12);
  }
}

TEST(Placement, SurvivesBeingWrittenAndFollowsATrack) {
  const SceneSettings scene = with_pinhole(
      R"("position": [30, 0, 5])",
      {R"(animation.tracks=[{"key": "camera.position.1", "keyframes": [{"time": 0, "value": 0}, {"time": 1, "value": 12}]}])"});
  expect_same_rays(at_time(scene, 1), with_pinhole(R"("position": [30, 12, 5])"));
  EXPECT_EQ(at_time(scene, 1).sky.anchor, scene.sky.anchor);
  const SceneSettings copy = parse_scene(scene_json(with_pinhole(R"("position": [30, 12, 5])")), "copy");
  expect_same_rays(copy, at_time(scene, 1));
  EXPECT_THAT(unused_key_warnings(copy), ElementsAre());
  EXPECT_THAT(unused_key_warnings(with_pinhole(R"("position": [30, 0, 5], "distance": 9)")),
              ElementsAre(HasSubstr("camera.position overrides it")));
}

TEST(Placement, RefusesWhatGivesNoView) {
  const auto refusal = [](const std::string& keys) { return message_from([&] { with_pinhole(keys); }); };
  EXPECT_THAT(refusal(R"("position": [30, 1])"), HasSubstr("camera.position: expected 3 numbers, found 2"));
  EXPECT_THAT(refusal(R"("position": "30,1,2")"), HasSubstr("a list such as [1,2,3]"));
  EXPECT_THAT(refusal(R"("position": [1, 1, 0])"), AllOf(HasSubstr("camera.position"), HasSubstr("horizon")));
  EXPECT_THAT(refusal(R"("position": [9, 1, 2], "look_at": [9, 1, 2])"), HasSubstr("camera.look_at"));
  EXPECT_THAT(refusal(R"("position": [0, 0, 20], "up": [0, 0, 1])"),
              HasSubstr("parallel to the line of sight"));
  EXPECT_THAT(refusal(R"("up": [0, 0, 0])"), HasSubstr("must not all be 0"));
  EXPECT_EQ(refusal(R"("position": [0, 0, 20], "look_at": [0, 0, 1])"), "");
}

TEST(CoordinateLaunch, NarrowsTheViewOfAHoleWithoutSpin) {
  const SceneSettings launched = with_pinhole(R"("distance": 10, "launch": "coordinate")");
  const SceneSettings observed = with_pinhole(R"("distance": 10)");
  for (const Point point : scattered_points(40, 1))
    EXPECT_LT(error_between(traced_ray(launched, point), traced_ray(observed, std::sqrt(0.8) * point)), 1e-9);
}

// The camera is so close above the disk that the line to a hit is the ray's first direction.
TEST(CoordinateLaunch, StartsAlongThePixelNearASpinningHole) {
  const Vec3 eye = {2.5, 0, 1e-5};
  const SceneSettings scene = with_pinhole(
      R"("position": [2.5, 0, 1e-5], "look_at": [2.5, 0, 0], "up": [1, 0, 0], "launch": "coordinate")",
      {"black_hole.spin=0.99"});
  for (const Point point : scattered_points(20, 2)) {
    const RayRecord ray = traced_ray(scene, point);
    const Vec3 hit = {ray.radius * std::cos(ray.azimuth), ray.radius * std::sin(ray.azimuth), 0};
    EXPECT_LT(angle_between(hit - eye, {point.y, -point.x, -1}), 1e-4);
  }
  EXPECT_THAT(message_from([] {
                with_pinhole(R"("distance": 1.9, "launch": "coordinate")", {"black_hole.spin=0.99"});
              }),
              HasSubstr("inside the ergosphere"));
}

TEST(CoordinateLaunch, ThePoseUndoesIt) {
  const SceneSettings scene = with_pinhole(
      R"("distance": 4, "launch": "coordinate", "observer": "static", "yaw": 20)", {"black_hole.spin=0.9"});
  const Pose pose(scene.world.camera, scene.world.black_hole);
  const Vec3 view = normalized({0.3, -0.5, 1});
  EXPECT_LT(length(pose.to_camera(pose.to_observer(view)) - view), 1e-14);
}

}  // namespace
}  // namespace geodesic::internal
