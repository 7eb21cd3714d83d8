#include "geodesic/verify/compare/displacement.h"

#include "geodesic/physics/geodesics/reference_solver.h"
#include "geodesic/render/lens/inverse_map.h"
#include "geodesic/render/tracing/ray_record.h"
#include "geodesic/verify/compare/ray_data.h"

namespace geodesic::internal {
namespace {

constexpr int kGradedOrders = InverseMap::kHighestOrder + 1;

/// A hit of the candidate, and the best match for it that the scene has shown so far.
struct GradedHit {
  int column, row;
  PixelHit hit;
  double displacement;
  int order = -1;

  Point center() const { return {column + 0.5, row + 0.5}; }
};

World with_exact_solver(World world) {
  world.solver = ReferenceSolver();
  return world;
}

class Grader {
 public:
  Grader(const SceneSettings& scene, const ImagePair& pair, Isa isa)
      : pair_(pair),
        scene_(pair.scene.value()),
        reference_(pair, &ChannelPair::reference),
        given_(scene.world, isa, counts_),
        exact_(with_exact_solver(scene.world), isa, counts_),
        frame_(frame_of(scene.world, pair.size.width, pair.size.height)) {
    collect_hits();
    for (int order = 0; order < kGradedOrders; ++order) match_in_order(order);
  }

  GradedPixels result() const {
    GradedPixels result = {{NAN, NAN, std::vector<OrderCoverage>(kGradedOrders)},
                           std::vector<std::uint8_t>(pair_.size.pixels())};
    Grade& grade = result.grade;
    for (const std::uint8_t region : scene_.regions) {
      if (region < kGradedOrders) ++grade.orders[region].expected;
    }
    std::vector<double> displacements;
    for (const GradedHit& graded : hits_) {
      const bool is_in_place = graded.displacement < kInPlacePixels;
      OrderCoverage& coverage = grade.orders[static_cast<std::size_t>(std::max(graded.order, 0))];
      ++coverage.found;
      if (is_in_place) ++coverage.in_place;
      result.misplaced[pair_.size.index_of(graded.column, graded.row)] = is_in_place ? 0 : 1;
      displacements.push_back(graded.displacement);
    }
    std::ranges::sort(displacements);
    if (!displacements.empty()) {
      grade.median_px = displacements[displacements.size() / 2];
      grade.p99_px = displacements[displacements.size() * 99 / 100];
    }
    mark_lost_pixels(result);
    return result;
  }

 private:
  int region_at(int column, int row) const { return scene_.regions[pair_.size.index_of(column, row)]; }

  /// A hit that the scene shows nowhere counts as being the picture's diagonal away.
  void collect_hits() {
    const RayData candidate(pair_);
    const double diagonal = length(Point{1.0 * pair_.size.width, 1.0 * pair_.size.height});
    for (int row = 0; row < pair_.size.height; ++row) {
      for (int column = 0; column < pair_.size.width; ++column) {
        const std::optional<PixelHit> hit = candidate.hit_at(column, row);
        if (!hit || hit->order >= kGradedOrders) continue;
        GradedHit& graded =
            hits_.emplace_back(GradedHit{column, row, *hit, diagonal, hit->order.value_or(-1)});
        const std::optional<PixelHit> own = own_hit(graded, hit->order.value_or(region_at(column, row)));
        if (!own || own->radius != hit->radius || own->azimuth != hit->azimuth) continue;
        graded.displacement = 0;
        graded.order = region_at(column, row);
      }
    }
  }

  /// The scene's hit in the same pixel, if it is of this order.
  std::optional<PixelHit> own_hit(const GradedHit& graded, int order) const {
    const bool has_order = order < kGradedOrders && region_at(graded.column, graded.row) == order;
    return has_order ? reference_.hit_at(graded.column, graded.row) : std::nullopt;
  }

  /// Without an order of its own, a hit belongs to the lowest order that has it in place, or else the
  /// nearest. The thin rings lie so close together that the scene's own pixel must decide between them.
  bool may_be_of_order(const GradedHit& graded, int order) const {
    if (graded.displacement == 0) return false;
    if (!graded.hit.order) {
      const int region = region_at(graded.column, graded.row);
      return region == order || (graded.displacement >= kInPlacePixels && order < InverseMap::kHighestOrder);
    }
    return graded.hit.order == order ||
           (graded.hit.order == order - 1 && graded.displacement >= kInPlacePixels &&
            scene_.crosses_far_out(graded.column, graded.row));
  }

