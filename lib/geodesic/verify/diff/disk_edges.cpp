#include "geodesic/verify/diff/disk_edges.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace geodesic::internal {
namespace {

std::vector<float> radii_in(const Channel& pixels, int height) {
  std::vector<float> radii;
  for (int row = 0; row < height; ++row) {
    std::ranges::copy_if(pixels.row(row), std::back_inserter(radii),
                         [](float radius) { return radius > 0 && std::isfinite(radius); });
  }
  return radii;
}

/// Whether `radii` cover a band beyond `edge`. One radius there proves nothing, because the other picture's
/// pixels may only have missed it. `outwards` is 1 for the outer edge and −1 for the inner one.
bool reaches_beyond(const std::vector<float>& radii, float own_edge, float edge, float outwards,
                    const Tolerance& tolerance) {
  const auto differ = [&](float a, float b) {
    return !tolerance.accepts(difference_of(Quantity::length, a, b));
  };
  return std::ranges::any_of(radii, [&](float radius) {
    return outwards * (radius - edge) > 0 && differ(edge, radius) && differ(own_edge, radius);
  });
}

}  // namespace

std::vector<std::string> changed_disk_edges(const ImagePair& pair, const Tolerance& tolerance) {
  const ChannelPair* channel = pair.find("radius");
  if (channel == nullptr) return {};
  const std::vector<float> reference = radii_in(channel->reference, pair.size.height);
  const std::vector<float> candidate = radii_in(channel->candidate, pair.size.height);
  if (reference.empty() || candidate.empty()) return {};
  std::vector<std::string> changes;
  for (const float outwards : {-1.0F, 1.0F}) {
    const auto edge_of = [&](const std::vector<float>& radii) {
      return outwards < 0 ? std::ranges::min(radii) : std::ranges::max(radii);
    };
    const float from = edge_of(reference);
    const float to = edge_of(candidate);
    if (reaches_beyond(reference, from, to, outwards, tolerance) ||
        reaches_beyond(candidate, to, from, outwards, tolerance)) {
      changes.push_back(fmt::format("the radii show that the disk's {} edge has moved from {:.3g} to {:.3g}",
                                    outwards < 0 ? "inner" : "outer", from, to));
    }
  }
  return changes;
}

}  // namespace geodesic::internal
