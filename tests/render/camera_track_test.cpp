// Cameras that are imported from .chan and glTF files.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

#include "geodesic/render/camera/viewpoint.h"
#include "geodesic/scene/scene_at_time.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

class CameraFile : public testing::Test {
 protected:
  SceneSettings scene_of(const std::string& name, const std::string& contents, const std::string& keys = "",
                         std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"black_hole.spin=0.7", "camera.type=pinhole", "style.type=flux",
                               fmt::format(R"(animation.tracks=[{{"type": "camera", "file": "{}"{}}}])",
                                           scratch.write(name, contents), keys)});
    return scene_with(more);
  }

  std::string refusal_of(const std::string& name, const std::string& contents,
                         const std::string& keys = "") const {
    return message_from([&] { scene_of(name, contents, keys); });
  }

  Scratch scratch;
};

void expect_pose(const SceneSettings& scene, std::vector<std::string> keys) {
  keys.insert(keys.begin(), {"black_hole.spin=0.7", "camera.type=pinhole", "style.type=flux"});
  const SceneSettings typed = scene_with(keys);
  EXPECT_NEAR(scene.frame().pixel_size / typed.frame().pixel_size, 1, 1e-6);
  const std::vector<Point> points = scattered_points(20, 0.4);
  const std::vector<RayRecord> expected = traced(typed, points);
  for (std::size_t i = 0; const RayRecord& found : traced(scene, points))
    EXPECT_LT(error_between(found, expected[i++]), 1e-6);
}

// A camera on +Z looks at the origin when it is not turned. Turning it about Y turns it left, about X up, and
// about Z anticlockwise.
constexpr const char* kChan =
    "1001 0 0 20 5 -10 30 40\n1002\t0\t20\t20\t-45\t0\t0\t50\n1004 20 0 0 0 90 0 60\n";

TEST_F(CameraFile, ChanGivesThePoseOfTypedKeys) {
  const SceneSettings scene = scene_of("a.chan", kChan, R"(, "scale": 2)", {"animation.fps=25"});
  EXPECT_EQ(scene.animation.frame_count(), 4);
  expect_pose(at_frame(scene, 1), {"camera.distance=40", "camera.inclination=90", "camera.pitch=5",
                                   "camera.yaw=10", "camera.roll=30", "camera.vertical_fov=40"});
  expect_pose(at_frame(scene, 2), {"camera.position=[40, 0, 40]", "camera.vertical_fov=50"});
  expect_pose(at_frame(scene, 4),
              {"camera.distance=40", "camera.inclination=90", "camera.azimuth=90", "camera.vertical_fov=60"});
  expect_pose(at_frame(scene_of("a.chan", kChan, R"(, "scale": 2, "start": 1)"), 1002),
              {"camera.position=[40, 0, 40]", "camera.vertical_fov=50"});
}

TEST_F(CameraFile, ChanFollowsItsRotationOrderAxisAndUnit) {
  expect_pose(scene_of("a.chan", "1 30 0 0 90 0 90", R"(, "rotation_order": "XYZ", "up_axis": "z")",
                       {"camera.up_axis=y"}),
              {"camera.distance=30", "camera.inclination=90"});
  const SceneSettings in_rs = scene_of("a.chan", "1 0 0 15 0 0 0", R"(, "scale": 1)", {"units.length=rs"});
  EXPECT_DOUBLE_EQ(in_rs.world.camera->viewpoint()->distance, 30);
}

TEST_F(CameraFile, ChanTurnsTheShortWayBetweenRowsAsUsersSaveThem) {
  expect_pose(
      at_frame(
          scene_of("a.CHAN", "\xef\xbb\xbf# A comment\r\n1 0 0 20 0 0 350\r\n\r\n3  0 0 40  0 0 20 \r\n"), 2),
      {"camera.distance=30", "camera.inclination=90", "camera.roll=5"});
}

