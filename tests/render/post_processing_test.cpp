#include "geodesic/render/post/post_processing.h"

#include "geodesic/base/image/blur.h"
#include "geodesic/io/vector/cairo_pages.h"
#include "geodesic/render/post/picture_surface.h"
#include "geodesic/render/post/point_spread.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

/// Returns an image that is twice as wide as it is high, and black except for one pixel.
Image with_spot(int width, int column, int row, double light) {
  Image image = {width, width / 2, {}};
  for (const char* name : {"R", "G", "B"}) {
    Channel plane(width, image.height);
    for (int y = 0; y < image.height; ++y) std::ranges::fill(plane.row(y), 0.0F);
    plane.set(column, row, light);
    image.channels.push_back({name, plane});
  }
  image.channels.push_back({"A", Channel::uniform(width, 1)});
  return image;
}

Image post_processed(Image image, const std::string& keys) {
  post_process(scene_with({"style.type=color", "finish={" + keys + '}'}).post,
               *flat_surface(image.width, image.height), nullptr, image_of, 0, image);
  return image;
}

/// Returns the variance of the red light about the column `middle`, in frame widths squared.
double spread_of(const Image& image, int middle) {
  double moment = 0;
  for (int row = 0; row < image.height; ++row) {
    for (int column = 0; column < image.width; ++column)
      moment += square(column - middle) * light_at(image, column, row).r;
  }
  return moment / sum_of(image) / square(image.width);
}

TEST(PostProcessing, EveryBlurKeepsTheLightEvenInACorner) {
  for (const char* keys :
       {R"("bloom": 1)", R"("flare": 0.5, "flare_size": 1)", R"("streak": 0.7)", R"("glow": 1)"}) {
    for (const int column : {0, 100}) {
      const Image image = post_processed(with_spot(200, column, 0, 1e4), keys);
      EXPECT_NEAR(sum_of(image), 1e4, 0.01) << keys;
      EXPECT_LT(light_at(image, column, 0).r, 9000) << keys;
    }
  }
}

TEST(PostProcessing, BlursHaveTheirStatedSizeInAnyFrame) {
  for (const int width : {100, 1000}) {
    EXPECT_NEAR(
        spread_of(post_processed(with_spot(width, width / 2, 9, 1), R"("glow": 1, "glow_size": 0.013)"),
                  width / 2),
        square(0.013), 1e-8);
  }
}

TEST(PostProcessing, DimLightIsNotScatteredAndBlackStaysBlack) {
  EXPECT_EQ(light_at(post_processed(with_spot(64, 9, 9, 0.125), R"("bloom": 1)"), 9, 9).g, 0.125);
  EXPECT_EQ(
      sum_of(post_processed(
          with_spot(64, 9, 9, 0),
          R"("bloom": 0.2, "flare": 0.2, "streak": 0.2, "glow": 0.3, "fringing": 0.01, "vignette": 1)")),
      0);
}

TEST(PostProcessing, APointBecomesThePointSpreadPictureUpright) {
  const Texture top_right(2, 2, [](int column, int row) {
    return Rgba{{column == 1 && row == 0 ? 5.0 : 0.0}, 1};
  });
  for (const int width : {128, 1500}) {
    const Image spot = with_spot(width, width / 2, width / 4, 3);
    const Channel spread =
        convolve_point_spread(top_right, &Rgb::r, 0.25, spot.channels[0].pixels, width, spot.height);
    EXPECT_NEAR(sum_of(grey_image(width, spot.height, spread)), 3, 1e-5);
    EXPECT_GT(spread.at(width / 2 + width / 16, width / 4 - width / 16),
              30 * spread.at(width / 2 - width / 16, width / 4 + width / 16));
    EXPECT_LT(spread.at(width / 8, width / 4), 1e-12);
  }
}

TEST(PostProcessing, FringingMovesRedOutAndBlueIn) {
  const Image image = post_processed(with_spot(200, 180, 50, 1), R"("fringing": 0.05)");
  EXPECT_GT(light_at(image, 184, 50).r, 0.5);
  EXPECT_EQ(light_at(image, 180, 50).g, 1);
  EXPECT_GT(light_at(image, 176, 50).b, 0.5);
}

TEST(PostProcessing, VignetteGrainAndBarsActOnAnEvenField) {
  const auto field = [](const char* keys) {
    Image image = with_spot(1440, 0, 0, 0);
    for (NamedChannel& channel : std::span(image.channels).first(3))
      for_each_row(image.height, [&](int row) { std::ranges::fill(channel.pixels.row(row), 0.17F); });
    return post_processed(image, keys);
  };
  EXPECT_NEAR(light_at(field(R"("vignette": 0.5)"), 0, 0).g, 0.085, 1e-4);
  const Image barred = field(R"("letterbox": 4)");
  EXPECT_EQ(light_at(barred, 9, 179).g, 0);
  EXPECT_GT(light_at(barred, 9, 180).g, 0);
  const Image grainy = field(R"("grain": 0.1)");
  double squares = 0;
  for (const float value : grainy.channels[1].pixels.row(9)) squares += square(value / 0.17 - 1);
  EXPECT_NEAR(std::sqrt(squares / 1440), 0.1, 0.005);
  EXPECT_NEAR(sum_of(grainy) / (1440 * 720), 0.17, 1e-4);
}

TEST(PostProcessing, ACaptionQuotesTheSceneAndIsDrawnWhereAsked) {
  const std::string keys =
      R"("captions": [{"text": "a = {black_hole.spin}, y_{0} = {camera.center.1} <{x}>", "size": 0.1, "at": [0.5, 0.8]}])";
  EXPECT_EQ(scene_with({"style.type=color", "black_hole.spin=0.6", "finish={" + keys + '}'})
                .post.captions[0]
                .expanded_text,
            "a = 0.6, y_{0} = -1.5 <{x}>");
  const Image image = post_processed(with_spot(200, 0, 0, 0), keys);
  EXPECT_GT(std::ranges::max(image.channels[0].pixels.row(80)), 0.1);
  EXPECT_EQ(std::ranges::max(image.channels[0].pixels.row(60)), 0);
  EXPECT_THAT(message_from([] {
                scene_with({"style.type=color", R"(finish.captions=[{"text": "{disk.spin}"}])"});
              }),
              HasSubstr("finish.captions.0.text: the scene has no key disk.spin"));
}

}  // namespace
}  // namespace geodesic::internal
