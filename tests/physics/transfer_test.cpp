#include <Eigen/Dense>

#include "geodesic/physics/emitters/flow.h"
#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

SceneSettings eht_model(int number, const std::vector<std::string>& assignments = {}) {
  return read_scene_file(in_repository(fmt::format("scenes/eht/model-{}.json", number)),
                         overrides_of(assignments));
}

double janskys_of(const SceneSettings& scene) {
  return render_scene(scene, fastest_run()).measurement.value_or(Measurement()).total_flux_jy.value_or(0);
}

/// RK4 on r, θ and their rates in Mino time, with the gas's velocity from the metric as a matrix.
class PlainTransfer {
 public:
  PlainTransfer(const SceneSettings& scene, Point p)
      : flow_(as<AnalyticFlow>(scene.world.disk)), a_(scene.world.black_hole.spin) {
    const double tilt = scene.world.camera->inclination * kDegree;
    l_ = -p.x * std::sin(tilt);
    k_ = square(p.y) + square(p.x + a_ * std::sin(tilt));
    // The first stretch, from infinity to r = 1e6, turns θ by y/r.
    const double r = 1e6;
    const double theta = tilt - p.y / r;
    y_ << r, theta, -std::sqrt(square(r * r + a_ * a_ - a_ * l_) - (r * r - 2 * r + a_ * a_) * k_),
        -p.y + polar_force(tilt) / r, 0, 0;
  }

  /// In erg/(s cm² Hz sr).
  double intensity() {
    const double horizon = 1 + std::sqrt(1 - a_ * a_);
    while (y_[0] > horizon + 1e-10 && y_[0] < 2e6 && (y_[2] < 0 || y_[0] < 100)) {
      const double h = 0.002 / (std::abs(y_[2]) / (y_[0] - horizon) + std::sqrt(k_) + 1);
      const State k1 = rate(y_);
      const State k2 = rate(y_ + h / 2 * k1);
      const State k3 = rate(y_ + h / 2 * k2);
      y_ += h / 6 * (k1 + 2 * k2 + 2 * k3 + rate(y_ + h * k3));
      if (y_[0] > 50)
        y_[2] =
            std::copysign(std::sqrt(square(y_[0] * y_[0] + a_ * a_ - a_ * l_) - delta(y_[0]) * k_), y_[2]);
    }
    return y_[5];
  }

 private:
  using State = Eigen::Matrix<double, 6, 1>;

  double delta(double r) const { return r * r - 2 * r + a_ * a_; }
  double polar_force(double theta) const {
    return std::cos(theta) * (l_ * l_ / std::pow(std::sin(theta), 3) - a_ * a_ * std::sin(theta));
  }

  State rate(const State& y) const {
    const double r = y[0];
    const double sin2 = square(std::sin(y[1]));
    const double rho2 = r * r + a_ * a_ * (1 - sin2);
    const double axial = r * std::sqrt(sin2);
    Eigen::Matrix2d metric;
    metric << 2 * r / rho2 - 1, -2 * a_ * r * sin2 / rho2, -2 * a_ * r * sin2 / rho2,
        (r * r + a_ * a_ + 2 * a_ * a_ * r * sin2 / rho2) * sin2;
    const Eigen::Vector2d gas(-1, flow_.angular_momentum * std::pow(axial, 1.5) / (1 + axial));
    const Eigen::Vector2d velocity = metric.inverse() * gas;
    const double frequency = -velocity.dot(Eigen::Vector2d(-1, l_)) / std::sqrt(-velocity.dot(gas));
    const double j = 3e-18 * std::exp(-(r * r / 100 + square(flow_.flattening) * (1 - sin2)) / 2) *
                     std::pow(frequency, -flow_.spectral_index);
    const double length = 6e11 * rho2 * frequency;
    State change;
    change << y[2], y[3], 2 * r * (r * r + a_ * a_ - a_ * l_) - (r - 1) * k_, polar_force(y[1]),
        flow_.absorption * j * std::pow(frequency, -2.5) * length,
        j / std::pow(frequency, 3) * std::exp(-y[4]) * length;
    return change;
  }

