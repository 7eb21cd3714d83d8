#include "geodesic/jobs/files/result_warnings.h"

#include "support/films.h"

namespace geodesic::internal {
namespace {

TEST(ResultWarnings, CountThePixelsThatAreNotFinite) {
  const Rendering rendering =
      render_scene(read_scene_file(in_repository("tests/data/infinite.json")), fastest_run());
  int count = 0;
  for (int row = 0; row < rendering.image.height; ++row) {
    for (const float value : rendering.image.channels[0].pixels.row(row))
      count += std::isfinite(value) ? 0 : 1;
  }
  EXPECT_GT(count, 100);
  EXPECT_THAT(result_warnings(rendering),
              ElementsAre(HasSubstr(fmt::format("{} of 2048 pixels are not finite", count))));
}

TEST(ResultWarnings, NameTheChannelsThatNeedAThinDisk) {
  const auto warnings_with = [](const std::string& change) {
    return result_warnings(rendered({"style.type=flux", "image.width=8", "image.height=4",
                                     R"(image.channels=["radius", "flux", "sky"])", change}));
  };
  for (const char* change : {"disk.type=volume", "disk.type=none", "black_hole.present=false"})
    EXPECT_THAT(warnings_with(change), ElementsAre(HasSubstr("radius and flux would be empty"))) << change;
  EXPECT_THAT(warnings_with("disk.type=thin"), ElementsAre());
}

TEST(ResultWarnings, NameThePassesThatWouldBeEmpty) {
  const auto warnings_with = [](const std::string& change) {
    return rendered({"style.type=color", "image.width=8", "image.height=4",
                     R"(sky.layers=[{"type": "test"}])", R"(style.passes=["disk", "sky", "shadow"])", change})
        .warnings;
  };
  EXPECT_THAT(warnings_with("disk.type=thin"), ElementsAre());
  EXPECT_THAT(warnings_with("sky.layers=[]"), ElementsAre(HasSubstr("sky would be empty")));
  EXPECT_THAT(warnings_with("black_hole.present=false"),
              ElementsAre(HasSubstr("disk would be empty"), HasSubstr("shadow would be empty")));
}

}  // namespace
}  // namespace geodesic::internal
