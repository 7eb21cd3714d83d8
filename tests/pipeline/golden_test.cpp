#include "geodesic/pipeline/scene_io.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

using Golden = testing::TestWithParam<std::string>;

TEST_P(Golden, HoldsToTheBit) {
  const StoredPicture golden =
      stored_picture((in_repository("golden") / GetParam()).replace_extension(".exr"));
  SceneSettings scene = open_scene(in_repository("scenes") / GetParam());
  scene.image.width = golden.width;
  scene.image.height = golden.height;
  const Image image = render_scene(scene, fastest_run()).image;
  for (std::size_t c = 0; c < golden.names.size(); ++c) {
    for (int i = 0; i < image.width * image.height; ++i) {
      ASSERT_EQ(image.find(golden.names[c])->at(i % image.width, i / image.width),
                golden.at(i % image.width, i / image.width, c));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, Golden, testing::ValuesIn(files_below("scenes", ".json")), test_name);

}  // namespace
}  // namespace geodesic::internal
