// Checks that imported skies look as they do in Skybox Editor. Each expected value is either measured in the
// editor's own export of such a layer, or worked out from OpenGL's blend equation.
#include "support/editor_files.h"

namespace geodesic::internal {
namespace {

Image editor_panorama(const std::string& layers, int width = 128) {
  return imported_panorama(editor_plan_of(editor_json_of(layers)).files.back().bytes, width);
}

Rgb editor_mean(const std::string& layers) { return mean_screen_values(editor_panorama(layers)); }

/// Returns a layer of noise that has one colour everywhere.
std::string flat_editor_layer(Rgb color, const std::string& more_keys = R"("seed": 0)", double alpha = 1) {
  const std::string json =
      fmt::format(R"({{"r": {}, "g": {}, "b": {}, "a": {}}})", color.r, color.g, color.b, alpha);
  return fmt::format(R"({{"type": "noise", "innerColor": {0}, "outerColor": {0}, {1}}})", json, more_keys);
}

std::string editor_factors(const std::string& source, const std::string& destination) {
  return fmt::format(R"("sourceBlendFactor": "{}", "destBlendFactor": "{}")", source, destination);
}

double editor_red_towards(const Image& panorama, double longitude, double latitude) {
  return screen_values_towards(panorama, longitude, latitude).r;
}

TEST(EditorLook, ADisksNearEdgeAndBrightSideFollowItsTilt) {
  // The near edge covers the upper part of the shadow if `up` is 1, and the right is bright if `right` is 1.
  for (const auto& [tilt, up, right] : {std::tuple{70, 1, 1}, {110, -1, 1}, {-70, -1, -1}}) {
    const Image sky = editor_panorama(fmt::format(
        R"({{"type": "blackhole", "apparentSize": 0.25, "discTiltDeg": {}, "discDoppler": 1, "photonRing": 0}})",
        tilt));
    EXPECT_GT(editor_red_towards(sky, 1, up * 12), editor_red_towards(sky, 1, -up * 7) + 40) << tilt;
    EXPECT_GT(screen_values_towards(sky, right * 27, up * 4).g,
              screen_values_towards(sky, -right * 27, up * 4).g + 40)
        << tilt;
  }
}

TEST(EditorLook, ADiskReachesAsFarAsOnTheEditorsFlatSquare) {
  const Image sky = editor_panorama(
      R"({"type": "blackhole", "apparentSize": 0.2, "discOuter": 4, "discTiltDeg": 80, "discDoppler": 0})");
  const double edge = std::atan(0.2 * 4) / kDegree;
  EXPECT_GT(editor_red_towards(sky, edge - 5, 2), 30);
  for (int latitude = -30; latitude <= 30; latitude += 2)
    EXPECT_LT(editor_red_towards(sky, edge + 8, latitude), 2) << latitude;
}

TEST(EditorLook, AGalaxySpinsClockwiseAndOtherLayersAnticlockwise) {
  const auto rise = [](const std::string& layer) {
    const Image sky = editor_panorama(layer);
    return editor_red_towards(sky, 18, 15) - editor_red_towards(sky, 18, -15);
  };
  EXPECT_LT(rise(R"({"type": "galaxy", "dirLatDeg": 0, "apparentSize": 0.9, "tiltDeg": 75, "spinDeg": 40})"),
            -20);
  EXPECT_GT(
      rise(R"({"type": "sprite", "texture": "proc:galaxy-edgeon", "apparentSize": 1, "rotationDeg": 40})"),
      20);
  EXPECT_GT(rise(R"({"type": "planet", "dirLonDeg": 0, "dirLatDeg": 0, "apparentSize": 0.55, "ringAmount": 1,
                     "ringTiltDeg": 15, "rotationDeg": 40})"),
            20);
  EXPECT_GT(rise(R"({"type": "blackhole", "apparentSize": 0.15, "discTiltDeg": 85, "discSpinDeg": 40})"), 20);
}

TEST(EditorLook, RidgedNoiseRunsFromAHalfToOneBeforeTheShelf) {
  const std::string ridged = R"({"type": "noise", "noiseType": "ridged", "scale": 4, "seed": 3)";
  EXPECT_NEAR(editor_mean(ridged + "}").r, 214, 3);
  EXPECT_NEAR(editor_mean(ridged + R"(, "shelfAmount": 0.5})").r, 2 * 214 - 255, 6);
}

TEST(EditorLook, NoiseHasTheEditorsCloudsAndSpread) {
  // These values were read from the editor's own export of this layer, at 512 by 256 pixels.
  const Image ridges =
      editor_panorama(R"({"type": "noise", "noiseType": "ridged", "scale": 4, "octaves": 2})", 512);
  for (const auto& [column, row, red] : {std::tuple{40, 60, 194},
                                         {100, 79, 235},
                                         {160, 98, 199},
                                         {220, 117, 192},
                                         {280, 136, 184},
                                         {340, 155, 236},
                                         {400, 174, 182},
                                         {460, 193, 174}})
    EXPECT_NEAR(screen_values_at(ridges, column, row).r, red, 6) << column << ", " << row;
  const auto spread_of = [](NoiseBasis basis) {
    const Noise noise({.scale = 9, .octaves = 2, .gain = 0.5, .basis = basis}, 1);
    double squares = 0;
    for (const Point p : scattered_points(8000, 9))
      squares += square(noise.at({p.x, p.y, p.x * p.y}, 0) - 0.5);
    return std::sqrt(squares);
  };
  EXPECT_NEAR(spread_of(NoiseBasis::native) / spread_of(NoiseBasis::spacescape), 1.45, 0.08);
}

TEST(EditorLook, EveryPairOfColourFactorsBlendsAsInOpenGl) {
  const Rgb below = {0.5, 0.3, 0.1};
  const Rgb color = {0.2, 0.4, 0.6};
  const std::map<std::string, Rgb> weights = {
      {"one", kWhiteLight},        {"zero", {}},
      {"src_colour", color},       {"one_minus_src_colour", kWhiteLight - color},
      {"dest_colour", below},      {"one_minus_dest_colour", kWhiteLight - below},
      {"dest_alpha", kWhiteLight}, {"one_minus_dest_alpha", {}}};
  for (const auto& [source, of_source] : weights) {
    for (const auto& [destination, of_destination] : weights) {
      const Image sky = editor_panorama(
          flat_editor_layer(below) + ',' + flat_editor_layer(color, editor_factors(source, destination)), 2);
      EXPECT_TRUE(
          is_near_color(screen_values_at(sky, 0, 0), 255 * (of_source * color + of_destination * below), 1))
          << source << " with " << destination;
    }
  }
}

TEST(EditorLook, NoiseKeepsTheLayersBelowByItsAlpha) {
  const Rgb below = {0.9, 0.5, 0.1};
  const Rgb own = {0, 0.2, 0.8};
  const std::string noise = R"("scale": 5, "powerAmount": 0.5)";
  const double alpha = editor_mean(R"({"type": "noise", )" + noise + "}").r / 255;
  EXPECT_NEAR(alpha, 52.0 / 204, 0.01);
  const std::string dust =
      flat_editor_layer(own, noise + ',' + editor_factors("one_minus_src_alpha", "src_alpha"));
  EXPECT_TRUE(is_near_color(editor_mean(flat_editor_layer(below) + ',' + dust),
                            255 * (alpha * below + (1 - alpha) * own), 1.5));
}

TEST(EditorLook, OrangeDustLeavesBlue) {
  const std::string dust = R"({"type": "noise", "scale": 6, "innerColor": {"r": 1, "g": 0.5, "b": 0}, )" +
                           editor_factors("zero", "one_minus_src_colour") + '}';
  EXPECT_TRUE(
      is_near_color(editor_mean(flat_editor_layer(0.8 * kWhiteLight) + ',' + dust), {102, 153, 204}, 2));
}

TEST(EditorLook, NoiseWeightedByItsOwnAlphaIsSquared) {
  EXPECT_NEAR(editor_mean(R"({"type": "noise", "scale": 6, )" + editor_factors("src_alpha", "one") + '}').g,
              65, 2);
}

TEST(EditorLook, TheHdrMultiplierScalesScreenValues) {
  EXPECT_NEAR(editor_mean(flat_editor_layer(0.8 * kWhiteLight, R"("hdrMultiplier": 0.5)")).g, 102, 0.5);
}

TEST(EditorLook, AColoursAlphaCountsOnlyForParticlesWhoseFactorsReadIt) {
  EXPECT_TRUE(is_near_color(editor_mean(flat_editor_layer({0.2, 1, 0.6}, R"("seed": 1)", 0.25)),
                            {51, 255, 153}, 0.5));
  const std::string stop = R"("color": {"r": 0.4, "g": 0.4, "b": 0.4, "a": 0})";
  EXPECT_NEAR(
      editor_mean(
          fmt::format(R"({{"type": "noise", "colorRamp": [{{"t": 0, {0}}}, {{"t": 1, {0}}}]}})", stop))
          .r,
      102, 0.5);
  for (const char* keys : {R"("type": "points", "numPoints": 300, "pointSize": 4)",
                           R"("type": "billboards", "minSize": 0.1, "maxSize": 0.1)"}) {
    const auto mean = [&](double alpha, const char* source) {
      const std::string grey = fmt::format(R"({{"r": 0.5, "g": 0.5, "b": 0.5, "a": {}}})", alpha);
      return editor_mean(fmt::format(R"({{{0}, "nearColor": {1}, "farColor": {1}, {2}}})", keys, grey,
                                     editor_factors(source, "one")))
          .g;
    };
    EXPECT_NEAR(mean(0.25, "one") / mean(1, "one"), 1, 1e-3) << keys;
    EXPECT_NEAR(mean(0.25, "src_alpha") / mean(1, "src_alpha"), 0.25, 0.06) << keys;
  }
}

TEST(EditorLook, StarsTakeEvenlyDrawnColoursBetweenNearAndFar) {
  const std::string stars = R"({"type": "points", "numPoints": 1000, "pointSize": 3)";
  const std::string colors =
      R"(, "nearColor": {"r": 0.2, "g": 0.6, "b": 1}, "farColor": {"r": 0.6, "g": 0.2, "b": 0})";
  const double white = editor_mean(stars + R"(, "farColor": {"r": 1, "g": 1, "b": 1}})").g;
  EXPECT_TRUE(is_near_color(1 / white * editor_mean(stars + colors + '}'), {0.4, 0.4, 0.5}, 0.03));
  EXPECT_TRUE(is_near_color(1 / white * editor_mean(stars + '}'), 0.5 * kWhiteLight, 0.03));
  const std::string thermal = stars + R"(, "colorMode": "blackbody")";
  EXPECT_EQ(largest_difference(editor_panorama(thermal + '}'), editor_panorama(thermal + colors + '}')), 0);
}

TEST(EditorLook, StarsHoldAsMuchLightAsTheEditors) {
  // In the editor's export at this size, 1500 such stars with a red of 1 give a mean red of 3.2.
  const Image sky = editor_panorama(
      R"({"type": "points", "seed": 5, "numPoints": 1500, "pointSize": 4, "farColor": {"r": 1}})", 512);
  EXPECT_NEAR(mean_screen_values(sky).r, 3.2, 0.2);
}

// Release 0.1.0 imported some layers wrongly, but the scenes that it wrote must not change. These are in the
// form that it wrote, and the colours are those that it rendered.
TEST(EditorLook, ScenesFromTheReleasedImporterKeepTheirLook) {
  const auto nebula = [](const char* outer, const char* inner, const char* keys) {
    return fmt::format(R"({{"type": "nebula", "octaves": 2, "gain": 0.5, "warp": 0, "shelf": 0, "ceiling": 1,
        "seed": 0, "colors": [{{"at": 0, "color": "{}"}}, {{"at": 1, "color": "{}"}}], {}}})",
                       outer, inner, keys);
  };
  const auto flat = [&](const char* color) {
    return nebula(color, color, R"("scale": 1, "power": 1, "solid": true)") + ',';
  };
  const std::vector<std::pair<std::string, Rgb>> cases = {
      {nebula("#000000", "#ff8040", R"("scale": 4, "ridged": true, "power": 1, "solid": true)"),
       {147, 74, 37}},
      {flat("#cc9966") + nebula("#000000", "#000000", R"("scale": 5, "power": 2, "blend": "normal")"),
       {178, 133, 88}},
      {flat("#cccccc") + nebula("#000000", "#ff8000", R"("scale": 5, "power": 1, "blend": "normal")"),
       {174, 155, 148}},
      {nebula("#cccccc", "#cccccc", R"("scale": 1, "power": 1, "solid": true, "brightness": 0.466516)"),
       {145, 145, 145}}};
  for (const auto& [layers, mean] : cases) {
    const std::string scene = R"({"version": 1, "black_hole": {"present": false}, "style": {"type": "color"},
        "camera": {"type": "equirectangular"}, "sky": {"layers": [)" +
                              layers + "]}}";
    EXPECT_TRUE(is_near_color(mean_screen_values(imported_panorama(scene, 256)), mean, 1.5)) << layers;
  }
}

}  // namespace
}  // namespace geodesic::internal
