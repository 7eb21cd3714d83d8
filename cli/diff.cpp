#include "commands.h"
#include "console.h"
#include "geodesic/api/compare.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/raw_file.h"
#include "geodesic/scene/scene_file.h"
#include "warnings.h"

namespace cli {
namespace {

std::optional<double> parse_threshold(std::string_view flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (const auto number = parse_number(*text)) return number;
  throw Error("{} {}: expected a number, as in 0.001", flag, printable(*text));
}

void add_raw_layout(const DiffCommand& command, geodesic::CompareSettings& settings) {
  if ((command.size || command.rows) && !is_raw_file(command.reference) && !is_raw_file(command.candidate))
    throw Error(
        "--size and --rows describe a raw file (.raw, .f32 or .bin); a scene takes the candidate's size");
  if (command.size) std::tie(settings.raw_width, settings.raw_height) = parse_size(*command.size);
  const std::string rows = command.rows.value_or("bottom-up");
  if (rows != "bottom-up" && rows != "top-down")
    throw Error("--rows {}: expected bottom-up or top-down", printable(rows));
  settings.raw_bottom_up = rows == "bottom-up";
}

geodesic::CompareSettings settings_of(const DiffCommand& command) {
  geodesic::CompareSettings settings = {.preset = command.preset,
                                        .max_ulps = parse_threshold("--max-ulps", command.max_ulps),
                                        .max_abs = parse_threshold("--max-abs", command.max_abs),
                                        .max_rel = parse_threshold("--max-rel", command.max_rel),
                                        .max_failing = parse_threshold("--max-failing", command.max_failing),
                                        .max_flip = parse_threshold("--max-flip", command.max_flip),
                                        .report = command.report,
                                        .fit = command.fit};
  if (command.channels) {
    for (const std::string& name : split(*command.channels, ','))
      settings.channels.emplace_back(trimmed(name));
  }

  add_raw_layout(command, settings);
  return settings;
}

geodesic::CompareResult result_of(const DiffCommand& command) {
  const geodesic::CompareSettings settings = settings_of(command);
  const geodesic::Options options = command.how.resolve();
  if (is_scene_file(command.reference)) {
    const geodesic::Scene scene = geodesic::open_scene(command.reference, command.sets);
    warn_of_unused_keys(scene);
    return geodesic::compare(scene, command.candidate, settings, options);
  }
  if (!command.sets.empty()) throw Error("{}: --set needs a scene, in a .json file", command.reference);
  return geodesic::compare(command.reference, command.candidate, settings, options);
}

}  // namespace

Status DiffCommand::run() const {
  const geodesic::CompareResult result = result_of(*this);
  if (json || !quiet) print_data(json ? result.json : result.summary);
  return result.passed ? Status::done : Status::different;
}

}  // namespace cli
