#include "geodesic/io/pictures/color_space_tags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "geodesic/base/image/blur.h"
#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

std::string big_endian_word(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}

/// Each number is signed, with 16 bits after the point.
std::string icc_numbers(Rgb xyz) {
  std::string bytes;
  for (const double value : {xyz.r, xyz.g, xyz.b})
    bytes += big_endian_word(static_cast<std::uint32_t>(static_cast<std::int32_t>(round(65536 * value))));
  return bytes;
}

std::string zeros(std::size_t count) {
  std::string bytes(count, '\0');
  return bytes;
}

std::vector<std::pair<const char*, std::string>> icc_tags_of(const OutputSpace& space) {
  const ColorMatrix to_xyz = matrix_to_profile_space(space.primaries);
  const auto xyz = [](Rgb value) { return "XYZ " + zeros(4) + icc_numbers(value); };
  const std::string name = fmt::format("{} (linear)", space.name);
  const std::string identity = "curv" + zeros(8);
  // The description ends with empty Unicode and Macintosh versions of itself.
  return {{"desc", "desc" + zeros(4) + big_endian_word(name.size() + 1) + name + zeros(79)},
          {"cprt", "text" + zeros(4) + "No copyright" + zeros(1)},
          {"wtpt", xyz(to_xyz * kWhiteLight)},
          {"rXYZ", xyz(to_xyz.red)},
          {"gXYZ", xyz(to_xyz.green)},
          {"bXYZ", xyz(to_xyz.blue)},
          {"rTRC", identity},
          {"gTRC", identity},
          {"bTRC", identity}};
}

}  // namespace

Image with_converted_colors(Image image, const ColorMatrix& matrix) {
  for (std::size_t first = 0; first + 2 < image.channels.size(); ++first) {
    if (const std::string& name = image.channels[first].name; name != "R" && !name.ends_with(".R")) continue;
    const auto source = [&](std::size_t c, int column, int row) {
      return image.channels[first + c].pixels.at(column, row);
    };
    std::array converted = {Channel(image.width, image.height), Channel(image.width, image.height),
                            Channel(image.width, image.height)};
    for_each_row(image.height, [&](int row) {
      for (int column = 0; column < image.width; ++column) {
        const Rgb color =
            matrix * Rgb{source(0, column, row), source(1, column, row), source(2, column, row)};
        converted[0].set(column, row, color.r);
        converted[1].set(column, row, color.g);
        converted[2].set(column, row, color.b);
      }
    });
    for (std::size_t c = 0; c < converted.size(); ++c) image.channels[first + c].pixels = converted[c];
  }
  return image;
}

std::string linear_icc_profile(const OutputSpace& space) {
  constexpr std::size_t kHeaderSize = 128;
  const auto tags = icc_tags_of(space);
  const std::size_t data_start = kHeaderSize + 4 + 12 * tags.size();
  std::string table = big_endian_word(tags.size());
  std::string data;
  for (const auto& [signature, bytes] : tags) {
    table += signature + big_endian_word(data_start + data.size()) + big_endian_word(bytes.size());
    data += bytes + zeros((4 - bytes.size() % 4) % 4);
  }
  std::string header = big_endian_word(data_start + data.size()) + zeros(4) + big_endian_word(0x02400000) +
                       "mntrRGB XYZ " + big_endian_word(0x07d00001) + big_endian_word(0x00010000) + zeros(4) +
                       "acsp" + zeros(28) +
                       icc_numbers(matrix_to_profile_space(space.primaries) * kWhiteLight);
  header.resize(kHeaderSize);
  return header + table + data;
}

void add_radiance_primaries(const Chromaticities& primaries, std::vector<unsigned char>& file) {
  const auto& [red, green, blue, white] = primaries;
  const std::string line = fmt::format("\nPRIMARIES= {} {} {} {} {} {} {} {}", red.x, red.y, green.x, green.y,
                                       blue.x, blue.y, white.x, white.y);
  file.insert(std::ranges::find(file, '\n'), line.begin(), line.end());
}

}  // namespace geodesic::internal
