#include "geodesic/io/pictures/image_file.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/jobs/files/outputs.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

class SkyFiles : public testing::Test {
 protected:
  static Rendering render(const SceneSettings& scene) {
    internal::Run run = fastest_run();
    run.read_picture = read_image_file;
    return render_scene(scene, run);
  }

  /// Through a scene in the folder, whose only layer has these keys.
  SceneSettings scene_of(const std::string& keys, std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"image.width=64", "image.height=32"});
    const std::string text =
        R"({"black_hole": {"present": false}, "camera": {"type": "equirectangular"}, "style": {"type": "color"},)"
        "\n"
        R"("sky": {"layers": [{)" +
        keys + "}]}}";
    return open_scene(folder_.write("sky.json", text), overrides_of(more));
  }

  StoredPicture saved(const Rendering& rendering, const std::string& name) const {
    save(rendering, std::array{std::filesystem::path(folder_ / name)}, 1);
    return stored_picture(folder_ / name);
  }

  static StoredPicture speckled() {
    StoredPicture picture = {64, 32, {"R", "G", "B"}, {}, {}};
    for (const Point p : scattered_points(std::size_t{64} * 32 * 3, 0.5))
      picture.values.push_back(static_cast<float>(p.x + 0.5));
    return picture;
  }

  Scratch folder_;
};

TEST_F(SkyFiles, WithNoHoleAnImageSkyComesBackUnchanged) {
  for (const auto& [name, type] : {std::pair{"a.exr", "float"}, {"a.png", "uint8"}}) {
    store_picture(speckled(), folder_ / name, type);
    const StoredPicture before = stored_picture(folder_ / name);
    const StoredPicture after = saved(
        render(scene_of(fmt::format(R"("type": "image", "file": "{}")", name), {"style.tone_map=none"})),
        std::string("back-") + name);
    int differing = 0;
    for (int i = 0; i < 64 * 32 * 3; ++i) {
      const auto channel = static_cast<std::size_t>(i % 3);
      differing += after.at(i / 3 % 64, i / 192, channel) == before.at(i / 3 % 64, i / 192, channel) ? 0 : 1;
    }
    EXPECT_EQ(differing, 0) << name;
  }
}

TEST_F(SkyFiles, AnImageSkyTurnsAndIsAveragedWhenSmall) {
  const StoredPicture picture = speckled();
  store_picture(picture, folder_ / "a.exr");
  EXPECT_EQ(light_at(render(scene_of(R"("type": "image", "file": "a.exr", "longitude": 90)")).image, 20, 9).g,
            picture.at(4, 9, 1));
  const Image small =
      render(scene_of(R"("type": "image", "file": "a.exr")", {"image.width=8", "image.height=4"})).image;
  for (int column = 0; column < 8; ++column) EXPECT_NEAR(light_at(small, column, 2).r, 0.5, 0.12);
}

TEST_F(SkyFiles, WhiteAtHalfAlphaCompositesAlikeFromPngAndExr) {
  store_picture({1, 1, {"R", "G", "B", "A"}, {}, {1, 1, 1, 1}}, folder_ / "white.exr");
  const Rendering half = render(scene_of(R"("type": "image", "file": "white.exr", "opacity": 0.5)",
                                         {"style.background=transparent", "style.tone_map=none"}));
  const StoredPicture exr = saved(half, "half.exr");
  const StoredPicture png = saved(half, "half.png");
  EXPECT_EQ(exr.at(9, 9, 0), 0.5);
  EXPECT_EQ(exr.at(9, 9, 3), 0.5);
  EXPECT_EQ(png.at(9, 9, 0), 1);
  EXPECT_NEAR(png.at(9, 9, 3), 0.5, 0.002);
  const Image again = render(scene_of(R"("type": "image", "file": "half.png")")).image;
  EXPECT_NEAR(light_at(again, 9, 9).g, 0.5, 0.002);
  EXPECT_THAT(message_from([&] { check_output(half.scene, "a.jpg"); }), HasSubstr("transparent"));
}

TEST_F(SkyFiles, AHalfExrStaysFiniteAndSaysSo) {
  const Rendering bright = render(scene_of(R"("type": "test", "brightness": 1e5)",
                                           {"image.width=256", "image.height=128", "output.exr_type=half"}));
  EXPECT_THAT(save(bright, std::array{std::filesystem::path(folder_ / "a.exr")}, 1),
              ElementsAre(HasSubstr("clipped to 65504")));
  EXPECT_EQ(std::ranges::max(stored_picture(folder_ / "a.exr").values), 65504);
}

