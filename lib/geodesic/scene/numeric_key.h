// Gives access to one number of a scene by its path, which is how animation tracks set their keys.
#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// The last field on a path, and the parts of the path that follow it, such as an index into its numbers.
struct FieldOnPath {
  Field field;
  std::vector<std::string> rest;
};

/// Throws if the path leads to no field. The scene must outlive the result.
FieldOnPath field_on_path(SceneSettings& scene, const std::string& path);

/// A reference to a number in a scene, such as "camera.inclination". A path selects an item of a list by its
/// index or its name. The scene must outlive this object.
class NumericKey {
 public:
  /// Throws if the path leads to no number.
  NumericKey(SceneSettings& scene, const std::string& path);

  const Field& field() const { return field_; }
  /// Returns the number, or nothing while the key holds a word such as "isco".
  std::optional<double> get() const;
  /// Sets the number, rounded if the key is an integer. The range is not checked.
  void set(double value) const;

 private:
  Field field_;
  std::optional<std::size_t> item_;  ///< The index, if the field is a list of numbers.
};

}  // namespace geodesic::internal
