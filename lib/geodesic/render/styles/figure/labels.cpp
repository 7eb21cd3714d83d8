#include "geodesic/render/styles/figure/labels.h"

#include <algorithm>
#include <set>

#include "geodesic/base/math/elementary.h"
#include "geodesic/render/drawing/text.h"

namespace geodesic::internal {
namespace {

constexpr int kFree = -1;
constexpr int kSeveralLines = -2;
constexpr int kTaken = -3;  ///< The cell holds text or a leader line, or is outside the frame.
constexpr double kCellsPerEm = 12;

/// A grid over the frame. Each cell holds the index of the line that crosses it, or one of the codes above.
class Occupancy {
 public:
  Occupancy(const Box& frame, double cell)
      : frame_(frame),
        cell_(cell),
        columns_(index(frame.width()) + 1),
        cells_(columns_ * (index(frame.height()) + 1), kFree) {}

  double cell() const { return cell_; }
  int at(Point p) const { return frame_.contains(p) ? cells_[offset(p)] : kTaken; }

  void mark(Point p, int owner) {
    const int old = at(p);
    if (old != kTaken)
      cells_[offset(p)] = old == kFree || old == owner || owner == kTaken ? owner : kSeveralLines;
  }

  void mark(const Polyline& line, int owner) {
    for (const Point& p : resampled(line, cell_ / 3)) mark(p, owner);
  }

  void take(const OrientedBox& box) {
    all_of(box, 0.5, [&](Point local) { return mark(box.at(local), kTaken), true; });
  }

  /// Whether `holds` is true on a grid of points, `spacing` cells apart, in the box's own coordinates.
  template <class Test>
  bool all_of(const OrientedBox& box, double spacing, const Test& holds) const {
    const int across = 1 + static_cast<int>(2 * box.half_size.x / (spacing * cell_));
    const int down = 1 + static_cast<int>(2 * box.half_size.y / (spacing * cell_));
    for (int i = 0; i <= across; ++i) {
      for (int j = 0; j <= down; ++j) {
        if (!holds({box.half_size.x * (2.0 * i / across - 1), box.half_size.y * (2.0 * j / down - 1)}))
          return false;
      }
    }
    return true;
  }

 private:
  std::size_t index(double millimetres) const { return static_cast<std::size_t>(millimetres / cell_); }
  std::size_t offset(Point p) const { return index(p.y - frame_.top) * columns_ + index(p.x - frame_.left); }

  Box frame_;
  double cell_;
  std::size_t columns_;
  std::vector<int> cells_;
};

struct Candidate {
  PlacedLabel label;
  double cost;
};

class Labeller {
 public:
  Labeller(const std::vector<LabelledLine>& lines, const Box& frame, const Font& font)
      : lines_(lines),
        frame_(frame),
        font_(font),
        em_(font.em),
        map_(frame, std::max(em_ / kCellsPerEm, std::max(frame.width(), frame.height()) / 4000)) {
    for (int owner = 0; const LabelledLine& line : lines) map_.mark(line.points, owner++);
  }

  void reserve(const Box& box) { map_.take(OrientedBox::of(box)); }

  /// Places a label in a gap of its line, at the lowest-cost position where the line is nearly straight.
  std::optional<PlacedLabel> in_gap(std::size_t line) {
    const Point half = half_size(line);
    const double spacing = em_ / 5;
    const Polyline points = resampled(lines_[line].points, spacing);
    const auto reach = static_cast<std::size_t>(half.x / spacing) + 1;
    std::vector<Candidate> candidates;
    for (std::size_t i = reach + 2; i + reach + 2 < points.size(); ++i) {
      const Point run = points[i + reach] - points[i - reach];
      if (length(run) < 1.7 * half.x) continue;
      const Point middle = 0.25 * (points[i + reach] + points[i - reach]) + 0.5 * points[i];
      const OrientedBox box = {middle, (run.x < 0 ? -1 : 1) / length(run) * run, half};
      const double sag = length(middle - points[i]) / em_;
      if (!is_clear(box, 0, static_cast<int>(line))) continue;
      const double crowding = is_clear(box, 0.5 * em_, static_cast<int>(line))   ? 0
                              : is_clear(box, 0.2 * em_, static_cast<int>(line)) ? 0.3
                                                                                 : 0.8;
      const double place = 0.3 * (middle.y - frame_.top) / frame_.height() +
                           0.1 * abs(middle.x - frame_.center().x) / frame_.width();
      candidates.push_back({{line, box}, 1.2 * abs(box.direction.y) + 2 * sag + crowding + place});
    }
    return take_cheapest(candidates);
  }

