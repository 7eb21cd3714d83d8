// The search subdivides cells of view vectors as a quadtree, until a cell sees no star or the lens is linear
// over it. Newton's method then finds each image, whose magnification is the inverse of the determinant of
// the lens's Jacobian (Wambsganss 1998, section 3). On a caustic a point source would be infinitely bright,
// so there a star is treated as a tiny Gaussian, and its arcs are integrated along lines.
#include "geodesic/render/styles/color/star_search.h"

#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/camera/engines.h"
#include "geodesic/render/styles/color/star_cells.h"

namespace geodesic::internal {
namespace {

constexpr int kRootsAcross = 16;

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
  const Observer observer = world.camera->observer(0);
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
    constexpr std::size_t kCellsAtOnce = 256;
    for (waiting_ = {root}; !waiting_.empty();) {
      const auto first =
          waiting_.end() - static_cast<std::ptrdiff_t>(std::min(kCellsAtOnce, waiting_.size()));
      const std::vector<ViewCell> cells(first, waiting_.end());
      waiting_.erase(first, waiting_.end());
      examine(cells);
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
  };

  /// A line through a cell's centre, along which an arc is integrated. It represents the fraction `weight` of
  /// the cell's area.
  struct Probe {
    Guess guess;
    Point direction;
    double weight;
  };

  void examine(const std::vector<ViewCell>& cells) {
    std::vector<Vec3> views;
    for (const ViewCell& cell : cells) {
      for (std::size_t i = 0; i < SkyPatch::kSamples; ++i) views.push_back(chart_.view(cell.sample(i)));
    }
    const RaySet set = inputs_.lens.trace(views);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const ViewCell& cell = cells[i];
      if (is_settled(cell, std::span(set.rays).subspan(i * SkyPatch::kSamples, SkyPatch::kSamples))) continue;
      for (const std::size_t corner : {0U, 2U, 6U, 8U})
        waiting_.push_back({0.5 * (cell.center + cell.sample(corner)), cell.side / 2});
    }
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
      if (const std::optional<Point> image = patch.image_of(place)) guesses_.push_back({star, cell, *image});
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

  std::vector<std::optional<Miss>> misses_of(const std::vector<Guess>& guesses) const {
    constexpr double kStep = 1e-3;
    std::vector<Vec3> views;
    for (const Guess& guess : guesses) {
      for (const Point aside : {Point{0, 0}, Point{kStep, 0}, Point{0, kStep}})
        views.push_back(chart_.view(guess.place + guess.cell.side * aside));
    }
    const RaySet set = inputs_.lens.trace(views, 3);
    std::vector<std::optional<Miss>> misses(guesses.size());
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      const auto rays = std::span(set.rays).subspan(3 * i, 3);
      const Axes axes = axes_facing(inputs_.stars[guesses[i].star]);
      if (std::ranges::any_of(rays, [&](const RaySet::Ray& ray) { return dot(ray.sky, axes.forward) < 0.5; }))
        continue;
      const Point offset = on_tangent(axes, rays[0].sky);
      const auto slope = [&](std::size_t k) {
        return 1 / (kStep * guesses[i].cell.side) * (on_tangent(axes, rays[k].sky) - offset);
      };
      misses[i] = {offset, {slope(1), slope(2)}, rays[0].shift};
    }
    return misses;
  }

  /// Takes one step of Newton's method. An image is kept only by the cell that contains it, to avoid
  /// duplicates.
  void improve_guesses() {
    constexpr double kSettled = 4e-3;
    const std::vector<Guess> guesses = std::exchange(guesses_, {});
    const auto misses = misses_of(guesses);
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      const std::optional<Miss>& miss = misses[i];
      if (!miss) continue;
      const auto& [star, cell, place] = guesses[i];
      const Point better = place - miss->jacobian.solve(miss->offset);
      const double moved = length(better - place) / cell.side;
      if (moved > kSettled && cell.holds(better, 1 + std::min(4 * moved, 1.0)))
        guesses_.push_back({star, cell, better});
      if (moved > kSettled || !cell.holds(better, 1)) continue;
      const double magnification = chart_.stretch(better) / std::abs(miss->jacobian.determinant());
      images_.push_back({star, chart_.view(better), magnification, miss->shift, false});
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
        auto& [star, cell, place] = guesses[i];
        if (!miss || !cell.holds(place, 2)) continue;
        const Point slope = miss->jacobian.times(probes_[i].direction);
        const double slide =
            (miss->offset.x * slope.x + miss->offset.y * slope.y) / max(squared_length(slope), 1e-300);
        place = place - std::clamp(slide, -2 * cell.side, 2 * cell.side) * probes_[i].direction;
        const double radii = length(miss->offset - slide * slope) / inputs_.star_radius;
        if (round < kRounds || !cell.holds(place, 1) || radii > 5) continue;
        const double density = exp_negative(square(radii) / 2) /
                               (sqrt(2 * kPi) * inputs_.star_radius * max(length(slope), 1e-150));
        images_.push_back({star, chart_.view(place),
                           probes_[i].weight * cell.side * chart_.stretch(place) * density, miss->shift,
                           true});
      }
    }
    probes_.clear();
  }

  const SearchInputs& inputs_;
  Chart chart_;
  std::vector<Point> holes_;
  std::vector<ViewCell> waiting_;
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
  for (const std::vector<StarImage>& some : found) images.insert(images.end(), some.begin(), some.end());
  return images;
}

}  // namespace geodesic::internal
