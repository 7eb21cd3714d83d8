#include "geodesic/scene/conflicts.h"

#include <fmt/core.h>

namespace geodesic::internal {
namespace {

/// Lets an ISCO through that was typed to ten digits.
constexpr double kIscoSlack = 1e-9;
/// Nearer than this, rounding in u = 1/r would show in the results.
constexpr double kHorizonClearance = 1e-4;

std::optional<Conflict> disk_conflict(const SceneSettings& scene) {
  const auto* disk = std::get_if<ThinDisk>(&scene.world.disk);
  if (disk == nullptr) return std::nullopt;
  const double spin = scene.world.black_hole.spin;
  const double isco = isco_radius(spin);
  if (disk->inner_radius && *disk->inner_radius < isco * (1 - kIscoSlack)) {
    return Conflict{
        "disk.inner_radius",
        fmt::format("{} is inside the ISCO, {:.10g} at spin {}, where a thin disk's flux is undefined; "
                    "use \"isco\" or more",
                    *disk->inner_radius, isco, spin)};
  }
  const Annulus annulus = annulus_of(scene.world.disk, spin);
  if (annulus.exists()) return std::nullopt;
  return Conflict{"disk.outer_radius", fmt::format("{} is not beyond the inner radius, {:.10g}",
                                                   annulus.outer_radius, annulus.inner_radius)};
}

std::optional<Conflict> camera_conflict(const SceneSettings& scene) {
  const auto* camera = std::get_if<PinholeCamera>(&scene.world.camera);
  const double horizon = horizon_radius(scene.world.black_hole.spin);
  if (camera == nullptr || camera->distance >= horizon + kHorizonClearance) return std::nullopt;
  return Conflict{"camera.distance",
                  fmt::format("{} must be at least {} outside the horizon, which is at {:.10g}",
                              camera->distance, kHorizonClearance, horizon)};
}

std::optional<Conflict> image_conflict(const SceneSettings& scene) {
  const ImageSettings& image = scene.image;
  if (static_cast<double>(image.width) * image.height <= ImageSettings::kMaxPixels) return std::nullopt;
  return Conflict{"image.width", fmt::format("{}x{} is past the limit of {:.0f} pixels", image.width,
                                             image.height, ImageSettings::kMaxPixels)};
}

}  // namespace

std::optional<Conflict> find_conflict(const SceneSettings& scene) {
  for (const auto check : {disk_conflict, camera_conflict, image_conflict}) {
    if (auto conflict = check(scene)) return conflict;
  }
  return std::nullopt;
}

}  // namespace geodesic::internal
