#include "geodesic/render/styles/color/edge_finder.h"

#include <map>
#include <utility>

namespace geodesic::internal {
namespace {

/// A line runs from one pixel's centre to the next. Eight halvings bring its two intervals down to 1/512 of a
/// pixel.
constexpr LineGrid kTentGrid = {0, 1, 2, 8};

using EdgeNode = LineNode<EdgeSample>;

/// Returns what a ray that has met no gas shows, together with the rays between it and a like neighbour. The
/// pointed tip of a disk that is seen edge-on can lie between two rays that both pass outside the disk, whose
/// topology is 0, so nothing is assumed about those.
Coverage coverage_of(Fate fate, double topology) {
  if (fate == Fate::horizon) return Coverage::shadow;
  return fate == Fate::sky && topology != 0 ? Coverage::sky : Coverage::unknown;
}

/// Gas is brightest, and its edge sharpest, near the inner radius.
double ring_step_at(double radius, double inner_radius) {
  return radius * min(0.028 * square(radius / inner_radius), 0.08);
}

/// The light of a medium changes fast with the radius, so each of its rings is cut into several patches.
bool differ(const EdgeNode& a, const EdgeNode& b) {
  return a.sample.topology != b.sample.topology ||
         std::abs(a.sample.ring_radius - b.sample.ring_radius) > a.sample.ring_step;
}

/// Returns whether two adjacent intervals can be merged. The result may be no longer than an initial
/// interval.
bool can_join(const EdgeNode& first, const EdgeNode& middle, const EdgeNode& last) {
  return !differ(first, middle) && !differ(middle, last) && !differ(first, last) &&
         last.position - first.position <= (kTentGrid.to - kTentGrid.from) / kTentGrid.intervals;
}

/// The rule by which LineSampler finds edges.
struct EdgeRule {
  const EdgeFinder& finder;
  const PixelLines& lines;

  std::vector<EdgeSample> sample(std::span<const LinePoint> points) const {
    std::vector<Vec3> views(points.size());
    std::ranges::transform(points, views.begin(), [&](LinePoint point) {
      return finder.projection.view(finder.face, lines.at(point.line, point.position));
    });
    return finder.samples_of(views);
  }

  static auto split_test(const SampledLine<EdgeSample>& /*nodes*/) {
    return [](const EdgeNode& a, const EdgeNode& b) { return differ(a, b); };
  }

  static bool merge(SampledLine<EdgeSample>& nodes) {
    std::size_t last = 1;
    for (std::size_t next = 2; next < nodes.size(); ++next) {
      if (!can_join(nodes[last - 1], nodes[last], nodes[next])) ++last;
      nodes[last] = nodes[next];
    }
    const bool has_merged = last + 1 < nodes.size();
    nodes.resize(last + 1);
    return has_merged;
  }
};

/// The squares that the pixels' filters cover. Each lies between the centres of four pixels for a full tent,
/// and of two otherwise.
struct FilterCells {
  bool has_full_tent;
  /// The lines of each cell start from the side whose middle is this `center`, and run to the right or
  /// downwards.
  std::vector<RoughPixel> starts;
  /// These are the indices in the tile of the pixels at each cell's corners, if they use it. Bit 0 of a
  /// corner's number is set at the end of the lines, and bit 1 beside the last line.
  std::vector<std::array<std::optional<std::uint32_t>, 4>> users;

  FilterCells(std::span<const RoughPixel> pixels, bool full_tent) : has_full_tent(full_tent) {
    std::map<std::tuple<bool, double, double>, std::size_t> by_start;
    for (const RoughPixel& pixel : pixels) {
      for (const std::size_t corner : {3U, 2U, 1U, 0U}) {
        if (corner >= 2 && !full_tent) continue;
        const double along = corner % 2 == 1 ? -1 : 0;
        const double across = !full_tent ? 0 : corner >= 2 ? -0.5 : 0.5;
        const Point start =
            pixel.center + (pixel.varies_along_rows ? Point{along, across} : Point{across, along});
        const auto [entry, is_new] =
            by_start.try_emplace({pixel.varies_along_rows, start.y, start.x}, starts.size());
        if (is_new) {
          starts.push_back({start, 0, pixel.varies_along_rows});
          users.emplace_back();
        }
        users[entry->second][corner] = pixel.index;
      }
    }
  }
};

/// A part of a line that one ray stands for.
struct Segment {
  double from, to;
  double sampled_at;
  double topology;
  Coverage coverage;

