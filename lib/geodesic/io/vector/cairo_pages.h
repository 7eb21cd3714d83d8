// Turns a Drawing into a PDF file, an SVG file or pixels, through Cairo. The same drawing always gives the
// same bytes. In a build without Cairo, every function but has_cairo throws.
#pragma once

#include <string>

#include "geodesic/base/image/drawing.h"

namespace geodesic::internal {

bool has_cairo();

std::string pdf_of(const Drawing& drawing);
std::string svg_of(Drawing drawing);

/// Rasterises a drawing to an opaque image `width` pixels wide. It serves as the renderer's
/// DrawingRasterizer.
Image image_of(const Drawing& drawing, int width);

}  // namespace geodesic::internal
