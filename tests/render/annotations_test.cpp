// Labels, captions, scale bars and legends, and the chequered disk.
#include <set>

#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/physics/geodesics/ray_polyline.h"
#include "support/figures.h"
#include "support/films.h"

namespace geodesic::internal {
namespace {

using testing::IsEmpty;

Rendering annotated(const std::string& labels, std::vector<std::string> changes) {
  changes.insert(changes.begin(), {"style.type=flux", "image.samples=1", "image.width=320",
                                   "image.height=180", "camera.field_width=70", "camera.center=[0,0]",
                                   "disk.outer_radius=16", "annotations.labels=" + labels});
  return rendered(changes);
}

std::optional<Point> label_target(const Rendering& picture, std::size_t index) {
  const auto found = std::ranges::find(picture.labels, index, &DrawnLabel::index);
  if (found == picture.labels.end()) return std::nullopt;
  return picture.scene.frame().at(found->target.x, found->target.y);
}

void expect_clear_boxes(const Rendering& picture) {
  const Box frame = {0, 0, 1.0 * picture.image.width, 1.0 * picture.image.height};
  for (const DrawnLabel& label : picture.labels) {
    EXPECT_TRUE(frame.contains({label.box.left, label.box.top}) &&
                frame.contains({label.box.right, label.box.bottom}));
    for (const DrawnLabel& other : picture.labels) {
      EXPECT_EQ(label.box.overlaps(other.box), label.index == other.index);
      EXPECT_FALSE(label.box.contains(other.target));
    }
  }
}

/// Twelve points of the disk in two orders, and then the shadow and the photon ring at four angles each.
std::string many_labels() {
  std::string json = "[";
  for (int i = 0; i < 12; ++i)
    json +=
        fmt::format(R"({{"type": "disk", "text": "Point {}", "radius": 12, "azimuth": {}, "order": {}}},)", i,
                    61 * (i / 2), i % 2);
  for (int i = 0; i < 8; ++i)
    json += fmt::format(R"({{"type": "{}", "text": "Edge {}", "angle": {}}},)",
                        i % 2 == 0 ? "shadow" : "photon_ring", i, 90 * (i / 2) + 20);
  json.back() = ']';
  return json;
}

/// Traces the end of a leader again, without the inverse map, and checks what its ray meets.
void expect_on_target(const Rendering& picture, std::size_t index, Point place) {
  SceneSettings scene = picture.scene;
  const RayRecord ray = traced_ray(scene, place);
  const std::size_t pair = index / 2;
  if (index < 12) {
    EXPECT_EQ(ray.order, index % 2);
    EXPECT_NEAR(ray.radius, 12, 1e-3);
    EXPECT_NEAR(std::remainder(ray.azimuth - 61.0 * static_cast<double>(pair) * kPi / 180, 2 * kPi), 0, 1e-4);
  } else if (index % 2 == 1) {
    EXPECT_EQ(ray.order, 2);
  } else {
    EXPECT_FALSE(ray.fate == Fate::disk && ray.order == 0);
    scene.world.disk = NoDisk();
    EXPECT_EQ(traced_ray(scene, 0.9999 * place).fate, Fate::horizon);
    EXPECT_EQ(traced_ray(scene, 1.0001 * place).fate, Fate::sky);
  }
}

/// A label that only a transparent disk shows must lie behind a nearer image of the opaque one.
void expect_hidden_for_a_reason(const Rendering& opaque, std::size_t index, Point place) {
  const RayRecord ray = traced_ray(opaque.scene, place);
  EXPECT_EQ(ray.fate, Fate::disk);
  EXPECT_LT(ray.order, index >= 12 && index % 2 == 1 ? 2 : 1);
}

TEST(Labels, EndOnTheirTargetsKeepApartAndHideWhatCannotBeSeen) {
  std::array<int, 2> hidden_and_shown{};
  for (const double spin : {-0.9, 0.0, 0.5, 0.998}) {
    for (const double inclination : {0.0, 30.0, 60.0, 80.0, 89.0, 130.0}) {
      std::vector changes = {set("black_hole.spin", spin), set("camera.inclination", inclination)};
      const Rendering opaque = annotated(many_labels(), changes);
      changes.emplace_back("disk.see_through=true");
      const Rendering clear = annotated(many_labels(), changes);
      ASSERT_EQ(clear.labels.size(), 20) << spin << ' ' << inclination;
      expect_clear_boxes(clear);
      expect_clear_boxes(opaque);
      for (std::size_t i = 0; i < 20; ++i) {
        SCOPED_TRACE(fmt::format("spin {}, inclination {}, label {}", spin, inclination, i));
        const std::optional<Point> place = label_target(opaque, i);
        ++hidden_and_shown.at(place ? 1 : 0);
        if (place) expect_on_target(opaque, i, *place);
        if (!place) expect_hidden_for_a_reason(opaque, i, label_target(clear, i).value());
      }
    }
  }
  EXPECT_THAT(hidden_and_shown, testing::Each(testing::Gt(50)));
}

TEST(Labels, FollowAnyCamera) {
  for (const std::vector<std::string>& camera : std::vector<std::vector<std::string>>{
           {"camera.hole_tilt=40", "camera.azimuth=70"},
           {"camera.type=pinhole", "camera.distance=35", "camera.vertical_fov=70", "camera.observer=orbit",
            "camera.roll=20"},
           {"camera.type=equirectangular", "camera.distance=20", "camera.inclination=60"}}) {
    std::vector<std::string> changes = {"black_hole.spin=0.7"};
    changes.insert(changes.end(), camera.begin(), camera.end());
    const Rendering picture = annotated(many_labels(), changes);
    EXPECT_GT(picture.labels.size(), 7) << camera[0];
    for (const DrawnLabel& label : picture.labels)
      expect_on_target(picture, label.index, label_target(picture, label.index).value());
  }
}

TEST(Labels, AreHiddenIfThePictureLacksTheirTarget) {
  const auto count = [](const std::string& keys, const std::vector<std::string>& changes) {
    return annotated(R"([{"text": "A", )" + keys + "}]", changes).labels.size();
  };
  EXPECT_EQ(count(R"("radius": "inner")", {}), 1);
  EXPECT_EQ(count(R"("radius": 17)", {}), 0);
  EXPECT_EQ(count(R"("radius": 5)", {}), 0);
  EXPECT_EQ(count(R"("radius": 10)", {"disk.type=none"}), 0);
  EXPECT_EQ(count(R"("radius": 10)", {"disk.order_gains=[0,1]"}), 0);
  EXPECT_EQ(count(R"("radius": 15, "azimuth": 90)", {"camera.field_width=20"}), 0);
  EXPECT_EQ(count(R"("radius": 10)", {"solver.type=twin"}), 1);
  EXPECT_EQ(count(R"("type": "photon_ring")", {"disk.type=none"}), 1);
  EXPECT_EQ(count(R"("type": "photon_ring")", {"style.type=plate", "style.density=5"}), 0);
  for (const char* type : {"shadow", "disk", "photon_ring"})
    EXPECT_EQ(count(fmt::format(R"("type": "{}")", type),
                    {"camera.type=pinhole", "camera.distance=50", "camera.yaw=180"}),
              0)
        << type;
  EXPECT_THAT(annotated(R"([{"text": "A"}])", {"black_hole.present=false"}).warnings,
              ElementsAre(HasSubstr("needs a single hole")));
}

TEST(Labels, WarnIfNoViewCouldShowThem) {
  EXPECT_THAT(annotated(R"([{"text": "A", "radius": 3}, {"text": "B", "type": "photon_ring"}, {}])",
                        {"style.type=plate", "style.density=5"})
                  .warnings,
              ElementsAre(HasSubstr("labels.0: it is left out, since the disk reaches only from 6 to 16"),
                          HasSubstr("labels.1: it is left out, since it needs a style.max_order of 2"),
                          HasSubstr("labels.2: it is left out, since it has no text")));
  EXPECT_THAT(
      annotated(R"([{"text": "A", "type": "shadow", "angle": -90}])", {"camera.inclination=60"}).warnings,
      IsEmpty());
  EXPECT_THAT(annotated("[]", {"disk.pattern=chequer", "annotations.legend=top_left"}).warnings,
              ElementsAre(HasSubstr("nothing to explain")));
}

TEST(Labels, PointAtTheCurvesOfAFigureWhichNoDiskHides) {
  const Rendering figure =
      figure_of_layers(R"([{"type": "isoradials", "order": 1, "levels": [10], "labels": false}])",
                       {R"(annotations.labels=[{"text": "A", "order": 1, "azimuth": 180}])"});
  const std::vector<AnnotationShape>& shapes = figure.figure.value().drawing.annotations;
  ASSERT_THAT(shapes, testing::SizeIs(6));
  const Point share = share_of_panel(figure, std::get<Discs>(shapes[1]).centers.at(0));
  EXPECT_NEAR(share.x, 0.5, 1e-6);
  EXPECT_NEAR(-1.5 + 30.5 * (share.y - 0.5),
              std::ranges::min(points_named(figure, "radius"), {}, &Point::y).y, 1e-3);
}

TEST(Labels, OpaqueGasHidesTheEdgeOfTheShadow) {
  const auto count = [](double depth) {
    return annotated(R"([{"type": "shadow", "text": "A", "angle": -90}])",
                     {"camera.inclination=65", "disk.type=volume", set("disk.optical_depth", depth),
                      "image.width=32"})
        .labels.size();
  };
  EXPECT_EQ(count(0.01), 1);
  EXPECT_EQ(count(30), 0);
}

TEST(Labels, FollowOrbitingGasSmoothlyInAFilm) {
  FrameRenderer film(
      scene_with({"style.type=flux", "image.width=160", "image.height=80", "image.samples=1",
                  "animation.duration=2", "animation.speed=30", "camera.inclination=50",
                  R"(annotations.labels=[{"text": "Gas", "radius": 9, "azimuth": 30, "orbits": true}])"}));
  std::optional<Point> last;
  for (int number = 1; number <= 12; ++number) {
    const Rendering frame = film.frame(number);
    const RayRecord ray = traced_ray(frame.scene, label_target(frame, 0).value());
    EXPECT_NEAR(
        std::remainder(ray.azimuth - kPi / 6 - (frame.scene.world.clock.now - ray.delay) / 27, 2 * kPi), 0,
        1e-4);
    const Point center = frame.labels[0].box.center();
    EXPECT_THAT(last ? length(center - *last) : 1, AllOf(testing::Gt(0.1), testing::Lt(3)));
    last = center;
  }
}

TEST(Labels, WarnIfThereIsNoRoom) {
  const Rendering picture = annotated(many_labels(), {"annotations.size=6"});
  EXPECT_THAT(picture.warnings, testing::Contains(HasSubstr("there is no room for it")));
  expect_clear_boxes(picture);
}

TEST(Annotations, KeepTheirColourAndLeaveTheRestAsItWasShown) {
  const std::vector<std::string> look = {"style.type=color", "style.exposure=-2", "style.tone_map=aces",
                                         "style.dither=false"};
  const Rendering plain = annotated("[]", look);
  const Rendering marked = annotated(R"([{"text": "A", "color": "#20c040"}])",
                                     {look[0], look[1], look[2], look[3], "annotations.size=5"});
  const auto before = display_codes<std::uint8_t>(plain.image, plain.display);
  const auto after = display_codes<std::uint8_t>(marked.image, marked.display);
  const auto end = 3 * static_cast<std::size_t>(320 * std::floor(marked.labels.at(0).target.y) +
                                                marked.labels[0].target.x);
  EXPECT_THAT(std::span(after).subspan(end, 3), ElementsAre(0x20, 0xc0, 0x40));
  for (std::size_t i = 0; i < std::size_t{3} * 320 * 85; ++i) ASSERT_NEAR(after[i], before[i], 1) << i;
}

TEST(Annotations, AScaleBarHasItsLength) {
  const Rendering picture =
      annotated("[]", {"annotations.scale_bar=7", "units.length=rs", "camera.field_width=35"});
  const auto& bar = std::get<Stroke>(picture.page.value().annotations.back()).lines[0];
  EXPECT_NEAR(length(bar.back() - bar.front()) / picture.page->width, 7.0 / 35, 1e-12);
  EXPECT_THAT(annotated("[]", {"annotations.scale_bar=100"}).warnings,
              ElementsAre(HasSubstr("longer than the frame")));
}

std::string caption_with(const std::string& text, std::vector<std::string> changes) {
  changes.push_back(R"(annotations.captions=[{"text": ")" + text + R"("}])");
  return scene_with(changes).annotations.captions[0].text.expanded;
}

// The values are textbook ones: 3√3 for the shadow's radius, 1 − √(8/9) for the efficiency, and c/2 at the
// ISCO.
TEST(Annotations, CaptionsQuoteDerivedValues) {
  EXPECT_EQ(
      caption_with("{derived.horizon} {derived.photon_orbit} {derived.isco} {derived.shadow_width}", {}),
      "2.00 3.00 6.00 10.4");
  EXPECT_EQ(caption_with("{derived.efficiency} {derived.isco_speed} {derived.isco_period}", {}),
            "5.72 0.500 92.3");
  EXPECT_EQ(caption_with("{derived.isco} {derived.efficiency}", {"black_hole.spin=0.998"}), "1.24 32.1");
  EXPECT_EQ(caption_with("{derived.isco} {derived.unit}", {"units.length=rs"}), "3.00 𝑟_{s}");
  EXPECT_EQ(caption_with("{derived.inner_radius}",
                         {"disk.type=volume", "style.type=color", "disk.inner_radius=9.26"}),
            "9.26");
  EXPECT_EQ(caption_with("{derived.horizon_km} {derived.isco_km} {derived.isco_period_s}", {"units.mass=1"}),
            "2.95 8.86 4.55 × 10^{−4}");
  EXPECT_EQ(caption_with("{derived.shadow_width_uas}", {"units.mass=6.5e9", "units.distance=16.8e6"}),
            "39.7");
  EXPECT_THAT(message_from([] { caption_with("{derived.isco_km}", {}); }),
              AllOf(HasSubstr("annotations.captions.0.text"), HasSubstr("needs units.mass")));
  EXPECT_THAT(message_from([] { caption_with("{derived.ISCO}", {}); }),
              HasSubstr("there are unit, horizon, photon_orbit, isco"));
  EXPECT_THAT(message_from([] {
                scene_with({"style.type=figure", "style.title=at {derived.icso}"});
              }),
              HasSubstr("style.title"));
}

/// Returns the colour that a chequered disk has at a point of the image plane.
Rgb chequer_at(Point place, double inclination) {
  const Image image =
      rendered({"style.type=color", "disk.pattern=chequer", "disk.outer_radius=14", "image.width=1",
                "image.height=1", "image.samples=1", "camera.field_width=1e-4",
                fmt::format("camera.center=[{},{}]", place.x, place.y),
                set("camera.inclination", inclination)})
          .image;
  return {image.channels[0].pixels.at(0, 0), image.channels[1].pixels.at(0, 0),
          image.channels[2].pixels.at(0, 0)};
}

// Which face a ray meets is read from its path, and its square from its record.
TEST(Chequer, ColoursTellTheFaceTheHalfAndTheSquare) {
  std::set<std::string> seen;
  for (const double inclination : {75.0, 90.0, 110.0}) {
    const SceneSettings scene = scene_with({"disk.outer_radius=14", set("camera.inclination", inclination)});
    std::vector<Point> places = scattered_points(60, 10);
    places.insert(places.end(), {{0.2, 5.3}, {0.2, -5.3}});
    for (const Point place : places) {
      const RayRecord ray = traced_ray(scene, place);
      if (ray.fate != Fate::disk || ray.order > 1) continue;
      const auto path =
          ray_polyline({0, scene.world.camera->observer(0), scene.world.annulus()}, {place.x, place.y, 1}, {})
              .points;
      const bool is_top = path[path.size() - 2][2] > 0;
      const bool is_far = std::cos(ray.azimuth) < 0;
      const std::string hex =
          std::array{"#4fe0c8", "#4a90f0", "#ffc145", "#f2653f"}.at((is_top ? 2U : 0U) + (is_far ? 1U : 0U));
      const bool is_light =
          std::fmod(std::floor(ray.radius / 2) + std::floor(ray.azimuth * 12 / kPi), 2) != 0;
      const Rgb color = chequer_at(place, inclination);
      SCOPED_TRACE(fmt::format("{} {} at {}", place.x, place.y, inclination));
      EXPECT_NEAR(color.g / color.r, linear_of_hex(hex).g / linear_of_hex(hex).r, 1e-3);
      // Edge-on, every ray lands on the border between two squares.
      if (inclination != 90) {
        EXPECT_NEAR(color.g, (is_light ? 1 : 0.42) * linear_of_hex(hex).g, 1e-3);
      }
      seen.insert(hex);
    }
  }
  EXPECT_EQ(seen.size(), 4);
}

TEST(Chequer, LightPathsEndLevelWithTheirPlaceInThePicture) {
  const Rendering figure = figure_of_layers(R"([{"type": "light_paths", "count": 2}])",
                                            {"disk.outer_radius=14", "camera.inclination=80"});
  std::map<std::string, CsvRow> first_points;
  for (const CsvRow& row : rows_of(figure.figure.value().table))
    first_points.try_emplace(row.at("curve"), row);
  EXPECT_EQ(first_points.size(), 8);
  for (const auto& [curve, row] : first_points) {
    const RayRecord ray = traced_ray(figure.scene, {0, std::stod(row.at("y"))});
    EXPECT_EQ(ray.order, std::stoi(row.at("order")));
    EXPECT_NEAR(ray.radius, std::stod(row.at("level")), 0.05);
  }
}

}  // namespace
}  // namespace geodesic::internal