  bool matches(const Segment& other) const {
    return sampled_at == other.sampled_at && topology == other.topology && coverage == other.coverage;
  }
};

/// Each interval without an edge is one segment, which is sampled at the interval's middle. An interval that
/// contains an edge is shared equally between its two neighbours, and a node between two such intervals
/// stands for a segment of its own. A ring that is thinner than an interval holds a node with a probability
/// in proportion to its width, so on average it gets its true weight too.
template <class Visit>
void for_each_segment(const SampledLine<EdgeSample>& nodes, const Visit& visit) {
  double from = nodes.front().position;
  bool is_covered = false;  // This says whether the last segment includes the current node.
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto is_smooth_after = [&](std::size_t k) {
      return k + 1 < nodes.size() && !differ(nodes[k], nodes[k + 1]);
    };
    const bool starts_interval = is_smooth_after(i);
    if (std::exchange(is_covered, starts_interval) && !starts_interval) continue;
    const std::size_t last = starts_interval ? i + 1 : i;
    const std::size_t next = last + 1 < nodes.size() && !is_smooth_after(last) ? last + 1 : last;
    const double to = (nodes[last].position + nodes[next].position) / 2;
    const EdgeSample& sample = nodes[i].sample;
    visit(Segment{std::exchange(from, to), to, (nodes[i].position + nodes[last].position) / 2,
                  sample.topology,
                  sample.coverage == nodes[last].sample.coverage ? sample.coverage : Coverage::unknown});
  }
}

/// Turns the segments of sampled lines into patches.
class PatchList {
 public:
  PatchList(const FilterCells& cells, const PixelLines& lines) : cells_(cells), lines_(lines) {}

  /// The lines must be added in order. Patches are linked only across lines, because beside a shadow the lens
  /// changes too fast along them for a neighbour to give its slope.
  void add_line(std::size_t line, const SampledLine<EdgeSample>& nodes) {
    const std::size_t across = lines_.pixel_of(line).varies_along_rows ? 1 : 0;
    const std::size_t previous_line = line % lines_.lines_per_pixel == 0 ? patches_.size() : line_start_;
    line_start_ = patches_.size();
    for_each_segment(nodes, [&](const Segment& segment) {
      add_patch(line, segment);
      for (std::size_t other = previous_line; other < line_start_; ++other) {
        if (segments_[other].matches(segment)) link(other, patches_.size() - 1, across);
      }
    });
  }

  std::vector<Patch> take() { return std::move(patches_); }

 private:
  void add_patch(std::size_t line, const Segment& segment) {
    const double middle = (segment.from + segment.to) / 2;
    const double width = 1 / static_cast<double>(lines_.lines_per_pixel);
    Patch patch = {lines_.at(line, segment.sampled_at),
                   lines_.oriented(line, segment.to - segment.from, width),
                   segment.coverage,
                   {}};
    const double across =
        cells_.has_full_tent ? (static_cast<double>(line % lines_.lines_per_pixel) + 0.5) * width : 0;
    for (std::size_t corner = 0;
         const std::optional<std::uint32_t> pixel : cells_.users[line / lines_.lines_per_pixel]) {
      const double tent = (corner % 2 == 1 ? middle : 1 - middle) * (corner >= 2 ? across : 1 - across);
      if (pixel) patch.shares[corner] = {*pixel, tent * patch.size.x * patch.size.y};
      ++corner;
    }
    patches_.push_back(patch);
    segments_.push_back(segment);
  }

  void link(std::size_t first, std::size_t second, std::size_t axis) {
    patches_[first].neighbors[axis] = static_cast<std::uint32_t>(second);
    patches_[second].neighbors[axis] = static_cast<std::uint32_t>(first);
  }

  const FilterCells& cells_;
  const PixelLines& lines_;
  std::vector<Patch> patches_;
  std::vector<Segment> segments_;
  std::size_t line_start_ = 0;
};

}  // namespace

std::vector<EdgeSample> EdgeFinder::samples_of(std::span<const Vec3> views) const {
  std::vector<EdgeSample> samples(views.size());
  const double inner_radius =
      has_medium ? outline.world().disk->outline(outline.world().black_hole.spin).inner_radius : 1;
  outline.trace(views, {}, [&](std::size_t first, const TracedBatch& batch) {
    for (std::size_t ray = 0; ray < batch.count; ++ray) {
      const double topology = batch.ends.topology[ray];
      samples[first + ray] = {
          topology, 0,
          has_medium || has_jet ? Coverage::unknown : coverage_of(batch.ends.fate_of(ray), topology)};
      samples[first + ray].ring_topology = topology;
    }
    const Hits& hits = batch.hits;
    for (std::size_t row = 0; row < hits.count; ++row) {
      EdgeSample& sample = samples[first + hits.ray[row]];
      sample.ring_radius = has_medium && hits.order[row] > 0 ? hits.radius[row] : 0;
      if (hits.order[row] == 0) sample.ring_topology -= 1;
      sample.ring_step = ring_step_at(sample.ring_radius, inner_radius);
      sample.coverage = Coverage::unknown;
    }
  });
  return samples;
}

std::vector<Patch> EdgeFinder::patches_of(std::span<const RoughPixel> pixels) const {
  const FilterCells cells(pixels, has_medium || wants_full_tent);
  // A medium has soft edges, so it needs fewer lines.
  const PixelLines lines = {cells.starts, has_medium ? 2U : 4U};
  const EdgeRule rule = {*this, lines};
  LineGrid grid = kTentGrid;
  // Its second ring is thin, but bright enough to flicker.
  if (has_medium) grid.max_rounds += 2;
  PatchList patches(cells, lines);
  for (std::size_t line = 0;
       const auto& nodes : LineSampler<EdgeSample, EdgeRule>(lines.size(), rule).run(grid))
    patches.add_line(line++, nodes);
  return patches.take();
}

}  // namespace geodesic::internal
