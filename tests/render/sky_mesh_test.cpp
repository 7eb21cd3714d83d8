// Compares the interpolated sky with the traced one, from randomly placed cameras.
#include "geodesic/render/styles/color/sky_mesh.h"

#include <map>

#include "geodesic/base/math/random.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/render/sky/random_placement.h"
#include "geodesic/render/styles/color/render_color.h"
#include "geodesic/render/styles/color/star_search.h"
#include "support/skies.h"

namespace geodesic::internal {
namespace {

using Assignments = std::vector<std::string>;

/// A kind of camera, whose remaining keys are chosen at random.
struct RandomCamera {
  const char* name;
  Assignments (*keys)(RandomSequence&);

  friend std::ostream& operator<<(std::ostream& out, const RandomCamera& camera) {
    return out << camera.name;
  }
};

Assignments pinhole_at(double distance, double inclination, double field) {
  return {set("camera.distance", distance), set("camera.inclination", inclination),
          set("camera.vertical_fov", field)};
}

const std::vector<RandomCamera> kRandomCameras = {
    {"Near",
     [](RandomSequence& random) {
       return pinhole_at(random.between(4, 10), random.between(5, 175), random.between(120, 150));
     }},
    {"Far",
     [](RandomSequence& random) {
       const double distance = random.between(100, 1000);
       return pinhole_at(distance, random.between(5, 175), random.between(2000, 8000) / distance);
     }},
    {"EdgeOn",
     [](RandomSequence& random) {
       return pinhole_at(random.between(20, 50), random.between(89.5, 90.5), random.between(35, 60));
     }},
    {"Distant",
     [](RandomSequence& random) {
       return Assignments{"camera.type=distant", set("camera.inclination", random.between(5, 175))};
     }},
    {"Cubemap",
     [](RandomSequence& random) {
       return Assignments{"camera.type=cubemap", set("camera.distance", random.between(8, 30)),
                          set("camera.inclination", random.between(5, 175)), "image.width=128",
                          "image.height=128"};
     }},
};

constexpr std::array kMeshSpins = {0.0, 0.6, -0.9, 0.998};

/// The traced and the interpolated lens of one scene.
struct TwoLenses {
  explicit TwoLenses(const SceneSettings& scene)
      : tracer(Tracer(scene.world, choose_isa("best"), counts).with_disk(NoDisk())),
        projection(scene.world, scene.image.width, scene.image.height),
        exact{tracer, sky_axes(scene.world, scene.sky), {.sky_direction = true}},
        mesh(exact, projection),
        interpolated{tracer, exact.sky, exact.wanted, &mesh} {}

