// Checks that a scene finds its files from wherever it is stored, and that shipped scenes are found by name.
#include "geodesic/api/compare.h"
#include "geodesic/api/files.h"
#include "geodesic/api/impl/access.h"
#include "geodesic/verify/golden/golden_suite.h"
#include "support/films.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

class TravellingScene : public testing::Test {
 protected:
  TravellingScene() {
    for (const char* name : {"scenes", "renders/deep", "moved"}) fs::create_directories(folder_ / name);
    render(Scene::parse(R"({"image": {"width": 16, "height": 8}, "style": {"type": "flux"}})"))
        .save(folder_ / "scenes/sky.exr");
    folder_.write(
        "scenes/s.json",
        R"({"style": {"type": "color"}, "image": {"width": 16, "height": 8}, "camera": {"type": "equirectangular"},
        "sky": {"layers": [{"type": "image", "file": "sky.exr"}]}})");
    FileJob{open_scene(folder_ / "scenes/s.json"),
            {folder_ / "renders/out.png", folder_ / "renders/deep/out.exr"}}
        .run();
  }

  std::string hash_of(const std::string& name) const {
    return render(open_scene(folder_ / name)).pixel_hash();
  }

  static Scene open_scene(const std::string& path) { return geodesic::open_scene(path); }

  Scratch folder_;
};

TEST_F(TravellingScene, FindsItsFilesFromAPictureInAnotherFolder) {
  const std::string expected = hash_of("scenes/s.json");
  folder_.write("renders/sky.exr", "another file of that name");
  EXPECT_EQ(hash_of("renders/out.png"), expected);
  EXPECT_EQ(hash_of("renders/deep/out.exr"), expected);
  FileJob{open_scene(folder_ / "renders/deep/out.exr"), {folder_ / "again.png"}}.run();
  EXPECT_EQ(hash_of("again.png"), expected);
  fs::create_symlink("renders/deep/out.exr", folder_ / "latest.exr");
  EXPECT_EQ(hash_of("latest.exr"), expected);
  EXPECT_THAT(contents_of(folder_ / "renders/out.png"), testing::Not(HasSubstr(folder_ / "")));
  EXPECT_TRUE(compare(folder_ / "renders/deep/out.exr", folder_ / "renders/out.png").passed);
}

TEST_F(TravellingScene, FindsFilesThatWereMovedBesideThePicture) {
  const std::string expected = hash_of("scenes/s.json");
  fs::rename(folder_ / "renders/deep/out.exr", folder_ / "moved/out.exr");
  EXPECT_THAT(message_from([&] { hash_of("moved/out.exr"); }), HasSubstr("scenes/sky.exr: cannot read"));
  fs::rename(folder_ / "scenes/sky.exr", folder_ / "moved/sky.exr");
  EXPECT_EQ(hash_of("moved/out.exr"), expected);
}

TEST_F(TravellingScene, KeepsItsFramesForResumingAndItsPartsForMerging) {
  const Scene scene = open_scene(folder_ / "scenes/s.json");
  FileJob film = {
      .scene = scene, .outputs = {folder_ / "renders/f#.png"}, .frames = NumberRange{1, 2}, .resume = true};
  film.run();
  std::string notes;
  film.callbacks.on_note = [&](const std::string& note) { notes += note; };
  film.run();
  EXPECT_THAT(notes, HasSubstr("skipped: 2"));
  FileJob{.scene = scene, .outputs = {folder_ / "renders/p0.exr"}, .shard = "0/2"}.run();
  FileJob{.scene = scene, .outputs = {folder_ / "p1.exr"}, .shard = "1/2"}.run();
  geodesic::merge_parts({folder_ / "renders/p0.exr", folder_ / "p1.exr"}, {folder_ / "moved/whole.png"});
  EXPECT_EQ(hash_of("moved/whole.png"), hash_of("scenes/s.json"));
}

TEST_F(TravellingScene, TakesAnotherFileFromSet) {
  const std::string other = folder_ / "renders/deep/out.exr";
  const Scene scene = geodesic::open_scene(folder_ / "renders/out.png", {"sky.layers.0.file=" + other});
  EXPECT_NE(render(scene).pixel_hash(), hash_of("renders/out.png"));
}

TEST_F(TravellingScene, FindsTheFilesOfAShippedSceneFromAnywhere) {
  FileJob{geodesic::open_scene("skies/orion", {"image.width=16", "image.height=8"}), {folder_ / "orion.png"}}
      .run();
  const std::string expected = hash_of("orion.png");
  fs::rename(folder_ / "orion.png", folder_ / "renders/deep/orion.png");
  EXPECT_EQ(hash_of("renders/deep/orion.png"), expected);
}

TEST_F(TravellingScene, KeepsItsFilesFromAGoldenUpdateEvenIfItIsBroken) {
  folder_.write("scenes/broken.json", R"({"sky": {"layers": [{"type": "image", "file": "sky.exr"},]}})");
  const GoldenSuite suite = {folder_.write("m.json", R"({"cases": [
      {"name": "a", "scene": "benchmark", "image": "scenes/sky.exr", "size": [8, 8]},
      {"name": "b", "scene": "scenes/broken.json", "image": "b.exr"}]})"),
                             {"a"},
                             ApiAccess::run_of({})};
  EXPECT_THAT(message_from([&] { update_suite(suite); }), HasSubstr("that would replace a file that"));
}

TEST(ShippedScene, IsFoundByNameInTheLibraryAndInAManifest) {
  EXPECT_EQ(Scene::load("skies/orion").to_json(), scene_json(shipped("skies/orion")));
  EXPECT_THAT(message_from([] { geodesic::open_scene("lumnet"); }),
              HasSubstr(R"(did you mean the shipped scene "luminet"?)"));
  const Scratch folder;
  const GoldenSuite suite = {
      folder.write("m.json", R"({"cases": [{"scene": "benchmark", "image": "a.exr", "size": [8, 8]}]})"),
      {},
      ApiAccess::run_of({})};
  update_suite(suite);
  EXPECT_TRUE(compare(geodesic::open_scene("benchmark"), folder / "a.exr").passed);
  folder.write("benchmark", R"({"style": {"type": "flux"}, "camera": {"inclination": 10}})");
  EXPECT_EQ(check_suite(suite, {}, [](const CaseResult&, const std::string&) {}).worst,
            CaseResult::Status::failed)
      << "A file goes before a shipped scene.";
}

}  // namespace
}  // namespace geodesic::internal
