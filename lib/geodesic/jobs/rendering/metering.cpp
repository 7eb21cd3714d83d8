#include "geodesic/jobs/rendering/metering.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "geodesic/base/core/frame_cache.h"
#include "geodesic/jobs/rendering/render_scene.h"
#include "geodesic/scene/scene_at_time.h"

namespace geodesic::internal {
namespace {

constexpr double kMeteredPixels = 128 * 72;
/// The typical luminance of a picture's lit parts is shown as this fraction of white.
constexpr double kTypicalLevel = 0.3;
constexpr double kSecondsBetweenReadings = 0.25;
/// A frame's exposure is a weighted mean of this many readings on either side.
constexpr int kReadingsAside = 3;

SceneSettings metered_scene(SceneSettings scene) {
  const Frame frame = scene.frame();
  const double shape = static_cast<double>(frame.width) / frame.height;
  scene.image = {.width = static_cast<int>(std::clamp(round(sqrt(kMeteredPixels * shape)), 1.0, 1024.0)),
                 .height = static_cast<int>(std::clamp(round(sqrt(kMeteredPixels / shape)), 1.0, 1024.0)),
                 .samples = std::nullopt,
                 .channels = {}};
  scene.animation.shutter = 0;
  return scene;
}

/// Returns the mean logarithm of the luminance, weighted by the luminance's square root. Empty sky then
/// counts for nothing, and a few very bright pixels for little. A black picture gives nothing.
std::optional<double> reading_of(const SceneSettings& scene, const Run& run) {
  const Image image = render_part(metered_scene(scene), run.nested(), Shard()).image;
  double sum = 0;
  double total_weight = 0;
  for (int row = 0; row < image.height; ++row) {
    for (int column = 0; column < image.width; ++column) {
      const auto at = [&](std::size_t channel) { return image.channels[channel].pixels.at(column, row); };
      const double luminance = Rgb{at(0), at(1), at(2)}.luminance();
      if (!(luminance > 1e-30)) continue;
      sum += sqrt(luminance) * log(luminance);
      total_weight += sqrt(luminance);
    }
  }
  return total_weight > 0 ? std::optional(sum / total_weight) : std::nullopt;
}

/// The evenly spaced frames of a film at which the light is read. A loop holds a whole number of intervals.
class ReadingFrames {
 public:
  explicit ReadingFrames(const Animation& animation)
      : count_(animation.frame_count().value_or(Animation::kMaxFrames)),
        loops_(animation.loop),
        spacing_(std::max(round(kSecondsBetweenReadings * animation.fps), 1.0)) {
    if (loops_) spacing_ = count_ / std::max(round(count_ / spacing_), 1.0);
  }

  double spacing() const { return spacing_; }

  /// Frames count from 0 here.
  double frame_of(double reading) const {
    const double frame = round(reading * spacing_ + 0x1p-20);
    return loops_ ? frame - count_ * std::floor(frame / count_) : std::clamp(frame, 0.0, count_ - 1);
  }

 private:
  double count_;
  bool loops_;
  double spacing_;
};

std::optional<double> smoothed_reading(const SceneSettings& scene, const Run& run) {
  const Animation& animation = scene.animation;
  const ReadingFrames frames(animation);
  const double now = animation.seconds() * animation.fps / frames.spacing();
  FrameCache own_cache;
  double sum = 0;
  double total_weight = 0;
  for (int i = 1 - kReadingsAside; i <= kReadingsAside; ++i) {
    const double index = std::floor(now) + i;
    const double frame = frames.frame_of(index);
    const auto slot = static_cast<int>(round(frame / frames.spacing())) % (4 * kReadingsAside);
    const std::optional<double> reading = *FrameCache::get_or_make(
        run.cache == nullptr ? &own_cache : run.cache, fmt::format("light reading {}", slot),
        fmt::format("{}", frame), [&] { return reading_of(at_time(scene, frame / animation.fps), run); });
    const double weight = reading ? square(1 - square((index - now) / kReadingsAside)) : 0;
    sum += weight * reading.value_or(0);
    total_weight += weight;
  }
  return total_weight > 0 ? std::optional(sum / total_weight) : std::nullopt;
}

}  // namespace

double metered_white(const SceneSettings& scene, const Run& run) {
  if (!scene.style->info().meters_exposure) return 1;
  const std::optional<double> reading =
      scene.animation.is_film() ? smoothed_reading(scene, run) : reading_of(scene, run);
  return reading ? exp(*reading) / kTypicalLevel : 1;
}

}  // namespace geodesic::internal
