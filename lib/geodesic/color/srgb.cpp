#include "geodesic/color/srgb.h"

#include <algorithm>
#include <charconv>

#include "geodesic/math/elementary.h"

namespace geodesic::internal {

double srgb_to_linear(double encoded) {
  if (encoded >= 1) return 1;
  return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

Srgb srgb_of_code(std::uint32_t code) {
  return {(code >> 16U) / 255.0, (code >> 8U & 0xffU) / 255.0, (code & 0xffU) / 255.0};
}

std::optional<Srgb> parse_hex_color(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  std::uint32_t code = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, code, 16).ptr != end) return std::nullopt;
  return srgb_of_code(code);
}

Srgb mixed(const Srgb& from, const Srgb& to, double share) {
  Srgb result{};
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = from[i] * (1 - share) + to[i] * share;
  return result;
}

SrgbQuantizer::SrgbQuantizer(int bits) : thresholds_((std::size_t{1} << static_cast<unsigned>(bits)) - 1) {
  const auto top = static_cast<double>(thresholds_.size());
  for (std::size_t code = 0; code < thresholds_.size(); ++code) {
    thresholds_[code] = srgb_to_linear((static_cast<double>(code) + 0.5) / top);
  }
}

std::uint16_t SrgbQuantizer::operator()(double linear) const {
  if (linear < thresholds_.front()) return 0;
  return static_cast<std::uint16_t>(std::upper_bound(thresholds_.begin(), thresholds_.end(), linear) -
                                    thresholds_.begin());
}

}  // namespace geodesic::internal
