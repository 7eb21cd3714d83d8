#include "geodesic/verify/reports/commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "geodesic/base/core/shell_word.h"
#include "geodesic/verify/diff/summary.h"

namespace geodesic::internal {
namespace {

/// A path that starts with a hyphen would be read as a flag.
std::string path_word(const std::string& path) {
  return shell_word(path.starts_with('-') ? "./" + path : path);
}

std::string flag_with(const std::string& flag, const std::string& value) {
  return value.starts_with('-') ? shell_word(flag + '=' + value) : flag + ' ' + shell_word(value);
}

std::vector<std::string> flags_of(DiffSettings settings) {
  std::vector<std::string> flags;
  if (!settings.channels.empty())
    flags.push_back(flag_with("--channels", fmt::to_string(fmt::join(settings.channels, ","))));
  if (settings.tolerance.preset != "exact") flags.push_back(flag_with("--preset", settings.tolerance.preset));
  for (Field& threshold : settings.tolerance.fields()) {
    const FieldValue value = threshold.get();
    std::ranges::replace(threshold.key, '_', '-');
    if (const auto* number = std::get_if<double>(&value))
      flags.push_back(fmt::format("--{} {}", threshold.key, *number));
  }
  if (settings.size)
    flags.push_back(fmt::format("--size {}x{}", settings.size->width, settings.size->height));
  if (!settings.bottom_up) flags.emplace_back("--rows top-down");
  if (settings.fit) flags.emplace_back("--fit");
  return flags;
}

}  // namespace

std::string diff_command(const Comparison& comparison, const DiffSettings& settings,
                         const std::vector<std::string>& further_sets) {
  std::vector<std::string> words = {"render-blackhole diff", path_word(comparison.reference),
                                    path_word(comparison.candidate)};
  std::ranges::copy(flags_of(settings), std::back_inserter(words));
  for (const std::vector<std::string>& sets : {comparison.overrides, further_sets}) {
    if (!sets.empty()) words.push_back(describe_sets(sets));
  }
  return fmt::to_string(fmt::join(words, " "));
}

std::vector<NextStep> steps_after_diff(const Comparison& comparison, DiffSettings settings) {
  if (comparison.passed) return {};
  settings.fit = !comparison.fit;
  if (comparison.fit && !comparison.fit->set.empty())
    return {{"To compare with the fitted scene", diff_command(comparison, settings, comparison.fit->set)}};
  if (comparison.fit || !can_be_fitted(comparison.channels)) return {};
  return {{"To find the keys that explain the difference", diff_command(comparison, settings)}};
}

std::string golden_command(std::string_view action, const std::string& manifest, const std::string& name) {
  return fmt::format("render-blackhole golden {} {} {}", action, path_word(manifest),
                     flag_with("--only", name));
}

}  // namespace geodesic::internal
