// `diff` reads pictures as scenes do, and knows how the files of one render relate.
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/verify/compare/diff_files.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

class DiffPictures : public testing::Test {
 protected:
  static std::string stored(const std::string& name) { return in_repository("tests/data/pictures/" + name); }

  static Comparison compared(const std::string& reference, const std::string& candidate) {
    return diff_files(reference, candidate, {}, fastest_run()).result;
  }

  /// Renders a colour scene whose sky is a file beside it, and saves it under these names.
  void render(const std::vector<std::string>& assignments, const std::vector<std::string>& names) const {
    folder_.write("sky.exr", contents_of(stored("clean.exr")));
    const std::string scene = folder_.write("scene.json", R"({
      "camera": {"type": "pinhole"}, "disk": {"type": "thin", "brightness": 1}, "style": {"type": "color"},
      "image": {"width": 48, "height": 27, "samples": 1},
      "sky": {"layers": [{"type": "image", "file": "sky.exr", "opacity": 0.4}]}})");
    internal::Run run = fastest_run();
    run.read_picture = read_image_file;
    std::vector<std::filesystem::path> paths(names.size());
    std::ranges::transform(names, paths.begin(), [&](const std::string& name) { return renders_ / name; });
    save(render_scene(open_scene(scene, overrides_of(assignments)), run), paths, 1);
  }

  Scratch folder_;
  Scratch renders_;
};

TEST_F(DiffPictures, TheFilesOfOneRenderAreTheSameAndABrighterDiskDiffers) {
  const std::string track =
      R"(animation={"time": 1, "tracks": [{"key": "style.exposure", "keyframes": [{"time": 0, "value": 0}, {"time": 2, "value": -3}]}]})";
  for (const std::string& change : std::vector<std::string>{
           "style.dither=true", "style.dither=false", "style.tone_map=aces", "style.exposure=-1.3",
           "style.background=transparent", "output.exr_type=half", "output.png_type=uint16", track}) {
    render({change}, {"own.exr", "own.png", "own.tif"});
    render({change, "disk.brightness=1.1"}, {"bright.png"});
    EXPECT_TRUE(compared(renders_ / "own.exr", renders_ / "own.png").passed) << change;
    EXPECT_TRUE(compared(renders_ / "own.png", renders_ / "own.exr").passed) << change;
    EXPECT_TRUE(compared(renders_ / "own.exr", renders_ / "own.tif").passed) << change;
    EXPECT_TRUE(compared(renders_ / "own.tif", renders_ / "own.png").passed) << change;
    EXPECT_FALSE(compared(renders_ / "own.exr", renders_ / "bright.png").passed) << change;
  }
}

TEST_F(DiffPictures, TheFilesThatTheSceneNamesNeedNotExist) {
  render({}, {"own.exr", "own.png"});
  std::filesystem::remove(folder_ / "sky.exr");
  EXPECT_TRUE(compared(renders_ / "own.exr", renders_ / "own.png").passed);
}

TEST_F(DiffPictures, DisplayWindowsAreCompared) {
  const Comparison overscan = compared(stored("clean.exr"), stored("overscan.exr"));
  EXPECT_TRUE(overscan.passed);
  EXPECT_THAT(overscan.notes, ElementsAre(HasSubstr("outside its display window")));
  EXPECT_TRUE(compared(stored("crop-clean.exr"), stored("crop.exr")).passed);
  store_picture(stored_picture(stored("overscan.exr")), folder_ / "plain.exr");
  EXPECT_THAT(compared(folder_ / "plain.exr", stored("overscan.exr")).mismatches,
              ElementsAre("the sizes differ: 80x48 against 64x32"));
}

TEST_F(DiffPictures, TagsAreHonoured) {
  for (const char* name : {"orientation-6.jpg", "orientation-3.tif", "blender.exr", "lower-case.exr",
                           "depth-first.exr", "acescg.exr", "linear-16.png", "exposure.hdr"}) {
    const Comparison result = compared(stored("clean.exr"), stored(name));
    ASSERT_THAT(result.channels, ElementsAre("R", "G", "B", "A")) << name;
    for (const ChannelErrors& errors : result.whole.channels) EXPECT_LT(errors.max_abs, 0.01) << name;
  }
  EXPECT_THAT(compared(stored("clean.exr"), stored("depth-first.exr")).mismatches,
              ElementsAre("only the candidate has Depth.Z"));
}

}  // namespace
}  // namespace geodesic::internal
