// The passes for compositing, and what a moving camera does to stars.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "geodesic/render/post/picture_surface.h"
#include "geodesic/scene/scene_at_time.h"
#include "support/files.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

constexpr const char* kClouds =
    R"([{"type": "nebula", "octaves": 1, "warp": 0, "shelf": 0, "ceiling": 1, "power": 1}])";

double bilinear(const Channel& channel, Point pixel) {
  return interpolated(pixel - Point{0.5, 0.5}, [&](int column, int row) { return channel.at(column, row); });
}

TEST(StMap, WarpsAnUnlensedPanoramaIntoTheLensedPicture) {
  const Image sky = image_of(sky_scene(kClouds, {"black_hole.present=false", "camera.type=equirectangular",
                                                 "image.width=512", "image.height=256"}));
  const Image lensed =
      image_of(sky_scene(kClouds, {"black_hole.spin=0.9", "camera.vertical_fov=60", "camera.yaw=8",
                                   "image.samples=1", R"(image.channels=["st", "fate"])"}));
  const Channel& red = lensed.channels[0].pixels;
  double error = 0;
  double change_in_a_pixel = 0;
  for (int row = 0; row < 64; ++row) {
    for (int column = 0; column < 63; ++column) {
      const Point place = {512.0 * lensed.find("st.U")->at(column, row),
                           256.0 * (1 - lensed.find("st.V")->at(column, row))};
      if (lensed.find("fate.Y")->at(column, row) == 0) {
        EXPECT_EQ(place.x, 0);
      }
      if (length(Point{column - 24.0, row - 32.0}) < 12 || std::abs(place.x - 256) > 255 ||
          std::abs(place.y - 128) > 127)
        continue;
      error += std::abs(bilinear(sky.channels[0].pixels, place) - red.at(column, row));
      change_in_a_pixel += std::abs(red.at(column + 1, row) - red.at(column, row));
    }
  }
  EXPECT_LT(error, 0.05 * change_in_a_pixel);
}

constexpr const char* kCameraMove = R"(animation.tracks=[
    {"key": "camera.inclination", "keyframes": [{"time": 0, "value": 70}, {"time": 1, "value": 40}]},
    {"key": "camera.azimuth", "keyframes": [{"time": 0, "value": 0}, {"time": 1, "value": 30}]},
    {"key": "camera.distance", "keyframes": [{"time": 0, "value": 40}, {"time": 1, "value": 20}]},
    {"key": "camera.yaw", "keyframes": [{"time": 0, "value": 0}, {"time": 1, "value": 40}]}])";

/// Traces the ray at the end of each motion vector in the next frame, and expects it to meet the same thing.
void expect_vectors_follow_things(const SceneSettings& film) {
  const SceneSettings now = at_frame(film, 4);
  const SceneSettings next = at_frame(film, 5);
  const Image image = image_of(now);
  std::vector<Point> starts;
  std::vector<Point> ends;
  double moved = 0;
  for (int i = 0; i < image.width * image.height; ++i) {
    const auto [row, column] = std::div(i, image.width);
    const Point move = {image.find("motion.X")->at(column, row), -image.find("motion.Y")->at(column, row)};
    starts.push_back(now.frame().pixel_center(column, row));
    ends.push_back(next.frame().at(column + 0.5 + move.x, row + 0.5 + move.y));
    moved += length(move);
  }
  const std::vector<RayRecord> after = traced(next, ends);
  std::array<int, 2> right_and_all = {};
  for (std::size_t i = 0; const RayRecord& from : traced(now, starts)) {
    const RayRecord& to = after[i++];
    if (from.fate == Fate::horizon ||
        (to.fate == Fate::disk && (from.fate == Fate::sky || to.order < from.order)))
      continue;
    const double elapsed = next.world.clock.now - clock_of(next.world).lag_of(to.delay) -
                           now.world.clock.now + clock_of(now.world).lag_of(from.delay);
    const double turn = elapsed / (std::pow(from.radius, 1.5) + 0.8);
    const double miss =
        from.fate == Fate::sky
            ? length(Vec3{to.sky[0] - from.sky[0], to.sky[1] - from.sky[1], to.sky[2] - from.sky[2]})
            : std::abs(to.radius / from.radius - 1) + std::abs(wrap_angle(to.azimuth - from.azimuth - turn));
    right_and_all[0] += miss < 1e-3 ? 1 : 0;
    ++right_and_all[1];
  }
  EXPECT_GT(moved, 0.2 * static_cast<double>(starts.size()));
  EXPECT_GT(right_and_all[0], 0.97 * right_and_all[1]);
}

