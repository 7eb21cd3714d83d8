// The gas of film shots: its thin ring, detail and colours, jets, and streams of debris.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "geodesic/physics/emitters/parabolic_jet.h"
#include "geodesic/physics/nbody/debris.h"
#include "geodesic/render/overlay/point_lens.h"
#include "geodesic/render/tracing/tracer.h"
#include "geodesic/scene/scene_at_time.h"
#include "support/films.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

/// Returns the red channel of a region, row by row.
std::vector<double> reds_in(const SceneSettings& scene, const Tile& region) {
  const Image image = render_region(scene, fastest_run(), region).image;
  std::vector<double> values;
  for (int row = 0; row < image.height; ++row)
    values.insert(values.end(), image.channels[0].pixels.row(row).begin(),
                  image.channels[0].pixels.row(row).end());
  return values;
}

SceneSettings bare_gargantua(std::vector<std::string> more) {
  more.insert(more.begin(), {"finish={}", "sky={}", "disk.particles=0"});
  return shipped("gargantua", more);
}

// The picture holds a diagonal part of the ring, at the scale of a frame 640 pixels wide. With 256 samples
// the reference itself would be off by a few per cent of this dim part.
TEST(ThinRing, DoesNotSparkleInASlowMove) {
  const auto frame = [](int index, const char* samples) {
    return reds_in(
        bare_gargantua({"image.width=24", "image.height=32", "camera.min_horizontal_fov=0",
                        "camera.vertical_fov=2.07", "camera.yaw=-2.6", "camera.pitch=1.9",
                        set("camera.inclination", 86.08 + 0.01 * index),
                        set("camera.distance", 71.67 + 0.08 * index), samples, "image.filter=tent"}),
        {0, 0, 24, 32});
  };
  std::vector<double> last_errors;
  for (int index = 0; index < 3; ++index) {
    const std::vector<double> exact = frame(index, "image.samples=1024");
    std::vector<double> errors = frame(index, "image.samples=adaptive");
    const double peak = std::ranges::max(exact);
    EXPECT_THAT(peak, AllOf(testing::Gt(0.3), testing::Lt(1.5)));
    for (std::size_t i = 0; i < errors.size(); ++i) {
      errors[i] -= exact[i];
      if (index == 0) continue;
      EXPECT_NEAR(errors[i], last_errors[i], 0.05 * peak) << index << ' ' << i;
    }
    last_errors = errors;
  }
}

TEST(ThinRing, DropsNoPixel) {
  const std::vector<double> column =
      reds_in(bare_gargantua({"image.width=640", "image.height=360", "camera.inclination=86.08333333",
                              "camera.distance=71.66666667"}),
              {274, 161, 1, 3});
  EXPECT_GT(column[1], 0.7 * (column[0] + column[2]) / 2);
}

/// Returns the mean difference between vertical neighbours, over the mean value, in a narrow view of the near
/// gas.
double fineness_at(double field_of_view, double detail) {
  const std::vector<double> column =
      reds_in(bare_gargantua({"image.width=1", "image.height=120", "camera.min_horizontal_fov=0",
                              "camera.distance=21", "camera.inclination=87.5", "camera.pitch=-7",
                              set("camera.vertical_fov", field_of_view), set("disk.detail", detail)}),
              {0, 0, 1, 120});
  double change = 0;
  for (std::size_t i = 1; i < column.size(); ++i)
    change += std::abs(column[i] - column[i - 1]) / (column[i] + column[i - 1]);
  return change / 60;
}

TEST(GasDetail, KeepsAppearingAsTheFootprintShrinks) {
  EXPECT_GT(fineness_at(4, 1), 3 * fineness_at(4, 0));
  EXPECT_GT(fineness_at(1, 1), 6 * fineness_at(1, 0));
}

