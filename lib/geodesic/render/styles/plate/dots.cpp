#include "geodesic/render/styles/plate/dots.h"

#include "geodesic/base/math/random.h"
#include "geodesic/render/sampling/tiles.h"
#include "geodesic/render/styles/plate/blue_noise.h"

namespace geodesic::internal {
namespace {

/// The stipple extends this far beyond the frame, so that artefacts at its border do not show.
constexpr int kMarginCells = 12;

/// Gives the part of a hit's flux that scattered dots must show, because no chain shows it. It takes the
/// square root of the fade at the rim, and `thin_out_rim` does the rest.
class ScatteredFlux {
 public:
  ScatteredFlux(const PlateStyle& style, const World& world, const std::vector<Arc>& arcs)
      : style_(style),
        disk_(world.annulus()),
        gains_(world.disk->gains().only(0, style.max_order)),
        arcs_(arcs) {}

  double of_hit(const Hits& hits, std::size_t row, Point place) const {
    const auto order = static_cast<std::size_t>(hits.order[row]);
    const double flux =
        gains_.of(hits.order[row]) * hits.flux[row] * sqrt(style_.rim_factor(disk_, hits.radius[row]));
    return order < arcs_.size() ? flux * arcs_[order].spoke_at(place).scattered_share : flux;
  }

 private:
  const PlateStyle& style_;
  Annulus disk_;
  OrderGains gains_;
  const std::vector<Arc>& arcs_;
};

/// Returns a frame whose pixels are the cells of the density grid.
Frame cell_frame(const PlateLayout& layout) {
  const double size = layout.spacing * sqrt(kMaxDotsPerCell);
  const auto cells = [&](double extent) { return static_cast<int>(extent / size) + 2 * kMarginCells; };
  const int width = cells(layout.frame.extent.x);
  const int height = cells(layout.frame.extent.y);
  return {width, height, layout.frame.center, size, {width * size, height * size}};
}

DensityGrid wanted_density(const PlateLayout& layout, const Frame& cells, const Tracer& tracer,
                           const ScatteredFlux& scattered, Stage stage) {
  DensityGrid density(cells.width, cells.height);
  for_each_tile(cells, stage.unsharded(), [&](const Tile& tile) {
    const std::vector<Point> points = pixel_centers(cells, tile);
    std::vector<double> flux(points.size());
    tracer.trace(points, {}, [&](std::size_t first, const TracedBatch& batch) {
      for (std::size_t row = 0; row < batch.hits.count; ++row) {
        const std::size_t cell = first + batch.hits.ray[row];
        flux[cell] += scattered.of_hit(batch.hits, row, points[cell]);
      }
    });
    auto next = flux.begin();
    for (int j = tile.top; j < tile.top + tile.height; ++j) {
      for (int i = tile.left; i < tile.left + tile.width; ++i) {
        density.cell(i, j) = static_cast<float>(kMaxDotsPerCell * layout.tone(*next++));
      }
    }
  });
  return density;
}

/// Returns δ² for receding gas and 1 otherwise, where δ = 1/(1 − Ωλ) is the Doppler factor of gas with the
/// angular velocity Ω, for a ray with λ = L/E. This fade is an artistic choice, not physics.
double doppler_opacity(double spin, const TracedBatch& batch, std::size_t row) {
  const std::size_t ray = batch.hits.ray[row];
  const double energy = batch.ends.energy[ray];
  const double omega = orbit_angular_velocity(spin, sqrt(batch.hits.radius[row]));
  return square(std::clamp(energy / (energy - omega * batch.ends.angular_momentum[ray]), 0.0, 1.0));
}

/// Traces a ray through each visible place, and makes a dot from one of its hits on the disk. The hit is
/// picked by reservoir sampling, with a probability proportional to `weight`.
template <class Weight>
void add_dots(const PlateLayout& layout, const Tracer& tracer, std::vector<Point> places,
              const Weight& weight, std::vector<Dot>& dots) {
  std::erase_if(places, [&](Point place) { return !layout.shows_dot_at(place); });
  std::vector<Dot> picked(places.size());
  std::vector<double> totals(places.size());
  tracer.trace_in_parallel(places, {.azimuth = true}, [&](std::size_t first, const TracedBatch& batch) {
    const Hits& hits = batch.hits;
    for (std::size_t row = 0; row < hits.count; ++row) {
      const std::size_t i = first + hits.ray[row];
      const double share = weight(hits, row, places[i]);
      totals[i] += share;
      const std::uint64_t draw = i * OrderGains::kCount + static_cast<std::size_t>(hits.order[row]);
      if (random_unit(layout.style.seed, RandomStream::dot_order, draw) * totals[i] >= share) continue;
      const double opacity =
          layout.style.doppler_fade ? doppler_opacity(tracer.world().black_hole.spin, batch, row) : 1;
      picked[i] = {places[i], hits.order[row], hits.radius[row], hits.azimuth[row], opacity};
    }
  });
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (totals[i] > 0) dots.push_back(picked[i]);
  }
}

void add_chain(const PlateLayout& layout, const Tracer& tracer, const Arc& arc, int order,
               std::vector<Dot>& dots) {
  constexpr double kFaintest = 1.0 / 255;
  const auto weight = [&](const Hits& hits, std::size_t row, Point) {
    return hits.order[row] == order ? 1.0 : 0.0;
  };
  std::vector<Dot> chain;
  add_dots(layout, tracer, arc.chain(), weight, chain);
  for (Dot& dot : chain) {
    dot.opacity *= arc.spoke_at(dot.center).chain_opacity;
    if (dot.opacity >= kFaintest) dots.push_back(dot);
  }
}

/// Drops dots in the fade by chance. Evenly spaced dots alone would end in a row, which shows as an edge.
void thin_out_rim(const PlateStyle& style, const Annulus& disk, std::vector<Dot>& dots) {
  std::uint64_t index = 0;
  std::erase_if(dots, [&](const Dot& dot) {
    return square(random_unit(style.seed, RandomStream::rim, index++)) >= style.rim_factor(disk, dot.radius);
  });
}

Disk see_through(Disk disk) {
  disk->make_see_through();
  return disk;
}

}  // namespace

