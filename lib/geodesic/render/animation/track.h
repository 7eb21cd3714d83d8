// A track changes keys of a scene as time passes. `animation.tracks` lists them.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/kind.h"
#include "geodesic/base/files/asset.h"
#include "geodesic/render/animation/sound.h"

namespace geodesic::internal {

struct Animation;
struct World;

/// The scene that a track changes. Paths are written as for `--set`, and lengths are in the scene's own unit.
class TrackedScene {
 public:
  virtual ~TrackedScene() = default;

  virtual const World& world() const = 0;
  virtual const Animation& animation() const = 0;
  virtual const SoundSettings& sound() const = 0;
  virtual bool has_system() const = 0;
  /// The scene's unit of length, in M.
  virtual double length_unit() const = 0;
  /// The values that a track may give to a numeric key. These three functions throw if there is no such key.
  virtual Range range_of(const std::string& path) const = 0;
  /// Returns nothing while the key holds a word, such as "isco".
  virtual std::optional<double> number(const std::string& path) const = 0;
  /// The number is wrapped or clamped to the key's range.
  virtual void set_number(const std::string& path, double value) = 0;
  /// Sets a whole key of any type, which must exist and must allow the value.
  virtual void set(const std::string& path, const FieldValue& value) = 0;
};

class TrackKind : public Kind<TrackKind> {
 public:
  static const std::vector<Entry>& kinds();

  /// The paths of the keys that it changes.
  virtual std::vector<std::string> keys() const = 0;
  bool changes(const std::string& path) const { return std::ranges::count(keys(), path) > 0; }
  /// Whether its result ignores the values that those keys had before.
  virtual bool replaces_value() const = 0;
  virtual bool follows_sound() const { return false; }
  /// Whether it starts from the camera's distance and angles.
  virtual bool reads_camera() const { return false; }
  /// The files that it reads, with keys relative to it.
  virtual std::vector<AssetUse> assets() { return {}; }
  /// The frames a second that its file was made for.
  virtual std::optional<double> frame_rate() const { return std::nullopt; }

  /// Checks the track, with key paths relative to it. `follows_another` says whether an earlier track changes
  /// one of its keys. The functions below need a track without a conflict.
  virtual std::optional<Conflict> conflict(const TrackedScene& scene, bool follows_another) const = 0;
  /// Sets its keys to their values at a time.
  virtual void apply(double seconds, TrackedScene& scene) const = 0;
  /// The value that it gives to its key, which would otherwise be `before`. Only a track of one key has one.
  virtual double value_at(double /*seconds*/, double before, const SoundSettings& /*sound*/) const {
    return before;
  }
  /// The time in seconds after which it changes nothing more, if there is one.
  virtual std::optional<double> end_time(const TrackedScene& scene) const = 0;
};

using Track = AnyKind<TrackKind>;

}  // namespace geodesic::internal
