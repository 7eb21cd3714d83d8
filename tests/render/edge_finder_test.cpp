#include "support/skies.h"

namespace geodesic::internal {
namespace {

/// Returns the area, in M², that a channel covers in a face-on view from far away.
double area_of(std::string_view channel, std::vector<std::string> assignments) {
  constexpr int kSide = 256;
  constexpr double kWidth = 48;
  assignments.insert(assignments.begin(), {R"(style={"type": "color", "passes": ["disk", "shadow"]})",
                                           "camera.inclination=0", set("camera.field_width", kWidth),
                                           set("image.width", kSide), set("image.height", kSide)});
  const Image image = image_of(scene_with(assignments));
  const auto found = std::ranges::find(image.channels, channel, &NamedChannel::name);
  return sum_of({image.width, image.height, {*found}}) * square(kWidth / kSide);
}

TEST(EdgeFinder, TheShadowHasItsExactArea) {
  EXPECT_NEAR(area_of("shadow.Y", {"disk.type=none"}), 27 * kPi, 0.01);
}

// A pixel is 0.19 M wide, and edges are located to 1/512 of that.
TEST(EdgeFinder, ARingsAreaIsInProportionToItsWidthHoweverThinItIs) {
  const auto area_per_width = [](double width) {
    return area_of("disk.A", {"disk.inner_radius=20", set("disk.outer_radius", 20 + width)}) / width;
  };
  const double expected = area_per_width(0.1);
  EXPECT_NEAR(area_per_width(2e-3) / expected, 1, 0.01);
  EXPECT_NEAR(area_per_width(1e-4) / expected, 1, 0.1);
}

}  // namespace
}  // namespace geodesic::internal
