#include "support/systems.h"

namespace geodesic::internal {
namespace {

TEST(ManyHoles, OneIsTheReferenceSolversHole) {
  double worst = 0;
  for (const double distance : {0.0, 1e6, 60.0, 10.0, 3.5, 2.2}) {
    std::vector<std::string> sets = {"disk.type=none", "camera.inclination=63", "camera.azimuth=20"};
    if (distance > 0) sets.insert(sets.end(), {"camera.type=fisheye", set("camera.distance", distance)});
    std::vector<Point> points = {{0, 0}};
    for (const double gap : {-5.0, -0.1, -0.001, 0.001, 0.0013, 0.01, 0.3, 2.0, 20.0, 5000.0}) {
      const double b = std::sqrt(27) + gap;
      const double angle = std::asin(std::min(b / distance * std::sqrt(1 - 2 / distance), 1.0));
      for (const double size : distance > 0 ? std::array{angle, kPi - angle} : std::array{b, -b})
        points.push_back(size * Point{0.6, -0.8});
    }
    const auto found = traced(system_scene(R"({"position": [4, 5, 6]})", "", sets), points);
    for (std::size_t i = 0; const RayRecord& exact : traced(scene_with(sets), points)) {
      ASSERT_EQ(found[i].fate, exact.fate) << distance << ' ' << i;
      for (std::size_t axis = 0; axis < 3; ++axis)
        worst = std::max(worst, std::abs(found[i].sky[axis] - exact.sky[axis]));
      EXPECT_NEAR(found[i++].shift, exact.shift, 1e-12);
    }
    EXPECT_LT(worst, 5e-7) << distance;
  }
  fmt::print("{}\n", worst);
}

/// Returns the errors of the directions on the sky under a rule, in ascending order. A wrong fate counts as
/// an infinite error.
std::vector<double> sorted_errors(SceneSettings scene, StepRule steps) {
  const std::vector<Point> points = scattered_points(4000, 14);
  const auto traced_by = [&](StepRule rule) {
    SystemView view = scene.world.system.value_or(SystemView());
    view.steps = rule;
    scene.world.system = view;
    return traced(scene, points);
  };
  const std::vector<RayRecord> converged = traced_by({0.1, 1, 50});
  std::vector<double> errors;
  for (std::size_t i = 0; const RayRecord& ray : traced_by(steps)) {
    const RayRecord& right = converged[i++];
    if (ray.fate != right.fate)
      errors.push_back(INFINITY);
    else if (ray.fate == Fate::sky)
      errors.push_back(
          std::hypot(ray.sky[0] - right.sky[0], ray.sky[1] - right.sky[1], ray.sky[2] - right.sky[2]));
  }
  std::ranges::sort(errors);
  return errors;
}

TEST(ManyHoles, TheStepsOfColorPicturesAreMoreAccurate) {
  for (const char* bodies :
       {R"({"mass": 0.5, "position": [0, 5, 0]}, {"mass": 0.5, "position": [0, -5, 0]})",
        R"({"mass": 0.9, "position": [1, 1, 0]}, {"mass": 0.1, "position": [-4, -6, 1]})",
        R"({"mass": 0.4, "position": [0, 3, 0]}, {"mass": 0.3, "position": [6, -3, 0]},
                                {"mass": 0.3, "position": [-5, 0, 4]})"}) {
    const SceneSettings scene = system_scene(bodies, "", {"camera.inclination=70"});
    const std::vector<double> stable = sorted_errors(scene, kStableSteps);
    const std::vector<double> balanced = sorted_errors(scene, kBalancedSteps);
    EXPECT_TRUE(std::isfinite(balanced.back()));
    for (const std::size_t percent : {50U, 99U}) {
      const std::size_t rank = balanced.size() * percent / 100;
      fmt::print("{}%: {:.1e} with the stable steps, {:.1e} with the balanced ones\n", percent,
                 stable.at(rank), balanced.at(rank));
      EXPECT_LT(balanced.at(rank), stable.at(rank) / 4);
    }
  }
}

TEST(ManyHoles, ARayThatEndsOnceItsFateIsCertainHasTheSameFate) {
  const HoleField field = {{{{0, 3, 0}, 0.4}, {{6, -3, 0}, 0.3}, {{-5, 0, 4}, 0.3}}, {0, 0, 0}};
  const SceneSettings scene = scene_with({"camera.inclination=70"});
  const auto solver = build_many_hole_solver(field, scene.world.camera->observer(0), 1000, kBalancedSteps,
                                             choose_isa("best"));
  RayBatch rays;
  TracedBatch whole;
  TracedBatch cut_short;
  int captured = 0;
  for (const Point point : scattered_points(40 * kBatchSize, 10)) {
    rays.set(rays.count++, {point.x, point.y, 1});
    if (rays.count < kBatchSize) continue;
    solver->trace(rays, {.sky_direction = true}, whole);
    solver->trace(rays, {}, cut_short);
    for (std::size_t i = 0; i < rays.count; ++i) {
      ASSERT_EQ(cut_short.ends.fate_of(i), whole.ends.fate_of(i));
      captured += whole.ends.fate_of(i) == Fate::horizon ? 1 : 0;
    }
    rays.count = 0;
  }
  EXPECT_GT(captured, 100);
}

TEST(ManyHoles, TwoCastTwoShadowsAndTwoEyebrows) {
  const SceneSettings scene =
      system_scene(R"({"mass": 0.5, "position": [0, 6, 0]}, {"mass": 0.5, "position": [0, -6, 0]})", "",
                   {"camera.inclination=90"});
  std::vector<Point> points(12001);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {0.002 * static_cast<double>(i) - 12, 0};
  std::vector<int> widths;
  bool was_dark = false;
  for (const RayRecord& ray : traced(scene, points)) {
    const bool is_dark = ray.fate == Fate::horizon;
    if (is_dark && !was_dark) widths.push_back(0);
    if (is_dark) ++widths.back();
    was_dark = is_dark;
  }
  std::erase_if(widths, [](int width) { return width < 10; });
  const auto thin = testing::Lt(300);
  const auto wide = testing::Gt(2400);
  EXPECT_THAT(widths, ElementsAre(thin, wide, wide, thin));
}

}  // namespace
}  // namespace geodesic::internal
