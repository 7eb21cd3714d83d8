#include "geodesic/render/motion/image_tracker.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace geodesic::internal {
namespace {

constexpr int kNewtonRounds = 8;
/// These two are in pixels. The error after a step of the second size is far smaller than that step.
constexpr double kDifferenceStep = 0.02;
constexpr double kSettledStep = 0.03;

/// The search for one thing.
struct Pursuit {
  std::size_t index;  ///< That of the view in which it began.
  Sighting target;
  Vec3 view;
  bool is_mirrored = false;  ///< The parity of its image, which tells it from the neighbouring ones.
};

/// The place that a view shows, and its derivatives for each pixel along two axes.
struct LocalLens {
  Vec3 place;
  std::array<Vec3, 2> slopes;

  bool is_mirrored(Sighting like) const {
    like.place = place;
    return dot(like.normal(), cross(slopes[0], slopes[1])) < 0;
  }

  /// Returns the step, in pixels, that brings the place nearest to `goal`, by least squares.
  Point step_towards(Vec3 goal) const {
    const auto& [a, b] = slopes;
    const Vec3 normal = cross(a, b);
    return 1 / squared_length(normal) *
           Point{dot(cross(goal - place, b), normal), dot(cross(a, goal - place), normal)};
  }
};

std::vector<std::optional<LocalLens>> local_lenses(const LensSnapshot& lens,
                                                   const std::vector<Pursuit>& pursuits) {
  std::vector<Vec3> views;
  std::vector<Sighting> targets;
  for (const Pursuit& pursuit : pursuits) {
    const auto [right, up] = lens.pixel_steps(pursuit.view);
    views.insert(views.end(),
                 {pursuit.view, pursuit.view + kDifferenceStep * right, pursuit.view + kDifferenceStep * up});
    targets.insert(targets.end(), 3, pursuit.target);
  }
  const std::vector<std::optional<Vec3>> places = lens.places_like(views, targets);
  std::vector<std::optional<LocalLens>> lenses(pursuits.size());
  for (std::size_t i = 0; i < lenses.size(); ++i) {
    const auto& [center, right, up] = std::tie(places[3 * i], places[3 * i + 1], places[3 * i + 2]);
    if (center && right && up)
      lenses[i] = {*center,
                   {1 / kDifferenceStep * (*right - *center), 1 / kDifferenceStep * (*up - *center)}};
  }
  return lenses;
}

std::vector<Pursuit> pursuits_from(const LensSnapshot& lens, std::span<const Vec3> views) {
  std::vector<Pursuit> seen;
  for (std::size_t i = 0; const std::optional<Sighting>& sighting : lens.first_sightings(views)) {
    const std::optional<Vec3> view = lens.standard_view(views[i]);
    if (sighting && view) seen.push_back({i, *sighting, *view});
    ++i;
  }
  std::vector<Pursuit> pursuits;
  for (std::size_t i = 0; const std::optional<LocalLens>& local : local_lenses(lens, seen)) {
    const Pursuit& pursuit = seen[i++];
    if (local) pursuits.emplace_back(pursuit).is_mirrored = local->is_mirrored(pursuit.target);
  }
  return pursuits;
}

/// Takes the views through the turn of the camera, which gives the first guesses.
std::vector<Pursuit> turned(const std::vector<Pursuit>& pursuits, const LensSnapshot& from,
                            const LensSnapshot& to) {
  std::vector<Pursuit> guesses;
  for (const Pursuit& pursuit : pursuits) {
    if (const auto view =
            to.standard_view(to.tracer().pose().to_camera(from.tracer().pose().to_observer(pursuit.view))))
      guesses.emplace_back(pursuit).view = *view;
  }
  return guesses;
}

/// Returns those of the pursuits that Newton's method brings to their targets.
std::vector<Pursuit> caught_up(std::vector<Pursuit> open, const LensSnapshot& lens) {
  const double longest_step = 0.25 * lens.frame().height + 4;
  std::vector<Pursuit> done;
  for (int round = 0; round < kNewtonRounds && !open.empty(); ++round) {
    const std::vector<Pursuit> pursuits = std::exchange(open, {});
    for (std::size_t i = 0; const std::optional<LocalLens>& local : local_lenses(lens, pursuits)) {
      const Pursuit& pursuit = pursuits[i++];
      if (!local) continue;
      const Point step = local->step_towards(pursuit.target.place);
      const bool is_settled = length(step) < kSettledStep;
      if (!(length(step) < longest_step) ||
          (is_settled && local->is_mirrored(pursuit.target) != pursuit.is_mirrored))
        continue;
      const auto [right, up] = lens.pixel_steps(pursuit.view);
      if (const auto view = lens.standard_view(pursuit.view + step.x * right + step.y * up))
        (is_settled ? done : open).emplace_back(pursuit).view = *view;
    }
  }
  return done;
}

}  // namespace

ImageTracker::ImageTracker(const SceneSettings& scene, double seconds, std::size_t strides,
                           TrackedThing thing, const RenderContext& context) {
  for (std::size_t stride = 0; stride <= strides; ++stride) {
    const double share = static_cast<double>(stride) / static_cast<double>(strides);
    SceneSettings then =
        stride == 0 ? scene
                    : context.editor.at_time(scene, scene.animation.time.value_or(0) + seconds * share);
    then.image = scene.image;
    snapshots_.push_back(std::make_unique<LensSnapshot>(then, thing, context.run.isa, counts_));
  }
}

std::vector<std::optional<Point>> ImageTracker::follow(std::span<const Vec3> views) const {
  std::vector<std::optional<Point>> pixels(views.size());
  std::vector<Pursuit> lost = pursuits_from(*snapshots_.front(), views);
  for (std::size_t stride = snapshots_.size() - 1; stride > 0; stride /= 8) {
    std::vector<Pursuit> pursuits = lost;
    for (std::size_t i = stride; i < snapshots_.size(); i += stride) {
      const LensSnapshot& lens = *snapshots_[i];
      pursuits = caught_up(turned(pursuits, *snapshots_[i - stride], lens), lens);
      for (const Pursuit& pursuit : pursuits)
        pixels[pursuit.index] = lens.frame().in_pixels(lens.tracer().world().camera->point_of(pursuit.view));
    }
    std::vector<char> has_arrived(views.size());
    for (const Pursuit& pursuit : pursuits) has_arrived[pursuit.index] = 1;
    std::erase_if(lost, [&](const Pursuit& pursuit) { return has_arrived[pursuit.index] == 1; });
  }
  return pixels;
}

std::vector<Point> ImageTracker::displacements(std::span<const Point> pixels) const {
  std::vector<Vec3> views(pixels.size());
  std::ranges::transform(pixels, views.begin(), [&](Point pixel) { return view_at(pixel); });
  const CameraKind& camera = *snapshots_.front()->tracer().world().camera;
  const bool is_panorama = camera.info().wraps_around && camera.faces().empty();
  const double width = snapshots_.front()->frame().width;
  std::vector<Point> moves(pixels.size());
  for (std::size_t i = 0; const std::optional<Point>& later : follow(views)) {
    if (later) moves[i] = *later - pixels[i];
    if (is_panorama) moves[i].x -= width * round(moves[i].x / width);
    ++i;
  }
  return moves;
}

Vec3 ImageTracker::view_at(Point pixel) const {
  const LensSnapshot& first = *snapshots_.front();
  const CameraKind& camera = *first.tracer().world().camera;
  const Vec3 view = camera.direction(first.frame().at(pixel.x, pixel.y));
  return camera.info().is_planar ? view : normalized(view);
}

}  // namespace geodesic::internal
