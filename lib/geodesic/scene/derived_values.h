// The values that captions, labels and titles can quote as {derived.NAME}.
#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// A quantity that follows from a scene's keys.
struct DerivedValue {
  std::string_view name;
  bool has_physical_unit;
  /// Throws if the scene lacks a key that it needs.
  double (*of)(const SceneSettings& scene);
};

std::span<const DerivedValue> derived_values();

/// Writes a value with three significant digits, and a power of ten if it is very large or small.
std::string rounded_for_caption(double value);

}  // namespace geodesic::internal