  /// Places a horizontal label near its line, and joins them with a leader line. The cost grows with the
  /// leader's length and with the lines that it crosses.
  std::optional<PlacedLabel> with_leader(std::size_t line) {
    const Point half = half_size(line);
    std::vector<Candidate> candidates;
    for (const Point& foot :
         resampled(lines_[line].points, std::max(em_ / 4, length_of(lines_[line].points) / 120))) {
      const double ambiguity = ambiguity_cost(foot, static_cast<int>(line));
      for (int degrees = 0; degrees < 360; degrees += 20) {
        const auto [sin, cos] = sincos_degrees(static_cast<double>(degrees));
        for (const double ems : {0.9, 1.6, 2.4, 3.4, 4.6, 6.0, 8.0}) {
          const Point end = foot + ems * em_ * Point{cos, sin};
          const double beyond = 1 / std::max(abs(cos) / half.x, abs(sin) / half.y);
          const OrientedBox box = {end + beyond * Point{cos, sin}, {1, 0}, half};
          if (!is_clear(box, 0.12 * em_, kFree)) continue;
          candidates.push_back({{line, box, {foot, end}}, ems + ambiguity + 0.6 * crossings({foot, end})});
          break;
        }
      }
    }
    return take_cheapest(candidates);
  }

 private:
  Point half_size(std::size_t line) const {
    return {text_width(lines_[line].label, font_) / 2 + 0.15 * em_, (kCapHeight / 2 + 0.13) * em_};
  }

  /// Whether no line but `owner` lies in the box and its margin. With no margin, `owner` must also keep to
  /// the middle of the box.
  bool is_clear(OrientedBox box, double margin, int owner) const {
    const bool checks_course = margin == 0;
    box.half_size = box.half_size + Point{margin, margin};
    return map_.all_of(box, 0.9, [&](Point local) {
      const int found = map_.at(box.at(local));
      return found == kFree || (found == owner && (!checks_course || abs(local.y) < 0.8 * box.half_size.y));
    });
  }

  /// Returns a penalty for starting a leader where other lines are so near that it would be ambiguous.
  double ambiguity_cost(Point foot, int line) const {
    const OrientedBox spot = {foot, {1, 0}, {0, 0}};
    return is_clear(spot, 0.3 * em_, line) ? 0 : is_clear(spot, 0.15 * em_, line) ? 4 : 30;
  }

  /// Returns a penalty for the lines that a leader crosses. It is infinite for text or another leader.
  double crossings(const Polyline& leader) const {
    double count = 0;
    for (const Point& p : resampled(leader, map_.cell() / 2)) {
      if (map_.at(p) == kTaken) return HUGE_VAL;
      count += map_.at(p) == kFree ? 0 : 0.4;
    }
    return count;
  }

  std::optional<PlacedLabel> take_cheapest(const std::vector<Candidate>& candidates) {
    const auto best = std::ranges::min_element(candidates, {}, &Candidate::cost);
    if (best == candidates.end() || std::isinf(best->cost)) return std::nullopt;
    const OrientedBox& box = best->label.box;
    map_.take({box.center, box.direction, box.half_size + 0.1 * Point{em_, em_}});
    for (const Point& p : resampled(best->label.leader, map_.cell()))
      map_.take({p, {1, 0}, {map_.cell() / 2, map_.cell() / 2}});
    return best->label;
  }

  const std::vector<LabelledLine>& lines_;
  Box frame_;
  Font font_;
  double em_;
  Occupancy map_;
};

/// Returns the indices of the labelled lines, shortest first, since short lines offer the fewest positions.
std::vector<std::size_t> labelled_by_length(const std::vector<LabelledLine>& lines) {
  std::vector<std::pair<double, std::size_t>> keyed;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].label.empty()) keyed.emplace_back(length_of(lines[i].points), i);
  }
  std::ranges::sort(keyed);
  std::vector<std::size_t> order(keyed.size());
  std::ranges::transform(keyed, order.begin(), &std::pair<double, std::size_t>::second);
  return order;
}

}  // namespace

std::vector<PlacedLabel> place_labels(const std::vector<LabelledLine>& lines, const Box& frame,
                                      const std::vector<Box>& reserved, const Font& font) {
  Labeller labeller(lines, frame.grown_by(-0.2 * font.em), font);
  for (const Box& box : reserved) labeller.reserve(box);
  std::vector<PlacedLabel> labels;
  std::set<int> done;
  const auto keep = [&](const std::optional<PlacedLabel>& label) {
    if (!label) return;
    labels.push_back(*label);
    done.insert(lines[label->line].group);
  };
  const std::vector<std::size_t> order = labelled_by_length(lines);
  for (const std::size_t line : order) keep(labeller.in_gap(line));
  for (const std::size_t line : order) {
    if (!done.contains(lines[line].group)) keep(labeller.with_leader(line));
  }
  return labels;
}

}  // namespace geodesic::internal
