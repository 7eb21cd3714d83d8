// The `camera` section of a scene. A camera turns each point of its image plane into a view: a direction in
// the camera's own frame, given as (right, up, forward). pose.h takes views from there to the solvers.
#pragma once

#include <span>

#include "geodesic/base/core/kind.h"
#include "geodesic/physics/geodesics/batch.h"
#include "geodesic/physics/spacetime/observer.h"
#include "geodesic/render/camera/frame.h"

namespace geodesic::internal {

/// No coordinate on an image plane may be larger.
inline constexpr double kMaxPlaneCoordinate = 1e12;

/// What the coordinates of an image plane measure.
enum class PlaneUnit { length, tangent, angle };

struct CameraInfo {
  PlaneUnit plane_unit = PlaneUnit::tangent;
  /// Whether the point (x, y) has the view (x, y, 1). Otherwise views are unit vectors.
  bool is_planar = false;
  /// Whether the edges of the picture meet each other on the sphere.
  bool wraps_around = false;
  /// Whether the field of view depends on the shape of the picture.
  bool zooms_to_fit = false;
};

/// One of the square pictures that lie side by side in a cube map.
struct CameraFace {
  const char* name;  ///< It fills {face} in a file's name.
  Axes axes;         ///< The face runs from −1 to 1 along `right` and `up`.
};

struct Viewpoint;

class CameraKind : public Kind<CameraKind> {
 public:
  static const std::vector<Entry>& kinds();

  /// These are in degrees. The first two are the camera's θ and φ, and the last turns the hole in the
  /// picture.
  double inclination = 80;
  double azimuth = 0;
  double hole_tilt = 0;

  virtual CameraInfo info() const = 0;

  /// The whole angle by which the hole is turned anticlockwise in the picture, in degrees.
  virtual double tilt() const { return hole_tilt; }
  virtual void remove_tilt() { hole_tilt = 0; }

  /// The camera's distance, motion and orientation. A camera at infinity has none, and gives null.
  virtual const Viewpoint* viewpoint() const { return nullptr; }
  bool is_at_infinity() const { return viewpoint() == nullptr; }

  /// The observer at the camera's position from whom the solvers start.
  virtual Observer observer(double spin) const = 0;

  /// The grid of pixels for a picture of this size.
  virtual Frame frame(int width, int height) const = 0;

  /// `direction` gives the view through a point of the image plane, and `point_of` is its inverse.
  virtual Vec3 direction(Point p) const = 0;
  virtual Point point_of(Vec3 direction) const = 0;

  /// The key that decides how much a picture of this size shows, or null if it shows everything.
  virtual const char* field_of_view_key(int /*width*/, int /*height*/) const { return nullptr; }

  /// The faces from left to right, if the picture has several.
  virtual std::vector<CameraFace> faces() const { return {}; }

  /// The radius on the image plane beyond which the picture is black, if there is one.
  virtual std::optional<double> image_circle() const { return std::nullopt; }

  /// Fills `rays` with the views of one to kBatchSize points.
  void aim(std::span<const Point> points, RayBatch& rays) const;

 protected:
  Field inclination_field();
};

using Camera = AnyKind<CameraKind>;

}  // namespace geodesic::internal
