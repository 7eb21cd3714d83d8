#include "geodesic/render/animation/animation.h"

#include <cassert>

#include "geodesic/base/core/section.h"

namespace geodesic::internal {
namespace {

constexpr double kStepsPerSecond = 100;
constexpr Range kSpeeds = {-1e24, 1e24};

bool changes_speed(const Track& track) { return track->key == "animation.speed"; }

/// Tracks work in the scene's unit of length, which is `length_unit` times M.
double speed_at(const Animation& animation, const SoundSettings& sound, double seconds, double length_unit) {
  double speed = animation.speed / length_unit;
  for (const Track& track : animation.tracks) {
    if (changes_speed(track)) speed = track->value_at(seconds, speed, sound);
  }
  return std::clamp(speed * length_unit, kSpeeds.min, kSpeeds.max);
}

/// Returns how far the clock has advanced, in M, after the given number of seconds.
double elapsed_at(const Animation& animation, double seconds) {
  if (!animation.speed_integral) return animation.speed * seconds;
  const std::vector<double>& table = *animation.speed_integral;
  const double step =
      std::clamp(std::floor(seconds * kStepsPerSecond), 0.0, static_cast<double>(table.size() - 2));
  const auto index = static_cast<std::size_t>(step);
  return table[index] + (seconds * kStepsPerSecond - step) * (table[index + 1] - table[index]);
}

}  // namespace

FieldTable Animation::fields() {
  return {
      field("time", time,
            {.unit = "seconds",
             .range = {0, 1e8},
             .words = {"auto"},
             .help = "The time of the frame to render, which `--frames` sets. `auto` is 0, or a still if "
                     "there is no duration and no track."}),
      field("duration", duration,
            {.unit = "seconds",
             .range = {1e-3, kMaxSeconds},
             .words = {"auto"},
             .help = "The film's length, rounded to whole frames. `auto` is the length of the sound, or else "
                     "the last keyframe's time, or else the system's duration."}),
      field("fps", fps,
            {.unit = "frames a second",
             .range = {0.01, 1000},
             .help = "The frame rate. Frame n is at (n − 1)/fps seconds."}),
      field("loop", loop,
            {.help = "Makes the gas's motion repeat, so that the first frame follows on from the last."}),
      field("speed", speed,
            {.unit = "M a second",
             .range = kSpeeds,
             .help = "How fast the simulation's clock runs. If a track changes it, the clock follows its "
                     "integral."}),
      field("start", start, {.unit = "M", .range = {-1e24, 1e24}, .help = "The clock's time at 0 seconds."}),
      field("travel_time", travel_time,
            {.help = "Shows gas where it was when its light left it. This needs the reference solver."}),
      field("shutter", shutter,
            {.unit = "frames",
             .range = {0, 4},
             .help = "How long the shutter is open for motion blur, centred on the frame's time."}),
      field("shutter_samples", shutter_samples,
            {.range = {1, 256},
             .help = "The number of instants that are rendered and averaged while the shutter is open."}),
      items_field("tracks", tracks, "track", "Changes one key as time passes.", 256,
                  {.help = "The tracks that change keys over time. They are applied in order."})};
}

std::optional<int> Animation::frame_count() const {
  const std::optional<double> length = duration ? duration : natural_duration;
  if (!length) return std::nullopt;
  return static_cast<int>(std::clamp(round(*length * fps), 1.0, 1e9));
}

double Animation::seconds() const {
  const double now = time.value_or(0);
  if (!loop) return now;
  assert(frame_count());
  const double length = *frame_count() / fps;
  return now - length * std::floor(now / length);
}

void Animation::integrate_speed(const SoundSettings& sound, double length_unit) {
  if (std::ranges::none_of(tracks, changes_speed)) return;
  double last_change = 0;
  for (const Track& track : tracks) {
    if (changes_speed(track)) last_change = std::max(last_change, track->end_time(sound));
  }
  std::vector<double> table(static_cast<std::size_t>(last_change * kStepsPerSecond) + 3);
  for (std::size_t i = 1; i < table.size(); ++i)
    table[i] =
        table[i - 1] + speed_at(*this, sound, (static_cast<double>(i) - 0.5) / kStepsPerSecond, length_unit) /
                           kStepsPerSecond;
  speed_integral = std::make_shared<std::vector<double>>(std::move(table));
}

Clock Animation::clock() const {
  const double run = elapsed_at(*this, seconds());
  const double whole = loop ? elapsed_at(*this, *frame_count() / fps) : 0;
  return {.now = start + run,
          .loop = abs(whole) > 1e-6 ? abs(whole) : 0,
          .into_loop = run - std::min(whole, 0.0),
          .runs = is_film(),
          .travel_time = travel_time};
}

}  // namespace geodesic::internal
