#include "geodesic/verify/shaders/shader_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cassert>

#include "geodesic/scene/document.h"

namespace geodesic::internal {
namespace {

constexpr std::string_view kShaderPage =
#include "geodesic/verify/shaders/page.html.inc"
    ;

std::string replaced(std::string text, std::string_view mark, std::string_view with) {
  return text.replace(text.find(mark), mark.size(), with);
}

/// Computes the same checksums as page.html: two 32-bit words for each row, from the bottom row up.
std::vector<std::uint32_t> row_checksums(const Image& image) {
  std::vector<std::uint32_t> sums;
  std::vector<float> values(4 * static_cast<std::size_t>(image.width));
  for (int row = image.height - 1; row >= 0; --row) {
    interleave_row(image, row, 4, values);
    for (const std::uint32_t factor : {0x85ebca6bU, 0xc2b2ae35U}) {
      std::uint32_t sum = 1;
      for (const float value : values)
        sum = std::rotl((sum ^ std::bit_cast<std::uint32_t>(value)) * factor, 13);
      sums.push_back(sum);
    }
  }
  return sums;
}

}  // namespace

std::string shader_page(const SceneSettings& scene, ShaderOutput output, const Image& expected) {
  assert(expected.channels.size() == Image::kColorChannels);
  const std::string job = Json{{"solver", scene.world.solver.type()},
                               {"width", expected.width},
                               {"height", expected.height},
                               {"channels", fmt::to_string(fmt::join(columns_of(output), ","))},
                               {"checksums", row_checksums(expected)}}
                              .dump();
  return replaced(replaced(std::string(kShaderPage), "JOB_JSON", job), "SHADER_TEXT",
                  shader_for(scene, output));
}

}  // namespace geodesic::internal
