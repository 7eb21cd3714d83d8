#include <numeric>

#include "geodesic/render/drawing/geometry.h"
#include "geodesic/render/styles/figure/light_meter.h"
#include "geodesic/render/styles/figure/light_quantities.h"
#include "geodesic/scene/scene_file.h"
#include "support/figures.h"

namespace geodesic::internal {
namespace {

using Changes = std::vector<std::string>;

Changes with_changes(Changes first, const Changes& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

const Changes kSgrA = {"units.mass=4e6", "units.distance=8000", "camera.center=[0,0]", "style.aspect=1"};
const Changes kFlare = with_changes(
    kSgrA,
    {"camera.inclination=160", "camera.field_width=30",
     R"(disk={"type": "riaf", "density": 0, "field": [0, 1, 0], "outer_radius": 16, "hot_spots": [{"radius": 9, "density": 3e5}]})"});

/// Returns the angle of a vector of the image plane, in degrees east of north, less `from`, in a period about
/// 0.
double angle_from(Point vector, double from, double period) {
  return std::remainder(std::atan2(-vector.x, vector.y) / kDegree - from, period);
}

// Electron scattering polarises a disk's light along its plane, and so across its axis. Lensing adds little
// far out.
TEST(PositionAngle, TheAxisTheOverlaysAndTheTicksAgreeAt288Degrees) {
  const Changes view =
      with_changes(kSgrA, {"camera.position_angle=288", "camera.inclination=75", "camera.field_width=4000",
                           "disk.inner_radius=1000", "disk.outer_radius=1800", "disk.atmosphere=scattering",
                           "style.axis_unit=ra_dec"});
  const Rendering figure =
      figure_of_layers(R"([{"type": "spin_axis", "from": 0, "to": 900}, {"levels": [1500], "labels": false},
      {"type": "polarization", "resolution": 64}])",
                       view);
  EXPECT_NEAR(angle_from(points_named(figure, "spin_axis").at(1), 288, 360), 0, 1e-9);
  const Point head =
      share_of_panel(figure, shapes_in<Stroke>(figure).at(0).lines.at(0).back()) - Point{0.5, 0.5};
  EXPECT_NEAR(angle_from(head, 288, 360), 0, 1e-9);

  const Polyline circle = points_named(figure, "radius");
  EXPECT_NEAR(angle_from(std::ranges::max(circle, {}, [](Point p) { return length(p); }), 288 + 90, 180), 0,
              1);
  const SceneSettings scene = scene_with(with_changes({"style.type=figure"}, view));
  for (const RayRecord& ray : traced(scene, circle)) EXPECT_NEAR(ray.radius, 1500, 1e-5);
  // Gas that turns anticlockwise about the axis comes towards us 90° east of it.
  EXPECT_GT(traced_ray(scene, 1500 * Point{-std::sin(18 * kDegree), std::cos(18 * kDegree)}).shift, 1.02);

