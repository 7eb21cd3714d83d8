#include "geodesic/render/animation/sound_track.h"

#include <cassert>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {

FieldTable SoundTrack::fields() {
  return {
      key_field(),
      choice_field("signal", signal, audio_signals(),
                   {.help = "What the key follows. The first five are frequency bands, with edges at 25, 80, "
                            "250, 600, 2500 and 12000 Hz. `onset` and `beat` are pulses."}),
      field("gain", gain,
            {.range = {-1e12, 1e12}, .help = "The amount added when the signal is 1, in the key's unit."}),
      field("wobble", wobble,
            {.unit = "Hz",
             .range = {0, 1000},
             .help = "Makes the added amount oscillate at this frequency, for a shake."})};
}

std::optional<Conflict> SoundTrack::conflict_with(const TrackTarget& target) const {
  if (!target.sound.features) return Conflict{"", "a sound track needs sound.file"};
  if (target.has_number || target.follows_another_track) return std::nullopt;
  return Conflict{"key", "sound adds to a number, so set " + key + " to one"};
}

double SoundTrack::value_at(double seconds, double before, const SoundSettings& sound) const {
  assert(sound.features);
  return before + gain * sound.features->signal(signal, seconds + sound.offset) *
                      sincos_degrees(360 * wobble * seconds).cos;
}

GEODESIC_DEFINE_KIND(SoundTrack)

}  // namespace geodesic::internal
