#include "geodesic/physics/emitters/particles.h"

#include "geodesic/physics/emitters/volume_disk.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// Returns the light along a short vertical ray through the disk at `place`.
double light_through(const Particles& particles, Point place, double lag) {
  NodePlaces places = {};
  NodeValues lags = {};
  NodeValues transmittance = {};
  places.x.fill(place.x);
  places.y.fill(place.y);
  for (std::size_t i = 0; i < kNodes; ++i) places.z[i] = 0.36 * (static_cast<double>(i) / (kNodes - 1) - 0.5);
  lags.fill(lag);
  transmittance.fill(1);
  return particles.light_along({places, lags, transmittance, 0}, 0.06, choose_isa("best"));
}

TEST(Particles, AreSeenWhereTheyWereWhenTheirLightLeft) {
  VolumeDisk disk;
  disk.particles = 20000;
  const Particles film(disk, 9, 0.6, {.now = 100, .runs = true}, 0.37);
  for (const double lag : {-20.0, 3.0, 31.0}) {
    const Particles then(disk, 9, 0.6, {.now = 100 - lag}, 0.37);
    double light = 0;
    double error = 0;
    for (const Point& p : scattered_points(40000, 18)) {
      light += light_through(then, p, lag);
      error += std::abs(light_through(film, p, lag) - light_through(then, p, lag));
    }
    EXPECT_LT(error, 0.15 * light) << lag;
  }
}

}  // namespace
}  // namespace geodesic::internal
