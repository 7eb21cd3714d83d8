// The dotted arc, the fade at the rim, even dots in motion, and the framing of banners.
#include <complex>
#include <map>

#include "support/films.h"

namespace geodesic::internal {
namespace {

Rendering tiny_plate(const std::string& name, std::vector<std::string> changes) {
  changes.insert(changes.begin(), {"image.width=200", "image.height=100"});
  return render_scene(shipped(name, changes), fastest_run());
}

/// The fade of the shipped plates starts at this radius.
constexpr double kStartOfFade = 90 - 0.4 * 84;

std::vector<Dot> dots_of_order(const Rendering& plate, int order) {
  std::vector<Dot> dots;
  std::ranges::copy_if(plate.dots, std::back_inserter(dots),
                       [&](const Dot& dot) { return dot.order == order; });
  return dots;
}

std::vector<double> wanted_densities(const SceneSettings& scene, const std::vector<Dot>& dots) {
  std::vector<Point> places(dots.size());
  std::ranges::transform(dots, places.begin(), &Dot::center);
  std::vector<double> densities(dots.size());
  std::ranges::transform(traced(scene, places), densities.begin(),
                         [](const RayRecord& ray) { return 250 * std::min(1.0, ray.flux / 1.5); });
  return densities;
}

/// Returns the mean distance to the nearest dot, in local spacings. It is 0.5 for independent dots.
double mean_nearest_distance(const Rendering& plate) {
  std::vector<Dot> dots = dots_of_order(plate, 0);
  std::ranges::sort(dots, {}, [](const Dot& dot) { return dot.center.x; });
  const std::vector<double> densities = wanted_densities(plate.scene, dots);
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < dots.size(); i += 5) {
    if (dots[i].radius > kStartOfFade) continue;
    double least = HUGE_VAL;
    for (std::size_t j = i + 1; j < dots.size() && dots[j].center.x - dots[i].center.x < least; ++j)
      least = std::min(least, length(dots[j].center - dots[i].center));
    for (std::size_t j = i; j > 0 && dots[i].center.x - dots[j - 1].center.x < least; --j)
      least = std::min(least, length(dots[j - 1].center - dots[i].center));
    sum += least * std::sqrt(densities[i]);
    ++count;
  }
  return sum / count;
}

TEST(FinishedPlate, MovingDotsStayEvenlySpaced) {
  const double still = mean_nearest_distance(tiny_plate("luminet", {}));
  for (const char* loop : {"animation.loop=true", "animation.loop=false"}) {
    for (const double seconds : {0.0, 7.0, 60.0, 3600.0}) {
      const double ratio =
          mean_nearest_distance(tiny_plate("luminet-moving", {loop, set("animation.time", seconds)})) / still;
      EXPECT_GT(ratio, 0.8) << loop << ' ' << seconds;
      fmt::print("{} at {} s: {:.3f} of {:.3f}\n", loop, seconds, ratio, still);
    }
  }
  EXPECT_LT(
      mean_nearest_distance(tiny_plate("luminet-moving", {"animation.time=7", "style.even_parcels=false"})) /
          still,
      0.65);
}

/// Returns the largest relative error in the number of dots, among ten bands of tone outside the fade.
double worst_band(const Rendering& plate) {
  const auto band_of = [](double density) {
    return std::min(std::size_t{9}, static_cast<std::size_t>(density / 25));
  };
  const Frame frame = plate.scene.world.camera->frame(1000, 500);
  std::vector<Point> points(500000);
  for (int i = 0; Point & point : points) {
    point = frame.pixel_center(i % 1000, i / 1000);
    ++i;
  }
  std::array<double, 10> wanted{};
  for (const RayRecord& ray : traced(plate.scene, points)) {
    const double density = 250 * std::min(1.0, ray.flux / 1.5);
    if (ray.order == 0 && ray.radius < kStartOfFade)
      wanted.at(band_of(density)) += density * square(frame.pixel_size);
  }
  std::array<double, 10> errors{};
  errors.fill(-1);
  const std::vector<Dot> dots = dots_of_order(plate, 0);
  for (std::size_t i = 0; const double density : wanted_densities(plate.scene, dots)) {
    if (dots[i++].radius < kStartOfFade) errors.at(band_of(density)) += 1 / wanted.at(band_of(density));
  }
  fmt::print("bands from {:.4f} to {:.4f}\n", std::ranges::min(errors), std::ranges::max(errors));
  return std::max(-std::ranges::min(errors), std::ranges::max(errors));
}

TEST(FinishedPlate, DotsFollowTheFluxOutsideTheFade) {
  EXPECT_LT(worst_band(tiny_plate("luminet", {})), 0.03);
  EXPECT_LT(worst_band(tiny_plate("luminet-moving", {"animation.time=0"})), 0.03);
  EXPECT_LT(worst_band(tiny_plate("luminet-moving", {"animation.time=60", "animation.loop=false"})), 0.03);
}

TEST(FinishedPlate, DotsThinOutTowardsTheRim) {
  for (const char* name : {"luminet", "luminet-moving"}) {
    const auto counts_with = [&](double fade) {
      std::array<double, 3> counts{};
      for (const Dot& dot :
           tiny_plate(name, {"disk.outer_radius=36", set("style.rim_fade", fade), "camera.field_width=80"})
               .dots) {
        if (dot.radius > 24) ++counts.at(static_cast<std::size_t>((dot.radius - 24) / 4.001));
      }
      return counts;
    };
    const auto faded = counts_with(0.4);
    const auto whole = counts_with(0);
    // These are the means of 3t² − 2t³ over each third of its range.
    EXPECT_NEAR(faded[0] / whole[0], 0.91, 0.05) << name;
    EXPECT_NEAR(faded[1] / whole[1], 0.5, 0.05) << name;
    EXPECT_NEAR(faded[2] / whole[2], 0.09, 0.04) << name;
  }
}

/// Returns the mean distance between the secondary image's dots within 15° of an angle, in dot diameters.
double arc_pitch_at(const Rendering& plate, double degrees) {
  const auto count = std::ranges::count_if(dots_of_order(plate, 1), [&](const Dot& dot) {
    return std::abs(std::atan2(dot.center.y, dot.center.x) * 180 / kPi - degrees) < 15;
  });
  return 5.35 * kPi / 6 / static_cast<double>(count) / (1.4 / std::sqrt(250.0));
}

TEST(FinishedPlate, TheArcHasFullStrengthDotsThatPartWhereItIsFaint) {
  for (const char* name : {"luminet", "luminet-moving"}) {
    const Rendering plate = tiny_plate(name, {});
    EXPECT_THAT(plate.dots, testing::Each(testing::Field(&Dot::opacity, 1)));
    EXPECT_LT(arc_pitch_at(plate, 150), 0.7) << name;
    EXPECT_GT(arc_pitch_at(plate, 30), 1.5) << name;
    EXPECT_LT(arc_pitch_at(plate, 30), 3) << name;
  }
}

/// Returns the change in the dots' areas from one frame to the next, as a fraction of all the ink, and the
/// fraction of dots that appear with more than half of their area.
std::pair<double, double> shimmer_between(const Rendering& first, const Rendering& second) {
  std::map<std::pair<int, int>, std::array<double, 2>> areas;
  for (const Dot& dot : first.dots) areas[{dot.id, dot.order}][0] = square(dot.size);
  for (const Dot& dot : second.dots) areas[{dot.id, dot.order}][1] = square(dot.size);
  double change = 0;
  double sudden = 0;
  for (const auto& [key, area] : areas) {
    change += std::abs(area[1] - area[0]);
    sudden += area[0] == 0 && area[1] > 0.5 ? 1 : 0;
  }
  return {change / static_cast<double>(second.dots.size()), sudden / static_cast<double>(second.dots.size())};
}

TEST(FinishedPlate, EvenDotsGrowAndShrinkGraduallyAndTheLoopCloses) {
  FrameRenderer film(shipped("luminet-moving", {"image.width=400", "image.height=200"}));
  const auto [change, sudden] = shimmer_between(film.frame(100), film.frame(101));
  fmt::print("change {:.4f}, sudden {:.4f}\n", change, sudden);
  EXPECT_LT(change, 0.08);
  EXPECT_LT(sudden, 0.006);
  const Rendering first = film.frame(1);
  const Rendering last = film.frame(360);
  EXPECT_EQ(pixel_hash(film.frame(361).image), pixel_hash(first.image));
  EXPECT_LT(mean_difference(last.image, first.image),
            1.05 * mean_difference(film.frame(359).image, last.image));
  // The ring of the arc closes the loop by its symmetry, so each of its dots has a close predecessor.
  const std::vector<Dot> before = dots_of_order(last, 1);
  const auto continues = [&](const Dot& dot) {
    return dot.id < 1200000 || std::ranges::any_of(before, [&](const Dot& old) {
             return old.radius == dot.radius && std::abs(std::remainder(dot.azimuth - old.azimuth, 2 * kPi) *
                                                             std::pow(dot.radius, 1.5) * 6 -
                                                         1) < 0.6;
           });
  };
  const std::vector<Dot> after = dots_of_order(first, 1);
  EXPECT_GT(static_cast<double>(std::ranges::count_if(after, continues)),
            0.9 * static_cast<double>(after.size()));
}

// Stripes would be a peak in the spectrum of the dots. Among independent dots, the largest of these 12,000
// powers is near 10.
TEST(FinishedPlate, EvenDotsMakeNoStripes) {
  for (const double seconds : {0.0, 60.0}) {
    const Rendering frame =
        tiny_plate("luminet-moving", {"animation.loop=false", set("animation.time", seconds)});
    for (const Point center : {Point{-10, 0}, {0, 9}, {0, -3}, {12, 0}}) {
      std::vector<Point> patch;
      for (const Dot& dot : frame.dots) {
        if (length(dot.center - center) < 1) patch.push_back(dot.center);
      }
      const auto count = static_cast<double>(patch.size());
      double peak = 0;
      for (int wave = 0; wave < 12000; wave += 1) {
        const int step = wave / 120;
        const Point k = (0.3 + 0.02 * step) * 2 * std::sqrt(kPi * count) *
                        Point{std::cos(wave * kPi / 120), std::sin(wave * kPi / 120)};
        std::complex<double> sum;
        for (const Point& p : patch) sum += std::polar(1.0, k.x * p.x + k.y * p.y);
        peak = std::max(peak, std::norm(sum) / count);
      }
      EXPECT_LT(peak, 20) << seconds << ' ' << center.x << ' ' << center.y;
    }
  }
}

// This repeats the formula as docs/plate.md gives it.
TEST(FinishedPlate, ParcelsHaveTheDocumentedConstants) {
  const auto mix = [](std::uint32_t x) {
    x = (x ^ x >> 16U) * 0x85ebca6bU;
    x = (x ^ x >> 13U) * 0xc2b2ae35U;
    return x ^ x >> 16U;
  };
  const Rendering frame =
      tiny_plate("luminet-moving",
                 {"animation.loop=false", "animation.time=60", "animation.travel_time=false", "style.seed=7",
                  "style.arc_boost=false", "style.density=20", "style.parcels=100000"});
  ASSERT_GT(frame.dots.size(), 3000);
  for (const Dot& dot : frame.dots) {
    const std::uint32_t g = static_cast<std::uint32_t>(dot.id) * 0x9e3779b9U + mix(7);
    const double radius =
        std::pow(std::lerp(1 / std::sqrt(6.0), 1 / std::sqrt(90.0), (g >> 8U) / 16777216.0), -2);
    ASSERT_NEAR(dot.radius, radius, 1e-9);
    ASSERT_NEAR(
        std::remainder(dot.azimuth - 2 * kPi * (mix(g) >> 8U) / 16777216.0 - 300 / std::pow(radius, 1.5),
                       2 * kPi),
        0, 1e-8);
  }
}

TEST(FinishedPlate, ABannerShowsItsSafeAreaAndOtherShapesAreUnchanged) {
  const auto frame_at = [](int width, int height) {
    return shipped("luminet", {set("image.width", width), set("image.height", height)}).frame();
  };
  for (const auto& [width, height] : {std::pair{970, 250}, {1500, 500}, {728, 90}}) {
    const Frame frame = frame_at(width, height);
    EXPECT_GE(frame.at(0, 0).y, -1.5 + 0.24 * 61 - 1e-9) << width;
    EXPECT_LE(frame.at(0, height).y, -1.5 - 0.08 * 61 + 1e-9) << width;
    EXPECT_LE(frame.extent.y, 61.0 / 3 + 1e-9) << width;
  }
  for (const auto& [width, height] : {std::pair{2560, 1080}, {800, 300}, {100, 400}}) {
    EXPECT_EQ(frame_at(width, height).center.y, -1.5);
    EXPECT_EQ(frame_at(width, height).extent.x, 61);
  }
}

}  // namespace
}  // namespace geodesic::internal
