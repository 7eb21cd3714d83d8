#include "geodesic/io/vector/cairo_pages.h"
#include "geodesic/physics/geodesics/ray_polyline.h"
#include "geodesic/render/drawing/text.h"
#include "geodesic/render/styles/figure/curves.h"
#include "geodesic/render/styles/figure/figure_style.h"
#include "geodesic/render/styles/figure/labels.h"
#include "geodesic/render/styles/figure/profiles.h"
#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// A world, and single rays through it as `trace` would give them for one image order.
struct View {
  View(double spin, double inclination, const std::vector<std::string>& more = {})
      : scene(make_scene(spin, inclination, more)), tracer(scene.world, fastest_run().isa, counts) {}

  static SceneSettings make_scene(double spin, double inclination, std::vector<std::string> more) {
    more.insert(more.begin(), {set("black_hole.spin", spin), set("camera.inclination", inclination),
                               "disk.see_through=true", "disk.outer_radius=40"});
    return scene_with(more);
  }

  /// The result is NaN where the ray of that order misses the disk.
  double value_at(Point point, int order, std::string_view quantity) const {
    double value = NAN;
    tracer.trace({&point, 1}, {}, [&](std::size_t, const TracedBatch& batch) {
      const Hits& hits = batch.hits;
      for (std::size_t row = 0; row < hits.count; ++row) {
        if (hits.order[row] == order)
          value = quantity == "radius" ? hits.radius[row]
                  : quantity == "flux" ? hits.flux[row]
                                       : 1 / hits.shift[row] - 1;
      }
    });
    return value;
  }

  SceneSettings scene;
  RayCounts counts;
  Tracer tracer;
};

double distance_to(const std::vector<Polyline>& lines, Point point) {
  double least = HUGE_VAL;
  for (const Polyline& line : lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i)
      least = std::min(least, distance_to_segment(point, line[i], line[i + 1]));
  }
  return least;
}

/// `fine` is the same curve at a fortieth of the tolerance. Its points are checked too, so they are the true
/// curve's.
void expect_true_curve(const View& view, const std::vector<Polyline>& lines,
                       const std::vector<Polyline>& fine, int order, const char* quantity, double level) {
  double worst_level = 0;
  double worst_chord = 0;
  for (const auto* set : {&lines, &fine}) {
    for (const Polyline& line : *set) {
      for (const Point& point : line) {
        const double error = std::abs(view.value_at(point, order, quantity) - level);
        worst_level = std::isnan(error) ? HUGE_VAL : std::max(worst_level, error);
        if (set == &fine) worst_chord = std::max(worst_chord, distance_to(lines, point));
      }
    }
  }
  EXPECT_LT(worst_level, 1e-6) << quantity << ' ' << level;
  EXPECT_LT(worst_chord, 1e-3) << quantity << ' ' << level;
  fmt::print("{} {}: level {:.1e}, chord {:.1e}\n", quantity, level, worst_level, worst_chord);
}

bool is_closed(const Polyline& line) { return line.size() > 3 && length(line.front() - line.back()) == 0; }

using Curves = testing::TestWithParam<std::tuple<double, double, int>>;

TEST_P(Curves, IsoradialsAreTrueAndClosed) {
  const auto [spin, inclination, order] = GetParam();
  const View view(spin, inclination);
  const LensMap lens(view.tracer, order);
  for (const double radius : {isco_radius(spin), 20.0}) {
    const Polyline line = isoradial(lens, radius, 4e-4);
    EXPECT_TRUE(is_closed(line));
    expect_true_curve(view, {line}, {isoradial(lens, radius, 1e-5)}, order, "radius", radius);
  }
}