  RayCounts counts;
  Tracer tracer;
  Projection projection;
  Lens exact;
  SkyMesh mesh;
  Lens interpolated;
};

/// Returns the distance in pixels to the point at which the traced lens sees `sky`. `rays` are those of a
/// point, and of the points `step` pixels to its right and below it.
double pixels_to(Vec3 sky, std::span<const RaySet::Ray> rays, double step) {
  const Vec3 across = 1 / step * (rays[1].sky - rays[0].sky);
  const Vec3 down = 1 / step * (rays[2].sky - rays[0].sky);
  const Vec3 error = sky - rays[0].sky;
  const auto area = [&](Vec3 a, Vec3 b) { return dot(rays[0].sky, cross(a, b)); };
  return std::hypot(area(error, down), area(across, error)) / std::abs(area(across, down));
}

struct Displacements {
  double largest = 0;
  int interpolated = 0;
  int escaping = 0;
};

Displacements displacements_in(const SceneSettings& scene, RandomSequence& random) {
  constexpr double kStep = 1e-4;
  constexpr std::size_t kPoints = 20000;
  const TwoLenses lenses(scene);
  std::vector<Vec3> points;
  std::vector<Vec3> stencils;
  for (std::size_t i = 0; i < kPoints; ++i) {
    const int face = static_cast<int>(i) % lenses.projection.face_count();
    const Frame& frame = lenses.projection.frame();
    const Point pixel = {random.between(0, frame.width), random.between(0, frame.height)};
    points.push_back(lenses.projection.view(face, pixel));
    for (const Point aside : {Point{0, 0}, Point{kStep, 0}, Point{0, kStep}})
      stencils.push_back(lenses.projection.view(face, pixel + aside));
  }
  const RaySet found = lenses.interpolated.trace(points);
  const RaySet exact = lenses.exact.trace(stencils);
  Displacements result;
  for (std::size_t i = 0; i < kPoints; ++i) {
    const auto rays = std::span(exact.rays).subspan(3 * i, 3);
    EXPECT_EQ(found.rays[i].fate, rays[0].fate);
    EXPECT_NEAR(found.rays[i].shift / rays[0].shift, 1, 1e-5);
    result.escaping += rays[0].fate == Fate::sky ? 1 : 0;
    if (found.rays[i].sky == rays[0].sky) continue;
    ++result.interpolated;
    result.largest = std::max(result.largest, pixels_to(found.rays[i].sky, rays, kStep));
  }
  return result;
}

void expect_small_displacements(const SceneSettings& scene, RandomSequence& random) {
  const Displacements found = displacements_in(scene, random);
  fmt::print("{} of {} rays are interpolated, and move by at most {:.1e} pixels\n", found.interpolated,
             found.escaping, found.largest);
  EXPECT_LT(found.largest, 0.01);
  EXPECT_GT(found.interpolated, found.escaping / 3);
}

/// Expects every one of the `wanted` images among the others, in its place and with its brightness.
void expect_each_image(const std::vector<StarImage>& wanted, const std::vector<StarImage>& among,
                       double pixel) {
  std::multimap<std::size_t, StarImage> by_star;
  for (const StarImage& image : among) by_star.emplace(image.star, image);
  for (const StarImage& image : wanted) {
    const auto [first, last] = by_star.equal_range(image.star);
    EXPECT_TRUE(std::any_of(first, last,
                            [&](const auto& other) {
                              return length(other.second.view - image.view) < 0.01 * pixel &&
                                     std::abs(other.second.magnification / image.magnification - 1) < 0.01;
                            }))
        << "star " << image.star << ", magnified by " << image.magnification;
  }
}

void expect_the_same_stars(const SceneSettings& scene, RandomSequence& random) {
  const TwoLenses lenses(scene);
  std::vector<Vec3> stars(2000);
  std::ranges::generate(stars, [&] { return random_direction(random); });
  Progress progress;
  const auto traced = find_star_images(lenses.exact, lenses.projection, stars, 0, Stage{progress});
  const auto found = find_star_images(lenses.interpolated, lenses.projection, stars, 0, Stage{progress});
  EXPECT_GT(traced.size(), stars.size() / 2);
  expect_each_image(traced, found, lenses.projection.pixel_length());
  expect_each_image(found, traced, lenses.projection.pixel_length());
}

Image picture_of(const SceneSettings& scene, bool interpolates_sky) {
  RayCounts counts;
  Progress progress;
  return render_color({as<ColorStyle>(scene.style), scene.sky, scene.image, nullptr, {}, interpolates_sky},
                      Tracer(scene.world, choose_isa("best"), counts), Stage{progress});
}

class InterpolatedSky : public testing::TestWithParam<RandomCamera> {
 protected:
  /// Calls `check(scene, random)` with a new camera at each spin.
  template <class Check>
  static void at_each_spin(const Assignments& more, const Check& check) {
    for (std::size_t i = 0; i < kMeshSpins.size(); ++i) {
      RandomSequence random(static_cast<std::uint64_t>(GetParam().name[0]), i);
      Assignments keys = {set("black_hole.spin", kMeshSpins[i]), "image.width=400", "image.height=300"};
      for (const Assignments& added : {GetParam().keys(random), more})
        keys.insert(keys.end(), added.begin(), added.end());
      SCOPED_TRACE(testing::PrintToString(keys));
      check(sky_scene(R"([{"type": "nebula", "scale": 6, "shelf": 0}])", keys), random);
    }
  }
};

TEST_P(InterpolatedSky, NoPointMovesByAHundredthOfAPixel) { at_each_spin({}, expect_small_displacements); }

TEST_P(InterpolatedSky, NoImageOfAStarIsLostOrAdded) { at_each_spin({}, expect_the_same_stars); }

// The disk is a narrow band, so its higher images are far thinner than a pixel.
TEST_P(InterpolatedSky, ThePictureKeepsItsThinRings) {
  const Assignments band = {
      R"(disk={"inner_radius": 11, "outer_radius": 12, "brightness": 30, "streaks": 0})"};
  at_each_spin(band, [](const SceneSettings& scene, RandomSequence& /*random*/) {
    const Image traced = picture_of(scene, false);
    const Image found = picture_of(scene, true);
    EXPECT_GT(sum_of(traced), 100);
    EXPECT_GT(largest_difference(traced, found), 0);
    EXPECT_LT(largest_difference(traced, found), 0.01);
  });
}

INSTANTIATE_TEST_SUITE_P(Cameras, InterpolatedSky, testing::ValuesIn(kRandomCameras),
                         testing::PrintToStringParamName());

TEST(InterpolatedSkyOfTwoHoles, KeepsItsPointsAndItsStars) {
  const SceneSettings scene =
      sky_scene("[]", {R"(system.bodies=[{"type": "binary", "masses": [0.6, 0.4], "separation": 12}])",
                       "camera.distance=40", "camera.inclination=70", "image.width=400", "image.height=300"});
  RandomSequence random(2, 0);
  expect_small_displacements(scene, random);
  expect_the_same_stars(scene, random);
}

}  // namespace
}  // namespace geodesic::internal
