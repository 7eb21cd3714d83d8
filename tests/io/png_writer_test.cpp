#include "geodesic/io/pictures/png_writer.h"

#include "geodesic/base/math/random.h"
#include "support/files.h"
#include "support/pictures.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// The picture is large enough to be compressed in several pieces. Its left half is black.
Image half_random_image(bool is_opaque) {
  Image image = {701, 300, {}};
  RandomSequence random(1, 0);
  for (const char* name : {"R", "G", "B", "A"}) {
    Channel pixels(image.width, image.height);
    for (int row = 0; row < image.height; ++row) {
      for (float& value : pixels.row(row).subspan(350)) value = static_cast<float>(random.unit());
    }
    image.channels.push_back({name, *name == 'A' && is_opaque ? Channel::uniform(image.width, 1) : pixels});
  }
  return image;
}

template <class Code>
void expect_its_codes(const Image& image, const Display& display) {
  Encoding encoding = {{}, {}, display, ""};
  encoding.settings.png_type = sizeof(Code) == 2 ? SampleType::uint16 : SampleType::uint8;
  const std::vector<unsigned char> bytes = encode_png(image, encoding, "a.png");
  const Scratch folder;
  const StoredPicture picture = stored_picture(folder.write("a.png", {bytes.begin(), bytes.end()}));
  std::vector<Code> found(picture.values.size());
  std::ranges::transform(picture.values, found.begin(), [](float value) {
    return static_cast<Code>(std::lround(double{value} * std::numeric_limits<Code>::max()));
  });
  EXPECT_EQ(picture.width, image.width);
  EXPECT_TRUE(found == display_codes<Code>(image, display));
}

TEST(PngWriter, AnotherLibraryReadsEveryCodeBack) {
  for (const bool is_opaque : {true, false}) {
    for (const bool dithers : {true, false}) {
      SCOPED_TRACE(fmt::format("opaque: {}, dithered: {}", is_opaque, dithers));
      const Image image = half_random_image(is_opaque);
      expect_its_codes<std::uint8_t>(image, {.dither = dithers});
      expect_its_codes<std::uint16_t>(image, {.dither = dithers});
    }
  }
}

}  // namespace
}  // namespace geodesic::internal
