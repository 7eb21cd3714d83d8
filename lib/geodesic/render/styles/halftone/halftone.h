// Makes pictures of dots that obey the scene's `print` section: Luminet's plate, or a halftone of any style.
#pragma once

#include "geodesic/base/image/display.h"
#include "geodesic/render/styles/halftone/halftone_settings.h"
#include "geodesic/render/styles/halftone/print_settings.h"
#include "geodesic/render/styles/plate/plate.h"

namespace geodesic::internal {

/// Returns the density at which a plate's dots are as wide as the nib on paper. `print.nib` must be set.
double density_for_nib(const PlateStyle& style, const PrintSettings& print, const Frame& frame);

/// Renders the plate style, adjusted to the nib, dot count and polarity that `print` asks for.
Plate plate_for_print(PlateStyle style, const PrintSettings& print, const Tracer& tracer,
                      const ImageSettings& settings, Stage stage);

/// Redraws a style's picture as dots, and keeps its data channels. `halftone` must not be NoHalftone.
Plate render_halftone(const Halftone& halftone, const PrintSettings& print, const Image& image,
                      const HalftoneTones& source, const Tracer& tracer, Stage stage);

/// Returns the colours of a style's dots, after any halftone and before `print.polarity`.
Canvas canvas_of(const Halftone& halftone, const HalftoneTones& source, const Frame& frame);

}  // namespace geodesic::internal
