// Every use of a picture in a scene honours its tags, and a sky keeps the light of its brightest texels.
#include "geodesic/io/pictures/image_file.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

class PictureUses : public testing::Test {
 protected:
  static std::string stored(const std::string& name) { return in_repository("tests/data/pictures/" + name); }

  static Image render(const SceneSettings& scene, int threads = 2) {
    internal::Run run = fastest_run(choose_isa("best"), threads);
    run.read_picture = read_image_file;
    return render_scene(scene, run).image;
  }

  static SceneSettings panorama(const std::string& path, int height, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"black_hole.present=false", "camera.type=equirectangular",
                               set("image.width", 2 * height), set("image.height", height)});
    return sky_scene(fmt::format(R"([{{"type": "image", "file": "{}"}}])", path), more);
  }

  /// Integrates the first channel of a panorama over the sphere.
  static double light_of(const Image& image) {
    double sum = 0;
    for (int row = 0; row < image.height; ++row) {
      const double band = std::cos(kPi * row / image.height) - std::cos(kPi * (row + 1) / image.height);
      for (const float value : image.channels[0].pixels.row(row)) sum += value * band * 2 * kPi / image.width;
    }
    return sum;
  }

  static double share_kept(const std::string& path, int height, const std::vector<std::string>& more = {}) {
    return light_of(render(panorama(path, height, more))) / light_of(read_image_file(path).image);
  }

  /// Writes a grey panorama that has one bright texel.
  std::string sun_at(int column, int row, int height, float sky = 0) const {
    StoredPicture picture = {2 * height, height, {"Y"}, {}, {}};
    picture.values.resize(static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(height), sky);
    const int index = row * picture.width + column;
    picture.values[static_cast<std::size_t>(index)] = 1e4;
    store_picture(picture, folder_ / "sun.exr");
    return folder_ / "sun.exr";
  }

  Scratch folder_;
};

TEST_F(PictureUses, EveryUseHonoursTheTags) {
  const std::vector<std::string> uses = {R"(sky.layers=[{"type": "image", "file": "FILE"}])",
                                         R"(sky.layers=[{"type": "sprite", "size": 30, "file": "FILE"}])",
                                         R"(sky.layers=[{"type": "sprite", "aspect": 1, "file": "FILE"}])",
                                         "disk.texture=FILE", "finish.point_spread=FILE"};
  for (const std::string& use : uses) {
    const auto with = [&](const char* name) {
      return render(sky_scene("[]", {"image.width=16", "image.height=16", "image.samples=1", "disk.type=thin",
                                     std::string(use).replace(use.find("FILE"), 4, stored(name))}));
    };
    const Image clean = with("clean.exr");
    // Another picture shows how much the file matters to this use.
    const double wrong = largest_difference(with("cube-clean.exr"), clean);
    for (const char* name : {"orientation-6.jpg", "depth-first.exr", "overscan.exr", "acescg.exr",
                             "linear-16.png", "exposure.hdr"})
      EXPECT_LT(largest_difference(with(name), clean), 0.05 * wrong) << use << " " << name;
  }
}

TEST_F(PictureUses, ASunOfOneTexelKeepsItsLightAtEverySize) {
  for (const int height : {3, 4, 5, 6, 7, 8, 11, 16, 32, 45, 50, 75, 100, 200, 256, 300})
    EXPECT_NEAR(share_kept(stored("sun.exr"), height), 1, 0.01) << height;
}

TEST_F(PictureUses, ASunKeepsItsLightAtThePolesAndOnTheSeam) {
  for (const auto& [column, row] : {std::pair{0, 15}, {63, 9}, {20, 0}, {41, 1}, {7, 31}}) {
    for (const float sky : {0.0F, 1.0F}) {
      const std::string path = sun_at(column, row, 32, sky);
      for (const int height : {3, 9, 20, 31, 45, 70, 131})
        EXPECT_NEAR(share_kept(path, height), 1, 0.01) << column << " " << row << " " << sky << " " << height;
    }
  }
}

TEST_F(PictureUses, ASunOfACoarsePanoramaKeepsItsLight) {
  for (const int rows : {16, 21}) {
    const std::string path = sun_at(5, rows / 4, rows);
    for (const int height : {3, 5, 7, 9, 13, 20, 45})
      EXPECT_NEAR(share_kept(path, height), 1, 0.01) << rows << " " << height;
  }
}

TEST_F(PictureUses, ASunKeepsItsLightWhenTurnedOrSampledEvenly) {
  const std::string path = sun_at(80, 20, 64);
  for (const char* change :
       {"sky.layers.0.longitude=33", "sky.layers.0.latitude=52", "sky.layers.0.roll=70",
        "sky.layers.0.front=true", "camera.pitch=-55", "image.samples=1", "image.samples=5"}) {
    for (const int height : {10, 23, 50, 90})
      EXPECT_NEAR(share_kept(path, height, {change}), 1, 0.01) << change << " " << height;
  }
}

TEST_F(PictureUses, ASunKeepsItsLightOnTheFacesOfACube) {
  for (const auto& [column, row] : {std::pair{70, 25}, {80, 19}, {47, 32}}) {
    const std::string path = sun_at(column, row, 64);
    for (const int side : {4, 9, 25, 60}) {
      const Image strip = render(panorama(path, side, {"camera.type=cubemap", set("image.width", 6 * side)}));
      // This is the solid angle of the rectangle between a face's centre and a pixel's corner.
      const auto corner = [&](int i, int j) {
        const double x = 2.0 * i / side - 1;
        const double y = 2.0 * j / side - 1;
        return std::atan2(x * y, std::hypot(x, y, 1));
      };
      double light = 0;
      for (int i = 0; i < 6 * side * side; ++i) {
        const int x = i % side;
        const int y = i / (6 * side);
        light += light_at(strip, i % (6 * side), y).r *
                 (corner(x + 1, y + 1) - corner(x, y + 1) - corner(x + 1, y) + corner(x, y));
      }
      EXPECT_NEAR(light / light_of(read_image_file(path).image), 1, 0.01) << column << " " << side;
    }
  }
}

TEST_F(PictureUses, ASunComesBackUnchangedAtItsOwnSize) {
  const Image image = render(panorama(sun_at(41, 7, 32), 32));
  EXPECT_EQ(light_at(image, 41, 7).g, 1e4);
  EXPECT_EQ(sum_of(image), 1e4);
}

TEST_F(PictureUses, ALensedSunHasTheSameBitsForAnyThreadCount) {
  const SceneSettings scene = panorama(sun_at(70, 30, 64), 48, {"black_hole.present=true"});
  const Image image = render(scene, 1);
  EXPECT_GT(sum_of(image), 0);
  EXPECT_EQ(pixel_hash(image), pixel_hash(render(scene, 3)));
}

}  // namespace
}  // namespace geodesic::internal
