#include "geodesic/render/annotations/label_layout.h"

#include <algorithm>
#include <limits>

#include "geodesic/render/drawing/geometry.h"

namespace geodesic::internal {
namespace {

/// These are in ems: the gap between boxes, the shortest leader, and the step of the search.
constexpr double kLabelGap = 0.25;
constexpr double kShortestLeader = 0.8;
constexpr double kSearchStep = 0.25;
constexpr double kMostSearchSteps = 200;

Box box_around(Point center, Point size) {
  return {center.x - size.x / 2, center.y - size.y / 2, center.x + size.x / 2, center.y + size.y / 2};
}

bool passes_through(const Polyline& line, const Box& box) {
  return !parts_inside(line, OrientedBox::of(box)).empty();
}

bool leaders_cross(const Polyline& a, const Polyline& b) {
  const auto separates = [](const Polyline& line, const Polyline& ends) {
    const Point normal = perpendicular(line[1] - line[0]);
    return dot(normal, ends[0] - line[0]) * dot(normal, ends[1] - line[0]) < 0;
  };
  return separates(a, b) && separates(b, a);
}

class LabelPlacer {
 public:
  LabelPlacer(std::span<const LabelRequest> requests, const Box& frame, std::vector<Box> reserved, double em)
      : requests_(requests), frame_(frame), boxes_(std::move(reserved)), em_(em) {}

  std::optional<Box> place(const LabelRequest& request) {
    std::optional<Box> box = nearest_free(request, true);
    if (!box) box = nearest_free(request, false);
    if (!box) return std::nullopt;
    boxes_.push_back(*box);
    leaders_.push_back(leader_of(*box, request.target));
    return box;
  }

 private:
  /// With `forbids_crossings`, the leader must also cross no other leader and no box.
  bool is_free(const Box& box, Point target, bool forbids_crossings) const {
    const Box with_gap = box.grown_by(kLabelGap * em_);
    if (std::ranges::any_of(boxes_, [&](const Box& other) { return with_gap.overlaps(other); }) ||
        std::ranges::any_of(requests_,
                            [&](const LabelRequest& any) {
                              return box.grown_by(kShortestLeader * em_).contains(any.target);
                            }) ||
        std::ranges::any_of(leaders_, [&](const Polyline& other) { return passes_through(other, with_gap); }))
      return false;
    const Polyline leader = leader_of(box, target);
    return !forbids_crossings ||
           (std::ranges::none_of(boxes_, [&](const Box& other) { return passes_through(leader, other); }) &&
            std::ranges::none_of(leaders_,
                                 [&](const Polyline& other) { return leaders_cross(leader, other); }));
  }

  /// The grid of the search is anchored at the wanted place, so a label moves smoothly while it has room
  /// there.
  std::optional<Box> nearest_free(const LabelRequest& request, bool forbids_crossings) const {
    const Point half = 0.5 * request.size;
    const Box centers = {frame_.left + half.x, frame_.top + half.y, frame_.right - half.x,
                         frame_.bottom - half.y};
    if (centers.width() < 0 || centers.height() < 0) return std::nullopt;
    const Point wanted = {std::clamp(request.center.x, centers.left, centers.right),
                          std::clamp(request.center.y, centers.top, centers.bottom)};
    const double step =
        std::max(kSearchStep * em_, std::max(centers.width(), centers.height()) / kMostSearchSteps);
    const auto steps = [step](double distance) { return static_cast<int>(distance / step); };
    std::optional<Box> best;
    int least = std::numeric_limits<int>::max();
    if (is_free(box_around(wanted, request.size), request.target, forbids_crossings))
      return box_around(wanted, request.size);
    for (int j = steps(centers.top - wanted.y); j <= steps(centers.bottom - wanted.y); ++j) {
      for (int i = steps(centers.left - wanted.x); i <= steps(centers.right - wanted.x); ++i) {
        const Box box = box_around(wanted + step * Point{1.0 * i, 1.0 * j}, request.size);
        if (i * i + j * j >= least || !is_free(box, request.target, forbids_crossings)) continue;
        least = i * i + j * j;
        best = box;
      }
    }
    return best;
  }

  std::span<const LabelRequest> requests_;
  Box frame_;
  std::vector<Box> boxes_;
  std::vector<Polyline> leaders_;
  double em_;
};

}  // namespace

Polyline leader_of(const Box& box, Point target) {
  return {{std::clamp(target.x, box.left, box.right), std::clamp(target.y, box.top, box.bottom)}, target};
}

std::vector<std::optional<Box>> place_label_boxes(std::span<const LabelRequest> requests, const Box& frame,
                                                  std::vector<Box> reserved, double em) {
  LabelPlacer placer(requests, frame, std::move(reserved), em);
  std::vector<std::optional<Box>> boxes;
  boxes.reserve(requests.size());
  for (const LabelRequest& request : requests) boxes.push_back(placer.place(request));
  return boxes;
}

}  // namespace geodesic::internal