std::vector<Arc> arcs_of(const PlateLayout& layout, const Tracer& tracer) {
  // Arcs are measured on a transparent disk, so that a chain stays straight where a nearer image hides it.
  const Tracer unhidden = tracer.with_disk(see_through(tracer.world().disk));
  std::vector<Arc> arcs;
  for (int order = 0; layout.style.arc_boost && order <= layout.style.max_order; ++order) {
    arcs.emplace_back(layout, unhidden, order);
  }
  return arcs;
}

std::vector<Dot> chain_dots(const PlateLayout& layout, const Tracer& tracer, const std::vector<Arc>& arcs) {
  std::vector<Dot> dots;
  for (int order = 0; const Arc& arc : arcs) add_chain(layout, tracer, arc, order++, dots);
  return dots;
}

std::vector<Dot> place_dots(const PlateLayout& layout, const Tracer& tracer, Stage stage) {
  const std::vector<Arc> arcs = arcs_of(layout, tracer);
  const ScatteredFlux scattered(layout.style, tracer.world(), arcs);
  const Frame cells = cell_frame(layout);
  std::vector<Point> places = blue_noise(wanted_density(layout, cells, tracer, scattered, stage.part(0.3)),
                                         layout.style.seed, stage.part(0.7));
  for (Point& place : places) place = cells.at(place.x, place.y);

  std::vector<Dot> dots;
  add_dots(
      layout, tracer, std::move(places),
      [&](const Hits& hits, std::size_t row, Point place) { return scattered.of_hit(hits, row, place); },
      dots);
  thin_out_rim(layout.style, tracer.world().annulus(), dots);
  std::ranges::copy(chain_dots(layout, tracer, arcs), std::back_inserter(dots));
  std::ranges::stable_sort(dots, {}, &Dot::order);
  return dots;
}

}  // namespace geodesic::internal