TEST(MotionVectors, FollowTheSkyAndTheGas) {
  for (const char* camera : {"camera.type=pinhole", "camera.type=equirectangular", "camera.type=fisheye"}) {
    SCOPED_TRACE(camera);
    expect_vectors_follow_things(
        sky_scene(kClouds, {"black_hole.spin=0.8", camera, "disk.type=thin", "disk.outer_radius=12",
                            "disk.streaks=1", "animation.speed=30", "image.height=32", "image.samples=1",
                            R"(image.channels=["motion"])", kCameraMove}));
  }
}

TEST(MotionVectors, AreZeroWhereNothingMoves) {
  const Image image = image_of(sky_scene(
      kClouds, {"disk.type=thin", "disk.outer_radius=12", "image.height=8", R"(image.channels=["motion"])"}));
  for (int column = 0; column < 64; ++column) EXPECT_NEAR(image.find("motion.X")->at(column, 4), 0, 1e-6);
}

TEST(CompositingPasses, HaveTheSameBitsInARegionAndOnAnyInstructionSet) {
  const SceneSettings scene = at_frame(
      sky_scene(kClouds,
                {"image.width=140", "image.height=34", R"(image.channels=["st", "motion"])", kCameraMove}),
      3);
  const Image whole = image_of(scene);
  for (const Isa isa : available_isas()) {
    const Image part = render_region(scene, fastest_run(isa, 3), Tile{130, 32, 5, 2}).image;
    for (const char* name : {"st.U", "st.V", "motion.X", "motion.Y"})
      EXPECT_EQ(part.find(name)->at(2, 1), whole.find(name)->at(132, 33));
  }
}

/// One star straight ahead, which a pan of 40 pixels carries across the picture while the shutter is open.
SceneSettings panned_star(const Scratch& scratch, std::vector<std::string> more) {
  more.insert(
      more.begin(),
      {"black_hole.present=false", "animation.shutter=1", "animation.time=1",
       R"(animation.tracks=[{"key": "camera.yaw", "keyframes": [{"time": 0.9, "value": -56}, {"time": 1.1, "value": 56}]}])"});
  return sky_scene(fmt::format(R"([{{"type": "stars", "catalog": "{}"}}])",
                               scratch.write("star.csv", "ra,dec,mag\n0,0,6\n")),
                   more);
}

TEST(MotionBlur, DrawsAStarAsAnEvenStreakWithAllItsLight) {
  const Scratch scratch;
  for (const char* samples :
       {"animation.shutter_samples=2", "animation.shutter_samples=8", "animation.shutter_samples=auto"}) {
    const Image image = image_of(panned_star(scratch, {samples}));
    const std::span<const float> row = image.channels[0].pixels.row(32).subspan(16, 32);
    EXPECT_GT(std::ranges::min(row), 0.8 * std::ranges::max(row)) << samples;
    EXPECT_NEAR(sum_of(image) / sum_of(image_of(panned_star(scratch, {"animation.shutter=0"}))), 1, 0.05);
  }
}

TEST(MotionBlur, MeasuresTheMotionForItsNumberOfInstants) {
  const Scratch scratch;
  const auto rays = [&](const char* shutter) {
    return static_cast<double>(
        render_scene(panned_star(scratch, {"sky.layers=[]", "animation.shutter_samples=auto", shutter}),
                     fastest_run())
            .rays);
  };
  EXPECT_NEAR(rays("animation.shutter=1") / rays("animation.shutter=0"), 43 / 1.5, 1.5);
  EXPECT_EQ(rays("animation.shutter=0.01") / rays("animation.shutter=0"), 2);
}

TEST(StarFlare, KeepsItsShareOfTheLightAcrossACaustic) {
  const Scratch scratch;
  const auto light = [&](double declination, double halo) {
    const std::string file = scratch.write("star.csv", fmt::format("ra,dec,mag\n0,{},0\n", declination));
    return sum_of(image_of(sky_scene(
        fmt::format(R"([{{"type": "stars", "catalog": "{}", "halo": {}, "spikes": 0}}])", file, halo),
        {"camera.vertical_fov=60"})));
  };
  const double share = light(0.5, 0.5) / light(0.5, 0);
  EXPECT_GT(share, 1.2);
  for (const double declination : {1e-2, 1e-4, 0.0})
    EXPECT_NEAR(light(declination, 0.5) / light(declination, 0), share, 0.05) << declination;
}

}  // namespace

}  // namespace geodesic::internal
