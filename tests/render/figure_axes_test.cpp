#include "geodesic/render/drawing/geometry.h"
#include "geodesic/scene/scene_file.h"
#include "support/figures.h"

namespace geodesic::internal {
namespace {

class FigureAxes : public testing::Test {
 protected:
  Rendering with_points(const std::string& rows, const std::vector<std::string>& changes) {
    return figure_of_layers(
        fmt::format(R"([{{"type": "points", "file": "{}"}}])", scratch.write("p.csv", "x,y\n" + rows)),
        changes);
  }

  static Point marker_share(const Rendering& figure, std::size_t index) {
    return share_of_panel(figure, shapes_in<Discs>(figure).at(0).centers.at(index));
  }

  Scratch scratch;
};

std::vector<std::string> labels_on(const Axis& axis) {
  std::vector<std::string> labels;
  for (const Tick& tick : axis.ticks(4)) {
    if (!tick.label.empty()) labels.push_back(tick.label);
  }
  return labels;
}

TEST_F(FigureAxes, OnLogarithmicAxesEqualRatiosAreEqualSteps) {
  const Rendering figure =
      with_points("1e9,1\n1e10,4\n1e11,16\n", {"style.x_scale=log", "style.y_scale=log"});
  EXPECT_THAT(figure.warnings, testing::IsEmpty());
  EXPECT_LT(length(marker_share(figure, 1) - Point{0.5, 0.5}), 1e-9);
  EXPECT_LT(length(marker_share(figure, 0) + marker_share(figure, 2) - Point{1, 1}), 1e-9);
}

TEST_F(FigureAxes, ErrorBarsSpanTheirColumnsValues) {
  const std::string file = scratch.write("e.csv", "x,y,dy\n0,0,3\n");
  const Rendering figure =
      figure_of_layers(R"([{"type": "points", "y_error_column": "dy", "file": ")" + file + "\"}]",
                       {"camera.field_width=24", "camera.center=[0,0]"});
  const Polyline bar = shapes_in<Stroke>(figure).at(0).lines.at(0);
  EXPECT_LT(length(share_of_panel(figure, bar.front()) - Point{0.5, 0.25}), 1e-9);
  EXPECT_LT(length(share_of_panel(figure, bar.back()) - Point{0.5, 0.75}), 1e-9);
}

TEST_F(FigureAxes, EastIsToTheLeft) {
  // One M is 3.819 µas, so the frame is 76.38 µas wide and 38.19 high.
  const Rendering figure =
      with_points("19.095,9.5475\n", {"style.axis_unit=ra_dec", "units.mass=6.5e9", "units.distance=16.8e6",
                                      "camera.field_width=20", "camera.center=[0,0]"});
  EXPECT_LT(length(marker_share(figure, 0) - Point{0.25, 0.75}), 1e-4);
  EXPECT_THAT(labels_on({.min = -20, .max = 10, .is_reversed = true}), ElementsAre("10", "0", "−10", "−20"));
}

TEST_F(FigureAxes, UnitsTakeAPrefixAndBareNumbersAPowerOfTen) {
  Axis flux = {0, 0.004, AxisScale::linear, "S", "Jy"};
  flux.fit_exponent(flux.magnitude());
  EXPECT_EQ(flux.title(), "S (mJy)");
  EXPECT_THAT(labels_on(flux), ElementsAre("0", "1", "2", "3", "4"));
  Axis temperature = {0, 6e10, AxisScale::linear, "T", "K"};
  temperature.fit_exponent(temperature.magnitude());
  EXPECT_EQ(temperature.title(), "T (10^{9} K)");
  Axis bare = {.min = 0, .max = 1.6e12, .may_use_powers = true};
  bare.fit_exponent(bare.magnitude());
  EXPECT_THAT(labels_on(bare), ElementsAre("0", "5×10^{11}", "1×10^{12}", "1.5×10^{12}"));
}

TEST_F(FigureAxes, APanelsLabelReplacesTheFigures) {
  const auto hash = [](const std::vector<std::string>& changes) {
    return pixel_hash(figure_of_layers("[{}]", changes).image);
  };
  EXPECT_NE(hash({"style.x_label=b"}), hash({}));
  EXPECT_EQ(hash({"style.x_label=b"}), hash({"style.x_label=a", R"(style.panels=[{"x_label": "b"}])"}));
}

TEST_F(FigureAxes, ALogarithmicSkyIsRefused) {
  EXPECT_THAT(message_from([] {
                scene_with({"style.type=figure", R"(style.panels=[{"y_scale": "log"}])"});
              }),
              HasSubstr("style.panels.0.y_scale: the values on this axis take both signs"));
}

TEST_F(FigureAxes, ALayerWhollyOutsideTheFrameIsAWarning) {
  const auto outside = ElementsAre("style.layers.0: this layer lies wholly outside the frame");
  EXPECT_THAT(with_points("500,0\n", {}).warnings, outside);
  EXPECT_THAT(figure_of_layers(R"([{"levels": [500]}])", {"camera.inclination=10"}).warnings, outside);
  EXPECT_THAT(figure_of_layers(R"([{"type": "shadow"}])", {"camera.center=[100,0]"}).warnings, outside);
  EXPECT_THAT(
      figure_of_layers(R"([{"type": "raster", "dpi": 10, "scene": {"camera": {"center": [99, 0]}}}])", {})
          .warnings,
      outside);
  EXPECT_THAT(
      figure_of_layers(R"([{"type": "flux_profile"}])", {R"(style.panels=[{"x_min": 1e4, "x_max": 1e5}])"})
          .warnings,
      outside);
  // This frame is inside the shadow, whose hatching shows.
  EXPECT_THAT(figure_of_layers(R"([{"type": "shadow"}])", {"camera.field_width=1"}).warnings,
              testing::IsEmpty());
}

TEST(FigurePlunge, JoinsEachOrbitToTheRemnantWithoutAKink) {
  const Rendering chirp =
      render_scene(read_scene_file("figures/chirp", overrides_of({"image.width=100"})), fastest_run());
  std::map<std::string, Polyline> curves;
  for (const CsvRow& row : rows_of(chirp.figure.value().table))
    curves[row.at("quantity") + row.at("level")].push_back({std::stod(row.at("x")), std::stod(row.at("y"))});
  for (const std::string body : {"0", "1"}) {
    const Polyline& orbit = curves.at("orbit" + body);
    const Polyline& plunge = curves.at("plunge" + body);
    const Point before = orbit.back() - orbit[orbit.size() - 2];
    const Point after = plunge[1] - plunge[0];
    EXPECT_LT(length(plunge.front() - orbit.back()), 0.1);
    EXPECT_GT(dot(before, after) / (length(before) * length(after)), 0.99);
    EXPECT_LT(length(plunge.back() - curves.at("orbit2").back()), 0.01);
  }
}

}  // namespace
}  // namespace geodesic::internal
