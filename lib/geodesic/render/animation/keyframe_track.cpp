#include "geodesic/render/animation/keyframe_track.h"

#include <fmt/core.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/section.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/render/animation/animation.h"

namespace geodesic::internal {
namespace {

Choices<Easing> easings() {
  return {{Easing::linear, "linear"},     {Easing::ease, "ease"},     {Easing::ease_in, "ease_in"},
          {Easing::ease_out, "ease_out"}, {Easing::spline, "spline"}, {Easing::step, "step"}};
}

/// Returns the spline's slope at a keyframe: the harmonic mean of the slopes of the chords on either side,
/// which prevents overshoot (Fritsch and Butland 1984). It is 0 at extrema and at both ends.
double spline_slope(const std::vector<Keyframe>& frames, std::size_t i) {
  if (i == 0 || i + 1 == frames.size()) return 0;
  const auto chord = [&](std::size_t k) {
    return (frames[k + 1].value - frames[k].value) / (frames[k + 1].time - frames[k].time);
  };
  const double before = chord(i - 1);
  const double after = chord(i);
  return before * after > 0 ? 2 / (1 / before + 1 / after) : 0;
}

}  // namespace

FieldTable Keyframe::fields() {
  Choices<Easing> choices = easings();
  choices.insert(choices.begin(), {Easing::of_track, "track"});
  return {
      field("time", time,
            {.unit = "seconds",
             .range = {0, Animation::kMaxSeconds},
             .help = "The keyframe's time, which must be later than the previous one's."}),
      field(
          "value", value,
          {.range = {-1e30, 1e30},
           .help = "The key's value, within its range. Angles may go beyond theirs, to make several turns."}),
      choice_field("easing", easing, choices,
                   {.help = "How the value moves from here to the next keyframe."})};
}

FieldTable KeyframeTrack::fields() {
  return {key_field(),
          choice_field("easing", easing, easings(),
                       {.help = "How the value moves between keyframes. `ease` starts and stops gently at "
                                "each, `spline` passes smoothly through them, and `step` holds each value."}),
          items_field("keyframes", keyframes, "keyframe", "A key's value at one time.", 50000,
                      {.help = "The keyframes, in order of time. There must be at least one."})};
}

double KeyframeTrack::value_at(double seconds, double /*before*/, const SoundSettings& /*sound*/) const {
  assert(!keyframes.empty());
  const auto next = static_cast<std::size_t>(
      std::ranges::upper_bound(keyframes, seconds, {}, &Keyframe::time) - keyframes.begin());
  if (next == 0) return keyframes.front().value;
  const Keyframe& from = keyframes[next - 1];
  const Easing mode = from.easing == Easing::of_track ? easing : from.easing;
  if (next == keyframes.size() || mode == Easing::step) return from.value;
  const double span = keyframes[next].time - from.time;
  const double rise = keyframes[next].value - from.value;
  const double t = (seconds - from.time) / span;
  if (mode == Easing::linear) return from.value + rise * t;
  if (mode == Easing::ease_in) return from.value + rise * t * t;
  if (mode == Easing::ease_out) return from.value + rise * t * (2 - t);
  const double eased = from.value + rise * t * t * (3 - 2 * t);
  if (mode == Easing::ease) return eased;
  return eased + span * t * (1 - t) *
                     ((1 - t) * spline_slope(keyframes, next - 1) - t * spline_slope(keyframes, next));
}

std::optional<Conflict> KeyframeTrack::conflict_with(const TrackTarget& target) const {
  if (target.follows_another_track)
    return Conflict{"key", "these keyframes would undo an earlier track of " + key};
  if (keyframes.empty()) return Conflict{"", R"(a track needs keyframes, as in [{"time": 0, "value": 80}])"};
  for (std::size_t i = 0; i < keyframes.size(); ++i) {
    const Keyframe& frame = keyframes[i];
    if (i > 0 && frame.time <= keyframes[i - 1].time)
      return Conflict{fmt::format("keyframes.{}.time", i),
                      fmt::format("keyframes must be in order of time, and {} is not after {}", frame.time,
                                  keyframes[i - 1].time)};
    if (!target.range.holds(frame.value))
      return Conflict{
          fmt::format("keyframes.{}.value", i),
          fmt::format("{} is out of range for {} ({})", frame.value, key, describe(target.range))};
  }
  return std::nullopt;
}

GEODESIC_DEFINE_KIND(KeyframeTrack)

}  // namespace geodesic::internal
