// Checks the keys that paint a sky as games do, and the rules by which a layer's keys have no effect.
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/unused_key_warnings.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

/// `keys` are those of the only layer.
SceneSettings scene_of_one_layer(const std::string& keys, int width, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"black_hole.present=false", "camera.type=equirectangular",
                             set("image.width", width), set("image.height", width / 2)});
  return sky_scene("[{" + keys + "}]", more);
}

/// Returns the share of the sphere that a white layer covers.
double covered_share_of(const Image& panorama) {
  double sum = 0;
  for (int row = 0; row < panorama.height; ++row) {
    for (int column = 0; column < panorama.width; ++column)
      sum += light_at(panorama, column, row).g * std::sin((row + 0.5) * kPi / panorama.height);
  }
  return sum * kPi / 2 / (panorama.width * panorama.height);
}

TEST(SkyKeys, TheBlendSpaceDecidesWhatIsAdded) {
  const auto sum = [](const char* space) {
    const std::string grey = R"({"solid": true, "colors": [{"color": "#666666"}]})";
    return light_at(image_of(sky_scene(fmt::format("[{0}, {0}]", grey),
                                       {"black_hole.present=false", set("sky.blend_space", space)})),
                    0, 0)
        .g;
  };
  EXPECT_NEAR(sum("linear"), 2 * std::pow((0.4 + 0.055) / 1.055, 2.4), 1e-5);
  EXPECT_NEAR(sum("srgb"), std::pow((0.8 + 0.055) / 1.055, 2.4), 1e-5);
}

TEST(SkyKeys, ADotsLightIsTheIntegralOfItsProfileOverPixels) {
  const std::string dots = R"("type": "dots", "count": 200, "sizes": [4, 4], "colors": [])";
  const double pixels_per_dot = kPi * square(2.0) * (1 - std::exp(-3.5)) / 3.5;
  for (const int width : {64, 128}) {
    const double expected = 200 * pixels_per_dot * square(2 * kPi / width) / (4 * kPi);
    EXPECT_NEAR(covered_share_of(image_of(scene_of_one_layer(dots, width))) / expected, 1, 0.03) << width;
  }
}

TEST(SkyKeys, BillboardsCoverTheSolidAngleOfTheirSquares) {
  const std::string squares =
      R"("type": "billboards", "count": 30, "sizes": [10, 10], "colors": [], "pictures": [{"shape": "square"}])";
  const double expected = 30 * std::asin(square(std::sin(10 * kDegree))) / kPi;
  EXPECT_NEAR(covered_share_of(image_of(scene_of_one_layer(squares, 192))) / expected, 1, 0.04);
}

TEST(SkyKeys, GodotsPresetFitsTheUsualOpenGlSkybox) {
  // An object lies 25° to the right of the view and 15° above it. The camera looks down −Z, with +Y up.
  const Vec3 view = {std::sin(25 * kDegree), std::tan(15 * kDegree), -std::cos(25 * kDegree)};
  const auto looked_up = [](const char* preset, Vec3 r) {
    const Image strip = image_of(
        sky_scene(R"([{"type": "sprite", "shape": "square", "size": 8, "longitude": 25, "latitude": 15}])",
                  {"black_hole.present=false", "camera.type=cubemap", set("camera.preset", preset),
                   "image.height=32"}));
    // These are the rules for the faces +Z and −Z in table 8.19 of the OpenGL 4.6 core specification.
    return light_at(strip, (r.z > 0 ? 4 : 5) * 32 + static_cast<int>(16 * (r.x / r.z + 1)),
                    static_cast<int>(16 * (1 - r.y / std::abs(r.z))))
        .g;
  };
  EXPECT_GT(looked_up("godot", view), 0.9);
  EXPECT_EQ(looked_up("opengl", view), 0);
  EXPECT_GT(looked_up("opengl", {view.x, view.y, -view.z}), 0.9);
}

/// In a layer with the keys `layer`, each of `changes` has an effect, but not after the assignment `off`.
struct SwitchedLayerKeys {
  std::string layer, off;
  std::vector<std::string> changes;
};

