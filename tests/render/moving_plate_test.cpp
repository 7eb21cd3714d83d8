#include <map>

#include "support/films.h"

namespace geodesic::internal {
namespace {

SceneSettings bare_plate(const std::string& name, const std::vector<std::string>& changes) {
  std::vector<std::string> sets = {"style.paper_strength=0", "style.arc_boost=false", "image.width=2950",
                                   "image.height=1120", "animation.loop=false"};
  sets.insert(sets.end(), changes.begin(), changes.end());
  return shipped(name, sets);
}

std::vector<RayRecord> retraced(const SceneSettings& scene, const std::vector<Dot>& dots, Point aside = {}) {
  std::vector<Point> points(dots.size());
  std::ranges::transform(dots, points.begin(), [&](const Dot& dot) { return dot.center + aside; });
  return traced(scene, points);
}

/// Follows parcels from frame to frame by tracing their dots again, and knows nothing of the inverse map.
class Follower {
 public:
  void add(const Rendering& frame) {
    const SceneSettings& scene = frame.scene;
    const double nudge = 1e-4 * scene.frame().pixel_size;
    const auto here = retraced(scene, frame.dots);
    const auto right = retraced(scene, frame.dots, {nudge, 0});
    const auto above = retraced(scene, frame.dots, {0, nudge});
    for (std::size_t i = 0; i < here.size(); ++i) {
      const Dot& dot = frame.dots[i];
      if (here[i].order != dot.order || right[i].order != dot.order || above[i].order != dot.order) {
        ++strays;
        continue;
      }
      const auto start = [&](const RayRecord& ray) {
        const double time = scene.world.clock.now - (scene.animation.travel_time ? ray.delay : 0);
        return Point{ray.radius,
                     ray.azimuth - time / (std::pow(ray.radius, 1.5) + scene.world.black_hole.spin)};
      };
      const auto gap = [&](Point a, Point b) { return Point{a.x - b.x, std::remainder(a.y - b.y, 2 * kPi)}; };
      const Point seen = start(here[i]);
      const Point miss = gap(seen, starts_.try_emplace(dot.id, Point{dot.radius, seen.y}).first->second);
      const Point a = gap(start(right[i]), seen);
      const Point b = gap(start(above[i]), seen);
      worst_pixels = std::max(worst_pixels,
                              1e-4 * length(Point{miss.x * b.y - miss.y * b.x, a.x * miss.y - a.y * miss.x}) /
                                  std::abs(a.x * b.y - a.y * b.x));
      worst_azimuth =
          std::max(worst_azimuth, std::abs(std::remainder(dot.azimuth - here[i].azimuth, 2 * kPi)));
      ++sightings;
    }
  }

  double frames_per_parcel() const { return sightings / static_cast<double>(starts_.size()); }

  double worst_pixels = 0, worst_azimuth = 0, sightings = 0;
  int strays = 0;

