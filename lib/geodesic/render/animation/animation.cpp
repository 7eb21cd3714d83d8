#include "geodesic/render/animation/animation.h"

#include <cassert>
#include <iterator>

#include "geodesic/base/core/section.h"

namespace geodesic::internal {
namespace {

constexpr double kStepsPerSecond = 100;
constexpr Range kSpeeds = {-1e24, 1e24};

bool changes_speed(const Track& track) { return track->changes("animation.speed"); }

/// Tracks work in the scene's unit of length, which is `length_unit` times M.
double speed_at(const Animation& animation, const std::vector<Track>& tracks, const TrackedScene& scene,
                double seconds) {
  const double length_unit = scene.length_unit();
  double speed = animation.speed / length_unit;
  for (const Track& track : tracks) speed = track->value_at(seconds, speed, scene.sound());
  return std::clamp(speed * length_unit, kSpeeds.min, kSpeeds.max);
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
                     "the end of the last track, or else the system's duration."}),
      field("fps", fps,
            {.unit = "frames a second",
             .range = {0.01, 1000},
             .help = "The frame rate. Frame n is at (n − 1)/fps seconds. If it is left out, a camera track "
                     "may set it."}),
      field("loop", loop,
            {.help = "Makes the gas's motion repeat, so that the first frame follows on from the last."}),
      field("speed", speed,
            {.unit = "M a second",
             .range = kSpeeds,
             .help = "How fast the simulation's clock runs, or in a free fall the camera's. If a track "
                     "changes it, the clock follows its "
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
             .words = {"auto"},
             .help = "The number of instants that are rendered and averaged while the shutter is open. "
                     "`auto` takes from 2 to 64, as the picture's motion needs."}),
      items_field("tracks", tracks, "track", "Changes a key, or moves the camera, as time passes.", 256,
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

void Animation::integrate_speed(const TrackedScene& scene) {
  std::vector<Track> changing;
  std::ranges::copy_if(tracks, std::back_inserter(changing), changes_speed);
  if (changing.empty()) return;
  double last_change = 0;
  for (const Track& track : changing) last_change = std::max(last_change, track->end_time(scene).value_or(0));
  std::vector<double> table(static_cast<std::size_t>(last_change * kStepsPerSecond) + 3);
  for (std::size_t i = 1; i < table.size(); ++i)
    table[i] =
        table[i - 1] +
        speed_at(*this, changing, scene, (static_cast<double>(i) - 0.5) / kStepsPerSecond) / kStepsPerSecond;
  speed_integral = std::make_shared<std::vector<double>>(std::move(table));
}

double Animation::elapsed_at(double film_seconds) const {
  if (!speed_integral) return speed * film_seconds;
  const std::vector<double>& table = *speed_integral;
  const double step =
      std::clamp(std::floor(film_seconds * kStepsPerSecond), 0.0, static_cast<double>(table.size() - 2));
  const auto index = static_cast<std::size_t>(step);
  return table[index] + (film_seconds * kStepsPerSecond - step) * (table[index + 1] - table[index]);
}

Clock Animation::clock() const {
  const double run = elapsed_at(seconds());
  const double whole = loop ? elapsed_at(*frame_count() / fps) : 0;
  return {.now = start + run,
          .loop = abs(whole) > 1e-6 ? abs(whole) : 0,
          .into_loop = run - std::min(whole, 0.0),
          .runs = is_film(),
          .travel_time = travel_time};
}

}  // namespace geodesic::internal