TEST_F(SkyFiles, AnExrHasBareColoursNamedLayersAndNoGrading) {
  const auto exr = [&](const char* exposure) {
    return saved(render(scene_of(R"("type": "test")", {exposure, R"(style.passes=["shadow", "disk", "sky"])",
                                                       R"(image.channels=["sky", "shift"])"})),
                 "a.exr");
  };
  const StoredPicture picture = exr("style.exposure=0");
  EXPECT_THAT(picture.names,
              testing::UnorderedElementsAre("R", "G", "B", "A", "disk.R", "disk.G", "disk.B", "disk.A",
                                            "background.R", "background.G", "background.B", "shadow.Y",
                                            "shift.Y", "sky.X", "sky.Y", "sky.Z"));
  EXPECT_EQ(exr("style.exposure=3").values, picture.values);
}

TEST_F(SkyFiles, ASpriteIsUprightAndAsLargeAsAsked) {
  store_picture({2, 2, {"R", "G", "B"}, {}, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}}, folder_ / "a.exr");
  const Image image = render(scene_of(R"("type": "sprite", "file": "a.exr", "size": 45)",
                                      {"camera.type=pinhole", "camera.vertical_fov=90"}))
                          .image;
  EXPECT_GT(light_at(image, 24, 8).r, 0.9);
  EXPECT_GT(light_at(image, 40, 8).g, 0.9);
  EXPECT_GT(light_at(image, 24, 24).b, 0.9);
  EXPECT_EQ(light_at(image, 12, 8).largest(), 0);
}

TEST_F(SkyFiles, ADisksTextureIsSeenFromAboveWithAzimuthZeroAtTheRight) {
  store_picture({2, 1, {"R", "G", "B"}, {}, {1, 0, 0, 0, 0, 1}}, folder_ / "a.exr");
  const Image image = render(scene_of("", {"black_hole.present=true", "camera.type=distant",
                                           "camera.inclination=0", "camera.center=[0,0]", "image.height=64",
                                           "disk.outer_radius=30", "disk.texture=a.exr"}))
                          .image;
  EXPECT_GT(light_at(image, 32, 50).b, 20 * light_at(image, 32, 50).r)
      << "φ = 0 is towards the camera, at the bottom";
  EXPECT_GT(light_at(image, 32, 13).r, 20 * light_at(image, 32, 13).b);
}

TEST_F(SkyFiles, AMissingTruncatedOrChangedTextureIsNamedWithItsPlace) {
  const std::string keys = R"("type": "image", "file": "a.png")";
  EXPECT_THAT(message_from([&] { scene_of(keys); }),
              AllOf(HasSubstr("sky.json:2:"), HasSubstr("sky.layers.0.file"), HasSubstr(folder_ / "a.png")));
  store_picture(speckled(), folder_ / "a.png", "uint8");
  const Rendering first = render(scene_of(keys));
  saved(first, "out.exr");
  EXPECT_EQ(pixel_hash(render(open_scene(folder_ / "out.exr")).image), pixel_hash(first.image));
  folder_.write("a.png", contents_of(folder_ / "a.png").substr(0, 3000));
  const auto names_it = AllOf(HasSubstr("sky.json:2:"), HasSubstr("sky.layers.0.file"),
                              HasSubstr("a.png: not a readable picture"));
  EXPECT_THAT(message_from([&] { render(scene_of(keys)); }), names_it);
  EXPECT_THAT(message_from([&] { check_named_files(scene_of(keys)); }), names_it);
  EXPECT_THAT(message_from([&] { open_scene(folder_ / "out.exr"); }), HasSubstr("a.png has changed"));
}

TEST_F(SkyFiles, ListedStarsReadBackAsTheSameSky) {
  const Rendering first = render(scene_of(R"("type": "stars", "count": 500, "roll": 20, "masks": [{}])"));
  save(first, std::array{std::filesystem::path(folder_ / "stars.csv")}, 1);
  EXPECT_LT(
      largest_difference(render(scene_of(R"("type": "stars", "catalog": "stars.csv")")).image, first.image),
      1e-9);
  EXPECT_GT(sum_of(first.image), 0);
}

}  // namespace
}  // namespace geodesic::internal
