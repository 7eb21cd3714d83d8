#include "geodesic/jobs/banner/plate_json.h"

#include <map>

#include "geodesic/jobs/banner/image_tables.h"
#include "geodesic/jobs/banner/packed_numbers.h"
#include "geodesic/render/styles/plate/arc_parcels.h"
#include "geodesic/render/styles/plate/parcels.h"

namespace geodesic::internal {
namespace {

/// Lists the camera's frames for shapes from 1:4 to 24:1, and for the scene's own. The script interpolates.
Json frames_by_aspect(const SceneSettings& scene) {
  constexpr int kHeight = 2400;
  std::vector<Frame> frames = {scene.frame()};
  for (int width = kHeight / 4; width <= 24 * kHeight;
       width += width < 4 * kHeight ? kHeight / 60 : kHeight / 10)
    frames.push_back(frame_of(scene.world, width, kHeight));
  std::map<double, Frame> by_aspect;
  for (const Frame& frame : frames) by_aspect.emplace(1.0 * frame.width / frame.height, frame);
  Json list = Json::array();
  for (const auto& [aspect, frame] : by_aspect)
    list.push_back({aspect, frame.extent.x, frame.center.x, frame.center.y});
  return list;
}

Json film_json(const Animation& animation) {
  return {{"start", animation.start},
          {"speed", animation.speed},
          {"period", animation.loop ? animation.frame_count().value() / animation.fps : 0},
          {"time", animation.time.value_or(0)}};
}

Json spots_json(std::span<const HotSpot> spots) {
  Json list = Json::array();
  for (const HotSpot& spot : spots) {
    list.push_back({{"radius", spot.radius},
                    {"azimuth", spot.azimuth * kDegree},
                    {"size", spot.size},
                    {"brightness", spot.brightness},
                    {"lifetime", spot.lifetime.value_or(0)},
                    {"peakTime", spot.peak_time}});
  }
  return list;
}

Json rings_json(const PlateStyle& style, const World& world) {
  const Parcels parcels(style.parcels, style.seed, world.annulus(), world.black_hole.spin, world.clock);
  Json list = Json::array();
  for (int index = 0; index < parcels.ring_count(); ++index) {
    const Parcels::Ring ring = parcels.ring_at(index);
    list.push_back({ring.first_id, ring.size, std::to_string(ring.key), ring.first_rank});
  }
  return list;
}

Json paper_json(const PlateLayout& layout, const Tracer& tracer) {
  const std::vector<Point> shadow = shadow_outline(tracer);
  return {{"spacing", layout.style.paper_spacing},
          {"strength", layout.style.paper_strength},
          {"shadowX", packed_coordinates(shadow, &Point::x, layout.frame)},
          {"shadowY", packed_coordinates(shadow, &Point::y, layout.frame)}};
}

Json fixed_dots_json(const std::vector<Dot>& dots, const Frame& frame) {
  std::vector<Point> places(dots.size());
  std::vector<double> opacities(dots.size());
  std::ranges::transform(dots, places.begin(), &Dot::center);
  std::ranges::transform(dots, opacities.begin(), &Dot::opacity);
  return {{"x", packed_coordinates(places, &Point::x, frame)},
          {"y", packed_coordinates(places, &Point::y, frame)},
          {"opacity", packed_linearly(opacities, 1e-3)}};
}

/// A plate in the default colours takes those of the page.
Json colors_json(const PlateStyle& style, const PrintSettings& print) {
  const Canvas canvas = print.polarized({1, 1, style.ink_color(), style.ground_color()});
  if (canvas.ink == PlateStyle().ink_color() && canvas.ground == PlateStyle().ground_color()) return nullptr;
  return {{"ink", hex_of(canvas.ink)}, {"ground", canvas.ground ? hex_of(*canvas.ground) : "transparent"}};
}

}  // namespace

Json plate_json(const SceneSettings& scene, Isa isa, std::vector<std::string>& warnings) {
  World world = scene.world;
  world.clock.runs = true;
  RayCounts counts;
  const Tracer tracer(world, isa, counts);
  const PlateStyle& style = *scene.style->plate();
  const PlateLayout layout(style, scene.frame());
  const FixedParts fixed = fixed_parts(layout, tracer);
  if (const auto warning = parcel_shortage_warning(style, fixed.greatest_density))
    warnings.push_back(*warning);
  const LensMesh& mesh = fixed.images.front().map.mesh();
  Json plate = {{"spin", world.black_hole.spin},
                {"innerRadius", world.annulus().inner_radius},
                {"outerRadius", world.annulus().outer_radius},
                {"hotSpots", spots_json(world.disk->spots())},
                {"film", film_json(scene.animation)},
                {"density", style.density},
                {"saturation", style.saturation},
                {"dotSize", style.dot_size},
                {"seed", style.seed},
                {"parcels", style.parcels},
                {"arcRadius", arc_orbit_radius(world.annulus(), world.black_hole.spin, world.clock)},
                {"mesh", {{"core", mesh.core}, {"growth", mesh.growth}, {"radii", mesh.radii}}},
                {"images", image_tables(layout, tracer, fixed)},
                {"spacing", layout.spacing},
                {"aspect", 1.0 * layout.frame.width / layout.frame.height},
                {"frames", frames_by_aspect(scene)},
                {"paper", paper_json(layout, tracer)},
                {"fixedDots", fixed_dots_json(fixed.chains, layout.frame)},
                {"colors", colors_json(style, scene.print)}};
  if (!style.even_parcels) plate["rings"] = rings_json(style, world);
  return plate;
}

}  // namespace geodesic::internal
