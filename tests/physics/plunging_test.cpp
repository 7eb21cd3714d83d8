#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// Returns the shift of a distant camera's ray that is on its way in, from the inverse metric in the
/// equatorial plane and the general constants of a circular orbit (Bardeen, Press and Teukolsky 1972,
/// eqs. 2.12 and 2.13).
double shift_from_metric(double a, double r, double inclination, Point ray) {
  const double isco = isco_radius(a);
  const double x = std::sqrt(isco);
  const double scale = std::pow(isco, 0.75) * std::sqrt(x * isco - 3 * x + 2 * a);
  const double gas_e = (x * isco - 2 * x + a) / scale;
  const double gas_l = (isco * isco - 2 * a * x + a * a) / scale;
  const double delta = r * r - 2 * r + a * a;
  const auto in_t_and_phi = [&](double e1, double l1, double e2, double l2) {
    return (-(r * r + a * a + 2 * a * a / r) * e1 * e2 + 2 * a / r * (e1 * l2 + e2 * l1) +
            (1 - 2 / r) * l1 * l2) /
           delta;
  };
  const double l = -ray.x * std::sin(inclination);
  const double carter = ray.y * ray.y + (ray.x * ray.x - a * a) * square(std::cos(inclination));
  const double gas_radial2 = -1 - in_t_and_phi(gas_e, gas_l, gas_e, gas_l);
  const double light_radial2 = -carter / (r * r) - in_t_and_phi(1, l, 1, l);
  return 1 / (std::sqrt(gas_radial2 * light_radial2) - in_t_and_phi(1, l, gas_e, gas_l));
}

SceneSettings with_falling_gas(double spin, std::vector<std::string> keys = {}) {
  keys.insert(keys.end(), {set("black_hole.spin", spin), set("disk.inner_radius", horizon_radius(spin)),
                           "disk.plunging=true"});
  return scene_with(keys);
}

TEST(PlungingGas, HasTheShiftOfAFallFromTheIscoAndNoFlux) {
  const std::vector<Point> points = scattered_points(600, 6);
  for (const double spin : {0.0, 0.7, -0.9}) {
    // A ray that the hole would capture never turns back.
    const std::vector<RayRecord> alone =
        traced(scene_with({set("black_hole.spin", spin), "camera.inclination=50", "disk.type=none"}), points);
    const std::vector<RayRecord> rays = traced(with_falling_gas(spin, {"camera.inclination=50"}), points);
    int count = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (alone[i].fate != Fate::horizon || rays[i].fate != Fate::disk || rays[i].radius > isco_radius(spin))
        continue;
      EXPECT_NEAR(rays[i].shift / shift_from_metric(spin, rays[i].radius, 50 * kDegree, points[i]), 1, 1e-6);
      EXPECT_EQ(rays[i].flux, 0);
      ++count;
    }
    EXPECT_GT(count, 50) << spin;
  }
}

TEST(PlungingGas, ChangesNothingOutsideTheIsco) {
  const std::vector<Point> points = scattered_points(300, 15);
  const std::vector<RayRecord> plain = traced(scene_with({"black_hole.spin=0.3"}), points);
  const std::vector<RayRecord> falling = traced(with_falling_gas(0.3), points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (plain[i].order == 0) {
      EXPECT_EQ(error_between(falling[i], plain[i]), 0);
    }
  }
}

// With a coordinate launch, a pixel has the same ray however the camera moves.
TEST(PlungingGas, AMovingCameraShiftsItsLightAsItDoesAnyOther) {
  const auto ray = [](const char* observer, const char* inner) {
    return traced_ray(scene_with({"camera.type=pinhole", "camera.launch=coordinate", "camera.distance=20",
                                  "camera.inclination=20", set("camera.observer", observer),
                                  set("disk.inner_radius", inner), "disk.plunging=true"}),
                      {0.275, 0});
  };
  ASSERT_LT(ray("zamo", "3").radius, 6);
  ASSERT_GT(ray("zamo", "isco").shift, 0);
  EXPECT_NEAR(ray("falling", "3").shift / ray("zamo", "3").shift,
              ray("falling", "isco").shift / ray("zamo", "isco").shift, 1e-12);
}

TEST(PlungingGas, MustBeAskedFor) {
  const auto refusal = [](const std::vector<std::string>& keys) {
    return message_from([&] { scene_with(keys); });
  };
  EXPECT_THAT(refusal({"disk.inner_radius=4"}),
              AllOf(HasSubstr("inside the ISCO"), HasSubstr("disk.plunging")));
  EXPECT_THAT(refusal({"disk.inner_radius=1.9", "disk.plunging=true"}), HasSubstr("inside the horizon"));
  EXPECT_THAT(refusal({"disk.inner_radius=4", "disk.plunging=true", "style.type=figure"}),
              HasSubstr("cannot show gas inside"));
}

}  // namespace
}  // namespace geodesic::internal
