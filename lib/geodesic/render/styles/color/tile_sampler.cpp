// A pixel over which the lens is smooth is shaded as one footprint. Any other is cut into patches.
#include "geodesic/render/styles/color/tile_sampler.h"

#include "geodesic/render/styles/color/edge_finder.h"
#include "geodesic/render/styles/color/tile_outlines.h"

namespace geodesic::internal {
namespace {

/// The rule by which find_rough_pixels judges the rays through the pixels' centres.
struct LensSmoothness {
  std::span<const RaySet::Ray> rays;
  std::span<const EdgeSample> rings;  ///< It is empty unless the disk has a medium.
  double pixel_angle;

  bool is_smooth(Neighborhood around) const {
    const auto [ray, stride] = around;
    const auto differs = [&](std::uint32_t corner) {
      return rays[corner].topology != rays[around.center].topology;
    };
    return !(differs(ray - stride - 1) || differs(ray - stride + 1) || differs(ray + stride - 1) ||
             differs(ray + stride + 1) || bends_at(ray, 1) || bends_at(ray, stride) ||
             (!rings.empty() && (crosses_ring(ray, 1) || crosses_ring(ray, stride))));
  }

  bool varies_along_rows(Neighborhood around) const {
    const auto variation = [&](std::uint32_t step, std::uint32_t aside) {
      const std::uint32_t ray = around.center;
      int edges = 0;
      for (const std::uint32_t middle : {ray - aside, ray, ray + aside})
        edges += rays[middle - step].topology != rays[middle + step].topology ? 1 : 0;
      return std::pair(edges, squared_length(rays[ray + step].sky - rays[ray - step].sky));
    };
    return variation(1, around.stride) >= variation(around.stride, 1);
  }

  bool bends_at(std::uint32_t middle, std::uint32_t step) const {
    return bends_sharply(rays[middle - step], rays[middle], rays[middle + step], pixel_angle);
  }

  /// A ring of the medium that is thinner than a pixel shows as an edge of the disk's outline, at a place
  /// where the direction on the sky changes fast.
  bool crosses_ring(std::uint32_t ray, std::uint32_t step) const {
    const EdgeSample& before = rings[ray - step];
    const EdgeSample& after = rings[ray + step];
    return std::abs(after.ring_radius - before.ring_radius) > 0.07 * rings[ray].ring_radius ||
           (after.topology != before.topology && length(rays[ray + step].sky - rays[ray - step].sky) > 0.02);
  }
};

/// Samples and shades one tile.
class Sampling {
 public:
  Sampling(const TileSampler& sampler, int face, const Tile& tile, TileRecordings recordings)
      : sampler_(sampler),
        recordings_(recordings),
        face_(face),
        tile_(tile),
        lights_(static_cast<std::size_t>(tile.width * tile.height)) {}

  TileLight run() && {
    if (sampler_.samples > 1) {
      sample_evenly(*sampler_.samples);
    } else {
      sample_centers();
      if (!rough_.empty())
        shade(sampler_.samples ? rough_centers()
                               : recordings_.rays.replay([&] { return edges_.patches_of(rough_); }));
    }
    return {std::move(lights_), std::move(centers_)};
  }

 private:
  Point center_of(std::uint32_t index) const {
    const auto [row, column] = std::div(static_cast<int>(index), tile_.width);
    return {tile_.left + column + 0.5, tile_.top + row + 0.5};
  }

  Vec3 view(Point pixel) const { return sampler_.projection.view(face_, pixel); }

  RaySet traced(std::span<const Vec3> views, std::size_t stencil) {
    RaySet set = recordings_.rays.replay([&] { return sampler_.lens.trace(views, stencil); });
    set.views = views;
    return set;
  }

  /// Traces and shades patches. Each gets two neighbouring rays of its own, close enough to stay on its side
  /// of any edge.
  void shade(const std::vector<Patch>& patches, double filter_width = 1,
             const PixelOutlines* outlines = nullptr) {
    std::vector<Vec3> views;
    std::vector<Footprint> footprints;
    for (const auto& [center, size, pixel, weight] : patches) {
      const double step = std::min(size.x, size.y) / 16;
      const auto first = static_cast<std::uint32_t>(views.size());
      views.insert(views.end(), {view(center), view(center + Point{step, 0}), view(center + Point{0, step})});
      footprints.push_back(
          {first, {first + 1, first + 2}, {filter_width / step, filter_width / step}, pixel, weight});
    }
    sampler_.shading.add(traced(views, 3), footprints, outlines, lights_, recordings_.sky);
  }

  void sample_evenly(int count) {
    const double side = 1 / sqrt(static_cast<double>(count));
    std::vector<Patch> patches(lights_.size());
    for (std::uint32_t i = 0; i < patches.size(); ++i) centers_.push_back(view(center_of(i)));
    const TileOutlines outlines(sampler_.projection, face_, tile_, sampler_.lens);
    for (int sample = 0; sample < count; ++sample) {
      for (std::uint32_t i = 0; i < patches.size(); ++i)
        patches[i] = {center_of(i) + lattice_offset(sample, count), {side, side}, i, 1.0 / count};
      shade(patches, side, &outlines);
    }
  }

  void sample_centers() {
    const Tile area = tile_.grown_by(1);
    const std::vector<Vec3> views = sampler_.projection.center_views(face_, area);
    const RaySet set = traced(views, 1);
    const std::vector<EdgeSample> rings =
        edges_.has_medium ? recordings_.rays.replay([&] { return edges_.samples_of(views); })
                          : std::vector<EdgeSample>();
    centers_.reserve(lights_.size());
    for (int row = 1; row <= tile_.height; ++row) {
      const auto first = views.begin() + static_cast<std::ptrdiff_t>(row) * area.width + 1;
      centers_.insert(centers_.end(), first, first + tile_.width);
    }
    std::vector<Footprint> footprints(lights_.size());
    auto next = footprints.begin();
    rough_ = find_rough_pixels(
        tile_, LensSmoothness{set.rays, rings, sampler_.shading.pixel_angle},
        [&](std::uint32_t index, Neighborhood around) {
          *next++ = {around.center, {around.center + 1, around.center + around.stride}, {1, 1}, index, 1};
        });
    footprints.erase(next, footprints.end());
    const TileOutlines outlines(sampler_.projection, face_, tile_, sampler_.lens, &set);
    sampler_.shading.add(set, footprints, &outlines, lights_, recordings_.sky);
  }

  std::vector<Patch> rough_centers() const {
    std::vector<Patch> patches(rough_.size());
    std::ranges::transform(rough_, patches.begin(), [](const RoughPixel& pixel) {
      return Patch{pixel.center, {1, 1}, pixel.index, 1};
    });
    return patches;
  }

  const TileSampler& sampler_;
  TileRecordings recordings_;
  int face_;
  EdgeFinder edges_ = {sampler_.projection, face_, sampler_.outline,
                       sampler_.lens.tracer.medium() != nullptr};
  Tile tile_;
  std::vector<PixelLight> lights_;
  std::vector<Vec3> centers_;
  std::vector<RoughPixel> rough_;
};

}  // namespace

TileLight TileSampler::sample(int face, const Tile& tile, TileRecordings recordings) const {
  return Sampling(*this, face, tile, recordings).run();
}

}  // namespace geodesic::internal
