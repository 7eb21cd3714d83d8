// Writes annotations as SVG elements, whose user unit is the millimetre.
#pragma once

#include <span>
#include <string>

#include "geodesic/base/image/drawing.h"

namespace geodesic::internal {

/// Returns an element for each shape, in order. A text becomes a `<text>` element.
std::string svg_elements(std::span<const AnnotationShape> shapes);

}  // namespace geodesic::internal
