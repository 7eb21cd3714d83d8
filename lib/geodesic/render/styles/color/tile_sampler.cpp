// A pixel over which the lens is smooth is shaded as one footprint. Any other is cut into patches.
#include "geodesic/render/styles/color/tile_sampler.h"

#include <tuple>

#include "geodesic/render/styles/color/edge_finder.h"
#include "geodesic/render/styles/color/tile_outlines.h"

namespace geodesic::internal {
namespace {

/// The rule by which find_rough_pixels judges the rays through the pixels' centres.
struct LensSmoothness {
  std::span<const RaySet::Ray> rays;
  std::span<const EdgeSample> rings;  ///< It is empty unless the disk has a medium.
  double pixel_angle;
  /// It is false for the twins of shaders, whose pictures must keep their bits.
  bool uses_gradient;

  bool is_smooth(Neighborhood around) const {
    const auto [ray, stride] = around;
    const auto differs = [&](std::uint32_t corner) {
      return rays[corner].topology != rays[around.center].topology;
    };
    return !(differs(ray - stride - 1) || differs(ray - stride + 1) || differs(ray + stride - 1) ||
             differs(ray + stride + 1) || bends_at(ray, 1) || bends_at(ray, stride) ||
             (!rings.empty() && (crosses_ring(ray, 1) || crosses_ring(ray, stride))));
  }

  /// Lines that ran along a ring could miss it altogether. Near the shadow every pair of rays has an edge
  /// between them, but the topology rises across the rings, so its Sobel gradient is their normal. The rim of
  /// a medium is soft, so there the rings come first.
  bool varies_along_rows(Neighborhood around) const {
    const auto topology = [&](std::uint32_t ray) {
      return rings.empty() ? rays[ray].topology : rings[ray].ring_topology;
    };
    const auto variation = [&](std::uint32_t step, std::uint32_t aside) {
      const std::uint32_t ray = around.center;
      int edges = 0;
      double gradient = topology(ray + step) - topology(ray - step);
      for (const std::uint32_t middle : {ray - aside, ray, ray + aside}) {
        edges += topology(middle + step) != topology(middle - step) ? 1 : 0;
        gradient += topology(middle + step) - topology(middle - step);
      }
      return std::tuple(edges, uses_gradient ? std::abs(gradient) : 0,
                        squared_length(rays[ray + step].sky - rays[ray - step].sky));
    };
    const auto [edges, gradient, spread] = variation(around.stride, 1);
    // At a diagonal edge of the disk the two are equal, and the margin keeps rounding from deciding.
    return variation(1, around.stride) >= std::tuple(edges, gradient, (1 - 1e-3) * spread);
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
      if (!rough_.empty() && sampler_.samples) shade(rough_centers(), 1, nullptr, lights_);
      if (!rough_.empty() && !sampler_.samples) sample_edges();
    }
    return {std::move(lights_), std::move(centers_)};
  }

 private:
  /// One of the equal parts of a pixel, when the number of samples is fixed.
  struct Square {
    Point center;
    std::uint32_t pixel;
    double weight;
  };

  Point center_of(std::uint32_t index) const {
    const auto [row, column] = std::div(static_cast<int>(index), tile_.width);
    return {tile_.left + column + 0.5, tile_.top + row + 0.5};
  }

  Vec3 view(Point pixel) const { return sampler_.projection.view(face_, pixel); }

  RaySet traced(const Lens& lens, std::span<const Vec3> views, std::size_t stencil) {
    RaySet set = recordings_.rays.replay([&] { return lens.trace(views, stencil); });
    set.views = views;
    return set;
  }

  /// Traces and shades a point of each square, with two neighbouring rays that are close enough to stay on
  /// its side of any edge.
  void shade(const std::vector<Square>& squares, double side, const PixelOutlines* outlines,
             std::span<PixelLight> lights) {
    const double step = side / 16;
    std::vector<Vec3> views;
    std::vector<Footprint> footprints;
    for (const auto& [center, pixel, weight] : squares) {
      const auto first = static_cast<std::uint32_t>(views.size());
      views.insert(views.end(), {view(center), view(center + Point{step, 0}), view(center + Point{0, step})});
      footprints.push_back({first, {first + 1, first + 2}, {side / step, side / step}, pixel, weight});
    }
    sampler_.shading.add(traced(sampler_.lens, views, 3), footprints, outlines, lights, recordings_.sky);
  }

