#include "geodesic/jobs/rendering/draft.h"

#include "geodesic/jobs/rendering/render_scene.h"
#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

TEST(Draft, TracesFarFewerRaysAndKeepsTheLight) {
  for (const char* name : {"scenes/luminet.json", "scenes/skies/milky-way.json", "scenes/gargantua.json"}) {
    const SceneSettings scene =
        read_scene_file(in_repository(name), overrides_of({"image.width=240", "image.height=120"}));
    const Rendering exact = render_scene(scene, fastest_run());
    const Rendering draft = render_scene(draft_of(scene), fastest_run());
    EXPECT_LT(draft.rays, exact.rays / 2) << name;
    EXPECT_NEAR(sum_of(draft.image) / sum_of(exact.image), 1, 0.25) << name;
  }
}

}  // namespace

}  // namespace geodesic::internal
