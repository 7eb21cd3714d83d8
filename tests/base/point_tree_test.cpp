#include "geodesic/base/math/point_tree.h"

#include "geodesic/base/math/random.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

Vec3 in_unit_cube(RandomSequence& random) { return {random.unit(), random.unit(), random.unit()}; }

TEST(PointTree, ABoxFindsThePointsThatAPlainScanFinds) {
  RandomSequence random(5, 0);
  std::size_t total = 0;
  for (const std::size_t count : {0U, 1U, 12U, 13U, 16U, 17U, 25U, 33U, 70U, 3000U, 5000U}) {
    std::vector<Vec3> points(count);
    std::ranges::generate(points, [&] { return in_unit_cube(random); });
    const PointTree tree(points);
    for (int trial = 0; trial < 100; ++trial) {
      const Vec3 turn = 360 * in_unit_cube(random);
      const Cuboid box = {in_unit_cube(random), axes_facing(turn.x, turn.y, turn.z), {0.8, 0.02, 0.3}};
      std::vector<std::size_t> expected;
      for (std::size_t i = 0; i < count; ++i) {
        const auto [x, y, z] = box.axes.to_inner(points[i] - box.center);
        if (std::abs(x) <= 0.8 && std::abs(y) <= 0.02 && std::abs(z) <= 0.3) expected.push_back(i);
      }
      std::vector<std::size_t> found;
      tree.for_each_in(box, [&](std::size_t index, Vec3) {
        found.push_back(index);
        return true;
      });
      std::ranges::sort(found);
      ASSERT_EQ(found, expected);
      EXPECT_EQ(tree.for_each_in(box, [](std::size_t, Vec3) { return false; }), expected.empty());
      total += found.size();
    }
  }
  EXPECT_GT(total, 1000U);
}

TEST(PointTree, ABoxFindsAPointThatFloat32CannotTellFromItsFaces) {
  RandomSequence random(6, 0);
  std::vector<Vec3> points(2000);
  std::ranges::generate(points, [&] { return 100 * in_unit_cube(random); });
  const PointTree tree(points);
  for (const Vec3& point : points) {
    const Vec3 turn = 360 * in_unit_cube(random);
    const Axes axes = axes_facing(turn.x, turn.y, turn.z);
    const auto is_empty_at = [&](Vec3 center) {
      return tree.for_each_in({center, axes, {1e-10, 1e-10, 1e-10}}, [](std::size_t, Vec3) { return false; });
    };
    ASSERT_FALSE(is_empty_at(point));
    ASSERT_TRUE(is_empty_at(point + 2e-10 * axes.up));
  }
}

}  // namespace
}  // namespace geodesic::internal