TEST(DiskColors, RunFromTheInnerEdgeToTheOuter) {
  for (const char* type : {"disk.type=thin", "disk.type=volume"}) {
    const Image image = image_of(scene_with(
        {R"(style={"type": "color", "shifts": "none"})", type, "disk.inner_radius=10", "disk.outer_radius=30",
         "camera.inclination=0", "camera.field_width=64", "image.width=64", "image.height=1",
         "camera.center=[0, 0]",
         R"(disk.colors=[{"at": 0.3, "color": "#ff0000"}, {"at": 0.45, "color": "#ff8000"}, {"at": 0.55, "color": "#0000ff"}])"}));
    const Rgb inner = light_at(image, 32 + 14, 0);
    const Rgb outer = light_at(image, 32 + 24, 0);
    EXPECT_GT(inner.r, 0) << type;
    EXPECT_EQ(inner.g + inner.b, 0) << type;
    EXPECT_GT(outer.b, 0) << type;
    EXPECT_EQ(outer.r + outer.g, 0) << type;
  }
}

/// Returns the brightness of a smooth, cylindrical jet at a point of the picture, for emission that goes as
/// g³.
double jet_brightness(Point point, double lorentz_factor) {
  ParabolicJet jet;
  jet.length = 1e5;
  jet.base_radius = jet.tip_radius = 3000;
  jet.turbulence = 0;
  jet.lorentz_factor = lorentz_factor;
  RayCounts counts;
  const Tracer tracer(scene_with({"black_hole.spin=0.9", "camera.inclination=60"}).world, choose_isa("best"),
                      counts);
  const Vec3 view = {point.x, point.y, 1};
  double sum = 0;
  for (const Emission<Rgb>&emission : tracer.trace_emission(
           tracer.transfer_through(jet.medium(tracer.emitter_setting())), {&view, 1}, 1,
           [](double shift, double /*radius*/) { return std::pow(shift, 3) * kWhiteLight; }))
    sum += emission.light.r;
  return sum;
}

// A steady flow is brightened by δ², where δ = 1/(γ(1 − β cos θ)) (Lind and Blandford 1985).
TEST(Jet, IsBeamedAsSpecialRelativitySaysFarFromTheHole) {
  const double speed = std::sqrt(0.75);
  for (const double side : {1.0, -1.0}) {
    const Point point = {500, side * 3e4};
    EXPECT_NEAR(jet_brightness(point, 2) / jet_brightness(point, 1) * square(2 * (1 - side * speed / 2)), 1,
                2e-3);
  }
}

SceneSettings jet_scene(std::vector<std::string> more) {
  more.insert(more.begin(), {"style.type=color", "camera.inclination=45", "camera.center=[0, 0]",
                             "image.width=1", "image.height=61", "camera.field_width=1", "image.samples=1",
                             "jet.type=parabolic", "jet.lorentz_factor=1", "jet.turbulence=0"});
  return scene_with(more);
}

TEST(Jet, ShinesInFrontOfTheDiskAndIsHiddenBehindIt) {
  const Image alone = image_of(jet_scene({"disk.type=none"}));
  for (
      const char* disk :
      {R"(disk={"type": "thin", "brightness": 0})",
       R"(disk={"type": "volume", "outer_radius": 60, "optical_depth": 100, "turbulence": 0, "brightness": 0})"}) {
    const Image image = image_of(jet_scene({disk}));
    EXPECT_NEAR(light_at(image, 0, 15).b / light_at(alone, 0, 15).b, 1, 1e-6) << disk;
    EXPECT_LT(light_at(image, 0, 45).b, 1e-3 * light_at(alone, 0, 45).b) << disk;
  }
  const Image dimmed = image_of(jet_scene({R"(disk={"type": "thin", "brightness": 0, "opacity": 0.25})"}));
  EXPECT_NEAR(light_at(dimmed, 0, 45).b / light_at(alone, 0, 45).b, 0.75, 1e-6);
}

TEST(Jet, BehindTheHoleIsLensedIntoARing) {
  const Image image = image_of(jet_scene({"disk.type=none", "camera.inclination=180"}));
  // The near jet is at most 6.5 wide, so light further out can only be that of the far one.
  EXPECT_GT(light_at(image, 0, 30 + 10).b, 1e-3 * light_at(image, 0, 30).b);
  EXPECT_EQ(light_at(image, 0, 0).b, 0);
}

TEST(Jet, ItsFilamentsMoveWithTheClockAndLoop) {
  const SceneSettings film = jet_scene({"disk.type=none", "jet.turbulence=1", "jet.lorentz_factor=2",
                                        "animation.duration=4", "animation.loop=true"});
  const Image first = image_of(at_time(film, 0));
  EXPECT_LT(mean_difference(first, image_of(at_time(film, 3.99999))),
            0.01 * mean_difference(first, image_of(at_time(film, 2))));
}

TEST(PointLens, AgreesWithTheReferenceSolver) {
  const SceneSettings scene =
      scene_with({"camera.type=pinhole", "camera.distance=50", "camera.inclination=60", "style.type=flux"});
  const PointLens lens(1.0 / 50);
  std::set<int> orders;
  for (const Point point : scattered_points(1500, 0.2)) {
    const RayRecord ray = traced_ray(scene, point);
    if (ray.fate != Fate::disk || ray.order > 1) continue;
    const double angle = std::acos(std::sin(60 * kDegree) * std::cos(ray.azimuth));
    const PointImage image = lens.image_of(ray.radius, ray.order == 0 ? angle : 2 * kPi - angle, 0).value();
    EXPECT_NEAR(image.offset, std::atan(length(point)), 5e-5);
    orders.insert(ray.order);
  }
  EXPECT_EQ(orders.size(), 2);
}

TEST(PointLens, MagnifiesAsAThinLensFarAway) {
  const double radius = 1000;
  const double offset = 60;
  const PointImage image = PointLens(0).image_of(radius, kPi - std::asin(offset / radius), 0).value();
  const double u2 = square(offset) / (4 * radius);
  EXPECT_NEAR(image.radial_scale * image.tangential_scale, 0.5 + (u2 + 2) / (2 * std::sqrt(u2 * (u2 + 4))),
              0.02);
}

TEST(DebrisStream, StartsWhereTheStarWasAndStaysThin) {
  const auto history =
      shipped("tidal-disruption", {"system.debris=800", "system.strands=8", "system.settle=false"})
          .world.system->history;
  const Event& event = history->events.at(0);
  Debris debris(history);
  Vec3 center;
  for (const Particle& particle : debris.at(event.time))
    center = center + particle.mass / event.before[1].mass * particle.position;
  EXPECT_LT(length(center - event.before[1].position), 1e-9);
  const std::vector<Particle> later = debris.at(event.time + 500);
  ASSERT_EQ(later.size(), 800);
  const double stream_length = length(later[99].position - later[0].position);
  for (const Particle& particle : later) {
    const auto gap = [&](const Particle& other) {
      return other.strand == particle.strand ? HUGE_VAL : length(other.position - particle.position);
    };
    EXPECT_LT(gap(std::ranges::min(later, {}, gap)), 0.08 * stream_length);
  }
  EXPECT_GT(stream_length, 5 * 2 * event.before[1].radius);
}

}  // namespace

}  // namespace geodesic::internal