  /// Returns the footprint of a patch, and adds its rays to `views`. `centers` has the index in `views` of
  /// each patch's central ray.
  Footprint footprint_of(std::span<const Patch> patches, std::uint32_t index,
                         std::span<const std::uint32_t> centers, std::vector<Vec3>& views) const {
    const Patch& patch = patches[index];
    Footprint footprint = {centers[index], {}, {}, index, 1};
    views.push_back(view(patch.center));
    for (std::size_t axis = 0; axis < 2; ++axis) {
      double step = std::min(patch.size.x, patch.size.y) / 16;
      if (const std::optional<std::uint32_t> neighbor = patch.neighbors[axis]) {
        footprint.neighbors[axis] = centers[*neighbor];
        step = length(patches[*neighbor].center - patch.center);
      } else {
        footprint.neighbors[axis] = static_cast<std::uint32_t>(views.size());
        views.push_back(view(patch.center + (axis == 0 ? Point{step, 0} : Point{0, step})));
      }
      footprint.scales[axis] = 1 / step;
    }
    return footprint;
  }

  /// Shades those of the patches that have this `coverage`, each into its own element of `lights`.
  void shade_patches(std::span<const Patch> patches, Coverage coverage, const Lens& lens,
                     std::span<PixelLight> lights) {
    std::vector<std::uint32_t> centers = {0};
    for (const Patch& patch : patches) {
      const auto rays = 1U + (patch.neighbors[0] ? 0U : 1U) + (patch.neighbors[1] ? 0U : 1U);
      centers.push_back(centers.back() + (patch.coverage == coverage ? rays : 0));
    }
    std::vector<Vec3> views;
    std::vector<Footprint> footprints;
    for (std::uint32_t i = 0; i < patches.size(); ++i) {
      if (patches[i].coverage == coverage) footprints.push_back(footprint_of(patches, i, centers, views));
    }
    if (!views.empty())
      sampler_.shading.add(traced(lens, views, 1), footprints, nullptr, lights, recordings_.sky);
  }

  void sample_edges() {
    const std::vector<Patch> patches = recordings_.rays.replay([&] { return edges_.patches_of(rough_); });
    std::vector<PixelLight> lights(patches.size());
    for (std::size_t i = 0; i < patches.size(); ++i)
      lights[i].shadow = patches[i].coverage == Coverage::shadow ? 1 : 0;
    shade_patches(patches, Coverage::sky, sampler_.sky_lens, lights);
    shade_patches(patches, Coverage::unknown, sampler_.lens, lights);
    for (std::size_t i = 0; i < patches.size(); ++i) {
      for (const auto [pixel, weight] : patches[i].shares) {
        if (weight > 0) lights_[pixel].add(weight, lights[i]);
      }
    }
  }

  void sample_evenly(int count) {
    for (std::uint32_t i = 0; i < lights_.size(); ++i) centers_.push_back(view(center_of(i)));
    if (sampler_.filter == PixelFilter::tent) return sample_under_tents(count);
    std::vector<Square> squares(lights_.size());
    const TileOutlines outlines(sampler_.projection, face_, tile_, sampler_.lens);
    for (int sample = 0; sample < count; ++sample) {
      for (std::uint32_t i = 0; i < squares.size(); ++i)
        squares[i] = {center_of(i) + lattice_offset(sample, count), i, 1.0 / count};
      shade(squares, 1 / sqrt(static_cast<double>(count)), &outlines, lights_);
    }
  }

