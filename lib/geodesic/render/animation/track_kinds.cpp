#include "geodesic/render/animation/track.h"

namespace geodesic::internal {

const std::vector<TrackKind::Entry>& TrackKind::kinds() {
  // Each kind has one line, and the first is the default.
  // clang-format off
  static const std::vector<Entry> kKinds = {
      GEODESIC_KIND(KeyframeTrack),
      GEODESIC_KIND(SoundTrack),
      GEODESIC_KIND(CameraTrack),
      GEODESIC_KIND(FreeFallTrack),
  };
  // clang-format on
  return kKinds;
}

}  // namespace geodesic::internal
