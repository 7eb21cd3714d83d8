// The total flux in janskys as CSV: a spectrum for a still, and a light curve for a film.
#pragma once

#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Whether that output is a table of the scene's total flux, and not of dots, curves or bodies.
bool is_flux_table(const SceneSettings& scene, const std::filesystem::path& path);

std::string flux_table_header(const SceneSettings& scene);
/// Returns one row for each frequency, from the lowest up. The rendering must have its measurement.
std::string flux_table_rows(const Rendering& rendering);

}  // namespace geodesic::internal
