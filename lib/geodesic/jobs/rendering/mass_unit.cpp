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

/// Returns the scene whose total flux is to be met: the first frame, in Stokes I alone.
SceneSettings measured_scene(const SceneSettings& scene) {
  SceneSettings first = scene.animation.is_film() ? at_time(scene, 0) : scene;
  *first.world.disk->mass_unit() = *scene.world.disk->mass_unit();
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

/// One trial: the logarithms of the mass unit, and of the flux over that which is wanted.
struct Trial {
  double unit, excess;
};

/// Solves by the secant method in logarithms, in which the flux is nearly linear. Most trials are made on a
/// picture with a sixteenth of the pixels.
class MassUnitSearch {
 public:
  MassUnitSearch(SceneSettings scene, const RenderContext& context, Stage stage)
      : scene_(std::move(scene)),
        context_(context),
        stage_(stage.unsharded()),
        flux_(scene_.world.disk->mass_unit()->total_flux.value_or(1)) {}

  double run() {
    const ImageSettings& whole = scene_.image;
    const double shrink = std::min(std::max(0.25, 16.0 / std::min(whole.width, whole.height)), 1.0);
    const auto side = [&](int pixels) { return static_cast<int>(round(shrink * pixels)); };
    // The field has a strength of about a gauss where the unit of density is 1e-20 g/cm³.
    const double start = log(1e-18) + 3 * log(kSolarMassInCm * scene_.units.mass.value_or(1));
    const double rough = solve({side(whole.width), side(whole.height), 1, {}}, start, 0.02, 0);
    return exp(solve(whole, rough, 0.008, 1));
  }

 private:
  static constexpr int kMaxTrials = 40;
  static constexpr double kLongestStep = 2.5;

  Trial trial(const ImageSettings& image, double unit, double progress_share) {
    World world = scene_.world;
    world.disk->mass_unit()->solved = exp(unit);
    const std::vector<double> pixels =
        measure(context_.tracer_of(world), image, scene_.units, stage_.part(progress_share)).brightness;
    const double flux = std::accumulate(pixels.begin(), pixels.end(), 0.0,
                                        [](double sum, double pixel) { return sum + max(pixel, 0.0); });
    brightest_ = std::max(brightest_, std::pair(flux, exp(unit)));
    return {unit, log(max(flux / flux_, 1e-300))};
  }

  /// Stops once the flux is within the relative `tolerance`, and returns the next estimate, whose error is
  /// far smaller.
  double solve(const ImageSettings& image, double unit, double tolerance, double progress_share) {
    std::optional<Trial> last;
    double low = -kNever;
    double high = kNever;
    for (int count = 0; count < kMaxTrials && unit > 0 && unit < log(1e60); ++count) {
      const Trial now = trial(image, unit, last ? 0 : progress_share);
      if (last) slope_ = (now.excess - last->excess) / (now.unit - last->unit);
      (now.excess < 0 ? low : high) = unit;
      const double step = std::clamp(-now.excess / std::max(slope_, 1e-3), -kLongestStep, kLongestStep);
      // Until the second trial, the slope is only that of another picture.
      if (abs(now.excess) < (last ? tolerance : tolerance / 4)) return unit + (abs(step) < 0.1 ? step : 0);
      unit = unit + step > low && unit + step < high ? unit + step : (low + high) / 2;
      last = now;
    }
    throw Error(
        "{}: disk.total_flux: no mass unit gives {} Jy in this picture; the most found is {:.4g} Jy, at "
        "{:.3g} grams",
        scene_.source.place_of("disk.total_flux").value_or(scene_.name()), flux_, brightest_.first,
        brightest_.second);
  }

  SceneSettings scene_;
  const RenderContext& context_;
  Stage stage_;
  double flux_;
  double slope_ = 2;                              ///< Thin gas has about this one.
  std::pair<double, double> brightest_ = {0, 0};  ///< The greatest flux so far, and its unit.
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
