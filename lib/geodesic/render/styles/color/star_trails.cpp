#include "geodesic/render/styles/color/star_trails.h"

#include <algorithm>
#include <cmath>

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {
namespace {

constexpr double kMostPiecesOfOne = 128;
constexpr double kMostPiecesInAll = 1e7;

/// Returns the change of each image's view over the tracker's time. A lost image has none.
std::vector<Vec3> view_changes(const std::vector<StarImage>& images, const ImageTracker& tracker) {
  std::vector<Vec3> changes(images.size());
  parallel_chunks(images.size(), 1024, [&](std::size_t begin, std::size_t end) {
    std::vector<Vec3> views;
    for (std::size_t i = begin; i < end; ++i) views.push_back(images[i].view);
    for (std::size_t i = begin; const std::optional<Point>& later : tracker.follow(views)) {
      if (later) changes[i] = tracker.view_at(*later) - images[i].view;
      ++i;
    }
  });
  return changes;
}

}  // namespace

std::vector<StarImage> as_trails(const std::vector<StarImage>& images, const ImageTracker& tracker,
                                 const Projection& projection) {
  const double most_pieces = std::clamp(std::floor(kMostPiecesInAll / static_cast<double>(images.size() + 1)),
                                        1.0, kMostPiecesOfOne);
  std::vector<StarImage> pieces;
  for (std::size_t i = 0; const Vec3& change : view_changes(images, tracker)) {
    const StarImage& image = images[i++];
    const double count =
        std::clamp(std::ceil(2 * length(change) / projection.pixel_length()), 1.0, most_pieces);
    for (int piece = 0; piece < count; ++piece) {
      const Vec3 view = image.view + ((2 * piece + 1) / count - 1) * change;
      StarImage& added = pieces.emplace_back(image);
      if (count > 1) added.view = projection.is_flat() ? view : normalized(view);
      added.share = image.share / count;
    }
  }
  return pieces;
}

}  // namespace geodesic::internal
