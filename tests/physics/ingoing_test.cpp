// Cameras at and inside the horizon, and their free fall.
#include "geodesic/physics/spacetime/ingoing.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include "geodesic/jobs/rendering/render_scene.h"
#include "geodesic/physics/geodesics/free_fall.h"
#include "geodesic/render/tracing/tracer.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// The position (t, r, θ, φ) in ingoing Kerr-Schild coordinates, followed by the covariant momentum.
using Phase = std::array<double, 8>;

template <class Number>
Number hamiltonian(double a, const std::array<Number, 8>& y) {
  const auto& [t, r, theta, phi, p_t, p_r, p_theta, p_phi] = y;
  const Number sigma = r * r + a * a * std::cos(theta) * std::cos(theta);
  return (-(sigma + 2.0 * r) * p_t * p_t + 4.0 * r * p_t * p_r + (r * r - 2.0 * r + a * a) * p_r * p_r +
          2.0 * a * p_r * p_phi + p_theta * p_theta + p_phi * p_phi / (std::sin(theta) * std::sin(theta))) /
         (2.0 * sigma);
}

/// Hamilton's equations, differentiated by the complex-step method.
Phase phase_rate(double a, const Phase& y) {
  Phase rate = {};
  for (std::size_t i = 0; i < 8; ++i) {
    std::array<std::complex<double>, 8> nudged;
    std::ranges::copy(y, nudged.begin());
    nudged[i].imag(1e-100);
    rate[(i + 4) % 8] = (i < 4 ? -1e100 : 1e100) * hamiltonian(a, nudged).imag();
  }
  return rate;
}

Phase stepped(double a, const Phase& start, double step) {
  Phase end = start;
  Phase probe = start;
  for (const auto& [weight, next] :
       {std::pair{1.0 / 6, 0.5}, {1.0 / 3, 0.5}, {1.0 / 3, 1.0}, {1.0 / 6, 1.0}}) {
    const Phase rate = phase_rate(a, probe);
    for (std::size_t i = 0; i < 8; ++i) {
      end[i] += weight * step * rate[i];
      probe[i] = start[i] + next * step * rate[i];
    }
  }
  return end;
}

/// Completes a state with the p_r that gives it this squared rest mass, and that is finite on the horizon.
Phase with_radial_momentum(double a, Phase y, double mass2) {
  const auto excess = [&](double p_r) {
    y[5] = p_r;
    return hamiltonian(a, y) + mass2 / 2;
  };
  const double constant = excess(0);
  const double linear = (excess(1) - excess(-1)) / 2;
  const double quadratic = excess(1) - linear - constant;
  y[5] = 2 * constant / (std::sqrt(linear * linear - 4 * quadratic * constant) - linear);
  return y;
}

SceneSettings falling_scene(double spin, double distance, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {set("black_hole.spin", spin), "camera.type=pinhole", "camera.observer=falling",
                             "camera.inclination=70", set("camera.distance", distance), "style.type=flux",
                             "disk.outer_radius=25"});
  return scene_with(more);
}

TEST(Ingoing, AzimuthAndDelayFromInsideAgreeWithHamiltonsEquations) {
  constexpr double kSpin = 0.8;
  constexpr double kRadius = 0.9;
  const SceneSettings scene = falling_scene(kSpin, kRadius);
  const Observer frame = falling_observer(kSpin, kRadius, 70);
  int compared = 0;
  for (const Point point : scattered_points(150, 5)) {
    const RayRecord found = traced_ray(scene, point);
    if (found.fate != Fate::disk || found.order > 1) continue;
    const Vec3 view = normalized({point.x, point.y, 1});
    Phase y = with_radial_momentum(
        kSpin,
        {0, kRadius, 70 * kDegree, 0, frame.fall_speed * view.z - 1 - frame.drag * view.x, 0,
         frame.up_scale * view.y, -frame.right_scale * view.x * frame.sin_inclination},
        0);
    for (int crossings = 0; crossings <= found.order;) {
      const Phase next = stepped(kSpin, y, -0.004 * y[1]);
      crossings += (next[2] < kPi / 2) != (y[2] < kPi / 2) ? 1 : 0;
      y = next;
    }
    for (int round = 0; round < 4; ++round) y = stepped(kSpin, y, (kPi / 2 - y[2]) / phase_rate(kSpin, y)[2]);
    EXPECT_NEAR(found.radius, y[1], 1e-6);
    EXPECT_NEAR(wrap_angle(found.azimuth - y[3] + ingoing_azimuth_offset(kSpin, y[1])), 0, 1e-7);
    EXPECT_NEAR(found.delay, ingoing_time_offset(kSpin, y[1]) - y[0], 1e-6);
    ++compared;
  }
  EXPECT_GT(compared, 8);
}

