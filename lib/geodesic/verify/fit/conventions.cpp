#include "geodesic/verify/fit/conventions.h"

#include "geodesic/base/core/error.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/key_walk.h"
#include "geodesic/scene/length_unit.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {
namespace {

Json scaled_numbers(Json value, double factor) {
  if (value.is_number()) return json_of(factor * value.get<double>());
  for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
    value[i] = scaled_numbers(value[i], factor);
  return value;
}

/// Returns the assignments that multiply each length that the scene gives by `factor`.
std::vector<std::string> scaled_lengths(const SceneSettings& scene, double factor) {
  const Json given = Json::parse(scene.source.given_json ? scene.source.given_json() : scene_json(scene));
  std::vector<std::string> sets;
  for_each_key(scene, [&](const std::string& path, const Field& field) {
    std::string steps = '/' + path;
    std::ranges::replace(steps, '.', '/');
    const Json::json_pointer pointer(steps);
    if (!is_length(field) || !given.contains(pointer)) return;
    const Json value = scaled_numbers(given[pointer], factor);
    if (value != given[pointer]) sets.push_back(path + '=' + value.dump());
  });
  return sets;
}

std::vector<std::string> unit_sets(const SceneSettings& scene, Convention::Unit unit) {
  if (unit == Convention::Unit::as_given) return {};
  const bool is_in_m = scene.units.length == LengthUnit::mass;
  std::vector<std::string> sets = {is_in_m ? "units.length=rs" : "units.length=M"};
  if (unit == Convention::Unit::other_in_results)
    std::ranges::copy(scaled_lengths(scene, is_in_m ? 0.5 : 2), std::back_inserter(sets));
  return sets;
}

std::optional<SceneSettings> valid_scene(const SceneSettings& scene, const std::vector<std::string>& sets) {
  try {
    return sets.empty() ? scene : with_assignments(scene, sets);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Returns nothing if the scene's camera or solver cannot follow the convention.
std::optional<Convention> convention_of(const SceneSettings& scene, Convention::Unit unit,
                                        bool has_other_launch) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  std::vector<std::string> sets = unit_sets(scene, unit);
  // Halving every length can bring the disk inside the ISCO.
  if (unit == Convention::Unit::other_throughout && !valid_scene(scene, sets))
    sets.emplace_back("disk.plunging=true");
  if (has_other_launch && view == nullptr) return std::nullopt;
  if (has_other_launch)
    sets.emplace_back(view->launch == RayLaunch::observer ? "camera.launch=coordinate"
                                                          : "camera.launch=observer");
  const std::optional<SceneSettings> changed = valid_scene(scene, sets);
  if (!changed) return std::nullopt;
  return Convention{*changed, sets, has_other_launch, unit};
}

}  // namespace

std::vector<Convention> conventions_of(const SceneSettings& scene, bool may_have_other_unit) {
  using enum Convention::Unit;
  std::vector<Convention> conventions;
  for (const Convention::Unit unit : {as_given, other_in_results, other_throughout}) {
    if (unit != as_given && !may_have_other_unit) continue;
    for (const bool has_other_launch : {false, true}) {
      if (auto convention = convention_of(scene, unit, has_other_launch))
        conventions.push_back(std::move(*convention));
    }
  }
  return conventions;
}

}  // namespace geodesic::internal