  AnalyticFlow flow_;
  double a_, l_, k_;
  State y_;
};

TEST(Flow, TheFiveModelsHaveTheirConvergedFluxes) {
  for (int number = 1; const double expected : {1.6598, 1.4480, 0.44505, 0.27249, 0.02566})
    EXPECT_NEAR(janskys_of(eht_model(number++)) / expected, 1, 0.0005) << expected;
}

TEST(Flow, AgreesWithPlainRungeKuttaAtOtherSpinsAndAngles) {
  const std::vector<Point> points = scattered_points(40, 9);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const SceneSettings scene =
        eht_model(static_cast<int>(i % 5) + 1,
                  {set("black_hole.spin", std::array{-0.9, 0.3, 0.99}[i % 3]),
                   set("camera.inclination", std::array{17, 45, 85, 130}[i % 4]), "image.width=1",
                   "image.height=1", fmt::format("camera.center=[{},{}]", points[i].x, points[i].y)});
    const double expected = PlainTransfer(scene, points[i]).intensity() * square(30 * 6e11 / 2.4e22) / 1e-23;
    EXPECT_NEAR(janskys_of(scene), expected, 3e-4 * expected + 1e-6) << i;
  }
}

TEST(Flow, ABeamKeepsTheFluxAndWidensThePictureByItsSize) {
  const auto spread = [](double beam) {
    const Image image =
        image_of(eht_model(2, {set("disk.beam", beam), "disk.radius=3", "camera.field_width=64",
                               "image.width=64", "image.height=64"}));
    double moment = 0;
    for (int i = 0; i < 64 * 64; ++i) moment += square(i % 64 - 31.5) * light_at(image, i % 64, i / 64).r;
    return Point{sum_of(image), moment / sum_of(image)};
  };
  const double microarcseconds_per_m = 6e11 / 2.4e22 / kDegree * 3600e6;
  EXPECT_NEAR(spread(30).x / spread(0).x, 1, 1e-6);
  EXPECT_NEAR(spread(30).y - spread(0).y, square(30 / 2.35482 / microarcseconds_per_m), 0.01);
}

SceneSettings smooth_gas(std::vector<std::string> assignments) {
  assignments.insert(
      assignments.begin(),
      {R"(disk={"type": "volume", "turbulence": 0, "corrugation": 0, "taper": 0, "emission_index": 0})",
       "style.type=flux", "image.samples=1"});
  return scene_with(assignments);
}

TEST(Volume, ASlabFarFromTheHoleGivesOneLessItsTransmission) {
  for (const double depth : {0.01, 1.0, 5.0, 300.0}) {
    for (const double tilt : {0.0, 60.0}) {
      const SceneSettings scene = smooth_gas(
          {"disk.outer_radius=1e6", "disk.thickness=300", set("disk.optical_depth", depth),
           set("camera.inclination", tilt), "camera.center=[0,2e5]", "image.width=1", "image.height=1"});
      EXPECT_NEAR(sum_of(image_of(scene)) / -std::expm1(-depth / std::cos(tilt * kDegree)), 1, 3e-4)
          << depth << ' ' << tilt;
    }
  }
}

TEST(Volume, AThinOpaqueOneTendsToTheThinDisk) {
  const std::vector<std::string> view = {"black_hole.spin=0.8", "camera.inclination=70",
                                         "disk.outer_radius=20", "image.width=120", "image.height=60"};
  const auto with = [&](std::vector<std::string> more) {
    more.insert(more.end(), view.begin(), view.end());
    return more;
  };
  const Image thin = rendered(with({"style.type=flux", "image.samples=1"})).image;
  const auto error = [&](double thickness) {
    const Image gas = image_of(smooth_gas(with(
        {"disk.temperature_law=page_thorne", "disk.optical_depth=50", set("disk.thickness", thickness)})));
    double sum = 0;
    for (int i = 0; i < 120 * 60; ++i)
      sum += std::abs(light_at(gas, i % 120, i / 120).r - light_at(thin, i % 120, i / 120).r);
    return sum / sum_of(thin);
  };
  EXPECT_LT(error(0.002), 0.005);
  EXPECT_LT(error(0.002), error(0.2) / 10);
}

