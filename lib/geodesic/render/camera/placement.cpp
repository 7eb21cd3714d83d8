#include "geodesic/render/camera/placement.h"

#include <cassert>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/camera/viewpoint.h"

namespace geodesic::internal {
namespace {

constexpr Vec3 kSpinAxis = {0, 0, 1};
/// Directions that differ by less than this, in radians, count as parallel.
constexpr double kParallel = 1e-9;

Field vector_field(std::string key, std::vector<double>& member, std::size_t min_items, FieldInfo info) {
  info.range = {-1e9, 1e9};
  Field result = list_field(std::move(key), member, 3, std::move(info));
  result.min_items = min_items;
  return result;
}

bool are_parallel(Vec3 a, Vec3 b) { return length(cross(a, b)) <= kParallel * length(a) * length(b); }

}  // namespace

FieldTable Placement::fields() {
  const bool has_vectors = !position.empty() || !up.empty() || look_at != std::vector<double>(3);
  return with_unused_keys(
      {vector_field("position", position, 0,
                    {.unit = "M",
                     .replaces = {"distance", "inclination", "azimuth", "hole_size"},
                     .help = "The camera's place as three coordinates, in place of `distance`, `inclination` "
                             "and `azimuth`."}),
       vector_field("look_at", look_at, 3, {.unit = "M", .help = "The point in the middle of the picture."}),
       vector_field("up", up, 0,
                    {.help = "Three numbers: a direction that points up in the picture. By default it is the "
                             "spin axis."}),
       choice_field("up_axis", up_axis, {{UpAxis::z, "z"}, {UpAxis::y, "y"}},
                    {.help = "Which number of the three vectors above runs along the spin axis. With `y`, "
                             "[X, Y, Z] stands for x = Z, y = X and z = Y."})},
      {{!has_vectors, "there is no camera.position, look_at or up", {"up_axis"}}});
}

std::optional<Conflict> Placement::conflict() const {
  for (const auto& [key, numbers] : {std::pair{"position", &position}, {"up", &up}}) {
    if (numbers->empty()) continue;
    if (numbers->size() != 3)
      return Conflict{key, "expected 3 numbers, found " + std::to_string(numbers->size())};
    if (length(in_hole_frame(*numbers)) < 1e-100) return Conflict{key, "its three numbers must not all be 0"};
  }
  if (!position.empty() && length(in_hole_frame(position)) < Viewpoint::kLeastRadius)
    return Conflict{"position", "the camera is at the centre of the hole"};
  return std::nullopt;
}

Vec3 Placement::in_hole_frame(const std::vector<double>& numbers) const {
  assert(numbers.size() == 3);
  return up_axis == UpAxis::z ? Vec3{numbers[0], numbers[1], numbers[2]}
                              : Vec3{numbers[2], numbers[0], numbers[1]};
}

std::vector<double> Placement::numbers_of(Vec3 vector) const {
  return up_axis == UpAxis::z ? std::vector{vector.x, vector.y, vector.z}
                              : std::vector{vector.y, vector.z, vector.x};
}

std::optional<Axes> Placement::aim(const Axes& facing, double radius) const {
  const Vec3 target = in_hole_frame(look_at);
  const Vec3 upwards = up.empty() ? kSpinAxis : normalized(in_hole_frame(up));
  const Vec3 ahead = facing.to_inner(target) + Vec3{0, 0, radius};
  if (length(ahead) <= kParallel * radius) return std::nullopt;
  Vec3 above = facing.to_inner(upwards);
  if (are_parallel(ahead, above)) {
    if (!up.empty()) return std::nullopt;
    above = are_parallel(ahead, {0, 1, 0}) ? Vec3{0, 0, -ahead.y} : Vec3{0, 1, 0};
  }
  // A camera that faces the hole upright gets exactly the axes that it has without these keys.
  if (target == Vec3() && upwards.x == 0 && upwards.y == 0 && upwards.z > 0) return Axes();
  const Vec3 forward = normalized(ahead);
  const Vec3 right = normalized(cross(above, forward));
  return Axes{right, cross(forward, right), forward};
}

}  // namespace geodesic::internal