  const Polyline ends = points_named(figure, "polarization");
  ASSERT_GT(ends.size(), 40);
  for (std::size_t i = 0; i < ends.size(); i += 2)
    EXPECT_NEAR(angle_from(ends[i + 1] - ends[i], 288 + 90, 180), 0, 3);
}

TEST(PositionAngle, TurnsTheShadowAndTheContoursWithTheRays) {
  const Changes view = {"camera.position_angle=288", "black_hole.spin=0.95", "disk.type=none"};
  const Polyline edge = points_named(figure_of_layers(R"([{"type": "shadow"}])", view), "shadow");
  for (const Point point : edge) {
    EXPECT_EQ(traced_ray(scene_with(view), 0.999 * point).fate, Fate::horizon);
    EXPECT_EQ(traced_ray(scene_with(view), 1.001 * point).fate, Fate::sky);
  }
  const Changes disk = {"camera.position_angle=288", "camera.inclination=40"};
  const Polyline contour =
      points_named(figure_of_layers(R"([{"type": "isophotes", "levels": [0.3]}])", disk), "flux");
  ASSERT_GT(contour.size(), 50);
  for (const RayRecord& ray : traced(scene_with(disk), contour)) EXPECT_NEAR(ray.flux, 0.3, 1e-6);
}

TEST(Beam, SpreadsAPointIntoItsEllipseAndKeepsTheFlux) {
  const Frame frame = {101, 81, {}, 0.5, {50.5, 40.5}};
  std::array<std::vector<double>, 1> maps = {std::vector<double>(std::size_t{101} * 81)};
  maps[0][40 * 101 + 50] = 1;
  const Beam beam = {8, 3, 30};
  convolve(maps, frame, beam);
  const SkyImage image = {frame, {maps[0]}};
  EXPECT_NEAR(std::accumulate(maps[0].begin(), maps[0].end(), 0.0), 1, 1e-7);
  for (const Point point : beam.outline()) EXPECT_NEAR(image.at(point).i / image.peak_intensity(), 0.5, 0.01);
  // The major axis lies 30° east of north, which is up and to the left.
  EXPECT_NEAR(image.at({-2, 2 * std::sqrt(3)}).i / image.peak_intensity(), 0.5, 0.01);
}

TEST(Beam, ItsEllipseIsDrawnToScale) {
  const Rendering figure = figure_of_layers(R"([{"type": "raster", "dpi": 20, "resolution": 16}])",
                                            {"style.aspect=1", "camera.field_width=40", "style.beam=8",
                                             "style.beam_minor=4", "style.beam_angle=90"});
  const Polyline ellipse = shapes_in<Stroke>(figure).at(0).lines.at(0);
  const auto span = [&](double Point::*part) {
    const auto [low, high] = std::ranges::minmax(ellipse, {}, part);
    return abs(share_of_panel(figure, high).*part - share_of_panel(figure, low).*part);
  };
  EXPECT_NEAR(span(&Point::x), 0.2, 1e-3);
  EXPECT_NEAR(span(&Point::y), 0.1, 1e-3);
}

// Radio astronomers use T = 1.222e6 K·(S/Jy)/((ν/GHz)²·(θ/″)²) for a Gaussian of full width θ, and area
// πθ²/(4 ln 2).
TEST(LightRasters, TheBrightnessTemperatureIsTheRadioAstronomers) {
  const double area = kPi * square(20.0) / (4 * std::numbers::ln2);
  EXPECT_NEAR(light_quantities()[1].value({1 / area}, 230e9) / (1.222e6 / square(230 * 20e-6)), 1, 1e-3);
}

TEST(LightRasters, ShowWhatTheFluxStyleMeasures) {
  for (const char* disk : {R"(disk={"type": "riaf"})", R"(disk={"type": "flow"})"}) {
    const Changes view = with_changes(kSgrA, {disk, "camera.field_width=30", "image.samples=1",
                                              "style.width=25.8", "style.axes=none", "style.font_size=3"});
    const Bitmap shown =
        shapes_in<Bitmap>(
            figure_of_layers(
                R"([{"type": "raster", "resolution": 20, "dpi": 20, "colormap": "grey_reversed", "color_bar": false}])",
                view))
            .at(0);
    const Rendering flux = rendered(with_changes(with_changes({"style.type=figure"}, view),
                                                 {"style.type=flux", "image.width=20", "image.height=20"}));
    const std::vector<double>& light = flux.measurement.value().brightness;
    ASSERT_EQ(shown.rgba.size(), 4 * light.size());
    for (std::size_t i = 0; i < light.size(); ++i)
      EXPECT_NEAR(255 - shown.rgba[4 * i], 255 * light[i] / std::ranges::max(light), 1.5);
  }
}

TEST(LightSeries, TheCurvesAreTheFluxesOfTheFilmsFrames) {
  const std::string keys = R"("duration": 120, "steps": 3, "resolution": 24)";
  const Rendering curve = figure_of_layers(
      R"([{"type": "light_curve", "time_unit": "min", "stokes": ["I", "V"], )" + keys + "}]", kFlare);
  const Rendering loop =
      figure_of_layers(R"([{"type": "qu_loop", "normalized": true, )" + keys + "}]", kFlare);
  const Stokes last = rendered(with_changes(with_changes({"style.type=figure"}, kFlare),
                                            {"style.type=flux", "image.width=24", "image.height=24",
                                             "image.stokes=true", "animation.time=24"}))
                          .measurement.value()
                          .spectrum.at(0)
                          .janskys;
  // GM/c³ is 4.92549 µs for the Sun.
  EXPECT_NEAR(points_named(curve, "flux_I").at(3).x, 120 * 4e6 * 4.92549e-6 / 60, 1e-4);
  EXPECT_NEAR(points_named(curve, "flux_I").at(3).y / last.i, 1, 1e-12);
  EXPECT_NEAR(points_named(curve, "flux_V").at(3).y / last.v, 1, 1e-9);
  EXPECT_LT(length(points_named(loop, "qu_loop").at(3) - 1 / last.i * Point{last.q, last.u}), 1e-12);
}

TEST(LightSeries, InAVerticalFieldThePolarisationLoopsTwiceInAnOrbit) {
  const Polyline loop =
      points_named(figure_of_layers(R"([{"type": "qu_loop", "steps": 16, "resolution": 16}])",
                                    with_changes(kFlare, {"camera.inclination=175"})),
                   "qu_loop");
  double turn = 0;
  for (std::size_t i = 0; i + 1 < loop.size(); ++i)
    turn += std::atan2(dot(perpendicular(loop[i]), loop[i + 1]), dot(loop[i], loop[i + 1]));
  EXPECT_NEAR(turn, -4 * kPi, 0.01);
}

// Seen face-on, a ring of radius r far from the hole appears at about r + 1, as light bends by 2M/r on its
// way out.
TEST(LightSeries, TheCentroidOfAFarSpotCirclesAtItsLensedRadius) {
  const Changes view =
      with_changes(kFlare, {"camera.inclination=0", "camera.field_width=100", "disk.outer_radius=60",
                            "disk.order_gains=[1,0]", "disk.hot_spots.0.radius=40", "disk.hot_spots.0.size=2",
                            "disk.field=[0,0,1]", "image.samples=1"});
  const Polyline path = points_named(
      figure_of_layers(R"([{"type": "centroid", "steps": 4, "resolution": 64}])", view), "centroid");
  ASSERT_EQ(path.size(), 5);
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_NEAR(length(path[i]), 41, 0.3);
    EXPECT_LT(length(perpendicular(path[i]) - path[i + 1]), 0.05);
  }
}