/// Returns the same camera in both sets of coordinates, with clocks that show the same moment.
std::array<SceneSettings, 2> in_both_coordinates(double spin, double distance,
                                                 const std::vector<std::string>& more) {
  std::vector<std::string> ingoing = {"camera.coordinates=ingoing",
                                      set("camera.azimuth", ingoing_azimuth_offset(spin, distance) / kDegree),
                                      set("animation.start", ingoing_time_offset(spin, distance))};
  ingoing.insert(ingoing.end(), more.begin(), more.end());
  return {falling_scene(spin, distance, more), falling_scene(spin, distance, ingoing)};
}

TEST(Ingoing, GivesTheRaysOfBoyerAndLindquistOutsideTheHorizon) {
  for (const auto& [spin, distance] :
       {std::pair{0.0, 2.01}, {0.6, 1.81}, {-0.9, 3.0}, {0.99, 1.2}, {0.9, 40.0}}) {
    for (const char* yaw : {"camera.yaw=0", "camera.yaw=120"}) {
      const auto [outer, inner] = in_both_coordinates(spin, distance, {yaw});
      const std::vector<Point> points = scattered_points(300, 2);
      const std::vector<RayRecord> expected = traced(outer, points);
      for (std::size_t i = 0; RayRecord found : traced(inner, points)) {
        if (found.fate == Fate::disk) found.delay -= ingoing_time_offset(spin, distance);
        EXPECT_LT(error_between(found, expected[i++]), 1e-8) << spin << ' ' << distance;
      }
    }
  }
}

TEST(Ingoing, GivesTheSameLightFromMovingGas) {
  const auto light_of = [](const SceneSettings& scene) {
    std::vector<Vec3> views;
    for (const Point point : scattered_points(200, 2)) views.push_back({point.x, point.y, 1});
    RayCounts counts;
    const Tint<double> tint = [](double shift, double /*radius*/) { return shift; };
    return Tracer(scene.world, choose_isa("best"), counts).trace_medium(views, 0.0, tint);
  };
  const auto [outer, inner] =
      in_both_coordinates(0.6, 1.85,
                          {"disk.type=volume", "disk.turbulence=0", "disk.corrugation=0", "animation.time=0",
                           R"(disk.hot_spots=[{"radius": 6, "size": 3, "brightness": 30}])"});
  double difference = 0;
  double total = 0;
  const auto expected = light_of(outer);
  for (std::size_t i = 0; const auto& found : light_of(inner)) {
    difference += std::abs(found.light - expected[i].light);
    total += expected[i++].light;
  }
  EXPECT_GT(total, 1);
  EXPECT_LT(difference, 2e-3 * total);
}

TEST(Ingoing, RaysDoNotJumpAtTheHorizon) {
  const std::vector<Point> points = scattered_points(300, 3);
  const std::vector<RayRecord> outside = traced(falling_scene(0.6, 1.8 + 1e-9), points);
  for (const double distance : {1.8, 1.8 - 1e-9}) {
    for (std::size_t i = 0; const RayRecord& found : traced(falling_scene(0.6, distance), points))
      EXPECT_LT(error_between(found, outside[i++]), 1e-5);
  }
}