std::vector<SwitchedLayerKeys> switched_layer_keys() {
  const std::string nebula = R"("octaves": 2, "scale": 0.7, "shelf": 0, "ridged": true)";
  const std::string stars =
      R"("type": "stars", "count": 9, "faintest": 0, "band": 1, "halo_size": 30, "spike_size": 80)";
  const std::string planet = R"("type": "planet", "size": 35, "rings": 1)";
  const std::string glow = R"("type": "sprite", "shape": "glow", "size": 60, "spikes": 3)";
  const std::string dots =
      R"("type": "dots", "count": 9, "band": 1, "blend": "factors", "source_factor": "source_alpha")";
  return {{nebula, "ridged=false", {"ridge_offset=0.8"}},
          {nebula, "warp=0", {"warp_scale=0.5"}},
          {nebula, "octaves=1", {"gain=0.3", "lacunarity=1.5"}},
          {nebula + R"(, "masks": [{"type": "band"}])",
           "masks.0.amount=0",
           {"masks.0.width=40", "masks.0.invert=true"}},
          {stars, "band=0", {"band_width=40"}},
          {stars, "halo=0", {"halo_size=50"}},
          {stars, "spikes=0", {"spike_light=1", "spike_size=60", "spike_angle=30"}},
          {stars, "spike_light=0", {"spikes=3"}},
          {stars, "flare_magnitude=-2", {"halo=2", "spikes=3"}},
          {R"("type": "galaxy", "size": 60)",
           "arms=0",
           {"seed=2", "windings=2", "dust=0", "arm_temperature=5000"}},
          {R"("type": "sun", "size": 30)", "corona=0", {"corona_size=2"}},
          {planet, "atmosphere=0", {"atmosphere_color=#ff0000"}},
          {planet, "rings=0", {"ring_radii=[1.2, 2]", "ring_color=#ff0000"}},
          {planet, "phase=0", {"light_angle=90"}},
          {glow, "shape=dust", {"core=0.4", "falloff=1"}},
          {glow, "spikes=0", {"spike_angle=30"}},
          {dots, "band=0", {"band_power=4"}},
          {dots, "source_factor=one", {"alphas=[0.5, 0.5]", "alpha_scale=2"}},
          {dots, "colors=[]", {"random_colors=true", "distance_power=3"}},
          {dots, "blend=add", {"source_factor=zero"}}};
}

TEST(SkyKeys, AKeyThatIsSwitchedOffChangesNothingAndDrawsAWarning) {
  for (const SwitchedLayerKeys& keys : switched_layer_keys()) {
    for (const bool is_off : {false, true}) {
      std::vector<std::string> assignments = {"image.samples=1"};
      if (is_off) assignments.push_back("sky.layers.0." + keys.off);
      const SceneSettings base = scene_of_one_layer(keys.layer, 24, assignments);
      const std::string hash = pixel_hash(image_of(base));
      for (const std::string& change : keys.changes) {
        const SceneSettings changed =
            parse_scene(scene_json(base), "s", overrides_of({"sky.layers.0." + change}));
        const auto names_it = [](const std::string& warning) { return warning.starts_with("--set"); };
        EXPECT_EQ(std::ranges::any_of(unused_key_warnings(changed), names_it), is_off)
            << keys.off << ' ' << change;
        EXPECT_EQ(pixel_hash(image_of(changed)) == hash, is_off) << keys.off << ' ' << change;
      }
    }
  }
}

TEST(SkyKeys, ACatalogueReplacesTheKeysOfRandomStars) {
  const auto warnings = [](const std::string& change) {
    return unused_key_warnings(read_scene_file("skies/orion", overrides_of({change})));
  };
  EXPECT_THAT(warnings("sky.layers.orion.faintest=3"),
              ElementsAre(HasSubstr("the stars come from a catalogue")));
  EXPECT_THAT(warnings("sky.layers.orion.flare_magnitude=-5"), ElementsAre());
}

}  // namespace
}  // namespace geodesic::internal
