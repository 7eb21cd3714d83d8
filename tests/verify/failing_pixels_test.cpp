// The tables, the verdict and the heat maps of a comparison must all agree on which pixels fail.
#include "geodesic/verify/diff/views.h"
#include "support/shader_checks.h"

namespace geodesic::internal {
namespace {

constexpr Size kSmallPicture = {12, 8};

StoredImage picture_of(const std::function<double(std::size_t, int, int)>& value) {
  Image image = {kSmallPicture.width, kSmallPicture.height, {}};
  for (std::size_t c = 0; c < 4; ++c)
    image.channels.push_back(
        {std::string(1, "RGBA"[c]), generate_channel(kSmallPicture, std::bind_front(value, c))});
  return {"picture", image};
}

bool is_marked_failing(const View& view, int column, int row) {
  const std::vector<NamedChannel>& colors = view.heat_map.value().channels;
  return colors[0].pixels.at(column, row) > colors[2].pixels.at(column, row);
}

TEST(FailingPixels, AChannelShowsItsOwnAndItsWorstIsOneOfThem) {
  // Both pixels differ in both channels. The flux fails in the first alone, and the radius in the second,
  // where its error is the smaller one.
  const auto right = [](std::size_t c, int column, int /*row*/) {
    return c == 1 && column == 2 ? 1000.0 : 1.0;
  };
  const auto wrong = [&](std::size_t c, int column, int row) {
    if (row != 3 || (column != 2 && column != 9)) return right(c, column, row);
    return right(c, column, row) + (c == 0 ? (column == 2 ? 0.5 : 1e-4) : (column == 2 ? 2 : 0.5));
  };
  const Diff diff =
      diff_images(picture_of(right), picture_of(wrong),
                  {.channels = {"flux", "radius"}, .tolerance = {.max_rel = 0.01}}, nullptr, fastest_run());
  EXPECT_EQ(diff.result.whole.channels[1].max_abs, 2);
  EXPECT_EQ(diff.result.whole.channels[1].worst_column, 9);
  const std::vector<View> views = views_of(diff, 2);
  EXPECT_TRUE(is_marked_failing(views[0], 2, 3) && is_marked_failing(views[1], 9, 3));
  EXPECT_FALSE(is_marked_failing(views[0], 9, 3) || is_marked_failing(views[1], 2, 3));
}

TEST(FailingPixels, ThoseThatFlipFailsCountInItsChannels) {
  const auto grey = [](double level) {
    return picture_of([=](std::size_t c, int column, int /*row*/) {
      return c == 3 ? 1 : column < 6 ? level : 0.5;
    });
  };
  const Comparison result =
      diff_images(grey(0.5), grey(0.1), {.tolerance = {.max_flip = 0.1}}, nullptr, fastest_run()).result;
  EXPECT_GT(result.whole.failing, 40);
  for (std::size_t c = 0; c < 3; ++c) EXPECT_EQ(result.whole.channels[c].failing, result.whole.failing);
  EXPECT_EQ(result.whole.channels[3].failing, 0);
}

}  // namespace
}  // namespace geodesic::internal
