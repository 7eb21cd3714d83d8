// The scene's settings for a system of several holes and stars, and for the observer of its gravitational
// waves. G = c = 1, and masses, lengths and times share one unit, which the scene is free to choose.
#pragma once

#include "geodesic/base/core/section.h"
#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// The keys that every entry of `bodies` has.
struct CommonBodyKeys {
  std::vector<double> position = {0, 0, 0};
  std::vector<double> velocity = {0, 0, 0};
  double enter_time = 0;

  /// Returns an entry's own fields, followed by these common ones.
  FieldTable with_common_fields(FieldTable own);
};

struct HoleEntry : CommonBodyKeys {
  static constexpr const char* kType = "black_hole";
  static constexpr const char* kHelp = "A hole without spin.";

  double mass = 1;

  FieldTable fields();
};

struct StarEntry : CommonBodyKeys {
  static constexpr const char* kType = "star";
  static constexpr const char* kHelp = "A glowing ball, which tides and collisions can break.";

  double mass = 1e-3;
  double radius = 1;
  double temperature = 5800;

  FieldTable fields();
};

struct BinaryEntry : CommonBodyKeys {
  static constexpr const char* kType = "binary";
  static constexpr const char* kHelp =
      "Two bodies, which take two ids. They start farthest apart, and circle anticlockwise about +z.";

  std::array<double, 2> masses = {0.5, 0.5};
  std::array<double, 2> radii = {0, 0};
  double separation = 20;
  double eccentricity = 0;
  double phase = 0;
  double tilt = 0;

  FieldTable fields();
};

using BodyEntry = std::variant<HoleEntry, StarEntry, BinaryEntry>;

/// What happens to a body that would start too close to another.
enum class UnsafeStart { refuse, move };

struct SystemSettings {
  static constexpr std::size_t kMaxEntries = 32;

  std::vector<BodyEntry> bodies;
  std::optional<double> duration;
  std::vector<double> post_newtonian = {1, 2.5};
  UnsafeStart unsafe_start = UnsafeStart::refuse;
  int debris = 2000;
  bool settle = false;
  int strands = 0;
  double stream_width = 0.3;
  double strength = 1;
  int seed = 0;
  std::optional<double> sample_interval;
  std::optional<int> follow;

  FieldTable fields();
  bool has_order(double order) const { return std::ranges::count(post_newtonian, order) > 0; }
};

struct WaveSettings {
  double inclination = 30;
  double azimuth = 0;
  double polarization = 0;
  std::optional<double> distance;
  double solar_masses = 20;

  FieldTable fields();
};

}  // namespace geodesic::internal
