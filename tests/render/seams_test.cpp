// Post-processing of panoramas and cube maps.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "geodesic/render/post/picture_surface.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

/// A sky of one colour, but for a bright patch in this direction.
Image with_patch(const SceneSettings& scene, Vec3 center) {
  const Frame frame = scene.frame();
  Image image = {frame.width, frame.height, {}};
  for (const char* name : {"R", "G", "B"}) {
    image.channels.push_back(
        {name, channel_from(frame.width, frame.height, [&](int column, int row) {
           return 0.1 + 50 * std::exp(-square(
                                 angle_between(scene.world.camera->direction(frame.pixel_center(column, row)),
                                               center) /
                                 0.1));
         })});
  }
  image.channels.push_back({"A", Channel::uniform(frame.width, 1)});
  return image;
}

class SeamlessSky : public testing::TestWithParam<std::string> {
 protected:
  void process(Vec3 center, const std::string& finish) {
    scene_ = sky_scene(
        "[]", {"camera.type=" + GetParam(), "image.width=256",
               GetParam() == "cubemap" ? "image.height=64" : "image.height=128", "finish=" + finish});
    image_ = with_patch(scene_, normalized(center));
    const Texture cross(9, 9, [](int column, int row) {
      return Rgba{(column == 4 || row == 4 ? 1.0 : 0.0) * kWhiteLight, 1};
    });
    post_process(scene_.post, *spherical_surface(scene_.world.camera, image_.width, image_.height),
                 finish.find("point_spread") == std::string::npos ? nullptr : &cross, nullptr, 0, image_);
  }

  double red_towards(Vec3 direction) const {
    const Point pixel = scene_.frame().in_pixels(scene_.world.camera->point_of(direction));
    return image_.channels[0].pixels.at(std::min(static_cast<int>(pixel.x), image_.width - 1),
                                        std::min(static_cast<int>(pixel.y), image_.height - 1));
  }

  /// Returns the values on a circle around a direction.
  std::vector<double> circle_around(Vec3 center, double radius, int count) const {
    std::vector<double> values;
    for (int i = 0; i < count; ++i) {
      const double turn = 2 * kPi * i / count;
      values.push_back(red_towards(axes_facing(normalized(center))
                                       .to_outer(Vec3{std::sin(radius) * std::cos(turn),
                                                      std::sin(radius) * std::sin(turn), std::cos(radius)})));
    }
    return values;
  }

  double total_light() const {
    double sum = 0;
    for (int i = 0; i < 200000; ++i) {
      const double height = (i + 0.5) / 1e5 - 1;
      sum += red_towards({std::sqrt(1 - height * height) * std::cos(2.39996323 * i), height,
                          std::sqrt(1 - height * height) * std::sin(2.39996323 * i)});
    }
    return sum;
  }

 private:
  SceneSettings scene_;
  Image image_;
};

// These lie beside the panorama's edge, a corner of the cube, and a pole.
const std::array<Vec3, 3> kPatchPlaces = {{{0.2, 0.1, -1}, {1, 0.8, 0.9}, {0.1, 1, 0.2}}};

TEST_P(SeamlessSky, GlowIsRoundAndConservesLightAcrossEveryEdge) {
  for (const Vec3 center : kPatchPlaces) {
    process(center, "{}");
    const double before = total_light();
    process(center, R"({"glow": 1, "glow_size": 0.04})");
    EXPECT_NEAR(total_light() / before, 1, 0.01);
    const auto [least, most] = std::ranges::minmax(circle_around(center, 0.45, 60));
    EXPECT_GT(least, 0.4);
    EXPECT_LT(most / least, 1.5);
  }
}

TEST_P(SeamlessSky, AllEffectsTogetherLeaveNoStep) {
  for (const Vec3 center : kPatchPlaces) {
    process(
        center,
        R"({"bloom": 0.2, "bloom_size": 0.02, "flare": 0.3, "streak": 0.01, "glow": 0.2, "fringing": 0.02, "vignette": 0.6,
                        "grain": 0.05, "point_spread_share": 0.05})");
    for (const double radius : {0.6, 1.0, 1.6, 2.6}) {
      const std::vector<double> values = circle_around(center, radius, 400);
      for (std::size_t i = 1; i < values.size(); ++i)
        EXPECT_NEAR(values[i] / values[i - 1], 1, 0.15) << center.x << ' ' << radius << ' ' << i;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, SeamlessSky, testing::Values("equirectangular", "cubemap"), test_name);

}  // namespace

}  // namespace geodesic::internal