  /// Samples the cells between the pixels' centres, and shares each sample among the four pixels at its
  /// cell's corners.
  void sample_under_tents(int count) {
    const auto width = static_cast<std::uint32_t>(tile_.width);
    std::vector<Square> squares(std::size_t{width + 1} * static_cast<std::size_t>(tile_.height + 1));
    for (int sample = 0; sample < count; ++sample) {
      const Point offset = lattice_offset(sample, count);
      for (std::uint32_t i = 0; i < squares.size(); ++i) {
        const auto [row, column] = std::div(static_cast<int>(i), tile_.width + 1);
        squares[i] = {Point{1.0 * tile_.left + column, 1.0 * tile_.top + row} + offset, i, 1.0 / count};
      }
      std::vector<PixelLight> cells(squares.size());
      shade(squares, 1 / sqrt(static_cast<double>(count)), nullptr, cells);
      for (std::uint32_t i = 0; i < lights_.size(); ++i) {
        for (const auto& [right, down] : {std::pair{0U, 0U}, {1U, 0U}, {0U, 1U}, {1U, 1U}}) {
          const double tent =
              (right == 0 ? 0.5 + offset.x : 0.5 - offset.x) * (down == 0 ? 0.5 + offset.y : 0.5 - offset.y);
          lights_[i].add(tent, cells[(i / width + down) * (width + 1) + i % width + right]);
        }
      }
    }
  }

  void sample_centers() {
    const Tile area = tile_.grown_by(1);
    const std::vector<Vec3> views = sampler_.projection.center_views(face_, area);
    const RaySet set = traced(sampler_.lens, views, 1);
    const std::vector<EdgeSample> rings =
        edges_.has_medium ? recordings_.rays.replay([&] { return edges_.samples_of(views); })
                          : std::vector<EdgeSample>();
    centers_.reserve(lights_.size());
    for (int row = 1; row <= tile_.height; ++row) {
      const auto first = views.begin() + static_cast<std::ptrdiff_t>(row) * area.width + 1;
      centers_.insert(centers_.end(), first, first + tile_.width);
    }
    const bool is_exact = sampler_.outline.world().solver->info().is_exact;
    rough_ = find_rough_pixels(tile_, LensSmoothness{set.rays, rings, sampler_.shading.pixel_angle, is_exact},
                               [](std::uint32_t, Neighborhood) {});
    const TileOutlines outlines(sampler_.projection, face_, tile_, sampler_.lens, &set);
    sampler_.shading.add(set, smooth_footprints(), &outlines, lights_, recordings_.sky);
  }

  /// Lists the pixels that are not rough, in narrow columns. The points of one SIMD vector then lie close
  /// together, which makes noise faster to evaluate.
  std::vector<Footprint> smooth_footprints() const {
    constexpr std::uint32_t kColumnWidth = 8;
    const auto width = static_cast<std::uint32_t>(tile_.width);
    const auto height = static_cast<std::uint32_t>(tile_.height);
    std::vector<char> is_rough(lights_.size());
    for (const RoughPixel& pixel : rough_) is_rough[pixel.index] = 1;
    std::vector<Footprint> footprints(lights_.size() - rough_.size());
    auto next = footprints.begin();
    for (std::uint32_t left = 0; left < width; left += kColumnWidth) {
      for (std::uint32_t row = 0; row < height; ++row) {
        for (std::uint32_t column = left; column < std::min(left + kColumnWidth, width); ++column) {
          const std::uint32_t pixel = row * width + column;
          const std::uint32_t ray = (row + 1) * (width + 2) + column + 1;
          if (is_rough[pixel] == 0) *next++ = {ray, {ray + 1, ray + width + 2}, {1, 1}, pixel, 1};
        }
      }
    }
    return footprints;
  }

  std::vector<Square> rough_centers() const {
    std::vector<Square> squares(rough_.size());
    std::ranges::transform(rough_, squares.begin(), [](const RoughPixel& pixel) {
      return Square{pixel.center, pixel.index, 1};
    });
    return squares;
  }

  const TileSampler& sampler_;
  TileRecordings recordings_;
  int face_;
  EdgeFinder edges_ = {sampler_.projection,
                       face_,
                       sampler_.outline,
                       sampler_.lens.tracer.has_medium(),
                       sampler_.shading.jet != nullptr,
                       sampler_.filter == PixelFilter::tent};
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
