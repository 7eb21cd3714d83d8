#include "geodesic/jobs/rendering/mass_unit.h"

#include <numeric>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/frame_cache.h"
#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/render/camera/distant_camera.h"
#include "geodesic/render/styles/flux/flux_style.h"
#include "geodesic/scene/scene_at_time.h"

namespace geodesic::internal {
namespace {

/// The side, in pixels, of the picture that measures the flux for the color style, and its width in M.
constexpr int kStandInSide = 128;
constexpr double kStandInWidth = 60;

/// Returns the scene whose total flux is to be met: the first frame, with all image orders, at one frequency.
SceneSettings measured_scene(const SceneSettings& scene) {
  SceneSettings first = scene.animation.is_film() ? at_time(scene, 0) : scene;
  *first.world.disk->mass_unit() = *scene.world.disk->mass_unit();
  first.world.disk->remove_order_gains();
  first.image.frequencies.clear();
  if (scene.style->info().shows_flux) return first;
  DistantCamera camera;
  camera.inclination = first.world.camera->inclination;
  camera.azimuth = first.world.camera->azimuth;
  camera.field_width = kStandInWidth;
  camera.center = {0, 0};
  first.world.camera = camera;
  first.style = FluxStyle();
  first.image = {kStandInSide, kStandInSide, 1, {}};
  return first;
}

/// Whether that scene has the same picture as this one.
bool is_its_own_measure(const SceneSettings& scene) {
  const OrderGains gains = scene.world.disk->gains();
  return scene.style->info().shows_flux && scene.image.frequencies.empty() && gains.is_uniform() &&
         gains.of(0) == 1 && scene.animation.seconds() == 0 && scene.animation.shutter == 0;
}

/// One picture's flux at one mass unit.
struct Trial {
  double log_unit;
  double flux;
};

/// A picture on which the unit is sought.
struct SearchStage {
  ImageSettings image;
  double tolerance;  ///< The relative error that the flux may have.
  int max_trials;
  double progress_share;  ///< That of its first trial.
};

/// Solves by the secant method in logarithms, in which the flux is nearly linear. Most trials are made on a
/// picture with a sixteenth of the pixels, but it ends only when the whole picture has the flux.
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
        solve({.image = small_image(), .tolerance = 0.01, .max_trials = 30, .progress_share = 0}, start);
    const double guess = rough ? *rough : nearest_.value_or(Trial{start, 0}).log_unit;
    if (const auto found =
            solve({.image = scene_.image, .tolerance = 9e-4, .max_trials = 16, .progress_share = 1}, guess))
      return exp(*found);
    const std::string place = scene_.source.place_of("disk.total_flux").value_or(scene_.name());
    if (!nearest_ || nearest_->flux == 0)
      throw Error("{}: disk.total_flux: no gas shines in this picture at any mass unit that was tried",
                  place);
    throw Error(
        "{}: disk.total_flux: no mass unit was found that gives {} Jy in this picture; the nearest trial had "
        "{:.4g} Jy, at {:.4g} grams",
        place, flux_, nearest_->flux, exp(nearest_->log_unit));
  }

  /// The picture of the unit that `run` has returned.
  Rendering& exposure() { return latest_; }

 private:
  ImageSettings small_image() const {
    constexpr double kLeastSide = 16;
    const ImageSettings& whole = scene_.image;
    const double shrink = std::clamp(kLeastSide / std::min(whole.width, whole.height), 0.25, 1.0);
    return {
        static_cast<int>(round(shrink * whole.width)), static_cast<int>(round(shrink * whole.height)), 1, {}};
  }

  Trial trial(const ImageSettings& image, double log_unit, double progress_share) {
    latest_ = {};
    latest_.scene = scene_;
    latest_.scene.image = image;
    latest_.scene.world.disk->mass_unit()->solved = exp(log_unit);
    scene_.style->render(context_, stage_.part(progress_share), latest_);
    const std::vector<double>& pixels = latest_.measurement.value().brightness;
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
    nearest_.reset();
    for (int count = 0; count < search.max_trials; ++count) {
      const Trial now = trial(search.image, log_unit, last ? 0 : search.progress_share);
      const double excess = excess_of(now);
      if (last) slope_ = (excess - excess_of(*last)) / (log_unit - last->log_unit);
      if (abs(excess) < search.tolerance) return log_unit;
      if (!nearest_ || abs(excess) < abs(excess_of(*nearest_))) nearest_ = now;
      (excess < 0 ? low : high) = log_unit;
      const double step = std::clamp(-excess / max(slope_, 1e-3), -kLongestStep, kLongestStep);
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
  std::optional<Trial> nearest_;
  Rendering latest_;
};

}  // namespace

bool needs_mass_unit(const SceneSettings& scene) {
  const MassUnit* unit = scene.world.disk->mass_unit();
  return unit != nullptr && !unit->grams() && !scene.style->info().is_page;
}

SolvedScene with_mass_unit(SceneSettings scene, const RenderContext& context, Stage stage) {
  assert(needs_mass_unit(scene));
  const SceneSettings first = measured_scene(scene);
  const World& world = first.world;
  const std::string key = cache_key_of(RenderStep::shading, world.black_hole, world.camera, world.disk,
                                       world.solver, first.units, first.image);
  std::optional<Rendering> exposure;
  scene.world.disk->mass_unit()->solved = *FrameCache::get_or_make(stage.cache, "mass unit", key, [&] {
    MassUnitSearch search(first, context, stage);
    const double unit = search.run();
    if (is_its_own_measure(scene)) exposure = std::move(search.exposure());
    return unit;
  });
  if (exposure) exposure->scene = scene;
  return {std::move(scene), std::move(exposure)};
}

}  // namespace geodesic::internal
