#include "geodesic/base/image/color_decoder.h"

#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {

ColorDecoder::ColorDecoder(const PictureTags& tags, Depth depth)
    : is_integer_(is_integer(depth)),
      divides_by_alpha_(tags.has_premultiplied_codes),
      matrix_(tags.encoding.matrix) {
  const ColorEncoding& encoding = tags.encoding;
  const int top = depth == Depth::uint8 ? 255 : 65535;
  for (std::size_t c = 0; c < tables_.size(); ++c) {
    if (!is_integer_ || !encoding.curves[c]) continue;
    for (int code = 0; code <= top; ++code)
      tables_[c].push_back(encoding.curves[c](static_cast<double>(code) / top));
  }
}

bool ColorDecoder::converts() const {
  return matrix_ || divides_by_alpha_ ||
         std::ranges::any_of(tables_, [](const auto& table) { return !table.empty(); });
}

Rgb ColorDecoder::operator()(Rgb samples, double alpha) const {
  if (divides_by_alpha_ && alpha > 0) samples = 1 / alpha * samples;
  const Rgb light = {decoded(0, samples.r), decoded(1, samples.g), decoded(2, samples.b)};
  return matrix_ ? *matrix_ * light : light;
}

double ColorDecoder::decoded(std::size_t component, double sample) const {
  if (!is_integer_) return sample;
  const std::vector<double>& table = tables_[component];
  if (table.empty()) return srgb_to_linear(sample);
  return table[static_cast<std::size_t>(round(clamped_unit(sample) * static_cast<double>(table.size() - 1)))];
}

}  // namespace geodesic::internal
