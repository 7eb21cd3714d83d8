// Test helpers for importing the files of Skybox Editor, and for measuring panoramas in its screen values.
#pragma once

#include "geodesic/io/pictures/image_file.h"
#include "geodesic/jobs/import/import_job.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/unused_key_warnings.h"
#include "support/files.h"
#include "support/skies.h"

namespace geodesic::internal {

inline std::string editor_json_of(const std::string& layers) {
  return R"({"version": 2, "layers": [)" + layers + "]}";
}

/// Converts the contents of a file in memory.
inline ImportPlan editor_plan_of(const std::string& bytes) {
  return plan_import_of_bytes(bytes, "nowhere/input", "nowhere/sky.json");
}

/// Renders a scene that `import` wrote, all of whose keys must have an effect.
inline Image imported_panorama(const std::string& json, int width, const std::filesystem::path& folder = {}) {
  const SceneSettings scene = parse_scene(
      json, "imported", overrides_of({set("image.width", width), set("image.height", width / 2)}), folder);
  EXPECT_THAT(unused_key_warnings(scene), ElementsAre());
  Run run = fastest_run();
  run.read_picture = read_image_file;
  return render_scene(scene, run).image;
}

/// Returns a pixel's sRGB values, from 0 to 255.
inline Rgb screen_values_at(const Image& image, int column, int row) {
  const auto encode = [](double light) {
    return 255 *
           (light > 0.0031308 ? 1.055 * std::pow(std::min(light, 1.0), 1 / 2.4) - 0.055 : 12.92 * light);
  };
  const Rgb light = light_at(image, column, row);
  return {encode(light.r), encode(light.g), encode(light.b)};
}

inline Rgb screen_values_towards(const Image& panorama, double longitude, double latitude) {
  return screen_values_at(panorama, static_cast<int>((longitude + 180) / 360 * panorama.width),
                          static_cast<int>((90 - latitude) / 180 * panorama.height));
}

/// Averages a panorama's screen values over the sphere.
inline Rgb mean_screen_values(const Image& panorama) {
  Rgb sum;
  double area = 0;
  for (int row = 0; row < panorama.height; ++row) {
    const double weight = std::sin((row + 0.5) * kPi / panorama.height);
    for (int column = 0; column < panorama.width; ++column)
      sum += weight * screen_values_at(panorama, column, row);
    area += weight * panorama.width;
  }
  return 1 / area * sum;
}

inline testing::AssertionResult is_near_color(Rgb found, Rgb expected, double tolerance) {
  if (std::max((found - expected).largest(), (expected - found).largest()) <= tolerance)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the colour is " << found.r << ", " << found.g << ", " << found.b;
}

}  // namespace geodesic::internal
