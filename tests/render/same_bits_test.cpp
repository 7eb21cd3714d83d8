#include "geodesic/render/styles/figure/figure_style.h"
#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

using ShippedScene = testing::TestWithParam<std::string>;

template <class Kind>
void coarsen(Kind& layer) {
  if constexpr (requires { layer.dpi; }) layer.dpi = 60;
  if constexpr (requires { layer.resolution; }) layer.resolution = 16;
  if constexpr (requires { layer.steps; }) layer.steps = 3;
}

/// What a figure traces does not follow the size of its picture, so this makes that small too.
void coarsen_layers(Style& style) {
  auto* figure = dynamic_cast<FigureStyle*>(&*style);
  if (figure == nullptr) return;
  const auto coarsen_all = [](std::vector<Layer>& layers) {
    for (Layer& layer : layers) std::visit([](auto& kind) { coarsen(kind); }, layer);
  };
  coarsen_all(figure->layers);
  for (Panel& panel : figure->panels) coarsen_all(panel.layers);
}

TEST_P(ShippedScene, HasTheSameBitsOnAnyThreadsAndInstructionSet) {
  SceneSettings scene = read_scene_file(in_repository("scenes") / GetParam());
  const bool is_slow = !scene.sky.layers.empty() || scene.world.disk.type() == "flow";
  if (scene.system.debris > 2000)
    scene = read_scene_file(in_repository("scenes") / GetParam(), overrides_of({"system.debris=2000"}));
  coarsen_layers(scene.style);
  scene.image.width = is_slow ? 141 : 301;
  scene.image.height = is_slow ? 41 : 151;
  if (scene.world.disk->info().has_polarized_medium && !scene.style->info().is_page)
    std::tie(scene.image.width, scene.image.height) = std::pair(5, 33);
  if (scene.style->info().is_camera_view) scene.image.channels = channel_groups();
  if (!scene.world.solver->info().is_exact) std::erase(scene.image.channels, "delay");
  const Rendering first = render_scene(scene, fastest_run(choose_isa("best"), 1));
  EXPECT_EQ(first.failed_rays, 0);
  EXPECT_EQ(pixel_hash(render_scene(scene, fastest_run(choose_isa("best"), 7)).image),
            pixel_hash(first.image));
  for (const Isa isa : available_isas()) {
    EXPECT_EQ(pixel_hash(render_scene(scene, fastest_run(isa)).image), pixel_hash(first.image))
        << name_of(isa);
  }
}

INSTANTIATE_TEST_SUITE_P(All, ShippedScene, testing::ValuesIn(files_below("scenes", ".json")), test_name);

TEST(PixelHash, SeesOneBitOfOnePixel) {
  Rendering result = rendered({"style.type=flux", "image.width=8", "image.height=8"});
  const std::string before = pixel_hash(result.image);
  float& value = result.image.channels[0].pixels.row(7)[7];
  value = std::nextafter(value, 1.0F);
  EXPECT_NE(pixel_hash(result.image), before);
}

}  // namespace
}  // namespace geodesic::internal
