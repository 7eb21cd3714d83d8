// The free fall of a camera through the horizon, and automatic exposure.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "geodesic/base/math/bisection.h"
#include "geodesic/render/camera/viewpoint.h"
#include "geodesic/scene/scene_at_time.h"
#include "support/films.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

constexpr const char* kFreeFall = R"(animation.tracks=[{"type": "free_fall"}])";

const Viewpoint& viewpoint_at(const SceneSettings& scene) { return *scene.world.camera->viewpoint(); }

TEST(FreeFallTrack, KeepsAnOrbitingCameraOnItsCircleAndInStepWithTheGas) {
  const SceneSettings scene =
      scene_with({"black_hole.spin=0.5", "camera.type=pinhole", "camera.distance=9", "camera.inclination=90",
                  "camera.observer=orbit", "style.type=flux", "animation.duration=20", kFreeFall});
  const SceneSettings later = at_time(scene, 10);
  EXPECT_NEAR(viewpoint_at(later).distance, 9, 1e-8);
  EXPECT_NEAR(later.world.clock.now, 50 * 27.5 / std::sqrt(729 - 243 + 27.0), 1e-7);
  EXPECT_NEAR(wrap_angle(viewpoint_at(later).azimuth * kDegree - later.world.clock.now / 27.5), 0, 1e-8);
}

TEST(FreeFallTrack, EndsTheFilmAtItsEndRadius) {
  for (const char* place : {"camera.distance=18", "camera.position=[0, 18, 0]"}) {
    const SceneSettings scene =
        scene_with({"camera.type=pinhole", place, "camera.observer=falling", "style.type=flux", kFreeFall});
    // A fall from infinity takes the proper time (√2/3) r^1.5 to the centre.
    const double seconds = std::sqrt(2.0) / 3 * (std::pow(18, 1.5) - std::pow(0.5, 1.5)) / 5;
    EXPECT_EQ(scene.animation.frame_count(), std::lround(30 * seconds));
    EXPECT_NEAR(viewpoint_at(at_time(scene, 100)).distance, 0.5, 1e-9);
    EXPECT_EQ(scene_json(with_original_keys(at_time(scene, 3))),
              scene_json(with_original_keys(at_time(at_time(scene, 7), 3))));
  }
}

TEST(FreeFallTrack, RefusesACameraThatCannotFall) {
  const auto message = [](std::vector<std::string> keys) {
    keys.emplace_back(kFreeFall);
    return message_from([&] { scene_with(keys); });
  };
  EXPECT_THAT(message({}), HasSubstr("a distant camera cannot fall"));
  EXPECT_THAT(message({"camera.type=pinhole", "camera.distance=2.5", "camera.observer=orbit"}),
              HasSubstr("speed of light"));
  EXPECT_THAT(message({"camera.type=pinhole", "camera.distance=0.3", "camera.observer=falling"}),
              HasSubstr("not beyond 0.5"));
}

/// Expects the frames around the crossing to differ from each other by about the same amount.
void expect_no_jump(const SceneSettings& film) {
  const double horizon = horizon_radius(film.world.black_hole.spin);
  const double crossing =
      bisect(0, film.animation.frame_count().value() / film.animation.fps,
             [&](double seconds) { return viewpoint_at(at_time(film, seconds)).distance < horizon; });
  std::vector<Image> frames;
  for (const double offset : {-1.5, -0.5, 0.5, 1.5})
    frames.push_back(image_of(at_time(film, crossing + 0.002 * offset)));
  const double across = mean_difference(frames[1], frames[2]);
  EXPECT_GT(across, 0);
  EXPECT_LT(across, 0.65 * (mean_difference(frames[0], frames[1]) + mean_difference(frames[2], frames[3])));
}

TEST(Plunge, HasNoJumpAtTheHorizon) {
  expect_no_jump(shipped("films/plunge", {"image.width=48", "image.height=27", "image.samples=1",
                                          "style.exposure=0", "sky.layers.1.count=1"}));
}

TEST(Plunge, HasNoJumpWithKeyframesEither) {
  expect_no_jump(sky_scene(
      R"([{"type": "nebula"}])",
      {"black_hole.spin=0.9", "camera.observer=falling", "camera.vertical_fov=140", "image.samples=1",
       R"(animation.tracks=[{"key": "camera.distance", "keyframes": [{"time": 0, "value": 3}, {"time": 2, "value": 1}]}])"}));
}

SceneSettings metered(std::vector<std::string> more) {
  more.insert(more.begin(), {"style.type=color", "style.exposure=auto", "image.width=16", "image.height=9",
                             "image.samples=1"});
  return scene_with(more);
}

double white_of(const SceneSettings& scene) { return render_scene(scene, fastest_run()).display.white; }

TEST(AutoExposure, FollowsTheLightAtAnySize) {
  const double white = white_of(metered({}));
  EXPECT_NEAR(white_of(metered({"disk.brightness=1000"})) / white, 1000, 1);
  EXPECT_NEAR(white_of(metered({"style.exposure_compensation=2"})) / white, 0.25, 1e-12);
  EXPECT_EQ(white_of(metered({"image.width=32", "image.height=18"})), white);
  EXPECT_EQ(white_of(metered({"disk.type=none"})), 1);
}

TEST(AutoExposure, SmoothsAStepAndIsTheSameForAFrameAlone) {
  const SceneSettings film = metered({"animation.fps=24", "animation.duration=4",
                                      R"(animation.tracks=[{"key": "disk.brightness", "easing": "step",
                                         "keyframes": [{"time": 0, "value": 1}, {"time": 2, "value": 256}]}])"});
  FrameRenderer renderer(film);
  std::vector<double> stops;
  for (int frame = 22; frame <= 70; ++frame) stops.push_back(std::log2(renderer.frame(frame).display.white));
  EXPECT_NEAR(stops.back() - stops.front(), 8, 0.01);
  for (std::size_t i = 1; i < stops.size(); ++i)
    EXPECT_THAT(stops[i] - stops[i - 1], AllOf(testing::Ge(-1e-9), testing::Le(0.5)));
  EXPECT_EQ(std::log2(white_of(at_frame(film, 47))), stops[25]);
}

}  // namespace

}  // namespace geodesic::internal
