// The files that a compositor asks for: regions, and other colour spaces.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "geodesic/base/image/picture_tags.h"
#include "geodesic/io/pictures/image_file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

std::vector<std::string> small_shot(const std::vector<std::string>& more) {
  std::vector<std::string> arguments = {in_repository("scenes/films/over-the-pole.json"), "--size", "150x40",
                                        "--set", "sky.layers.0.count=300"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

void expect_written(const std::vector<std::string>& arguments) {
  const Outcome outcome = run_program(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
}

TEST(RegionFlag, GivesTheWholePicturesBitsAndKeepsTheDisplayWindow) {
  const Scratch scratch;
  const std::vector<std::string> shot = {"--frames",        "3", "--set", "style.exposure=auto", "--set",
                                         "finish.grain=0.1"};
  const auto with = [&](std::vector<std::string> more) {
    more.insert(more.end(), shot.begin(), shot.end());
    return small_shot(more);
  };
  expect_written(with({"-o", scratch / "whole.exr", "-o", scratch / "whole.png"}));
  expect_written(with({"-o", scratch / "part.exr", "-o", scratch / "part.png", "--region", "61,13,40,20"}));
  // The reader puts an EXR file's pixels at their place in its display window.
  for (const auto& [extension, left, top] : {std::tuple{".exr", 61, 13}, {".png", 0, 0}}) {
    const Image whole = read_image_file(scratch / "whole" + extension).image;
    const Image part = read_image_file(scratch / "part" + extension).image;
    EXPECT_EQ(part.width, left == 0 ? 40 : 150);
    for (int i = 0; i < 40 * 20; ++i)
      ASSERT_EQ(part.find("G")->at(left + i % 40, top + i / 40),
                whole.find("G")->at(61 + i % 40, 13 + i / 40))
          << extension;
  }
}

TEST(RegionFlag, RefusesWhatItCannotDo) {
  const Scratch scratch;
  const auto message = [&](const std::string& region, const std::string& name,
                           const std::string& flag = "-q") {
    const Outcome outcome = run_program(small_shot({"--region", region, "-o", scratch / name, flag}));
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  };
  EXPECT_THAT(message("1,2,3", "a.png"), HasSubstr("expected four whole numbers X,Y,W,H"));
  EXPECT_THAT(message("140,0,11,1", "a.png"), HasSubstr("does not lie within the picture, which is 150x40"));
  EXPECT_THAT(message("0,0,0,1", "a.png"), HasSubstr("is empty"));
  EXPECT_THAT(message("0,0,4,4", "a.mp4"), HasSubstr("only as one file of pixels"));
  EXPECT_THAT(message("0,0,4,4", "a.png", "--resume"), HasSubstr("--resume cannot know them"));
  EXPECT_THAT(scratch.names(), testing::IsEmpty());
}

Rgb color_in(const Image& image, const std::string& prefix = "") {
  const auto at = [&](const char* name) -> double { return image.find(prefix + name)->at(70, 22); };
  return {at("R"), at("G"), at("B")};
}

void expect_near(Rgb found, Rgb expected, double share) {
  EXPECT_LT(std::max((found - expected).largest(), (expected - found).largest()), share * expected.largest());
}

TEST(OutputColorSpace, ConvertsFloatFilesAndTagsThem) {
  const Scratch scratch;
  const auto write = [&](const std::string& space) {
    expect_written(small_shot({"--set", "output.color_space=" + space, "--set", "output.tiff_type=float",
                               "--set", R"(style.passes=["disk"])", "-o", scratch / space + ".exr", "-o",
                               scratch / space + ".tif", "-o", scratch / space + ".hdr", "-o",
                               scratch / space + ".png"}));
  };
  write("linear_srgb");
  const Image plain = read_image_file(scratch / "linear_srgb.exr").image;
  // These are the matrices of the ACES transforms and of ITU-R BT.2087, column by column.
  const std::map<std::string, ColorMatrix> matrices = {
      {"acescg", {{0.6131, 0.0702, 0.0206}, {0.3395, 0.9164, 0.1096}, {0.0474, 0.0135, 0.8698}}},
      {"rec2020", {{0.6274, 0.0691, 0.0164}, {0.3293, 0.9195, 0.0880}, {0.0433, 0.0114, 0.8956}}}};
  for (const auto& [space, matrix] : matrices) {
    write(space);
    expect_near(color_in(read_image_file(scratch / space + ".exr").image, "disk."),
                matrix * color_in(plain, "disk."), 2e-4);
    for (const auto& [extension, share] : {std::pair{".exr", 2e-4}, {".tif", 3e-4}, {".hdr", 2e-2}}) {
      SCOPED_TRACE(space + extension);
      const StoredImage stored = read_image_file(scratch / space + extension);
      expect_near(color_in(stored.image), matrix * color_in(plain), share);
      ASSERT_TRUE(stored.tags->encoding.matrix);
      expect_near(stored.tags->encoding.matrix.value() * color_in(stored.image), color_in(plain), share);
    }
    const std::string exr = scratch / space + ".exr";
    EXPECT_EQ(run_program({"diff", in_repository("scenes/films/over-the-pole.json"), exr, "--set",
                           "sky.layers.0.count=300", "--set", "output.color_space=" + space, "--set",
                           R"(style.passes=["disk"])"})
                  .status,
              0);
    EXPECT_EQ(pixel_hash(read_image_file(scratch / space + ".png").image),
              pixel_hash(read_image_file(scratch / "linear_srgb.png").image));
  }
}

}  // namespace

}  // namespace geodesic::internal
