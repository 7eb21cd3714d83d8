#include "geodesic/jobs/rendering/draft.h"

#include "geodesic/scene/scene_at_time.h"

namespace geodesic::internal {

SceneSettings quickly_sampled(SceneSettings scene) {
  scene = frozen(std::move(scene));
  if (scene.image.samples > 1) scene.image.samples.reset();
  scene.animation.shutter = 0;
  return scene;
}

SceneSettings draft_of(SceneSettings scene) {
  scene = quickly_sampled(std::move(scene));
  scene.image.samples = 1;
  scene.image.channels.clear();
  const int longer_side = std::max(scene.frame().width, scene.frame().height);
  scene.style->simplify_for_draft(longer_side);
  scene.world.disk->simplify_for_draft(longer_side);
  return scene;
}

}  // namespace geodesic::internal
