#pragma once

#include <span>
#include <variant>

#include "geodesic/camera/frame.h"
#include "geodesic/core/fields.h"
#include "geodesic/spacetime/observer.h"
#include "geodesic/trace/batch.h"

namespace geodesic::internal {

/// No coordinate on an image plane may be larger.
inline constexpr double kMaxPlaneCoordinate = 1e12;

struct ViewDirection {
  double right, up, forward;
};

struct DistantCamera {
  static constexpr const char* kType = "distant";
  static constexpr const char* kHelp = "A telescope at infinity. (x, y) is the offset on the sky in M.";

  double inclination = 80;
  double field_width = 61;
  std::array<double, 2> center = {0, -1.5};

  FieldTable fields();
  Observer observer(double spin) const;
  Frame frame(int width, int height) const;
  static ViewDirection direction(Point p) { return {p.x, p.y, 1}; }
};

struct PinholeCamera {
  static constexpr const char* kType = "pinhole";
  static constexpr const char* kHelp =
      "An observer with no angular momentum, facing the hole. (x, y) looks along x·right + y·up + forward.";

  double inclination = 80;
  double distance = 60;
  double vertical_fov = 30;

  FieldTable fields();
  Observer observer(double spin) const;
  Frame frame(int width, int height) const;
  static ViewDirection direction(Point p) { return {p.x, p.y, 1}; }
};

using Camera = std::variant<DistantCamera, PinholeCamera>;

Observer observer_of(const Camera& camera, double spin);
Frame frame_of(const Camera& camera, int width, int height);
double inclination_of(const Camera& camera);

/// Fills `rays` for one to kBatchSize points of the image plane.
void aim(const Camera& camera, std::span<const Point> points, RayBatch& rays);

}  // namespace geodesic::internal
