// The search subdivides cells of view vectors as a quadtree, until a cell sees no star or the lens is linear
// over it. Newton's method then finds each image, whose magnification is the inverse of the determinant of
// the lens's Jacobian (Wambsganss 1998, section 3). On a caustic a point source would be infinitely bright,
// so there a star is treated as a tiny Gaussian, and its arcs are integrated along lines.
#include "geodesic/render/styles/color/star_search.h"

#include <cassert>
#include <numeric>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/camera/engines.h"
#include "geodesic/render/styles/color/star_cells.h"

namespace geodesic::internal {
namespace {

constexpr int kRootsAcross = 16;
/// An image with a smaller magnification is 7.5 magnitudes fainter than its star.
constexpr double kVeryDim = 1e-3;

struct Root {
  Chart chart;
  ViewCell cell;
};

/// Returns the cells that the search starts from. Their grid is deliberately misaligned with the picture, so
/// that no image of a symmetric scene lies exactly between two cells.
std::vector<Root> roots_of(const Projection& projection, double margin) {
  std::vector<Root> roots;
  const auto add_grid = [&](const Chart& chart, Point center, double width) {
    const double side = width / kRootsAcross;
    for (int row = 0; row < kRootsAcross; ++row) {
      for (int column = 0; column < kRootsAcross; ++column) {
        const Point middle = center + side * Point{column + 0.5, row + 0.5} - Point{width / 2, width / 2};
        if (!chart.is_flat || projection.frame().contains(middle, margin + side / 2))
          roots.push_back({chart, {middle, side}});
      }
    }
  };
  if (projection.is_flat()) {
    const Frame& frame = projection.frame();
    const double width = std::max(frame.extent.x, frame.extent.y) + 2 * margin;
    add_grid({}, frame.center + width / 100 * Point{std::numbers::ln2, std::numbers::inv_pi}, 1.02 * width);
  }
  for (int face = 0; !projection.is_flat() && face < kCubeFaces; ++face)
    add_grid({axes_facing(23.456, 12.345, 34.567).to_outer(opengl_engine().face(face)), false}, {}, 2);
  return roots;
}

/// The inputs that the searches of all root cells share.
struct SearchInputs {
  const Lens& lens;
  const std::vector<Vec3>& stars;
  PointTree tree;
  double pixel;
  double radian;
  double star_radius;
  std::vector<Vec3> holes;  ///< The view vector of each hole.
};

std::vector<Vec3> views_of_holes(const Tracer& tracer) {
  const World& world = tracer.world();
  if (!world.black_hole.present) return {};
  if (!world.system) return {tracer.pose().to_camera({0, 0, 1})};
  const HoleField field = hole_field_of(world);
  const Observer observer = flat_observer(world.camera);
  std::vector<Vec3> views(field.holes.size());
  std::ranges::transform(field.holes, views.begin(), [&](const PointMass& hole) {
    const Vec3 seen = axes_facing_hole(observer).to_inner(hole.position - field.camera);
    return tracer.pose().to_camera(observer.distant ? Vec3{seen.x, seen.y, 1} : normalized(seen));
  });
  return views;
}

class Search {
 public:
  Search(const SearchInputs& inputs, const Chart& chart) : inputs_(inputs), chart_(chart) {
    for (const Vec3& view : inputs.holes) {
      const Vec3 hole = chart.axes.to_inner(view);
      if (hole.z > 0) holes_.push_back(1 / hole.z * Point{hole.x, hole.y});
    }
  }

  std::vector<StarImage> run(const ViewCell& root) && {
    constexpr std::size_t kCellsAtOnce = 128;
    for (std::vector cells = {sampled(root, chart_, inputs_.lens)}; !cells.empty();
         cells = quarters_of_last(std::min(kCellsAtOnce, waiting_.size()))) {
      std::ranges::copy_if(cells, std::back_inserter(waiting_),
                           [&](const SampledCell& cell) { return !is_settled(cell.cell, cell.rays); });
      for (int round = 0; round < 6 && !guesses_.empty(); ++round) improve_guesses();
      guesses_.clear();
      follow_probes();
    }
    return std::move(images_);
  }

 private:
  struct Guess {
    std::size_t star;
    ViewCell cell;
    Point place;
    /// A very dim image in a small cell keeps the interpolated Jacobian, which saves two rays in three.
    std::optional<Jacobian> jacobian = {};
  };

  /// A line through a cell's centre, along which an arc is integrated. It represents the fraction `weight` of
  /// the cell's area.
  struct Probe {
    Guess guess;
    Point direction;
    double weight;
  };

