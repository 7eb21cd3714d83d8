// The `animation` section of a scene. It sets a film's timing, maps its seconds to the simulation's clock,
// and lists the tracks that change other keys. The help texts in animation.cpp explain each key.
#pragma once

#include "geodesic/physics/spacetime/clock.h"
#include "geodesic/render/animation/track.h"

namespace geodesic::internal {

struct Animation {
  static constexpr double kMaxSeconds = 86400;
  static constexpr int kMaxFrames = 1000000;

  std::optional<double> time;
  std::optional<double> duration;
  double fps = 30;
  bool loop = false;
  double speed = 5;
  double start = 0;
  bool travel_time = true;
  double shutter = 0;
  std::optional<int> shutter_samples = 8;
  std::vector<Track> tracks;

  /// This is the duration that `auto` stands for. The scene reader fills in this member and those below it.
  std::optional<double> natural_duration;
  /// If tracks change the speed, this tabulates its integral at even steps until the last such change.
  std::shared_ptr<const std::vector<double>> speed_integral;
  /// The path and the original value of each key that the tracks have changed.
  std::vector<std::pair<std::string, FieldValue>> changes;
  /// Whether the tracks take a falling camera to the horizon at some time.
  bool reaches_horizon = false;
  /// One instant of a motion-blurred frame stands for this many seconds on either side of its time. The sign
  /// is that of the side towards the frame's middle.
  double half_instant = 0;
  std::string place;  ///< Where the section is in its file, for error messages.

  FieldTable fields();

  bool is_film() const { return time || frame_count() || !tracks.empty(); }
  /// Returns the number of frames, or nothing if there is no duration.
  std::optional<int> frame_count() const;
  /// Returns a frame's time in seconds. The first frame is number 1.
  double time_of_frame(int frame) const { return (frame - 1) / fps; }
  /// Returns the current frame's time, wrapped into the loop if there is one. A loop must have a duration.
  double seconds() const;

  /// Builds the table of the speed's integral. Call it before `clock` if any track changes the speed.
  void integrate_speed(const TrackedScene& scene);
  /// Returns the integral of the speed, in M, over the first seconds of the film.
  double elapsed_at(double film_seconds) const;
  /// Returns the simulation's clock at the current frame.
  Clock clock() const;
};

}  // namespace geodesic::internal
