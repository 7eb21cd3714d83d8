#include "geodesic/scene/scene_difference.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/overrides.h"

namespace geodesic::internal {
namespace {

std::string assignment_of(const std::string& path, const Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : "";
  const bool is_plain = !text.empty() && trimmed(text) == text && !Json::accept(text);
  return path + '=' + (is_plain ? text : value.dump());
}

bool is_list_of_objects(const Json& value) {
  return value.is_array() && !value.empty() && value[0].is_object();
}

/// Lists the values that are new or changed. A `type` comes first, because it decides which other keys stay.
void list_changes(const Json& from, const Json& to, const std::string& path,
                  std::vector<std::string>& assignments) {
  if (have_same_values(from, to)) return;
  if (to.is_object() && !to.empty() && (from.is_object() || from.is_null())) {
    const auto list_key = [&](const std::string& key) {
      list_changes(from.contains(key) ? from[key] : Json(), to[key], path_to(path, key), assignments);
    };
    if (to.contains("type")) list_key("type");
    for (const auto& member : to.items()) {
      if (member.key() != "type") list_key(member.key());
    }
  } else if (is_list_of_objects(from) && is_list_of_objects(to) && from.size() == to.size()) {
    for (std::size_t i = 0; i < to.size(); ++i)
      list_changes(from[i], to[i], path_to(path, std::to_string(i)), assignments);
  } else {
    assignments.push_back(assignment_of(path, to));
  }
}

/// Whether the assignments give one section the wanted value.
bool gives_section(const Json& scene, const std::vector<std::string>& assignments, const std::string& key,
                   const Json& wanted) {
  Document document(scene.dump(), "the scene");
  try {
    for (const Override& change : overrides_of(assignments)) apply_override(change, document);
  } catch (const Error&) {
    return false;
  }
  return have_same_values(document.root()[key], wanted);
}

}  // namespace

bool have_same_values(const Json& a, const Json& b) {
  if (!a.is_structured() || !b.is_structured()) return a == b;
  if (a.type() != b.type() || a.size() != b.size()) return false;
  if (a.is_array()) return std::equal(a.begin(), a.end(), b.begin(), have_same_values);
  for (auto member = a.begin(); member != a.end(); ++member) {
    if (!b.contains(member.key()) || !have_same_values(member.value(), b[member.key()])) return false;
  }
  return true;
}

std::vector<std::string> assignments_between(const Json& from, const Json& to) {
  std::vector<std::string> assignments;
  for (const auto& section : from.items()) {
    if (!to.contains(section.key()) && section.value().is_object())
      assignments.push_back(section.key() + "={}");
  }
  for (const auto& section : to.items()) {
    const Json before = from.value(section.key(), Json());
    if (have_same_values(before, section.value())) continue;
    std::vector<std::string> own;
    list_changes(before, section.value(), section.key(), own);
    if (!gives_section(from, own, section.key(), section.value()))
      own = {assignment_of(section.key(), section.value())};
    assignments.insert(assignments.end(), own.begin(), own.end());
  }
  return assignments;
}

}  // namespace geodesic::internal