  std::vector<SampledCell> quarters_of_last(std::size_t count) {
    std::vector<SampledCell> quarters = quarters_of(std::span(waiting_).last(count), chart_, inputs_.lens);
    waiting_.resize(waiting_.size() - count);
    return quarters;
  }

  /// Queues the guesses or probes of a cell, or returns false if the cell must be subdivided first.
  bool is_settled(const ViewCell& cell, std::span<const RaySet::Ray> rays) {
    const bool is_small = cell.side < inputs_.pixel / 2;
    if (!is_small && std::ranges::any_of(holes_, [&](Point hole) { return cell.holds(hole, 2); }))
      return false;
    if (std::ranges::count(rays, Fate::sky, &RaySet::Ray::fate) == 0) return true;
    const std::optional<SkyPatch> patch = SkyPatch::of(cell, rays);
    if (!patch) return is_small || is_flat_sky(rays);
    const Jacobian& jacobian = patch->jacobian();
    const double area = std::abs(jacobian.determinant());
    const bool is_faint = area * square(inputs_.radian) > 4;
    if (patch->is_linear() || (is_small && is_faint) || cell.side < inputs_.pixel / 4096) {
      add_guesses(cell, *patch);
      return true;
    }
    if (is_small && area / jacobian.norm() * cell.side < inputs_.star_radius) {
      add_probes(cell, *patch);
      return true;
    }
    return patch->is_outlined() &&
           patch->each_star(inputs_.tree, 4 * inputs_.star_radius, [](std::size_t, Point) { return false; });
  }

  /// A distant camera with no hole sees one point of the sky everywhere.
  static bool is_flat_sky(std::span<const RaySet::Ray> rays) {
    return std::ranges::all_of(rays, [&](const RaySet::Ray& ray) { return ray.sky == rays[0].sky; });
  }

  void add_guesses(const ViewCell& cell, const SkyPatch& patch) {
    patch.each_star(inputs_.tree, 0, [&](std::size_t star, Point place) {
      const std::optional<SkyPatch::Image> image = patch.image_of(place);
      if (!image) return true;
      guesses_.push_back({star, cell, image->at});
      if (cell.side < 2 * inputs_.pixel &&
          kVeryDim * std::abs(image->jacobian.determinant()) * square(inputs_.radian) > 1)
        guesses_.back().jacobian = patch.in_plane_of(axes_facing(inputs_.stars[star]), image->jacobian);
      return true;
    });
  }

  void add_probes(const ViewCell& cell, const SkyPatch& patch) {
    const double share = squared_length(patch.jacobian().along_x) / square(patch.jacobian().norm());
    patch.each_star(inputs_.tree, 4 * inputs_.star_radius, [&](std::size_t star, Point) {
      probes_.push_back({{star, cell, cell.center}, {1, 0}, share});
      probes_.push_back({{star, cell, cell.center}, {0, 1}, 1 - share});
      return true;
    });
  }

  /// The offset on the sky by which a guess's ray misses its star, with the offset's derivatives.
  struct Miss {
    Point offset;
    Jacobian jacobian;
    double shift;
  };

  /// The guesses must all have a Jacobian, or all lack one.
  std::vector<std::optional<Miss>> misses_of(std::span<const Guess> guesses) const {
    constexpr double kStep = 1e-3;
    constexpr std::array<Point, 3> kAside = {{{0, 0}, {kStep, 0}, {0, kStep}}};
    if (guesses.empty()) return {};
    const std::size_t stencil = guesses[0].jacobian ? 1 : 3;
    std::vector<Vec3> views;
    for (const Guess& guess : guesses) {
      for (const Point aside : std::span(kAside).first(stencil))
        views.push_back(chart_.view(guess.place + guess.cell.side * aside));
    }
    const RaySet set = inputs_.lens.trace(views, stencil);
    std::vector<std::optional<Miss>> misses(guesses.size());
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      const Guess& guess = guesses[i];
      const auto rays = std::span(set.rays).subspan(stencil * i, stencil);
      const Axes axes = axes_facing(inputs_.stars[guess.star]);
      if (std::ranges::any_of(rays, [&](const RaySet::Ray& ray) { return dot(ray.sky, axes.forward) < 0.5; }))
        continue;
      const Point offset = on_tangent(axes, rays[0].sky);
      const auto slope = [&](std::size_t k) {
        return 1 / (kStep * guess.cell.side) * (on_tangent(axes, rays[k].sky) - offset);
      };
      misses[i] = {offset, guess.jacobian ? *guess.jacobian : Jacobian{slope(1), slope(2)}, rays[0].shift};
    }
    return misses;
  }