SceneSettings gargantua(std::vector<std::string> assignments) {
  assignments.insert(assignments.begin(),
                     {"image.width=96", "image.height=96", "finish={}", "sky.layers=[]"});
  return read_scene_file(in_repository("scenes/gargantua.json"), overrides_of(assignments));
}

TEST(Volume, IsTheSameGasFromAnyAzimuthAboveThePole) {
  const Image turned =
      image_of(gargantua({"image.width=300", "image.height=300", "camera.view=top", "camera.azimuth=90"}));
  EXPECT_LT(largest_difference(turned, image_of(gargantua({"image.width=300", "image.height=300",
                                                           "camera.view=top", "camera.roll=90"}))),
            0.02);
  EXPECT_GT(largest_difference(
                turned, image_of(gargantua({"image.width=300", "image.height=300", "camera.view=top"}))),
            0.5);
}

TEST(Volume, ChangesSmoothlyAndKeepsItsLightForTenThousandTimeUnits) {
  const auto at = [](double time) {
    return image_of(gargantua({"camera.view=oblique", set("disk.time", time)}));
  };
  const double rebirth = 0.75 * kPi * std::pow(9.26, 1.5);
  EXPECT_LT(largest_difference(at(rebirth - 0.005), at(rebirth + 0.005)), 0.05);
  EXPECT_GT(largest_difference(at(0), at(20)), 0.3);
  EXPECT_NEAR(sum_of(at(10000)) / sum_of(at(0)), 1, 0.3);
}

// With one sample, the rays of the middle row lie in the disk's plane.
TEST(Volume, IsSeenExactlyEdgeOnAndFromInside) {
  for (const char* distance : {"camera.distance=74", "camera.distance=14", "camera.distance=5"}) {
    const auto light = [&](const char* inclination, const char* samples) {
      return sum_of(image_of(gargantua({"camera.view=edge-on", distance, "camera.yaw=8", "image.width=33",
                                        "image.height=33", inclination, samples})));
    };
    const double nearly = light("camera.inclination=89.9999", "image.samples=1");
    EXPECT_NEAR(light("camera.inclination=90", "image.samples=1"), nearly, 0.03 * nearly) << distance;
    // From afar the disk is thinner than a pixel.
    const double mean = light("camera.inclination=90", "image.samples=21");
    EXPECT_NEAR(light("camera.inclination=90", "image.samples=adaptive"), mean, 0.15 * mean) << distance;
  }
}

TEST(Volume, EachViewIsWholeInPortrait) {
  for (const char* view : {"film", "close", "oblique", "edge-on", "top", "underside"}) {
    const Image image = image_of(
        gargantua({set("camera.view", view), "image.width=45", "image.height=80", "disk.particles=0"}));
    EXPECT_GT(sum_of(image), 1);
    for (int row = 0; row < image.height; ++row)
      EXPECT_EQ(light_at(image, 0, row).r + light_at(image, 44, row).r, 0) << view;
  }
}

TEST(Volume, ItsSpecksAreLensedIntoTheArchOverTheHole) {
  const Image specks = image_of(gargantua(
      {"disk.optical_depth=0", "camera.vertical_fov=2", "camera.min_horizontal_fov=0", "camera.pitch=6.2"}));
  EXPECT_GT(sum_of(specks), 0);
  EXPECT_EQ(sum_of(image_of(gargantua({"disk.optical_depth=0", "disk.particles=0"}))), 0);
}

TEST(Volume, NonsenseIsRefusedByName) {
  for (const std::string change : {"disk.thickness=0", "disk.optical_depth=-1", "disk.inner_radius=2",
                                   "disk.outer_radius=9", "disk.particles=-1"})
    EXPECT_THAT(message_from([&] { gargantua({change}); }),
                HasSubstr(change.substr(0, change.find('=')) + ": "));
  EXPECT_THAT(message_from([] { eht_model(1, {"disk.emissivity=-1"}); }), HasSubstr("disk.emissivity: "));
  EXPECT_THAT(message_from([] { eht_model(1, {"units.mass=none"}); }), HasSubstr("units.mass"));
}

}  // namespace
}  // namespace geodesic::internal
