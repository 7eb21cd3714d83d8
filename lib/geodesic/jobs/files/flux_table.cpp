#include "geodesic/jobs/files/flux_table.h"

#include <fmt/core.h>

#include "geodesic/base/files/files.h"

namespace geodesic::internal {
namespace {

std::span<const StokesParameter> parameters_of(const SceneSettings& scene) {
  return std::span(kStokesParameters).first(scene.image.stokes_count());
}

}  // namespace

bool is_flux_table(const SceneSettings& scene, const std::filesystem::path& path) {
  return extension_of(path) == ".csv" && scene.style->info().shows_flux && !scene.has_dots() &&
         !scene.world.system && measures_janskys(scene.world, scene.units);
}

std::string flux_table_header(const SceneSettings& scene) {
  std::string header = "time,seconds,frequency";
  for (const StokesParameter& parameter : parameters_of(scene)) header += fmt::format(",{}", parameter.name);
  return header + '\n';
}

std::string flux_table_rows(const Rendering& rendering) {
  const SceneSettings& scene = rendering.scene;
  const double time = scene.source_time();
  const double seconds = time * scene.units.seconds_per_m();
  std::vector<Measurement::Flux> spectrum = rendering.measurement.value().spectrum;
  std::ranges::sort(spectrum, {}, &Measurement::Flux::frequency);
  std::string rows;
  for (const auto& [frequency, janskys] : spectrum) {
    rows += fmt::format("{},{},{}", time / scene.units.length_in_m(), seconds, frequency);
    for (const StokesParameter& parameter : parameters_of(scene))
      rows += fmt::format(",{}", janskys.*parameter.value);
    rows += '\n';
  }
  return rows;
}

}  // namespace geodesic::internal
