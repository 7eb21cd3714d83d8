// The brightness scale of stars, and the reader of star catalogues.
#pragma once

#include "geodesic/render/sky/layer_shader.h"

namespace geodesic::internal {

/// Returns a star's flux, as radiance times solid angle. Magnitude 0 has a flux of 1e-4, and every 5
/// magnitudes divide it by 100.
double flux_of_magnitude(double magnitude);

/// Parses a CSV catalogue in one of the layouts of docs/star-catalogues.md. `source` names the file in
/// messages. If rows are left out for want of a position or a magnitude, `warning` is set to say so.
std::vector<Star> read_catalog(std::string_view text, const std::string& source,
                               std::string* warning = nullptr);

}  // namespace geodesic::internal
