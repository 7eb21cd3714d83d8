#include "geodesic/verify/reports/comparison_json.h"

#include "geodesic/scene/field_json.h"

namespace geodesic::internal {
namespace {

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json side_json(const std::string& path, Size size) {
  return {{"path", path}, {"width", size.width}, {"height", size.height}};
}

Json tolerance_json(const Tolerance& tolerance) {
  return {{"preset", tolerance.preset},
          {"max_ulps", json_of(tolerance.max_ulps)},
          {"max_abs", json_of(tolerance.max_abs)},
          {"max_rel", json_of(tolerance.max_rel)},
          {"max_failing", json_of(tolerance.max_failing)},
          {"max_flip", tolerance.max_flip ? json_of(*tolerance.max_flip) : Json()}};
}

Json channel_json(const std::string& name, const ChannelErrors& errors, const ErrorStatistics& statistics) {
  return {
      {"name", name},
      {"differing", errors.differing},
      {"failing", errors.failing},
      {"forgiven", errors.forgiven},
      {"non_finite", errors.non_finite},
      {"max_abs", errors.max_abs},
      {"mean_abs", statistics.mean(errors.sum_abs)},
      {"max_rel", errors.max_rel},
      {"max_ulps", json_of(errors.max_ulps)},
      {"worst_pixel", errors.worst_row < 0 ? Json() : Json::array({errors.worst_column, errors.worst_row})}};
}

void add_statistics(Json& json, const ErrorStatistics& statistics, const Comparison& comparison) {
  json["pixels"] = statistics.pixels;
  json["failing_pixels"] = statistics.failing;
  json["failing_share"] = statistics.failing_share();
  json["forgiven_pixels"] = statistics.forgiven;
  json["flip"] = comparison.tolerance.max_flip
                     ? Json{{"mean", statistics.mean(statistics.flip_sum)}, {"max", statistics.flip_max}}
                     : Json();
  json["channels"] = Json::array();
  for (std::size_t c = 0; c < comparison.channels.size(); ++c)
    json["channels"].push_back(channel_json(comparison.channels[c], statistics.channels[c], statistics));
}

Json grade_json(const std::optional<Grade>& grade) {
  if (!grade) return {};
  return {{"median_px", grade->median_px}, {"p99_px", grade->p99_px}, {"orders", grade->highest_order()}};
}

Json steps_json(const std::vector<NextStep>& steps) {
  Json json = Json::array();
  for (const auto& [purpose, command] : steps) json.push_back({{"purpose", purpose}, {"command", command}});
  return json;
}

Json diff_json(const Comparison& comparison) {
  Json json = {{"passed", comparison.passed},
               {"identical", comparison.verdict() == "same"},
               {"reference", side_json(comparison.reference, comparison.size)},
               {"candidate", side_json(comparison.candidate, comparison.candidate_size)},
               {"tolerance", tolerance_json(comparison.tolerance)},
               {"mismatches", comparison.mismatches},
               {"causes", Json::array()},
               {"notes", comparison.all_notes()},
               {"untested", comparison.untested},
               {"overrides", comparison.overrides},
               {"grade", grade_json(comparison.grade)},
               {"next_steps", steps_json(comparison.next_steps)}};
  if (comparison.fit) json["fit"] = {{"set", comparison.fit->set}, {"passed", comparison.fit->passed}};
  for (const Cause& cause : comparison.causes)
    json["causes"].push_back({{"type", cause.type}, {"message", cause.text}});
  add_statistics(json, comparison.whole, comparison);
  json["regions"] = Json::array();
  for (const ErrorStatistics& region : comparison.regions) {
    Json entry = {{"name", region.name}, {"passed", region.passed}};
    add_statistics(entry, region, comparison);
    json["regions"].push_back(entry);
  }
  return json;
}

}  // namespace

std::string comparison_json(const Comparison& comparison) { return text_of(diff_json(comparison)); }

std::string golden_json(std::span<const CaseResult> results) {
  Json json = {{"passed", true}, {"cases", Json::array()}};
  for (const CaseResult& result : results) {
    if (result.status != CaseResult::Status::passed) json["passed"] = false;
    json["cases"].push_back({{"name", result.name},
                             {"status", result.status_name()},
                             {"message", result.message},
                             {"next_steps", steps_json(result.next_steps)},
                             {"diff", result.comparison ? diff_json(*result.comparison) : Json()}});
  }
  return text_of(json);
}

std::string valid_utf8(const std::string& text) { return Json::parse(text_of(text)).get<std::string>(); }

}  // namespace geodesic::internal
