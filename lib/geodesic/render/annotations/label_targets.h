// Finds where the things that labels name are seen, by tracing rays.
#pragma once

#include <map>

#include "geodesic/render/annotations/annotation_settings.h"
#include "geodesic/render/lens/inverse_map.h"

namespace geodesic::internal {

/// Returns the radius and the azimuth, in radians, that a label names. The azimuth of an orbiting point is
/// the one that it has at the clock's time. There is none if the disk does not reach there.
std::optional<Point> disk_point_of(const DiskLabel& label, const World& world);

/// Returns the length of one M on the image plane, at the hole's distance. A curved projection has none.
std::optional<double> length_of_m_on_plane(const Camera& camera);

/// Finds the targets of labels on a camera's image plane. A target that cannot be seen has no place.
class TargetFinder {
 public:
  /// Images of the disk beyond `highest_order` are not in the picture.
  TargetFinder(const World& world, int highest_order, Isa isa, RayCounts& counts);

  /// Returns the target of each label, and adds a warning for any that no view of this world could show.
  std::vector<std::optional<Point>> find(std::span<const Label> labels, std::vector<std::string>& warnings);

  /// Returns where the hole would be seen without lensing.
  Point hole() const;

 private:
  std::optional<Point> target_of(const DiskLabel& label);
  std::optional<Point> target_of(const ShadowLabel& label);
  std::optional<Point> target_of(const PhotonRingLabel& label);
  static std::optional<Point> target_of(const PointLabel& label) {
    return Point{label.position[0], label.position[1]};
  }

  /// These tell whether a target can be looked for at all. If not, they note the reason.
  bool can_trace();
  bool draws_order(int order);
  /// Returns the image orders that a ray shows, one in each bit.
  unsigned orders_at(Point place) const;
  /// Whether the disk's direct image covers what lies behind it here.
  bool is_covered(Point place) const;
  /// Returns `place` if it shows the disk's image of this order.
  std::optional<Point> if_showing(Point place, int order) const;
  std::optional<Point> place_of(Point on_chart) const;

  World world_;
  int highest_order_;
  std::string why_left_out_;  ///< Why the present label's target cannot be looked for.
  Tracer tracer_;             ///< It has the reference solver, and a thin disk in place of any other.
  std::map<std::pair<int, bool>, InverseMap>
      maps_;  ///< By order, and by whether they include the travel time.
};

}  // namespace geodesic::internal
