#include "geodesic/jobs/rendering/mass_unit.h"

#include <numeric>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/frame_cache.h"
#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/render/camera/distant_camera.h"
#include "geodesic/scene/scene_at_time.h"

namespace geodesic::internal {
namespace {

/// The side, in pixels, of the picture that measures the flux for the color style, and its width in M.
constexpr int kStandInSide = 128;
constexpr double kStandInWidth = 60;

/// Returns the scene whose total flux is to be met: the first frame, with all image orders, in Stokes I
/// alone.
SceneSettings measured_scene(const SceneSettings& scene) {
  SceneSettings first = scene.animation.is_film() ? at_time(scene, 0) : scene;
  *first.world.disk->mass_unit() = *scene.world.disk->mass_unit();
  first.world.disk->remove_order_gains();
  first.image = {first.image.width, first.image.height, first.image.samples, {}};
  if (scene.style->info().shows_flux) return first;
  DistantCamera camera;
  camera.inclination = first.world.camera->inclination;
  camera.azimuth = first.world.camera->azimuth;
  camera.field_width = kStandInWidth;
  camera.center = {0, 0};
  first.world.camera = camera;
  first.image = {kStandInSide, kStandInSide, 1, {}};
  return first;
}

/// One picture's flux at one mass unit.
struct Trial {
  double log_unit;
  double flux;
};

/// A picture on which the unit is sought.
struct SearchStage {
  ImageSettings image;
  double
      tolerance;  ///< Once the flux is this near, one more step leaves an error that is twenty times smaller.
  int max_trials;
  double progress_share;  ///< That of its first trial.
};

/// Solves by the secant method in logarithms, in which the flux is nearly linear. Most trials are made on a
/// picture with a sixteenth of the pixels, but only the whole picture decides.
class MassUnitSearch {
 public:
  MassUnitSearch(SceneSettings scene, const RenderContext& context, Stage stage)
      : scene_(std::move(scene)),
        context_(context),
        stage_(stage.unsharded()),
        flux_(scene_.world.disk->mass_unit()->total_flux.value_or(1)) {}

  double run() {
    constexpr double kUsualDensity = 1e-18;  // In g/cm³.
    const double start = log(kUsualDensity) + 3 * log(kSolarMassInCm * scene_.units.mass.value_or(1));
    const std::optional<double> rough =
        solve({.image = small_image(), .tolerance = 0.02, .max_trials = 30, .progress_share = 0}, start);
    const double nearest = rough.value_or(brightest_.flux > 0 ? brightest_.log_unit : start);
    if (const auto found = solve(
            {.image = scene_.image, .tolerance = 0.008, .max_trials = 10, .progress_share = 1}, nearest))
      return exp(*found);
    const std::string place = scene_.source.place_of("disk.total_flux").value_or(scene_.name());
    if (brightest_.flux == 0)
      throw Error("{}: disk.total_flux: no gas shines in this picture at any mass unit that was tried",
                  place);
    throw Error(
        "{}: disk.total_flux: no mass unit was found that gives {} Jy in this picture; the brightest trial "
        "had {:.4g} Jy, at {:.3g} grams",
        place, flux_, brightest_.flux, exp(brightest_.log_unit));
  }

 private:
  ImageSettings small_image() const {
    constexpr double kLeastSide = 16;
    const ImageSettings& whole = scene_.image;
    const double shrink = std::clamp(kLeastSide / std::min(whole.width, whole.height), 0.25, 1.0);
    return {
        static_cast<int>(round(shrink * whole.width)), static_cast<int>(round(shrink * whole.height)), 1, {}};
  }

  Trial trial(const ImageSettings& image, double log_unit, double progress_share) const {
    World world = scene_.world;
    world.disk->mass_unit()->solved = exp(log_unit);
    const std::vector<double> pixels =
        measure(context_.tracer_of(world), image, scene_.units, stage_.part(progress_share)).brightness;
    // Failed rays are left to the render to report.
    return {log_unit, std::accumulate(pixels.begin(), pixels.end(), 0.0,
                                      [](double sum, double pixel) { return sum + max(pixel, 0.0); })};
  }

  double excess_of(const Trial& trial) const { return log(max(trial.flux / flux_, 1e-300)); }

  /// Returns the logarithm of the unit, if it is found. The trials stay within the tightest bracket so far.
  std::optional<double> solve(const SearchStage& search, double log_unit) {
    constexpr double kLongestStep = 2.5;
    std::optional<Trial> last;
    double low = -kNever;
    double high = kNever;
    brightest_ = {};
    for (int count = 0; count < search.max_trials; ++count) {
      const Trial now = trial(search.image, log_unit, last ? 0 : search.progress_share);
      const double excess = excess_of(now);
      if (now.flux > brightest_.flux) brightest_ = now;
      if (last) slope_ = (excess - excess_of(*last)) / (log_unit - last->log_unit);
      (excess < 0 ? low : high) = log_unit;
      const double step = std::clamp(-excess / max(slope_, 1e-3), -kLongestStep, kLongestStep);
      // Until the second trial, the slope is only that of another picture.
      if (abs(excess) < search.tolerance / (last ? 1 : 4) &&
          (abs(step) < 0.05 || abs(excess) < search.tolerance / 20))
        return abs(step) < 0.05 ? log_unit + step : log_unit;
      log_unit = log_unit + step > low && log_unit + step < high ? log_unit + step : (low + high) / 2;
      last = now;
    }
    return std::nullopt;
  }

  SceneSettings scene_;
  const RenderContext& context_;
  Stage stage_;
  double flux_;
  double slope_ = 2;  ///< Of the logarithms. Thin gas has about this one.
  Trial brightest_ = {};
};

}  // namespace

bool needs_mass_unit(const SceneSettings& scene) {
  const MassUnit* unit = scene.world.disk->mass_unit();
  return unit != nullptr && !unit->grams();
}

SceneSettings with_mass_unit(SceneSettings scene, const RenderContext& context, Stage stage) {
  if (!needs_mass_unit(scene)) return scene;
  const SceneSettings first = measured_scene(scene);
  const World& world = first.world;
  const std::string key = cache_key_of(RenderStep::shading, world.black_hole, world.camera, world.disk,
                                       world.solver, first.units, first.image);
  scene.world.disk->mass_unit()->solved = *FrameCache::get_or_make(
      stage.cache, "mass unit", key, [&] { return MassUnitSearch(first, context, stage).run(); });
  return scene;
}

}  // namespace geodesic::internal
