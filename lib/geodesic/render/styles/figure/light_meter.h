// Measures the light of a scene for a figure's layers, as images and as series in time.
#pragma once

#include <map>

#include "geodesic/render/styles/figure/beam.h"
#include "geodesic/render/styles/figure/series_layers.h"
#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

struct RenderContext;

/// The light on a grid of pixels: in Jy per pixel if the scene measures janskys, or else in units of F_max.
struct SkyImage {
  Frame frame;
  /// Stokes I, Q, U and V, row by row from the top. The last three are empty if the light is not polarised.
  std::array<std::vector<double>, 4> maps;

  Stokes pixel(int column, int row) const;
  /// Interpolates bilinearly at a point of the image plane.
  Stokes at(Point point) const;
  double peak_intensity() const { return std::ranges::max(maps[0]); }
};

/// The light of the whole picture at one time.
struct LightSample {
  double time;  ///< In M.
  Stokes flux;
  std::optional<Point> centroid;  ///< The mean position, weighted by intensity. Darkness has none.
  double edge_intensity = 0;      ///< The mean of the outermost pixels, over that of all pixels.
};

/// Whether a world's light has any Q, U and V.
bool has_polarized_light(const World& world);

/// It keeps what it has measured, so that the layers of one scene share their rays.
class LightMeter {
 public:
  /// `figure` is the scene that `scene` is derived from, and must outlive the meter.
  LightMeter(SceneSettings scene, const SceneSettings& figure, const RenderContext& context)
      : scene_(std::move(scene)), figure_(figure), context_(context) {}

  /// Measures the camera's field of view, in a picture whose longer side has `resolution` pixels. Unless
  /// `in_janskys`, the light is the bolometric flux even if the scene has physical units.
  SkyImage image(int resolution, double aspect, const std::optional<Beam>& beam, bool in_janskys = true);
  /// Measures a square as wide as the field of view, at each of the layer's times or in each dump of a
  /// series.
  const std::vector<LightSample>& series(const SeriesLayer& layer);

 private:
  void solve_mass_unit();
  SceneSettings scene_of_size(int width, int height);
  SkyImage measured(const SceneSettings& scene) const;
  std::vector<LightSample> at_times(const SceneSettings& scene, const std::vector<double>& times) const;
  std::vector<LightSample> in_dumps(SceneSettings scene) const;

  SceneSettings scene_;
  const SceneSettings& figure_;
  const RenderContext& context_;
  std::map<std::tuple<int, double, bool>, SkyImage> images_;
  std::map<std::pair<int, std::vector<double>>, std::vector<LightSample>> series_;
};

}  // namespace geodesic::internal