TEST(LightSeries, DumpsAndPanelsKeepTheMassUnitOfTheFiguresFirstDump) {
  const Rendering figure = render_scene(
      read_scene_file(
          "polarized/torus",
          overrides_of(
              {"image.width=100", "units.mjd=57000",
               R"(style={"type": "figure", "layers": [{"type": "light_curve", "resolution": 48, "time_unit": "mjd"}],
                "panels": [{}, {"scene": {"camera": {"field_width": 8}}}]})"})),
      fastest_run());
  const Polyline curve = points_named(figure, "flux_I");
  ASSERT_EQ(curve.size(), 4);
  EXPECT_EQ(curve[0].x, 57000);
  EXPECT_GT(curve[1].x, 57000.1);
  EXPECT_NEAR(curve[0].y, 0.5, 0.01);
  EXPECT_GT(abs(curve[1].y - curve[0].y), 1e-3);
  EXPECT_LT(curve[2].y, 0.3);
  EXPECT_THAT(figure.warnings, ElementsAre(HasSubstr("reaches past camera.field_width")));
}

TEST(LightSeries, ALayerSaysWhatItsSceneLacks) {
  for (
      const auto& [layers, cause] : std::map<std::string, std::string>{
          {R"([{"type": "polarization"}])", "needs polarised light"},
          {R"([{"type": "raster", "channel": "stokes_q", "scale": "log", "scene": {"disk": {"type": "riaf"}}}])",
           "take both signs"},
          {R"([{"type": "centroid"}])", "needs a duration, or a hot spot"},
          {R"([{"type": "raster", "channel": "intensity", "scene": {"disk": {"type": "volume"}}}])",
           "needs janskys"},
          {R"([{"type": "light_curve", "flux_unit": "Jy", "duration": 9}, {"type": "light_curve", "flux_unit": "Jy", "duration": 9, "time_unit": "h"}])",
           "its units are not"}}) {
    const Changes changes = with_changes({"style.type=figure", "style.layers=" + layers}, kSgrA);
    EXPECT_THAT(message_from([&] { scene_with(changes); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace geodesic::internal
