#include "geodesic/jobs/runs/statistics.h"

namespace geodesic::internal {
namespace {

Json janskys_of(const Measurement::Flux& flux, bool has_stokes) {
  const auto [i, q, u, v] = flux.janskys;
  Json members = {{"total_flux_jy", i}};
  if (has_stokes) members["stokes_flux_jy"] = {i, q, u, v};
  return members;
}

Json spectrum_members(const std::vector<Measurement::Flux>& spectrum, bool has_stokes) {
  Json members = janskys_of(spectrum.front(), has_stokes);
  for (std::size_t i = 0; spectrum.size() > 1 && i < spectrum.size(); ++i) {
    members["spectrum"].push_back({{"frequency", spectrum[i].frequency}});
    members["spectrum"].back().update(janskys_of(spectrum[i], has_stokes));
  }
  return members;
}

/// Returns the statistics that only some scenes have.
Json optional_members_of(const Rendering& rendering) {
  Json members = Json::object();
  if (const auto& print = rendering.print; print && print->settings.plotter)
    members = {{"dots", print->dot_count()}, {"travel_mm", round(10 * print->travel()) / 10}};
  if (rendering.measurement && rendering.measurement->total_flux_jy)
    members.update(spectrum_members(rendering.measurement->spectrum, rendering.scene.image.stokes));
  if (const MassUnit* unit = rendering.scene.world.disk->mass_unit(); unit != nullptr && unit->grams())
    members["mass_unit"] = unit->grams().value_or(0);
  return members;
}

/// Formats JSON on one line, with spaces. The JSON library adds spaces only along with line breaks, so the
/// breaks are removed afterwards.
std::string on_one_line(const Json& object) {
  std::string line;
  for (const char character : object.dump(0)) {
    if (character != '\n' || line.ends_with(',')) line += character == '\n' ? ' ' : character;
  }
  return line + '\n';
}

}  // namespace

double printed_seconds(double seconds) { return round(seconds * 1e6) / 1e6; }

void Statistics::add(const Rendering& rendering) {
  rays_ += rendering.rays;
  failed_rays_ += rendering.failed_rays;
  trace_seconds_ += rendering.trace_seconds;
  optional_members_ = optional_members_of(rendering);
  const std::string hash = pixel_hash(rendering.image);
  pixel_hash_ = pixel_hash_.empty() ? hash : hash_of_bytes(pixel_hash_ + hash);
}

std::string Statistics::line(const Run& run, const Stopwatch& since_start, const Json& more) const {
  Json all = {{"rays", rays_},
              {"failed_rays", failed_rays_},
              {"trace_seconds", printed_seconds(trace_seconds_)},
              {"total_seconds", printed_seconds(since_start.seconds())},
              {"threads", run.threads},
              {"isa", name_of(run.isa)},
              {"pixel_hash", pixel_hash_}};
  all.update(optional_members_);
  all.update(more);
  return on_one_line(all);
}

}  // namespace geodesic::internal