TEST(Ingoing, EveryRayEndsFromAnywhereInside) {
  for (const auto& [spin, distance] :
       {std::pair{0.0, 0.001}, {0.6, 0.2002}, {0.6, 1.7}, {0.998, 1.0}, {-0.9, 1.43}}) {
    const SceneSettings scene =
        falling_scene(spin, distance,
                      {"camera.type=equirectangular", "style.type=color", "disk.type=volume",
                       "image.width=24", "image.height=12", R"(image.channels=["sky"])"});
    const Rendering rendering = render_scene(scene, fastest_run());
    EXPECT_EQ(rendering.failed_rays, 0);
    EXPECT_TRUE(std::isfinite(sum_of(rendering.image))) << spin << ' ' << distance;
  }
}

TEST(Ingoing, RefusesWhatItCannotShow) {
  const auto message = [](double distance, const std::vector<std::string>& more) {
    return message_from([&] { falling_scene(0.6, distance, more); });
  };
  EXPECT_THAT(message(0.2, {}), HasSubstr("outside the inner horizon, which is at 0.2"));
  EXPECT_THAT(message(1, {"camera.observer=zamo"}), HasSubstr(R"(set camera.observer to "falling")"));
  EXPECT_THAT(message(1, {"camera.coordinates=boyer_lindquist"}),
              HasSubstr(R"(set camera.coordinates to "ingoing")"));
  EXPECT_THAT(message(1, {"solver.type=kerr_twin"}), HasSubstr("needs the reference solver"));
}

TEST(FreeFall, FromRestFollowsTheCycloid) {
  const double start = 10;
  const FallingBody at_rest = {.radius = start, .inclination = 60, .velocity = {0, 0, -std::sqrt(2 / start)}};
  for (const double angle : {1.0, 2.2, 2.8}) {
    const double proper_time = std::sqrt(start * start * start / 8) * (angle + std::sin(angle));
    EXPECT_NEAR(fall_freely(0, at_rest, proper_time, 0.01, 100000).value().radius,
                start / 2 * (1 + std::cos(angle)), 1e-8);
  }
}

TEST(FreeFall, AgreesWithHamiltonsEquationsThroughTheHorizon) {
  constexpr double kSpin = 0.9;
  const FallingBody start = {.radius = 8, .inclination = 60, .azimuth = 10, .velocity = {0.15, -0.1, 0.05}};
  const Observer frame = falling_observer(kSpin, start.radius, start.inclination);
  const auto momenta_of = [&](const FallingBody& body, const Observer& at) {
    const Vec3 v = body.velocity;
    return 1 / std::sqrt(1 - squared_length(v)) *
           Vec3{at.drag * v.x - 1 - at.fall_speed * v.z, -at.up_scale * v.y,
                at.right_scale * v.x * at.sin_inclination};
  };
  const Vec3 momenta = momenta_of(start, frame);
  Phase y =
      with_radial_momentum(kSpin, {0, 8, 60 * kDegree, 10 * kDegree, momenta.x, 0, momenta.y, momenta.z}, 1);
  double proper_time = 0;
  for (; y[1] > 0.9; proper_time += 0.002) y = stepped(kSpin, y, 0.002);
  const FallingBody end = fall_freely(kSpin, start, proper_time, 0.6, 100000).value();
  EXPECT_NEAR(end.time, y[0], 1e-7);
  EXPECT_NEAR(end.radius, y[1], 1e-7);
  EXPECT_NEAR(end.inclination * kDegree, y[2], 1e-7);
  EXPECT_NEAR(wrap_angle(end.azimuth * kDegree - y[3]), 0, 1e-7);
  EXPECT_LT(
      length(momenta_of(end, falling_observer(kSpin, end.radius, end.inclination)) - Vec3{y[4], y[6], y[7]}),
      1e-6);
}

}  // namespace

}  // namespace geodesic::internal
