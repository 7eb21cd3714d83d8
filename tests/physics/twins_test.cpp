#include "geodesic/physics/twins/cpu_host.h"
#include "geodesic/scene/scene_file.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

TEST(ShaderFunctions, AreGoodToAFewUlps) {
  CpuShader<float, NoListener> shader = {};
  for (const Point draw : scattered_points(100000, 1)) {
    const auto u = static_cast<float>(draw.x);
    const auto v = static_cast<float>(draw.y);
    const float x = std::exp2(60 * u);
    ASSERT_NEAR(shader.reciprocal(x) * double{x}, 1, 2e-7);
    ASSERT_NEAR(shader.inverse_root(x) * std::sqrt(double{x}), 1, 2e-7);
    ASSERT_NEAR(shader.logarithm(x), std::log(double{x}), 4e-7 * std::abs(std::log(x)));
    ASSERT_NEAR(shader.angle_of(u, v), std::atan2(double{u}, double{v}), 5e-7);
    ASSERT_NEAR(shader.turn_by(10 * u).sine, std::sin(double{10 * u}), 2e-6);
    ASSERT_NEAR(shader.turn_by(10 * u).cosine, std::cos(double{10 * u}), 2e-6);
  }
}

/// The largest errors against the reference, among rays on which the two agree in fate and order.
struct Errors {
  int rays = 0;
  double radius = 0, azimuth = 0, flux = 0;
  double sky_sum = 0;  ///< Rays that graze the photon orbit would decide its largest.
};

struct Comparison {
  std::map<int, Errors> by_order;  ///< −1 is the sky.
  double disagreeing = 0;          ///< A share of all rays.
};

void add_errors(const RayRecord& found, const RayRecord& right, Errors& errors) {
  ++errors.rays;
  if (right.fate == Fate::disk)
    errors.radius = std::max(errors.radius, std::abs(found.radius / right.radius - 1));
  errors.azimuth = std::max(errors.azimuth, std::abs(std::remainder(found.azimuth - right.azimuth, 2 * kPi)));
  errors.flux = std::max(errors.flux, std::abs(found.flux - right.flux));
  errors.sky_sum +=
      std::hypot(found.sky[0] - right.sky[0], found.sky[1] - right.sky[1], found.sky[2] - right.sky[2]);
}

/// Over the pixel centres of a 1200×600 picture. docs/shaders.md quotes what this prints.
Comparison against_reference(const char* solver, std::vector<std::string> changes) {
  const SceneSettings reference = scene_with(changes);
  changes.push_back(set("solver.type", solver));
  const Frame frame = frame_of(reference.world, 1200, 600);
  std::vector<Point> points;
  points.reserve(std::size_t{1200} * 600);
  for (int i = 0; i < 1200 * 600; ++i) points.push_back(frame.pixel_center(i % 1200, i / 1200));
  const std::vector<RayRecord> right = traced(reference, points);
  const std::vector<RayRecord> found = traced(scene_with(changes), points);
  Comparison result;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (found[i].fate != right[i].fate || found[i].order != right[i].order) {
      result.disagreeing += 1.0 / (1200 * 600);
    } else if (right[i].fate != Fate::horizon) {
      add_errors(found[i], right[i], result.by_order[right[i].order]);
    }
  }
  fmt::print("{}: fate or order differs for {:.1e} of rays\n", solver, result.disagreeing);
  for (const auto& [order, e] : result.by_order) {
    fmt::print("order {}: {} rays, radius {:.1e}, azimuth {:.1e}, flux {:.1e}, mean sky {:.1e}\n", order,
               e.rays, e.radius, e.azimuth, e.flux, e.sky_sum / e.rays);
  }
  return result;
}

void expect_close(const Comparison& result, double radius_error) {
  EXPECT_LT(result.disagreeing, 2e-4);
  for (const int order : {0, 1}) {
    EXPECT_LT(result.by_order.at(order).radius, radius_error);
    EXPECT_LT(result.by_order.at(order).azimuth, 1e-3);
    EXPECT_LT(result.by_order.at(order).flux, 2e-3);
  }
  EXPECT_LT(result.by_order.at(2).radius, 20 * radius_error);
  EXPECT_LT(result.by_order.at(-1).sky_sum / result.by_order.at(-1).rays, 3e-4);
}

TEST(Twin, FollowsTheReference) { expect_close(against_reference("twin", {}), 3e-4); }

TEST(Marcher, FollowsTheReferenceWithoutSpin) {
  expect_close(against_reference("marcher", {"camera.type=pinhole", "disk.outer_radius=30"}), 5e-4);
}

TEST(Marcher, StaysNearTheReferenceWithSpin) {
  const Comparison result =
      against_reference("marcher", {"camera.type=pinhole", "disk.outer_radius=30", "black_hole.spin=0.6"});
  EXPECT_LT(result.disagreeing, 0.02);
}

