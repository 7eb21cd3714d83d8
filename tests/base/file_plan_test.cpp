#include "geodesic/base/files/file_plan.h"

#include "geodesic/base/files/folder_lock.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

/// Returns other spellings of the folder's file `name`, which need not exist.
std::vector<fs::path> spellings_of(const Scratch& folder, const std::string& name) {
  fs::create_directories(folder / "a/b");
  fs::create_directory_symlink("..", folder / "a/up");
  fs::create_directory_symlink("a/b", folder / "deep");
  fs::create_symlink("../" + name, folder / "a/link");
  fs::create_symlink(folder / "a/link", folder / "chain");
  return {fs::proximate(folder / name),    folder / ("./a/../" + name), folder / ("a/up/" + name),
          folder / ("deep/../../" + name), folder / "a/link",           folder / "chain",
          folder / ("absent/../" + name)};
}

TEST(FilePlan, RefusesAnInputByAnySpelling) {
  const Scratch folder;
  const FilePlan plan({{folder.write("sky.png", "pixels"), "the sky"}});
  std::vector<fs::path> spellings = spellings_of(folder, "sky.png");
  fs::create_hard_link(folder / "sky.png", spellings.emplace_back(folder / "hard.png"));
  for (const fs::path& path : spellings)
    EXPECT_THAT(message_from([&] { FilePlan(plan).add_outputs({path}); }), HasSubstr("would replace the sky"))
        << path;
  EXPECT_EQ(message_from([&] {
              FilePlan(plan).add_outputs({folder / "a/sky.png", folder / "deep/../sky2.png"});
            }),
            "");
}

TEST(FilePlan, RefusesTwoOutputsThatWouldBeOneFile) {
  const Scratch folder;
  FilePlan plan({{folder / "scene.json", "the scene"}});
  plan.add_output(folder / "new.png", "the picture");
  for (const fs::path& path : spellings_of(folder, "new.png"))
    EXPECT_THAT(message_from([&] { plan.add_output(path, "the manifest"); }),
                HasSubstr("the manifest would be the same file as the picture"))
        << path;
}

TEST(FilePlan, AllowsDevicesAndARepeatedOutput) {
  const Scratch folder;
  FilePlan plan({FileRole{"/dev/null", "the scene"}});
  EXPECT_EQ(message_from([&] {
              plan.add_outputs({"/dev/null", "/dev/./null", folder / "a.png", folder / "a.png"});
            }),
            "");
}

TEST(FolderLock, KeepsOthersOutUntilItIsReleased) {
  const Scratch folder;
  std::optional<FolderLock> first(std::in_place, folder / "frames");
  EXPECT_FALSE(first->is_taken());
  EXPECT_TRUE(FolderLock(folder / "./frames").is_taken());
  first.reset();
  EXPECT_FALSE(FolderLock(folder / "frames").is_taken());
}

}  // namespace
}  // namespace geodesic::internal
