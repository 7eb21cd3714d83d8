// The settings of a scene hold lengths and times in M. These functions present their keys in the scene's own
// unit, so that the reader, the writer and animation tracks all convert alike.
#pragma once

#include "geodesic/base/core/section.h"
#include "geodesic/physics/spacetime/units.h"

namespace geodesic::internal {

/// Whether the key is a length or a time, or is proportional to one.
bool is_length(const Field& field);

/// Returns the section with the values, ranges and units of its keys in the unit of `units`.
Section in_length_unit(Section section, const PhysicalUnits& units);

}  // namespace geodesic::internal
