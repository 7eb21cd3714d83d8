#include "geodesic/scene/tracked_keys.h"

#include <algorithm>
#include <cmath>

#include "geodesic/scene/numeric_key.h"

namespace geodesic::internal {
namespace {

bool is_angle(const Field& field) { return field.info.unit == "degrees" && field.info.range.min == -360; }
/// Whether the key is an angle that a track may take through any number of turns.
bool is_periodic(const std::string& path, const Field& field) {
  return is_angle(field) || path == "camera.inclination";
}
double within_turn(double degrees) { return degrees - 360 * std::trunc(degrees / 360); }

}  // namespace

Range TrackedKeys::range_of(const std::string& path) const {
  const NumericKey key(scene_, path);
  return is_periodic(path, key.field()) ? Range{-1e9, 1e9} : key.field().info.range;
}

std::optional<double> TrackedKeys::number(const std::string& path) const {
  return NumericKey(scene_, path).get();
}

void TrackedKeys::set_number(const std::string& path, double value) {
  const NumericKey key(scene_, path);
  scene_.animation.changes.emplace_back(path, key.field().get());
  const Range& range = key.field().info.range;
  const double margin = range.excludes_ends ? 1e-9 : 0;
  key.set(is_periodic(path, key.field()) ? within_turn(value)
                                         : std::clamp(value, range.min + margin, range.max - margin));
}

void TrackedKeys::set(const std::string& path, const FieldValue& value) {
  const Field field = field_on_path(scene_, path).field;
  scene_.animation.changes.emplace_back(path, field.get());
  field.set(value);
}

}  // namespace geodesic::internal
