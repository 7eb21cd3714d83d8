#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/physics/twins/cpu_host.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

TEST(KerrTwin, DerivesTheDiskFromAnySpin) {
  for (const double spin : {-0.999, -0.7, 0.0, 1e-4, 0.3, 0.6, 0.9, 0.998, 0.99999}) {
    CpuShader<float, NoListener> shader = {};
    shader.scene.disk_inner_u = 1;
    shader.set_spin(static_cast<float>(spin));
    const double a = shader.scene.spin;
    EXPECT_NEAR(shader.scene.horizon_u * horizon_radius(a), 1, 1e-6) << spin;
    EXPECT_NEAR(shader.scene.disk_inner_u * isco_radius(a), 1, 2e-6) << spin;
    EXPECT_NEAR(shader.scene.flux_scale * PageThorne(a).peak_flux(), 1, 2e-4) << spin;
  }
}

struct Agreement {
  double rays = 0;   ///< These hit the disk in order 0 or 1, by either solver.
  double close = 0;  ///< These have the same order, and a radius within 1e-3 M.
  double close_in_ratio = 0;
  double azimuth = 0, shift = 0,
         sky = 0;  ///< The sums of the errors, over the rays of the same fate and order.
};

void add_ray(const RayRecord& found, const RayRecord& right, Agreement& agreement) {
  const auto is_low = [](const RayRecord& ray) { return ray.order == 0 || ray.order == 1; };
  if (is_low(found) || is_low(right)) {
    const double error = found.order == right.order ? std::abs(found.radius - right.radius) : HUGE_VAL;
    agreement.rays += 1;
    agreement.close += error < 1e-3 ? 1 : 0;
    agreement.close_in_ratio += error < 1e-3 * right.radius ? 1 : 0;
  }
  if (found.fate != right.fate || found.order != right.order) return;
  agreement.azimuth += std::abs(std::remainder(found.azimuth - right.azimuth, 2 * kPi));
  agreement.shift += std::abs(found.shift - right.shift);
  agreement.sky +=
      std::hypot(found.sky[0] - right.sky[0], found.sky[1] - right.sky[1], found.sky[2] - right.sky[2]);
}

/// docs/accuracy.md quotes what this prints.
void expect_near_reference(std::vector<std::string> keys) {
  constexpr int kWidth = 400;
  constexpr int kHeight = 200;
  const SceneSettings reference = scene_with(keys);
  const Frame frame = frame_of(reference.world, kWidth, kHeight);
  std::vector<Point> points(std::size_t{kWidth} * kHeight);
  for (int i = 0; Point & point : points) {
    point = frame.pixel_center(i % kWidth, i / kWidth);
    ++i;
  }
  const std::vector<RayRecord> right = traced(reference, points);
  const std::string name = testing::PrintToString(keys);
  keys.emplace_back("solver.type=kerr_twin");
  const std::vector<RayRecord> found = traced(scene_with(keys), points);
  Agreement agreement;
  for (std::size_t i = 0; i < points.size(); ++i) add_ray(found[i], right[i], agreement);
  const double count = kWidth * kHeight;
  fmt::print(
      "{}: of {} hits, {:.3f}% within 1e-3 M and {:.3f}% within 1e-3 r; mean azimuth {:.1e}, shift {:.1e}, "
      "sky {:.1e}\n",
      name, agreement.rays, 100 * agreement.close / agreement.rays,
      100 * agreement.close_in_ratio / agreement.rays, agreement.azimuth / count, agreement.shift / count,
      agreement.sky / count);
  EXPECT_GT(agreement.rays, 3000) << name;
  EXPECT_GE(agreement.close, 0.999 * agreement.rays) << name;
  EXPECT_LT(agreement.azimuth + agreement.shift + agreement.sky, 3e-5 * count) << name;
}

TEST(KerrTwin, FollowsTheReferenceAtAnySpin) {
  for (const double spin : {0.0, 0.6, 0.998, -0.7}) {
    expect_near_reference({set("black_hole.spin", spin), "disk.outer_radius=25"});
    expect_near_reference(
        {set("black_hole.spin", spin), "camera.type=pinhole", "camera.distance=40", "disk.outer_radius=25"});
  }
}

TEST(KerrTwin, FollowsTheReferenceFromAnyCamera) {
  const auto near = [](const std::string& keys) {
    return std::vector<std::string>{"black_hole.spin=0.9", "disk.outer_radius=15",
                                    R"(camera={"type": "pinhole", "vertical_fov": 90, )" + keys + '}'};
  };
  expect_near_reference(near(R"("position": [3, -4, 2], "look_at": [1, 0, 0], "up": [1, 0, 2])"));
  expect_near_reference(near(R"("position": [3, -4, -2], "launch": "coordinate")"));
  expect_near_reference(near(R"("distance": 3, "observer": "static", "yaw": 30)"));
  expect_near_reference(near(R"("distance": 3, "observer": "static", "launch": "coordinate")"));
  expect_near_reference(near(R"("distance": 20, "inclination": 0, "azimuth": 70)"));
  expect_near_reference(near(R"("distance": 1.7, "yaw": 100)"));
  expect_near_reference(
      {"black_hole.spin=0.9", "camera.inclination=180", "camera.azimuth=-40", "camera.hole_tilt=15"});
}

TEST(KerrTwin, RefusesWhatItCannotTrace) {
  const auto refusal = [](const std::string& keys) {
    return message_from([&] { scene_with({"solver.type=kerr_twin", keys}); });
  };
  EXPECT_THAT(refusal(R"(camera={"type": "pinhole", "observer": "orbit"})"), HasSubstr("cannot be moving"));
  EXPECT_THAT(refusal("camera.type=fisheye"), HasSubstr("needs a pinhole or a distant camera"));
  EXPECT_THAT(refusal(R"(disk={"inner_radius": 4, "plunging": true})"),
              HasSubstr("only the reference solver"));
}

}  // namespace
}  // namespace geodesic::internal