TEST_P(Curves, ContoursAreTrueAndCloseOrEndOnTheDisksEdge) {
  const auto [spin, inclination, order] = GetParam();
  const View view(spin, inclination);
  const LensMap lens(view.tracer, order);
  const Annulus disk = view.scene.world.disk->annulus(spin);
  for (const auto& [quantity, name, level] :
       {std::tuple{DiskQuantity::flux, "flux", 0.01}, {DiskQuantity::redshift, "redshift", 0.2}}) {
    const std::vector<Polyline> lines = contours(lens, disk, quantity, {level}, 4e-4).front();
    ASSERT_FALSE(lines.empty());
    expect_true_curve(view, lines, contours(lens, disk, quantity, {level}, 1e-5).front(), order, name, level);
    for (const Polyline& line : lines) {
      const double end = view.value_at(line.back(), order, "radius");
      EXPECT_TRUE(is_closed(line) || std::min(end - disk.inner_radius, disk.outer_radius - end) < 1e-6);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, Curves,
                         testing::Combine(testing::Values(0, 0.998), testing::Values(0, 80, 89.9),
                                          testing::Values(0, 1, 2)));

TEST(Contours, TheSmallestLoopAroundThePeakIsFound) {
  const View view(0, 80);
  const auto curves = contours(LensMap(view.tracer, 0), {6, 40}, DiskQuantity::flux, {2.805, 2.82}, 4e-4);
  ASSERT_EQ(curves[0].size(), 1);
  EXPECT_TRUE(is_closed(curves[0][0]));
  EXPECT_TRUE(curves[1].empty());
}

TEST(LineProfile, AThinRingSpansTheAnalyticExtremes) {
  // Nearly edge-on, the extreme rays leave along the orbit, with λ = ±r/√(1 − 2/r).
  const Polyline profile =
      line_profile(View(0, 89.9, {"disk.inner_radius=10", "disk.outer_radius=10.00001"}).tracer, 3, 100, {});
  const double speed = 1 / std::sqrt(10.0 - 2);
  EXPECT_NEAR(profile.front().x, std::sqrt(0.7) / (1 + speed), 2e-5);
  EXPECT_NEAR(profile.back().x, std::sqrt(0.7) / (1 - speed), 2e-5);
}

TEST(LineProfile, DoublingTheSamplingMovesItByLittle) {
  for (const auto& [spin, inclination] : {std::pair{0.0, 30.0}, {0.998, 75.0}, {0.9, 85.0}}) {
    const View view(spin, inclination);
    const Polyline coarse = line_profile(view.tracer, 3, 200, {0, 512});
    const Polyline fine = line_profile(view.tracer, 3, 200, {0, 1024});
    double worst = 0;
    for (std::size_t i = 0; i < fine.size(); ++i) worst = std::max(worst, std::abs(fine[i].y - coarse[i].y));
    worst /= std::ranges::max(fine, {}, &Point::y).y;
    EXPECT_LT(worst, 1e-3);
    fmt::print("{:.1e} of the peak\n", worst);
  }
}

/// The mean of `value` over random rays that hit the disk, each weighted by `weight`.
double mean_over_rays(const View& view, const std::function<double(const RayRecord&)>& value,
                      const std::function<double(const RayRecord&)>& weight) {
  double sum = 0;
  double total = 0;
  for (const RayRecord& ray : traced(view.scene, scattered_points(400000, 17))) {
    if (ray.order != 0) continue;
    sum += weight(ray) * value(ray);
    total += weight(ray);
  }
  return sum / total;
}

TEST(Plots, LineAndSpectrumHaveTheMeansOfRandomRays) {
  const View view(0.7, 50, {"disk.outer_radius=15"});
  const Polyline line = line_profile(view.tracer, 2, 200, {0, 128});
  double mean_shift = 0;
  for (const Point& p : line) mean_shift += p.x * p.y * (line[2].x - line[1].x);
  EXPECT_NEAR(mean_shift,
              mean_over_rays(view, &RayRecord::shift,
                             [](const RayRecord& r) { return std::pow(r.shift, 4) / square(r.radius); }),
              2e-3);

  const Polyline spectrum = disk_spectrum(view.tracer, 1e6, {0, 128});
  double mean_frequency = 0;
  for (const Point& p : spectrum) mean_frequency += p.x * p.y * std::log(spectrum[1].x / spectrum[0].x);
  const double kelvin =
      1e6 * mean_over_rays(
                view, [](const RayRecord& r) { return std::pow(r.flux, 0.25); }, &RayRecord::flux);
  EXPECT_NEAR(mean_frequency / (3.83223 * 2.0836619e10 * kelvin), 1, 3e-3);
}

TEST(Plots, DeflectionFallsSteadilyAndMatchesTheSolver) {
  const Polyline curve = deflection_profile(0.998, 1, 30);
  EXPECT_TRUE(std::ranges::is_sorted(curve, std::greater(), &Point::y));
  for (const Point& p : std::span(curve).last(100)) {
    const auto sky = traced_ray(View(0.998, 90, {"disk.type=none"}).scene, {-p.x, 0}).sky;
    EXPECT_NEAR(std::remainder(std::atan2(sky[1], -sky[0]) - p.y * kPi / 180, 2 * kPi), 0, 1e-6);
  }
}

TEST(RayPaths, EndWhereTheSolverSaysTheyHit) {
  const SceneSettings scene = scene_with({"black_hole.spin=0.9"});
  for (const Point ray : scattered_points(60, 10)) {
    const RayRecord hit = traced_ray(scene, ray);
    const RayPolyline path =
        ray_polyline({0.9, distant_observer(80), scene.world.disk->annulus(0.9)}, {ray.x, ray.y, 1}, {});
    ASSERT_EQ(path.fate, hit.fate);
    if (hit.fate != Fate::disk) continue;
    EXPECT_LT(std::hypot(path.points.back()[0] - hit.radius * std::cos(hit.azimuth),
                         path.points.back()[1] - hit.radius * std::sin(hit.azimuth)),
              1e-7);
  }
}

TEST(Labels, TouchNeitherOtherLinesNorEachOther) {
  std::vector<LabelledLine> lines;
  lines.reserve(12);
  for (int i = 0; i < 12; ++i)
    lines.push_back({circle({40, 30}, 3 + 0.15 * i * i), fmt::format("0.{}5", i), i});
  const std::vector<PlacedLabel> labels = place_labels(lines, {0, 0, 80, 60}, {}, {2.4});
  ASSERT_EQ(labels.size(), lines.size());
  for (const PlacedLabel& label : labels) {
    const OrientedBox ink = {label.box.center,
                             label.box.direction,
                             {text_width(lines[label.line].label, {2.4}) / 2, 1.2 * kCapHeight}};
    for (const PlacedLabel& other : labels) {
      if (&other == &label) continue;
      for (const Polyline& line : {lines[other.line].points, other.box.outline(), other.leader})
        EXPECT_TRUE(parts_inside(line, ink).empty());
    }
  }
}

Rendering figure_with(std::vector<std::string> more) {
  more.insert(more.begin(), {"style.type=figure", "image.width=200"});
  return rendered(more);
}

TEST(Figure, ALevelThatOccursNowhereIsAWarning) {
  const Rendering result =
      figure_with({R"(style.layers=[{"type": "isophotes", "levels": [1, 50]}, {"levels": [1.5]}])"});
  EXPECT_THAT(result.warnings,
              ElementsAre(HasSubstr("flux 50 occurs nowhere"), HasSubstr("inside the horizon")));
  EXPECT_THAT(result.figure->table, testing::StartsWith("quantity,level,order,curve,x,y,panel\nflux,1,0,0,"));
}

TEST(Figure, ALegendThatHidesACurveIsAWarning) {
  const auto warnings = [](const char* width) {
    return render_scene(read_scene_file(in_repository("scenes/figures/plots.json"),
                                        overrides_of({width, "image.width=100"})),
                        fastest_run())
        .warnings;
  };
  EXPECT_THAT(warnings("style.width=88"), testing::Contains(HasSubstr("legend")));
  EXPECT_THAT(warnings("style.width=180"), testing::IsEmpty());
}

TEST(Figure, ASpectrumTakesItsTemperatureFromTheUnits) {
  const auto first_frequency = [](const char* mass) {
    const Rendering result =
        figure_with({R"(style.layers=[{"type": "spectrum", "samples": 16}])", mass, "style.title=M_{☉}"});
    EXPECT_THAT(result.warnings, testing::IsEmpty());
    return std::stod(rows_of(result.figure->table)[0].at("x"));
  };
  EXPECT_NEAR(first_frequency("units.mass=10") / first_frequency("units.mass=1e9"), 100, 1);
}

TEST(Figure, LuminetsFiguresHaveRoomForEveryLabelAtBothColumnWidths) {
  for (int number = 5; number <= 10; ++number) {
    for (const char* width : {"style.width=88", "style.width=180"}) {
      const auto scene =
          read_scene_file(in_repository(fmt::format("scenes/figures/luminet-{:02}.json", number)),
                          overrides_of({width, "image.width=100"}));
      EXPECT_THAT(render_scene(scene, fastest_run()).warnings, testing::IsEmpty()) << number;
    }
  }
}

TEST(Figure, ATitleStaysTextAndFilesRepeat) {
  const std::vector<std::string> changes = {R"(style.title=</title><b> & "q")",
                                            R"(style.layers=[{"type": "raster", "dpi": 20}])"};
  const Drawing first = figure_with(changes).figure->drawing;
  EXPECT_THAT(svg_of(first), AllOf(HasSubstr("<title>&#60;/title&#62;&#60;b&#62; &#38; &#34;q&#34;</title>"),
                                   HasSubstr(R"(width="88mm")")));
  const Drawing second = figure_with(changes).figure->drawing;
  EXPECT_EQ(svg_of(second), svg_of(first));
  EXPECT_EQ(pdf_of(second), pdf_of(first));
  EXPECT_TRUE(can_draw("αβΩ µ 𝑟 ∞", {1}));
}

TEST(Figure, APanelOverridesTheScene) {
  const auto rows = rows_of(figure_with({R"(style.layers=[{"levels": ["isco"]}])",
                                         R"(style.panels=[{}, {"scene": {"black_hole": {"spin": 0.9}}}])"})
                                .figure->table);
  EXPECT_NEAR(std::stod(rows.front().at("level")), 6, 1e-9);
  EXPECT_NEAR(std::stod(rows.back().at("level")), 2.32088304176, 1e-9);
  EXPECT_EQ(rows.back().at("panel"), "1");
}

TEST(Figure, ErrorsAreFoundWhenTheSceneIsRead) {
  for (const auto& [change, cause] : std::map<std::string, std::string>{
           {R"(style.panels=[{"scene": {"camera": {"inclinaton": 3}}}])", R"(did you mean "inclination"?)"},
           {R"(style.layers=[{}, {"type": "spectrum"}])", "style.layers.1: its axes"},
           {R"(style.layers=[{"level": [3]}])", R"(did you mean "levels"?)"},
           {R"(style.layers=[{"type": "points", "file": "lost.csv"}])", "lost.csv: cannot read"},
           {"style.axis_unit=uas", "units.mass"},
           {"camera.type=pinhole", "distant camera"}}) {
    const std::vector<std::string> changes = {"style.type=figure", change};
    EXPECT_THAT(message_from([&] { scene_with(changes); }), HasSubstr(cause));
  }
}

TEST(Figure, APointsFileIsBesideItsSceneAndKeepsItsHash) {
  const Scratch scratch;
  scratch.write("p.csv", "x,y\n1,2\n");
  const SceneSettings scene = read_scene_file(scratch.write(
      "s.json", R"({"style": {"type": "figure", "layers": [{"type": "points", "file": "p.csv"}]}})"));
  EXPECT_EQ(std::get<PointsLayer>(as<FigureStyle>(scene.style).layers[0]).points.at(0).y, 2);
  scratch.write("p.csv", "x,y\n1,3\n");
  EXPECT_THAT(message_from([&] { read_scene_file(scratch.write("s.json", scene_json(scene))); }),
              HasSubstr("p.csv has changed"));
}

}  // namespace
}  // namespace geodesic::internal