TEST_F(CameraFile, BrokenChanIsRefusedWithItsLine) {
  EXPECT_THAT(refusal_of("a.chan", "# Nothing\n\n"),
              AllOf(HasSubstr("animation.tracks.0.file"), HasSubstr("a.chan: it has no rows")));
  EXPECT_THAT(refusal_of("a.chan", "1 0 0 20 0 0 0\n2 0 0 20 0"),
              HasSubstr("a.chan:2: expected 7 or 8 numbers"));
  EXPECT_THAT(refusal_of("a.chan", "1 0 0 20,5 0 0 0"),
              HasSubstr(R"(a.chan:1: column 4: expected a number, found "20,5")"));
  EXPECT_THAT(refusal_of("a.chan", "2 0 0 20 0 0 0\n2 0 0 20 0 0 0"),
              HasSubstr("a.chan:2: frames must be in order"));
  EXPECT_THAT(refusal_of("a.chan", "1 0 0 20 0 0 0 30\n2 0 0 20 0 0 0"),
              HasSubstr("a.chan:2: it has 7 numbers"));
  EXPECT_THAT(refusal_of("a.chan", "1 0 0 20 0 0 0 0"), HasSubstr("not a vertical field of view"));
  EXPECT_THAT(refusal_of("a.chan", "1 0 0 0 0 0 0"),
              HasSubstr("a.chan: at 0 seconds the camera is at the centre of the hole"));
  EXPECT_THAT(refusal_of("a.fbx", "1"), HasSubstr("must end in .chan, .gltf or .glb"));
  EXPECT_THAT(message_from([&] { scene_of("a.chan", kChan, "", {"camera.type=fisheye"}); }),
              HasSubstr("needs camera.type to be pinhole"));
}

#ifdef GEODESIC_WITH_TINYGLTF

std::string bytes_of(const std::vector<float>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size()};
}

/// A camera 20 along Z from a rig, one of whose properties is animated. Its buffer holds the times and then
/// the values.
nlohmann::json rig_gltf(const std::string& path, const std::string& interpolation, std::size_t keys,
                        std::size_t values) {
  const std::size_t size = 4 * (keys + values * (path == "rotation" ? 4 : 3));
  return nlohmann::json::parse(fmt::format(R"({{"asset": {{"version": "2.0"}},
    "cameras": [{{"type": "perspective", "perspective": {{"yfov": 0.5, "znear": 0.1}}}}],
    "nodes": [{{"name": "Eye", "camera": 0, "translation": [0, 0, 20]}}, {{"name": "Rig", "children": [0], "scale": [2, 2, 2]}}],
    "animations": [{{"name": "Move", "channels": [{{"sampler": 0, "target": {{"node": 1, "path": "{0}"}}}}],
                    "samplers": [{{"input": 0, "output": 1, "interpolation": "{1}"}}]}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": {2}}},
                  {{"bufferView": 0, "byteOffset": {3}, "componentType": 5126, "type": "{4}", "count": {5}}}],
    "bufferViews": [{{"buffer": 0, "byteLength": {6}}}], "buffers": [{{"uri": "keys.bin", "byteLength": {6}}}]}})",
                                           path, interpolation, keys, 4 * keys,
                                           path == "rotation" ? "VEC4" : "VEC3", values, size));
}

