#include "geodesic/verify/compare/untested.h"

#include <fmt/core.h>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

constexpr std::uint8_t kHighestTestedOrder = 2;

/// Whether the pixel would fail if the candidate's ray had missed the disk there.
bool would_notice_a_miss(const Diff& diff, int column, int row) {
  return std::ranges::any_of(diff.pair.channels, [&](const ChannelPair& channel) {
    const float miss = channel.name == "order" ? -1 : 0;
    const Difference difference = difference_of(channel.quantity, channel.reference.at(column, row), miss);
    return channel.quantity != Quantity::alpha &&
           !diff.result.tolerance.accepts(difference, channel.edge_tolerance_at(column, row));
  });
}

std::string untested_order(std::size_t order, Size size, std::string_view reason) {
  return fmt::format("image order {} was not tested at this size, {}x{}, because {}", order, size.width,
                     size.height, reason);
}

std::vector<std::string> untested_by_thresholds(const Diff& diff, const Regions& regions) {
  const Size size = diff.pair.size;
  std::array<bool, kHighestTestedOrder + 1> is_seen{};
  std::array<bool, kHighestTestedOrder + 1> is_tested{};
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const std::uint8_t order = regions[size.index_of(column, row)];
      if (order > kHighestTestedOrder || is_tested[order]) continue;
      is_seen[order] = true;
      is_tested[order] = would_notice_a_miss(diff, column, row);
    }
  }
  std::vector<std::string> notes;
  for (std::size_t order = 0; order < is_seen.size(); ++order) {
    if (is_tested[order]) continue;
    notes.push_back(untested_order(
        order, size, is_seen[order] ? "its pixels would pass without it" : "no pixel's centre sees it"));
  }
  return notes;
}

std::vector<std::string> untested_by_grade(const Comparison& result, const Grade& grade) {
  std::vector<std::string> notes;
  for (std::size_t order = 0; order < 2; ++order) {
    if (grade.orders[order].expected < OrderCoverage::kFewestReliable)
      notes.push_back(untested_order(order, result.size, "too few pixels see it"));
  }
  std::vector<std::string> others = result.channels;
  for (const char* judged : {"radius", "azimuth", "order"}) std::erase(others, judged);
  if (!others.empty()) {
    notes.push_back(fmt::format("{} {} not tested, because the preset {} judges only where the disk is seen",
                                listed(others, "and"), others.size() == 1 ? "was" : "were",
                                result.tolerance.preset));
  }
  return notes;
}

}  // namespace

std::vector<std::string> untested_parts(const SceneSettings& scene, const Diff& diff) {
  const Comparison& result = diff.result;
  if (!diff.pair.scene || !scene.world.has_spacetime() || !scene.world.disk->info().has_surface) return {};
  // An exact comparison with a shader's twin is a test of bits, which every ray takes alike.
  if (result.tolerance.is_exact() && shader_problem_of(scene.world)) return {};
  if (result.tolerance.max_displacement && result.grade) return untested_by_grade(result, *result.grade);
  // An anti-aliased colour holds the light of rings that its pixel's centre does not see.
  const bool samples_centers = scene.image.samples == 1 ||
                               std::ranges::any_of(diff.pair.channels, is_ray_data, &ChannelPair::quantity);
  return samples_centers ? untested_by_thresholds(diff, diff.pair.scene->regions)
                         : std::vector<std::string>();
}

}  // namespace geodesic::internal