  /// Returns, for each point of the disk, its image that is nearest to its pixel. A radius beyond an edge of
  /// the disk is shown at that edge.
  std::vector<std::optional<Point>> locate(const InverseMap& map, std::span<const GradedHit> hits) const {
    const Annulus disk = exact_.world().annulus();
    const double unit = exact_.world().units.length_in_m();
    std::vector<InverseMap::Guess> guesses;
    std::vector<std::size_t> owners;
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const double radius =
          std::min(std::max(unit * hits[i].hit.radius, disk.inner_radius), disk.outer_radius);
      map.each_image(radius, wrap_angle(hits[i].hit.azimuth.value_or(0)),
                     [&](const InverseMap::Guess& guess) {
                       guesses.push_back(guess);
                       owners.push_back(i);
                     });
    }
    std::vector<std::optional<Point>> places(hits.size());
    for (std::size_t k = 0; const InverseMap::ImagePoint& image : map.find(exact_, guesses)) {
      const Point center = hits[owners[k]].center();
      std::optional<Point>& nearest = places[owners[k++]];
      const Point place = frame_.in_pixels(image.place);
      if (image.is_found && (!nearest || length(place - center) < length(*nearest - center))) nearest = place;
    }
    return places;
  }

  /// The map is that of the exact solver. Another solver's picture is offset from it, by as much as the map
  /// displaces that solver's own hit in the same pixel.
  std::vector<std::optional<Point>> origins_of(const InverseMap& map, std::vector<GradedHit> hits,
                                               int order) const {
    if (given_.world().solver->info().is_exact) return std::vector<std::optional<Point>>(hits.size());
    for (GradedHit& graded : hits) graded.hit = own_hit(graded, order).value_or(graded.hit);
    std::vector<std::optional<Point>> origins = locate(map, hits);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      if (!own_hit(hits[i], order)) origins[i].reset();
    }
    return origins;
  }

  void match_in_order(int order) {
    std::vector<GradedHit*> open;
    for (GradedHit& graded : hits_) {
      if (may_be_of_order(graded, order)) open.push_back(&graded);
    }
    if (open.empty()) return;
    const InverseMap map(exact_, order, nullptr, false);
    parallel_chunks(open.size(), 1024, [&](std::size_t begin, std::size_t end) {
      std::vector<GradedHit> hits;
      for (std::size_t i = begin; i < end; ++i) hits.push_back(*open[i]);
      const std::vector<std::optional<Point>> places = locate(map, hits);
      const std::vector<std::optional<Point>> origins = origins_of(map, hits, order);
      for (std::size_t i = 0; i < hits.size(); ++i) {
        const std::optional<Point>& place = places[i];
        const double displacement = place ? length(*place - origins[i].value_or(hits[i].center())) : HUGE_VAL;
        if (!(displacement < hits[i].displacement)) continue;
        open[begin + i]->displacement = displacement;
        open[begin + i]->order = order;
      }
    });
  }

  /// Returns the pixels of the direct and the secondary image where the candidate shows nothing, or a higher
  /// order.
  std::vector<std::pair<int, int>> uncovered_pixels() const {
    std::vector<std::uint8_t> shown(pair_.size.pixels(), kSky);
    for (const GradedHit& graded : hits_)
      shown[pair_.size.index_of(graded.column, graded.row)] =
          static_cast<std::uint8_t>(std::max(graded.order, 0));
    std::vector<std::pair<int, int>> pixels;
    for (int row = 0; row < pair_.size.height; ++row) {
      for (int column = 0; column < pair_.size.width; ++column) {
        const int region = region_at(column, row);
        if (region < 2 && std::cmp_greater(shown[pair_.size.index_of(column, row)], region))
          pixels.emplace_back(column, row);
      }
    }
    return pixels;
  }

  /// Such a pixel is lost if the scene still shows the same order at the distance that counts as in place.
  void mark_lost_pixels(GradedPixels& result) const {
    constexpr std::array<Point, 4> kWays = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const std::vector<std::pair<int, int>> pixels = uncovered_pixels();
    std::vector<Point> points;
    for (const auto& [column, row] : pixels) {
      for (const Point way : kWays)
        points.push_back(
            frame_.at(column + 0.5 + kInPlacePixels * way.x, row + 0.5 + kInPlacePixels * way.y));
    }
    const std::vector<RayRecord> records = trace_records(given_, points);
    for (std::size_t i = 0; const auto& [column, row] : pixels) {
      const std::span<const RayRecord> around = std::span(records).subspan(kWays.size() * i++, kWays.size());
      if (std::ranges::count(around, region_at(column, row), &RayRecord::order) < std::ssize(kWays)) continue;
      ++result.grade.lost;
      result.misplaced[pair_.size.index_of(column, row)] = 1;
    }
  }

  const ImagePair& pair_;
  const SceneReference& scene_;
  RayData reference_;
  RayCounts counts_;
  Tracer given_, exact_;
  Frame frame_;
  std::vector<GradedHit> hits_;
};

}  // namespace

std::optional<GradedPixels> grade_pixels(const SceneSettings& scene, const ImagePair& pair, const Run& run) {
  const RayData candidate(pair);
  const bool has_disk = scene.world.has_spacetime() && scene.world.disk->info().has_surface;
  if (!has_disk || !candidate.has_radius() || !candidate.has_azimuth()) return std::nullopt;
  return Grader(scene, pair, run.isa).result();
}

}  // namespace geodesic::internal