std::string glb_of(nlohmann::json gltf, const std::string& buffer) {
  gltf["buffers"][0].erase("uri");
  std::string text = gltf.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t value) {
    return bytes_of({std::bit_cast<float>(static_cast<std::uint32_t>(value))});
  };
  return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
         word(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

const std::string kFov = set("camera.vertical_fov", 0.5 / kDegree);

TEST_F(CameraFile, GltfGivesThePoseOfTypedKeys) {
  const std::string buffer = bytes_of({0, 3, 0, 0, 0, 1, 0, std::sqrt(0.5F), 0, std::sqrt(0.5F)});
  scratch.write("keys.bin", buffer);
  const nlohmann::json gltf = rig_gltf("rotation", "LINEAR", 2, 2);
  for (const SceneSettings& scene :
       {scene_of("a.gltf", gltf.dump()), scene_of("a.glb", glb_of(gltf, buffer))}) {
    EXPECT_EQ(scene.animation.frame_count(), 91);
    expect_pose(at_time(scene, 1),
                {"camera.distance=40", "camera.inclination=90", "camera.azimuth=30", kFov});
  }
  expect_pose(at_time(scene_of("a.gltf", rig_gltf("rotation", "STEP", 2, 2).dump()), 2),
              {"camera.distance=40", "camera.inclination=90", kFov});
}

TEST_F(CameraFile, GltfSplinesUseTheirSlopes) {
  scratch.write("keys.bin", bytes_of({0, 2, 9, 9, 9, 0, 0, 0, 0, 0, 8, 0, 0, -4, 0, 0, 10, 9, 9, 9}));
  expect_pose(at_time(scene_of("a.gltf", rig_gltf("translation", "CUBICSPLINE", 2, 6).dump()), 1),
              {"camera.distance=48", "camera.inclination=90", kFov});
}

TEST_F(CameraFile, GltfSetsTheFrameRateUnlessTheSceneDoes) {
  for (const double rate : {24.0, 25.0, 30 / 1.001}) {
    const auto time = [&](int frame) { return static_cast<float>(frame / rate); };
    scratch.write("keys.bin", bytes_of({time(1), time(2), time(3), 0, 0, 0, 0, 0, 5, 0, 0, 10}));
    const std::string gltf = rig_gltf("translation", "STEP", 3, 3).dump();
    const SceneSettings scene = scene_of("a.gltf", gltf);
    EXPECT_EQ(scene.animation.fps, rate);
    EXPECT_EQ(scene.animation.frame_count(), 3);
    expect_pose(at_frame(scene, 3), {"camera.distance=50", "camera.inclination=90", kFov});
    EXPECT_EQ(scene_of("a.gltf", gltf, "", {"animation.fps=60"}).animation.fps, 60);
  }
}

TEST_F(CameraFile, BrokenGltfIsRefusedWithItsCause) {
  scratch.write("keys.bin", bytes_of({0, 1, 0, 0, 0, 0, 0, 5}));
  const auto refusal_with = [&](const char* pointer, const nlohmann::json& value) {
    nlohmann::json gltf = rig_gltf("translation", "LINEAR", 2, 2);
    gltf[nlohmann::json::json_pointer(pointer)] = value;
    return refusal_of("a.gltf", gltf.dump());
  };
  EXPECT_THAT(refusal_of("a.gltf", ""), HasSubstr("a.gltf: it is empty"));
  EXPECT_THAT(refusal_of("a.gltf", R"({"asset": )"), HasSubstr("a.gltf: it is not valid glTF"));
  EXPECT_THAT(refusal_of("a.glb", "glTF\2"), HasSubstr("a.glb: it is not valid glTF"));
  EXPECT_THAT(refusal_with("/nodes/0/camera", -1), HasSubstr("it has no camera"));
  EXPECT_THAT(refusal_with("/nodes/1/camera", 0), HasSubstr(R"(out of "Eye" and "Rig")"));
  EXPECT_THAT(refusal_with("/nodes/0/children", {1}), HasSubstr("its own ancestor"));
  EXPECT_THAT(refusal_with("/nodes/1/children", {0, 7}), HasSubstr("node 7, which does not exist"));
  EXPECT_THAT(refusal_with("/accessors/1/count", 3), HasSubstr("accessor 1 runs past the end"));
  EXPECT_THAT(refusal_with("/accessors/1/count", 1), HasSubstr("has 1 values, and its times call for 2"));
  EXPECT_THAT(refusal_with("/accessors/0/count", 0), HasSubstr("has no keys"));
  EXPECT_THAT(refusal_with("/accessors/0/byteOffset", 4), HasSubstr("do not rise"));
  EXPECT_THAT(refusal_with("/buffers/0/uri", "lost.bin"), HasSubstr("lost.bin"));
}

#endif

}  // namespace

}  // namespace geodesic::internal
