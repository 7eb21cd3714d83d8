// The layer of billboards, each of which is blended on its own with all that lies below it.

#include "geodesic/render/sky/particles.h"
#include "geodesic/render/sky/random_placement.h"
#include "geodesic/render/sky/square_picture.h"

namespace geodesic::internal {
namespace {

class Billboards {
 public:
  Billboards(const BillboardLayer& layer, const LayerContext& context) {
    for (const SpritePicture& picture : layer.pictures) pictures_.emplace_back(picture, layer.blend, context);
    if (pictures_.empty()) return;
    std::vector<Vec3> directions;
    for (const SkyParticle& particle : particles_of(layer, context)) {
      items_.push_back(
          item_of(layer, particle, RandomSequence(hash_bits(context.seed_of(layer) + 3), items_.size())));
      directions.push_back(particle.direction);
      reach_ = std::max(reach_, length(items_.back().half_sides));
    }
    tree_ = PointTree(directions);
  }

  void shade(const SkyTaps& taps, std::vector<Fragment>& fragments) const {
    for_items_near(taps, tree_, reach_, [&](std::size_t index, std::size_t first, std::size_t end) {
      const Item& item = items_[index];
      pictures_[item.picture].add_fragments(taps, first, end, item.axes, item.half_sides, item.tint,
                                            fragments);
    });
  }

 private:
  struct Item {
    Axes axes;
    Point half_sides;
    Rgba tint;
    std::size_t picture = 0;
  };

  Item item_of(const BillboardLayer& layer, const SkyParticle& particle, RandomSequence random) const {
    const double roll = random.between(0, 360);
    const double half_width =
        linear_mix(tangent_of(layer.sizes[0]), tangent_of(layer.sizes[1]), particle.distance);
    return {axes_facing(particle.direction).to_outer(axes_facing(0, 0, layer.random_roll ? roll : 0)),
            {layer.mirror ? -half_width : half_width, half_width * (1 - layer.squash * random.unit())},
            particle.color,
            random.bits() % pictures_.size()};
  }

  std::vector<SquarePicture> pictures_;
  std::vector<Item> items_;
  PointTree tree_;
  double reach_ = 0;
};

}  // namespace

FragmentShader fragment_shader_of(const BillboardLayer& layer, const LayerContext& context) {
  return std::bind_front(&Billboards::shade, std::make_shared<const Billboards>(layer, context));
}

}  // namespace geodesic::internal
