// Programs written like these must keep compiling and passing.
#include "geodesic/api/render.h"
#include "geodesic/api/trace.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

TEST(Api, RendersSavesAndReopens) {
  const Scene scene =
      Scene::load(in_repository("scenes/luminet.json"), {"image.width=40", "image.height=20"});
  const Picture picture = render(scene, {.threads = 1, .isa = "scalar"});
  EXPECT_THAT(picture.channel_names(), ElementsAre("R", "G", "B", "A"));
  EXPECT_EQ(picture.channel("R").size(), picture.width() * picture.height());
  EXPECT_EQ(picture.failed_rays(), 0);
  const Scratch scratch;
  EXPECT_TRUE(picture.save(scratch / "plate.png").empty());
  EXPECT_EQ(geodesic::open_scene(scratch / "plate.png").to_json(), scene.to_json());
  EXPECT_EQ(render(scene).pixel_hash(), picture.pixel_hash());
}

TEST(Api, TracesRays) {
  const std::vector<RayResult> results = trace(Scene::parse("{}"), {{13.705500639, -9.947075119}, {0, 2}});
  EXPECT_EQ(results[0].fate, geodesic::Fate::disk);
  EXPECT_NEAR(results[0].radius, 58.87812977874573, 1e-9);
  EXPECT_NEAR(results[0].delay, -64.473382232926336, 1e-9);
  EXPECT_EQ(results[1].fate, geodesic::Fate::horizon);
}

TEST(Api, ReportsTroubleByThrowing) {
  EXPECT_THROW(Scene::parse("{"), std::runtime_error);
  EXPECT_THROW(trace(Scene::parse("{}"), {{NAN, 0}}), std::runtime_error);
  EXPECT_THROW(trace(Scene::parse("{}"), {}, {.isa = "mmx"}), std::runtime_error);
}

}  // namespace
}  // namespace geodesic::internal
