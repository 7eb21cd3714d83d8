#include "geodesic/jobs/rendering/midplane_scene.h"

#include "geodesic/physics/emitters/thin_disk.h"

namespace geodesic::internal {

std::optional<SceneSettings> with_midplane_as_disk(SceneSettings scene) {
  World& world = scene.world;
  const Annulus plane = world.disk->midplane(world.black_hole.spin);
  if (world.disk->info().has_surface || !plane.exists() || !world.has_spacetime()) return std::nullopt;
  ThinDisk disk;
  disk.inner_radius = plane.inner_radius;
  disk.outer_radius = plane.outer_radius;
  world.disk = disk;
  return scene;
}

}  // namespace geodesic::internal