 private:
  std::map<int, Point> starts_;
};

/// Counts the dots in bands of brightness, separately for the left and right halves.
std::array<double, 8> counts_by_band(const Rendering& frame) {
  std::array<double, 8> counts{};
  for (std::size_t i = 0; const RayRecord& ray : retraced(frame.scene, frame.dots)) {
    const int band = static_cast<int>(ray.flux > 0.1) + static_cast<int>(ray.flux > 0.2) +
                     static_cast<int>(ray.flux > 0.4);
    ++counts[static_cast<std::size_t>(band) + (frame.dots[i++].center.x > 0 ? 4 : 0)];
  }
  return counts;
}

/// The parameter is `style.even_parcels`.
class MovingPlateDots : public testing::TestWithParam<bool> {
 protected:
  static SceneSettings film_with(std::vector<std::string> changes) {
    changes.insert(changes.begin(), {set("style.even_parcels", GetParam()),
                                     set("style.parcels", GetParam() ? 1200000 : 400000)});
    return bare_plate("luminet-moving", changes);
  }
};

INSTANTIATE_TEST_SUITE_P(Even, MovingPlateDots, testing::Bool(), testing::PrintToStringParamName());

TEST_P(MovingPlateDots, LandOnTheirParcelsAndKeepTheStillPlatesTone) {
  FrameRenderer film(film_with({}));
  Follower follower;
  std::array<double, 8> counts{};
  for (int number = 1; number <= 48; ++number) {
    const Rendering frame = film.frame(number);
    EXPECT_THAT(frame.warnings, testing::IsEmpty());
    follower.add(frame);
    for (std::size_t i = 0; const double count : counts_by_band(frame)) counts[i++] += count / 48;
  }
  EXPECT_LT(follower.worst_pixels, 0.005);
  EXPECT_LT(follower.worst_azimuth, 1e-4);
  EXPECT_LT(follower.strays, 3);
  EXPECT_GT(follower.frames_per_parcel(), 30);
  double worst = 0;
  for (std::size_t i = 0;
       const double still : counts_by_band(render_scene(bare_plate("luminet", {}), fastest_run())))
    worst = std::max(worst, std::abs(counts[i++] / still - 1));
  EXPECT_LT(worst, 0.03);
  fmt::print("{} pixels; bands within {}; {} frames a parcel\n", follower.worst_pixels, worst,
             follower.frames_per_parcel());
}

TEST_P(MovingPlateDots, AverageToASmoothPicture) {
  constexpr int kFrames = 96;
  FrameRenderer film(
      film_with({"style.rim_fade=0", "image.width=244", "image.height=122", "animation.speed=4000"}));
  std::map<std::pair<int, int>, double> counts;
  const Frame cells = frame_of(scene_with({}).world, 122, 61);
  for (int number = 1; number <= kFrames; ++number) {
    for (const Dot& dot : film.frame(number).dots) {
      const Point p = cells.in_pixels(dot.center);
      ++counts[{static_cast<int>(p.x), static_cast<int>(p.y)}];
    }
  }
  const Image flux =
      rendered({"style.type=flux", "disk.order_gains=[1,1,0]", "image.width=976", "image.height=488"}).image;
  for (const auto& [cell, count] : counts) {
    double wanted = 0;
    for (int i = 0; i < 64; ++i)
      wanted +=
          kFrames * 250.0 / 256 *
          std::min(flux.channels[0].pixels.at(8 * cell.first + i % 8, 8 * cell.second + i / 8) / 1.5, 1.0);
    EXPECT_NEAR(count, wanted, 5 * std::sqrt(wanted) + 0.01 * wanted + 3) << cell.first << ' ' << cell.second;
  }
}

TEST_P(MovingPlateDots, FollowAnySpinAndCamera) {
  const std::vector<std::vector<std::string>> cases = {
      {"black_hole.spin=0.998", "camera.field_width=20", "disk.outer_radius=12"},
      {"black_hole.spin=-0.8", "camera.inclination=130", "camera.hole_tilt=30", "camera.azimuth=50"},
      {"camera.inclination=0", "animation.travel_time=false"},
      {"black_hole.spin=0.7", "camera.type=pinhole", "camera.distance=25", "camera.inclination=70",
       "camera.vertical_fov=60", "camera.yaw=12", "camera.observer=orbit"},
      {"camera.type=equirectangular", "camera.distance=12", "camera.inclination=50", "disk.outer_radius=30"}};
  for (std::vector<std::string> sets : cases) {
    sets.insert(sets.end(), {"style.density=60", "style.parcels=1500000"});
    FrameRenderer film(film_with(sets));
    Follower follower;
    for (const int number : {1, 9}) follower.add(film.frame(number));
    const auto still =
        static_cast<double>(render_scene(bare_plate("luminet", sets), fastest_run()).dots.size());
    EXPECT_LT(follower.worst_pixels, 0.01) << sets[0];
    EXPECT_GT(follower.frames_per_parcel(), GetParam() ? 1.2 : 1.3) << sets[0];
    EXPECT_NEAR(follower.sightings / 2, still, 0.02 * still + 20) << sets[0];
  }
}

TEST(MovingPlate, ALoopClosesWithAnOrdinaryStepAndKeepsTrueSpeeds) {
  FrameRenderer film(
      shipped("luminet-moving", {"style.even_parcels=false", "style.arc_style=stroke", "style.parcels=400000",
                                 "animation.duration=1.6", "image.width=1200", "image.height=600"}));
  const Rendering first = film.frame(1);
  Rendering last = first;
  std::vector<double> steps;
  for (int number = 2; number <= 49; ++number) {
    const Rendering next = film.frame(number);
    steps.push_back(mean_difference(last.image, next.image));
    std::map<int, Dot> before;
    for (const Dot& dot : last.dots) before[2 * dot.id + dot.order] = dot;
    const auto is_on_time = [&](const Dot& dot) {
      const auto old = before.find(2 * dot.id + dot.order);
      const double turns =
          old == before.end() ? 0 : (dot.azimuth - old->second.azimuth) * std::pow(dot.radius, 1.5) * 6;
      return turns > 0.6 && turns < 2;
    };
    EXPECT_GT(static_cast<double>(std::ranges::count_if(next.dots, is_on_time)),
              0.93 * static_cast<double>(next.dots.size()));
    last = next;
  }
  EXPECT_EQ(pixel_hash(last.image), pixel_hash(first.image));
  EXPECT_LE(steps.back(), *std::max_element(steps.begin(), steps.end() - 1));
}

TEST(MovingPlate, WarnsWhenTheParcelsAreTooFew) {
  EXPECT_THAT(
      rendered({"animation.time=0", "style.density=280", "image.width=200", "image.height=100"}).warnings,
      ElementsAre(HasSubstr("400000 parcels supply a density of only 268, not 280")));
}

TEST(MovingPlate, AHotSpotGathersDots) {
  const auto count_near = [](const std::string& spots) {
    return std::ranges::count_if(rendered({"animation.time=0", "animation.travel_time=false",
                                           "image.width=200", "image.height=100", "disk.hot_spots=" + spots})
                                     .dots,
                                 [](const Dot& dot) {
                                   return std::abs(dot.radius - 25) < 1 &&
                                          std::abs(dot.azimuth - kPi / 2) < 0.05;
                                 });
  };
  EXPECT_GT(count_near(R"([{"radius": 25, "azimuth": 90, "size": 2}])"), 3 * count_near("[]") + 10);
}

}  // namespace
}  // namespace geodesic::internal
