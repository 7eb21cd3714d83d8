#include "geodesic/base/color/thermal.h"

#include "support/skies.h"

namespace geodesic::internal {
namespace {

Point chromaticity(Rgb c) {
  const Point xy = {0.4124 * c.r + 0.3576 * c.g + 0.1805 * c.b, 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b};
  return 1 / (xy.x + xy.y + 0.0193 * c.r + 0.1192 * c.g + 0.9505 * c.b) * xy;
}

/// Approximates the Planckian locus with the cubic splines of Kang et al. (2002).
Point planckian_locus(double kelvin) {
  const double t = 1000 / kelvin;
  const double x = kelvin < 4000 ? ((-0.2661239 * t - 0.2343589) * t + 0.8776956) * t + 0.179910
                                 : ((-3.0258469 * t + 2.1070379) * t + 0.2226347) * t + 0.240390;
  if (kelvin < 2222) return {x, ((-1.1063814 * x - 1.34811020) * x + 2.18555832) * x - 0.20219683};
  if (kelvin < 4000) return {x, ((-0.9549476 * x - 1.37418593) * x + 2.09137015) * x - 0.16748867};
  return {x, ((3.0817580 * x - 5.87338670) * x + 3.75112997) * x - 0.37001483};
}

/// Renders one pixel on the approaching side of a uniform disk.
SceneSettings disk_scene(std::vector<std::string> assignments) {
  assignments.insert(assignments.begin(),
                     {"style.type=color", "disk.temperature_law=uniform", "camera.center=[-12,0.5]",
                      "camera.field_width=0.001", "image.width=1", "image.height=1"});
  return scene_with(assignments);
}

Rgb disk_light(const std::vector<std::string>& assignments) {
  return light_at(image_of(disk_scene(assignments)), 0, 0);
}

TEST(Blackbodies, LieOnThePlanckianLocus) {
  double worst = 0;
  for (int kelvin = 2000; kelvin <= 20000; kelvin += 50)
    worst = std::max(worst, length(chromaticity(thermal_color(kelvin)) - planckian_locus(kelvin)));
  EXPECT_LT(worst, 0.001);
  EXPECT_LT(length(chromaticity(thermal_color(2856)) - Point{0.44757, 0.40745}), 2e-4) << "illuminant A";
}

TEST(Blackbodies, AtTheFreezingPointOfPlatinumHaveTheOldCandelasLuminance) {
  EXPECT_NEAR(thermal_luminance(2042), 600000, 6000);
}

TEST(ColorDisk, LooksLikeABlackbodyAtItsShiftedTemperature) {
  const double shift = traced_ray(disk_scene({}), {-12, 0.5}).shift;
  ASSERT_GT(shift, 1.1);
  const Rgb light = disk_light({"disk.temperature=4000"});
  EXPECT_LT(length(chromaticity(light) - planckian_locus(4000 * shift)), 0.001);
  const auto planck = [](double kelvin) { return 1 / std::expm1(1.4388e7 / (560 * kelvin)); };
  EXPECT_NEAR(light.luminance() / (planck(4000 * shift) / planck(4000)), 1, 0.02);
}

TEST(ColorDisk, EachDialActsAlone) {
  const std::vector<std::string> off = {"style.doppler_color=0", "style.doppler_brightness=0",
                                        "style.gravity_color=0", "style.gravity_brightness=0"};
  const auto with = [&](const std::string& dial) {
    std::vector<std::string> assignments = off;
    assignments.push_back(dial);
    return disk_light(assignments);
  };
  const RayRecord ray = traced_ray(disk_scene({}), {-12, 0.5});
  const double gravity = std::sqrt(1 - 2 / ray.radius);
  EXPECT_NEAR(disk_light(off).luminance(), 1, 1e-6);
  EXPECT_LT(length(chromaticity(with("style.gravity_color=1")) - planckian_locus(5500 * gravity)), 0.001);
  EXPECT_LT(length(chromaticity(with("style.doppler_color=1")) - planckian_locus(5500 * ray.shift / gravity)),
            0.001);
  EXPECT_NEAR(with("style.doppler_color=1").luminance(), 1, 1e-6);
  EXPECT_LT(with("style.gravity_brightness=1").luminance(), 0.8);
  EXPECT_GT(with("style.doppler_brightness=1").luminance(), 2);
  EXPECT_LT(length(chromaticity(with("style.doppler_brightness=1")) - planckian_locus(5500)), 0.001);
  const Rgb neutral = with("style.white_balance=5500");
  EXPECT_NEAR(neutral.r, neutral.b, 1e-6);
}

TEST(ColorDisk, ItsTemperatureFollowsEachLaw) {
  const RayRecord ray = traced_ray(disk_scene({}), {-12, 0.5});
  for (const auto& [law, seen] : {std::pair{"power", ray.shift * std::pow(6 / ray.radius, 0.75)},
                                  {"page_thorne", std::pow(ray.flux, 0.25)}})
    EXPECT_LT(
        length(chromaticity(disk_light({set("disk.temperature_law", law)})) - planckian_locus(5500 * seen)),
        0.001);
}

TEST(ColorDisk, ItsStreaksAreCarriedRoundByTheGas) {
  const auto at = [](double azimuth, double shear) {
    return scene_with({"style.type=color", "camera.type=pinhole", "camera.inclination=50", "camera.yaw=10",
                       "image.width=1", "image.height=1", "camera.vertical_fov=0.001", "disk.streaks=1",
                       set("camera.azimuth", azimuth), set("disk.shear", shear)});
  };
  const double turn = 30 * std::pow(traced_ray(at(0, 0), {}).radius, -1.5) / kDegree;
  const double start = light_at(image_of(at(0, 0)), 0, 0).g;
  EXPECT_NEAR(light_at(image_of(at(turn, 30)), 0, 0).g / start, 1, 1e-3);
  EXPECT_GT(std::abs(light_at(image_of(at(0, 30)), 0, 0).g / start - 1), 0.02);
}

TEST(ColorDisplay, DitheringKeepsTheMeanAndLeavesExactCodesAlone) {
  const auto mean_code = [](double light) {
    const Image image = grey_image(256, 256, Channel::uniform(256, static_cast<float>(light)));
    double sum = 0;
    for (const int code : display_codes<std::uint8_t>(image, {.dither = true})) sum += code;
    return sum / (3 * 256 * 256);
  };
  EXPECT_NEAR(mean_code(srgb_to_linear(40.3 / 255)), 40.3, 0.02);
  for (const int code : {0, 1, 128, 255}) EXPECT_EQ(mean_code(srgb_to_linear(code / 255.0)), code);
}

Rgb tone_mapped(std::string_view name, Rgb light) {
  find_tone_map(name)({&light, 1});
  return light;
}

TEST(ColorDisplay, ToneMapsRiseSmoothlyToWhite) {
  for (const char* name : {"soft", "aces"}) {
    double last = -1;
    for (int step = -40; step < 16; ++step) {
      const double shown = tone_mapped(name, std::exp2(step / 4.0) * kWhiteLight).g;
      EXPECT_GT(shown, last);
      last = shown;
    }
    EXPECT_NEAR(last, 0.98, 0.02);
  }
  EXPECT_EQ(tone_mapped("soft", {0.5, 0.2, 9}).g, 0.2);
}

}  // namespace
}  // namespace geodesic::internal