  void improve_guesses() {
    std::vector<Guess> guesses = std::exchange(guesses_, {});
    const auto others = std::stable_partition(guesses.begin(), guesses.end(),
                                              [](const Guess& guess) { return guess.jacobian.has_value(); });
    for (const std::span<Guess> some :
         {std::span(guesses.begin(), others), std::span(others, guesses.end())}) {
      const auto misses = misses_of(some);
      for (std::size_t i = 0; i < some.size(); ++i) {
        if (const std::optional<Miss>& miss = misses[i]) improve(some[i], *miss);
      }
    }
  }

  /// Takes one step of Newton's method. An image is kept only by the cell that contains it, to avoid
  /// duplicates.
  void improve(const Guess& guess, const Miss& miss) {
    constexpr double kSettled = 4e-3;
    constexpr double kLastPixels = 0.02;
    const ViewCell& cell = guess.cell;
    const Point better = guess.place - miss.jacobian.solve(miss.offset);
    const double moved = length(better - guess.place) / cell.side;
    // After a short step with an interpolated Jacobian, the rest of the error is under 1/100 of a pixel.
    const bool is_near_enough = guess.jacobian && moved * cell.side < kLastPixels * inputs_.pixel &&
                                cell.holds(better, 1 - 2 * moved);
    if (moved > kSettled && !is_near_enough) {
      if (cell.holds(better, 1 + std::min(4 * moved, 1.0))) guesses_.push_back({guess.star, cell, better});
    } else if (cell.holds(better, 1)) {
      const double magnification = chart_.stretch(better) / std::abs(miss.jacobian.determinant());
      images_.push_back({guess.star, chart_.view(better), magnification, miss.shift, false});
    }
  }

  /// Moves each probe along its line to where its ray comes nearest the star, and integrates the star's
  /// Gaussian along the line.
  void follow_probes() {
    constexpr int kRounds = 3;
    std::vector<Guess> guesses(probes_.size());
    std::ranges::transform(probes_, guesses.begin(), &Probe::guess);
    for (int round = 1; round <= kRounds && !guesses.empty(); ++round) {
      const auto misses = misses_of(guesses);
      for (std::size_t i = 0; i < guesses.size(); ++i) {
        const std::optional<Miss>& miss = misses[i];
        const ViewCell& cell = guesses[i].cell;
        Point& place = guesses[i].place;
        if (!miss || !cell.holds(place, 2)) continue;
        const Point slope = miss->jacobian.times(probes_[i].direction);
        const double slide =
            (miss->offset.x * slope.x + miss->offset.y * slope.y) / max(squared_length(slope), 1e-300);
        place = place - std::clamp(slide, -2 * cell.side, 2 * cell.side) * probes_[i].direction;
        const double radii = length(miss->offset - slide * slope) / inputs_.star_radius;
        if (round < kRounds || !cell.holds(place, 1) || radii > 5) continue;
        const double density = exp_negative(square(radii) / 2) /
                               (sqrt(2 * kPi) * inputs_.star_radius * max(length(slope), 1e-150));
        images_.push_back({guesses[i].star, chart_.view(place),
                           probes_[i].weight * cell.side * chart_.stretch(place) * density, miss->shift,
                           true});
      }
    }
    probes_.clear();
  }

  const SearchInputs& inputs_;
  Chart chart_;
  std::vector<Point> holes_;
  std::vector<SampledCell> waiting_;  ///< These cells must be subdivided.
  std::vector<Guess> guesses_;
  std::vector<Probe> probes_;
  std::vector<StarImage> images_;
};

}  // namespace

std::vector<StarImage> find_star_images(const Lens& lens, const Projection& projection,
                                        const std::vector<Vec3>& stars, double margin, Stage stage) {
  assert(lens.wanted.sky_direction);
  const double pixel = projection.pixel_length();
  const SearchInputs inputs = {lens,
                               stars,
                               PointTree(stars),
                               pixel,
                               projection.radian(),
                               std::min(1e-6, pixel / projection.radian() / 100),
                               views_of_holes(lens.tracer)};
  const std::vector<Root> roots = roots_of(projection, margin);
  std::vector<std::vector<StarImage>> found(roots.size());
  parallel_for(roots.size(), [&](std::size_t i) {
    found[i] = Search(inputs, roots[i].chart).run(roots[i].cell);
    stage.finish_one_of(roots.size());
  });
  std::vector<StarImage> images;
  images.reserve(
      std::transform_reduce(found.begin(), found.end(), std::size_t{0}, std::plus(), std::ranges::size));
  for (const std::vector<StarImage>& some : found) images.insert(images.end(), some.begin(), some.end());
  return images;
}

}  // namespace geodesic::internal
