#include "geodesic/jobs/files/result_warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

/// Whether any value is infinite or NaN. Only an exponent of all ones carries into the sign bit when it is
/// increased, and testing that needs no branch.
bool has_non_finite(std::span<const float> values) {
  std::uint32_t carries = 0;
  for (const float value : values)
    carries |= (std::bit_cast<std::uint32_t>(value) & 0x7f800000U) + 0x00800000U;
  return carries >= 0x80000000U;
}

/// Returns the channels that have pixels of their own. Those of a grey picture share theirs.
std::vector<const Channel*> distinct_channels(const Image& image) {
  std::vector<const Channel*> channels;
  for (const auto& [name, pixels] : image.channels) {
    const float* first = pixels.row(0).data();
    if (std::ranges::none_of(channels, [&](const Channel* other) { return other->row(0).data() == first; }))
      channels.push_back(&pixels);
  }
  return channels;
}

std::int64_t count_non_finite_pixels(const Image& image) {
  const std::vector<const Channel*> channels = distinct_channels(image);
  std::vector<std::int64_t> counts(static_cast<std::size_t>(image.height));
  parallel_for(counts.size(), [&](std::size_t index) {
    const auto row = static_cast<int>(index);
    if (std::ranges::none_of(channels,
                             [&](const Channel* pixels) { return has_non_finite(pixels->row(row)); }))
      return;
    for (int column = 0; column < image.width; ++column) {
      const auto is_finite = [&](const Channel* pixels) { return std::isfinite(pixels->at(column, row)); };
      counts[index] += std::ranges::all_of(channels, is_finite) ? 0 : 1;
    }
  });
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

/// Returns the words of `image.channels` that describe a hit on a thin disk, if no ray can have one.
std::vector<std::string> empty_channels(const SceneSettings& scene) {
  std::vector<std::string> names;
  if (scene.world.has_spacetime() && scene.world.disk->info().has_surface) return names;
  for (const RayColumn& column : columns_in(scene.image.channels)) {
    if (!column.for_sky) names.emplace_back(column.group);
  }
  return names;
}

}  // namespace

std::vector<std::string> result_warnings(const Rendering& rendering) {
  std::vector<std::string> warnings;
  if (rendering.image.channels.empty()) return warnings;
  const SceneSettings& scene = rendering.scene;
  if (const std::vector<std::string> empty = empty_channels(scene); !empty.empty())
    warnings.push_back(
        fmt::format("image.channels: {} would be empty, because this scene has no thin disk for rays to hit",
                    listed(empty, "and")));
  // The pixels of failed rays are NaN on purpose, and those rays are reported as an error.
  if (const std::int64_t count = rendering.failed_rays > 0 ? 0 : count_non_finite_pixels(rendering.image);
      count > 0)
    warnings.push_back(
        fmt::format("{}: {} of {} pixels are not finite (infinite or NaN); a 32-bit float ends at 3.4e38, so "
                    "lower the brightness",
                    scene.name(), count, std::int64_t{rendering.image.width} * rendering.image.height));
  return warnings;
}

std::vector<std::string> display_warnings(const Rendering& rendering, const ImageFormat& format,
                                          const std::filesystem::path& path) {
  const SceneSettings& scene = rendering.scene;
  const bool is_polarized = scene.world.disk->info().has_polarized_medium || scene.image.has_further_maps();
  if (!rendering.measurement || !is_polarized || scene.has_dots() || scene.has_annotated_picture()) return {};
  const double peak = std::ranges::max(rendering.measurement->brightness);
  // A 16-bit float loses digits below 6e-5.
  if (format.codec == Codec::exr && scene.output.exr_type == SampleType::float16 && peak > 0 && peak < 0.06)
    return {
        fmt::format("{}: the brightest pixel has {:.3g} Jy, so 16-bit floats lose the faint ones; leave out "
                    "output.exr_type",
                    path.string(), peak)};
  if ((format.codec == Codec::png || format.codec == Codec::jpeg) && peak > 0 &&
      peak < 0.01 * rendering.display.white)
    return {fmt::format(
        R"({}: it is nearly black, because the brightest pixel has {:.3g} Jy and style.white is {}; set that to "peak")",
        path.string(), peak, rendering.display.white)};
  return {};
}

}  // namespace geodesic::internal
