#include "geodesic/io/pictures/radiance_header.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/file_bytes.h"

namespace geodesic::internal {
namespace {

constexpr std::string_view kEndOfHeader = "\n\n";

/// Returns the numbers of a line that sets this variable. Some programs write zeros for a value that they do
/// not know, so such a line counts as absent. So does an indented one, which records an earlier file.
std::optional<std::vector<double>> radiance_values(std::string line, std::string_view variable,
                                                   std::size_t count) {
  if (!line.starts_with(fmt::format("{}=", variable))) return std::nullopt;
  std::ranges::replace(line, '\t', ' ');
  std::vector<std::string> words = split(trimmed(line).substr(variable.size() + 1), ' ');
  std::erase(words, "");
  std::vector<double> values;
  for (const std::string& word : words) {
    if (const auto number = parse_number(word.starts_with('+') ? word.substr(1) : word))
      values.push_back(*number);
  }
  if (words.size() != count || values.size() != count)
    throw Error("its header line {} needs {} {}", in_quotes(line), count, count == 1 ? "number" : "numbers");
  if (std::ranges::all_of(values, [](double value) { return value == 0; })) return std::nullopt;
  return values;
}

}  // namespace

ColorEncoding radiance_encoding(std::string_view file) {
  Rgb exposure = kWhiteLight;
  std::optional<ColorMatrix> matrix;
  for (const std::string& line : split(file.substr(0, file.find(kEndOfHeader)), '\n')) {
    if (const auto gain = radiance_values(line, "EXPOSURE", 1)) exposure = gain->front() * exposure;
    if (const auto gains = radiance_values(line, "COLORCORR", 3))
      exposure = Rgb{gains->at(0), gains->at(1), gains->at(2)} * exposure;
    if (const auto xy = radiance_values(line, "PRIMARIES", 8)) {
      const auto point = [&](std::size_t i) { return Point{xy->at(2 * i), xy->at(2 * i + 1)}; };
      matrix = matrix_to_srgb(Chromaticities{point(0), point(1), point(2), point(3)});
    }
    if (std::min({exposure.r, exposure.g, exposure.b}) < 1e-30 || exposure.largest() > 1e30)
      throw Error("its header line {} takes the exposure out of the range from 1e-30 to 1e30",
                  in_quotes(line));
  }
  if (exposure.r == 1 && exposure.g == 1 && exposure.b == 1) return {.matrix = matrix};
  const ColorMatrix undo = ColorMatrix::diagonal(kWhiteLight / exposure);
  return {.matrix = matrix ? *matrix * undo : undo};
}

// The line after the header, such as "-Y 32 +X 64", names the axis across the scanlines and then the one
// along them. X points right and Y points up.
int radiance_orientation(std::string_view file) {
  constexpr std::array<std::string_view, 8> kOrders = {"-Y+X", "-Y-X", "+Y-X", "+Y+X",
                                                       "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
  const std::string_view rest = bytes_at(bytes_at(file, file.find(kEndOfHeader)), kEndOfHeader.size());
  std::string order(rest.substr(0, rest.find('\n')));
  std::erase_if(order, [](char c) { return c != '+' && c != '-' && c != 'X' && c != 'Y'; });
  const auto* found = std::ranges::find(kOrders, order);
  return found == kOrders.end() ? 1 : 1 + static_cast<int>(found - kOrders.begin());
}

}  // namespace geodesic::internal
