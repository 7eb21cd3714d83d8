#include "geodesic/render/motion/compositing_passes.h"

#include <algorithm>
#include <array>

#include "geodesic/render/motion/image_tracker.h"
#include "geodesic/render/sampling/tiles.h"
#include "geodesic/render/texture/texture.h"

namespace geodesic::internal {
namespace {

/// The centres of a tile's pixels, in pixels from the top left of the picture.
std::vector<Point> centers_in_pixels(const Tile& tile) {
  std::vector<Point> centers;
  for (int row = tile.top; row < tile.top + tile.height; ++row) {
    for (int column = tile.left; column < tile.left + tile.width; ++column)
      centers.push_back({column + 0.5, row + 0.5});
  }
  return centers;
}

/// Appends two channels, which hold the x and the y of `values(tile)`.
template <class Values>
void add_pair(std::array<const char*, 2> names, const Frame& frame, Stage stage, const Values& values,
              std::vector<NamedChannel>& channels) {
  Channel x(frame.width, frame.height);
  Channel y(frame.width, frame.height);
  for_each_tile(frame, stage, [&](const Tile& tile) {
    const std::vector<Point> points = values(tile);
    fill_tile(x, tile, [&](std::size_t i) { return points[i].x; });
    fill_tile(y, tile, [&](std::size_t i) { return points[i].y; });
  });
  channels.insert(channels.end(), {{names[0], x}, {names[1], y}});
}

void add_st_map(const SceneSettings& scene, const RenderContext& context, Stage stage,
                std::vector<NamedChannel>& channels) {
  const LensSnapshot lens(scene, TrackedThing::sky, context.run.isa, context.counts);
  const auto places = [&](const Tile& tile) {
    std::vector<Vec3> views;
    for (const Point point : pixel_centers(lens.frame(), tile))
      views.push_back(scene.world.camera->direction(point));
    std::vector<Point> result;
    for (const std::optional<Sighting>& sky : lens.first_sightings(views)) {
      const Point from_top = sky ? equirectangular_place(sky->place) : Point{0, 1};
      result.push_back({from_top.x, 1 - from_top.y});
    }
    return result;
  };
  add_pair({"st.U", "st.V"}, lens.frame(), stage, places, channels);
}

void add_motion_vectors(const SceneSettings& scene, const RenderContext& context, Stage stage,
                        std::vector<NamedChannel>& channels) {
  const ImageTracker tracker(scene, 1 / scene.animation.fps, 64, TrackedThing::gas_or_sky, context);
  const auto vectors = [&](const Tile& tile) {
    std::vector<Point> moves = tracker.displacements(centers_in_pixels(tile));
    for (Point& move : moves) move.y = 0 - move.y;
    return moves;
  };
  add_pair({"motion.X", "motion.Y"}, scene.frame(), stage, vectors, channels);
}

}  // namespace

std::vector<NamedChannel> compositing_passes(const SceneSettings& scene, const RenderContext& context,
                                             Stage stage) {
  std::vector<NamedChannel> channels;
  if (scene.image.has_channel(ImageSettings::kStMap)) add_st_map(scene, context, stage, channels);
  if (scene.image.has_channel(ImageSettings::kMotion)) add_motion_vectors(scene, context, stage, channels);
  return channels;
}

// The very fastest images, which lie at the photon ring and on caustics, are too few to matter.
double blur_length(const SceneSettings& scene, const RenderContext& context) {
  constexpr int kProbesAcross = 48;
  const Frame frame = scene.frame();
  std::vector<Point> probes = centers_in_pixels({0, 0, kProbesAcross, kProbesAcross});
  for (Point& probe : probes)
    probe = {probe.x * frame.width / kProbesAcross, probe.y * frame.height / kProbesAcross};
  const ImageTracker tracker(scene, scene.animation.shutter / scene.animation.fps / 2, 8,
                             TrackedThing::gas_or_sky, context);
  std::vector<double> lengths;
  for (const Point move : tracker.displacements(probes)) lengths.push_back(2 * length(move));
  std::ranges::sort(lengths);
  return lengths[lengths.size() * 97 / 100];
}

}  // namespace geodesic::internal
