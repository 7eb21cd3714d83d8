#include "geodesic/render/styles/figure/light_meter.h"

#include "geodesic/base/core/parallel.h"
#include "geodesic/render/camera/distant_camera.h"
#include "geodesic/render/styles/flux/flux_style.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {
namespace {

/// The image must be square.
LightSample summary_of(const SkyImage& image, double time) {
  Stokes flux;
  Point moment;
  double on_edge = 0;
  const int side = image.frame.width;
  for (int row = 0; row < image.frame.height; ++row) {
    for (int column = 0; column < image.frame.width; ++column) {
      const Stokes light = image.pixel(column, row);
      flux = flux + light;
      moment = moment + light.i * image.frame.pixel_center(column, row);
      if (std::min(row, column) == 0 || std::max(row, column) == side - 1) on_edge += light.i;
    }
  }
  if (flux.i <= 1e-200) return {time, flux, std::nullopt};
  return {time, flux, 1 / flux.i * moment, on_edge / flux.i * side * side / (4 * (side - 1))};
}

}  // namespace

Stokes SkyImage::pixel(int column, int row) const {
  const auto index =
      static_cast<std::size_t>(std::clamp(row, 0, frame.height - 1)) * static_cast<std::size_t>(frame.width) +
      static_cast<std::size_t>(std::clamp(column, 0, frame.width - 1));
  if (maps[1].empty()) return {maps[0][index]};
  return {maps[0][index], maps[1][index], maps[2][index], maps[3][index]};
}

Stokes SkyImage::at(Point point) const {
  const Point place = frame.in_pixels(point) - Point{0.5, 0.5};
  const Point corner = {std::floor(place.x), std::floor(place.y)};
  const Point share = place - corner;
  const auto along_row = [&](int row) {
    const int column = static_cast<int>(corner.x);
    return (1 - share.x) * pixel(column, row) + share.x * pixel(column + 1, row);
  };
  return (1 - share.y) * along_row(static_cast<int>(corner.y)) +
         share.y * along_row(static_cast<int>(corner.y) + 1);
}

bool has_polarized_light(const World& world) {
  return measures_janskys(world, world.units) &&
         (world.disk->info().has_polarized_medium || world.disk->atmosphere().scatters());
}

/// The flux is measured in the figure's own field of view and at its frequency, so that panels which zoom in
/// or change the frequency show the same gas.
void LightMeter::solve_mass_unit() {
  constexpr int kSide = 128;
  SceneSettings probe = scene_;
  probe.style = FluxStyle();
  probe.halftone = {};
  probe.annotations = {};
  probe.image = {kSide, kSide, scene_.image.samples, {}};
  if (figure_.world.disk->mass_unit() != nullptr) {
    DistantCamera camera;
    const Frame frame = figure_.world.camera->frame(1, 1);
    camera.inclination = scene_.world.camera->inclination;
    camera.azimuth = scene_.world.camera->azimuth;
    camera.position_angle = figure_.world.camera->tilt();
    camera.field_width = frame.extent.x;
    camera.center = {frame.center.x, frame.center.y};
    probe.world.camera = camera;
    probe.units.frequency = probe.world.units.frequency = figure_.units.frequency;
  }
  *scene_.world.disk->mass_unit() = *context_.render_inner(probe).scene.world.disk->mass_unit();
}

SceneSettings LightMeter::scene_of_size(int width, int height) {
  if (const MassUnit* unit = scene_.world.disk->mass_unit(); unit != nullptr && !unit->grams())
    solve_mass_unit();
  SceneSettings scene = scene_;
  scene.style = FluxStyle();
  scene.halftone = {};
  scene.annotations = {};
  scene.image = {width, height, scene_.image.samples, {}, has_polarized_light(scene.world)};
  return scene;
}

SkyImage LightMeter::measured(const SceneSettings& scene) const {
  Progress unreported;
  Measurement found = measure(context_.tracer_of(scene.world), scene.image, scene.units, {unreported});
  SkyImage result = {found.frame, {std::move(found.brightness)}};
  for (std::size_t i = 0; i < found.further_maps.size(); ++i)
    result.maps[i + 1] = std::move(found.further_maps[i].values);
  // Failed rays have been counted, and the render reports them.
  for (std::vector<double>& map : result.maps)
    std::ranges::replace_if(
        map, [](double value) { return !std::isfinite(value); }, 0);
  return result;
}

SkyImage LightMeter::image(int resolution, double aspect, const std::optional<Beam>& beam, bool in_janskys) {
  const auto side = [&](double share) {
    return static_cast<int>(std::ceil(resolution * std::min(share, 1.0) - 1e-9));
  };
  const std::tuple key(resolution, aspect, in_janskys);
  if (!images_.contains(key)) {
    SceneSettings scene = scene_of_size(side(aspect), side(1 / aspect));
    // Without a distance, a measurement is bolometric.
    if (!in_janskys) scene.units.distance.reset();
    images_.emplace(key, measured(scene));
  }
  SkyImage result = images_.at(key);
  if (beam) convolve(result.maps, result.frame, *beam);
  return result;
}

std::vector<LightSample> LightMeter::at_times(const SceneSettings& scene,
                                              const std::vector<double>& times) const {
  std::vector<LightSample> samples(times.size());
  parallel_for(times.size(), [&](std::size_t i) {
    SceneSettings then = scene;
    then.world.clock = {.now = times[i], .runs = true, .travel_time = scene.world.clock.travel_time};
    samples[i] = summary_of(measured(then), times[i]);
  });
  return samples;
}

// Only one dump is held in memory at a time.
std::vector<LightSample> LightMeter::in_dumps(SceneSettings scene) const {
  scene.animation.loop = false;
  std::vector<LightSample> samples(scene.world.disk->dumps()->paths->size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const SceneSettings then = context_.editor.at_time(scene, static_cast<double>(i) / scene.animation.fps);
    samples[i] = summary_of(measured(then), then.source_time());
  }
  return samples;
}

const std::vector<LightSample>& LightMeter::series(const SeriesLayer& layer) {
  const bool has_dumps = scene_.world.disk->dumps() != nullptr;
  const std::pair key(layer.resolution,
                      has_dumps ? std::vector<double>() : layer.times(scene_.world, layer.steps));
  if (!series_.contains(key)) {
    const SceneSettings scene = scene_of_size(layer.resolution, layer.resolution);
    series_.emplace(key, has_dumps ? in_dumps(scene) : at_times(scene, key.second));
  }
  return series_.at(key);
}

}  // namespace geodesic::internal
