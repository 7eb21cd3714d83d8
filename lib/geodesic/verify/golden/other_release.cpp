#include "geodesic/verify/golden/other_release.h"

#include <fmt/core.h>

#include "geodesic/base/core/text.h"
#include "geodesic/base/core/version.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/verify/reports/commands.h"

namespace geodesic::internal {
namespace {

/// Returns what is known of where the golden comes from, or nothing if that is this release or another
/// program.
std::optional<std::string> origin_of(const GoldenCase& entry, const StoredImage& golden) {
  std::string software = read_software(entry.image);
  // The first release embedded its scenes, but did not sign its files.
  if (software.empty() && !golden.scene.empty()) software = "render-blackhole 0.1.0";
  if (software.empty()) return "the golden does not name the release that made it";
  if (software == program_signature() || !software.starts_with("render-blackhole ")) return std::nullopt;
  return "the golden was made by another release, " + printable(software);
}

}  // namespace

std::optional<std::string> other_release_advice(const GoldenCase& entry, const StoredImage& golden) {
  if (!entry.candidate.empty() || !entry.settings.tolerance.resolve(true).is_exact()) return std::nullopt;
  const std::optional<std::string> origin = origin_of(entry, golden);
  if (!origin) return std::nullopt;
  return fmt::format(
      "{}, and this program is {}. Releases can differ slightly, so look at the differences with --report. "
      "If you accept "
      "them, give the case a tolerance, or run: {}",
      *origin, program_version(), golden_command("update", entry.manifest.string(), entry.name));
}

}  // namespace geodesic::internal