TEST(Marcher, ImitatesSpinWithTheWeakFieldsSignAndSize) {
  const auto twist = [](const char* solver) {
    const SceneSettings scene =
        scene_with({"camera.type=pinhole", "camera.distance=2000", "camera.inclination=90", "disk.type=none",
                    "black_hole.spin=0.9", solver});
    return traced_ray(scene, {0.04, 0}).sky[1] + traced_ray(scene, {-0.04, 0}).sky[1];
  };
  EXPECT_NEAR(twist("solver.type=marcher") / twist("solver.type=reference"), 1, 0.05);
}

/// The march of the shader of cloakyard/kerr, in its own terms: doubles here, y up, and Schwarzschild radii.
/// It returns the radius of the first hit on a disk from 4.63 to 9.35, or 0.
double radius_by_midpoint_march(Vec3 p, Vec3 v, double spin) {
  const double horizon = (1 + std::sqrt(1 - spin * spin)) / 2;
  const double h2 = squared_length(cross(p, v));
  const auto force = [&](Vec3 at, Vec3 velocity) {
    const double r = length(at);
    const Vec3 dipole = std::pow(r, -4) * (3 * at.y / (r * r) * at - Vec3{0, 1, 0});
    return -1.5 * h2 * std::pow(r, -5) * at + 0.45 * spin * cross(velocity, dipole);
  };
  for (int step = 0; step < 181 && length(p) >= horizon && length(p) < 110; ++step) {
    const Vec3 first = force(p, v);
    double dt = 0.13 * (length(p) - 0.96 * horizon) / (1 + 4.5 * length(first));
    const double across = std::hypot(p.x, p.z);
    if (across > 0.7 * 4.63 && across < 1.25 * 9.35 && p.y * v.y < 0)
      dt = std::min(dt, std::max(0.8 * std::abs(p.y), 0.05));
    dt = std::clamp(dt, 0.009, 4.5);
    const Vec3 halfway = v + dt / 2 * first;
    const Vec3 next = p + dt * halfway;
    v = v + dt * force(p + dt / 2 * v, halfway);
    const double radius = length(p + p.y / (p.y - next.y) * (next - p));
    if (p.y * next.y < 0 && radius > 4.63 && radius < 9.35) return radius;
    p = next;
  }
  return 0;
}

TEST(Marcher, HasTheOptionsOfAPublicShader) {
  const SceneSettings scene = read_scene_file("midpoint-marcher");
  const Vec3 eye = {9, 3, 21};
  const Vec3 forward = normalized(-1 * eye);
  const Vec3 right = normalized(cross(forward, {0, 1, 0}));
  const std::vector<Point> points = scattered_points(4000, 0.25);
  const std::vector<RayRecord> records = traced(scene, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec3 way = normalized(forward + points[i].x * right + points[i].y * cross(right, forward));
    ASSERT_NEAR(records[i].radius, radius_by_midpoint_march(eye, way, 0.6), 2e-3)
        << points[i].x << ',' << points[i].y;
  }
  EXPECT_GT(std::ranges::count(records, 1, &RayRecord::order), 50);
}

TEST(Twin, EndsAsAShaderWould) {
  EXPECT_EQ(traced_ray(scene_with({"solver.type=twin"}), {0, 0}).fate, Fate::horizon);
  EXPECT_EQ(traced_ray(scene_with({"solver.type=twin", "camera.inclination=90"}), {20, 0}).fate, Fate::sky);
  EXPECT_EQ(traced_ray(scene_with({"solver.type=twin", "solver.max_steps=3"}), {0, 40}).fate, Fate::horizon);
  EXPECT_TRUE(std::isnan(traced_ray(scene_with({"solver.type=twin"}), {10, 0}).delay));
}

TEST(Twin, FeedsThePlateAndAdaptiveSampling) {
  for (const char* style : {"style.type=plate", "style.type=flux"}) {
    std::vector<std::string> changes = {style, "image.width=300", "image.height=150",
                                        "disk.see_through=true"};
    const double right = sum_of(rendered(changes).image);
    changes.emplace_back("solver.type=twin");
    EXPECT_NEAR(sum_of(rendered(changes).image) / right, 1, 0.003) << style;
  }
}

TEST(ShaderSolvers, RefuseWhatTheyCannotTrace) {
  EXPECT_THAT(message_from([] {
                scene_with({"solver.type=twin", "black_hole.spin=0.1"});
              }),
              HasSubstr("spin 0"));
  EXPECT_THAT(message_from([] {
                scene_with({"solver.type=twin", "disk.outer_radius=150"});
              }),
              HasSubstr("start_distance"));
  EXPECT_THAT(message_from([] { scene_with({"solver.type=marcher"}); }), HasSubstr("pinhole"));
  EXPECT_THAT(message_from([] {
                scene_with({"solver.type=twin", R"(image.channels=["delay"])"});
              }),
              HasSubstr("delay"));
}

}  // namespace
}  // namespace geodesic::internal
