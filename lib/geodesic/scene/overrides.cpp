#include "geodesic/scene/overrides.h"

#include <charconv>
#include <span>
#include <utility>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

Json value_of(const std::string& text, const std::string& origin) {
  return Json::accept(text) ? Document(text, origin).root() : Json(text);
}

/// Returns the default fields of the kind that `type` names, or an empty table if it names none.
FieldTable fields_for(const Section& section, const Json& type) {
  if (type.is_null() || !section.has_type()) return section.kinds.front().reset();
  const Section::Type* kind = type.is_string() ? section.find_kind(type.get<std::string>()) : nullptr;
  return kind == nullptr ? FieldTable() : kind->reset();
}

/// Finds a list item by its index or name. The index just past the end is allowed, and adds an item.
std::size_t index_in(const Json& list, const std::string& key, const std::string& path,
                     const std::string& origin) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
  if (error == std::errc() && end == key.data() + key.size() && index <= list.size()) return index;
  for (index = 0; index < list.size(); ++index) {
    if (list[index].is_object() && list[index].value("name", Json()) == key) return index;
  }
  throw Error("{}: {} has no item {}: it has {}, counted from 0", origin, printable(path), in_quotes(key),
              list.size());
}

bool accepts(const Field& field, const Json& value, const Document& document) {
  try {
    if (!field.items) read_value(field, value, document, field.key);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Removes the keys that the new kind lacks. It also removes defaults of the old kind that the new one cannot
/// take, which a resolved scene holds although its user never chose them.
void prepare_new_type(const Section& section, const Json& type, const Document& document, Json& object) {
  // These values are copied, because a section holds one kind at a time.
  Json old_defaults = Json::object();
  for (const Field& old : fields_for(section, object.value("type", Json())))
    old_defaults[old.key] = json_of(old);
  const FieldTable kept = fields_for(section, type);
  for (const auto& [key, value] : old_defaults.items()) {
    const Field* field = find_by_key(kept, key);
    if (field == nullptr || (object.value(key, Json()) == value && !accepts(*field, value, document)))
      object.erase(key);
  }
}

/// Prepares the JSON object of a section, or of an item of a list, for a change to `keys[0]` or to something
/// inside it. A list that is still at its default is written out, so that the change can reach into it.
void prepare_object(const Section& section, std::span<const std::string> keys, const Json& value,
                    const Document& document, Json& object) {
  const FieldTable fields = fields_for(section, object.value("type", Json()));
  if (const Field* field = find_by_key(fields, keys[0])) {
    for (const std::string& replaced : field->info.replaces) object.erase(replaced);
    if (keys.size() > 1) object.emplace(field->key, json_of(*field));
  } else if (keys[0] == "type") {
    prepare_new_type(section, value, document, object);
  }
}

/// Follows a path through the field tables, to tell which section describes the JSON value at each step.
class SectionCursor {
 public:
  explicit SectionCursor(const Json& root) {
    const Json::json_pointer unit("/units/length");
    if (root.contains(unit) && root[unit] == "rs") scratch_.units.length = LengthUnit::schwarzschild_radius;
  }

  /// The section of the present value, or null if that is not an object of the scene.
  const Section* section() const { return section_ ? &*section_ : nullptr; }

  /// Steps from the value `from` to its part `key`.
  void enter(const Json& from, const std::string& key) {
    const std::optional<Section> outer = std::exchange(section_, std::nullopt);
    if (std::exchange(is_at_root_, false)) {
      const std::vector<Section> sections = sections_of(scratch_);
      if (const Section* found = find_by_key(sections, key)) section_ = *found;
    } else if (outer && from.is_object()) {
      const FieldTable fields = fields_for(*outer, from.value("type", Json()));
      const Field* field = find_by_key(fields, key);
      list_ = field == nullptr ? nullptr : field->items;
    } else if (list_ && from.is_array()) {
      section_ = list_->default_item();
    }
  }

 private:
  SceneSettings scratch_;
  bool is_at_root_ = true;
  std::optional<Section> section_;
  std::shared_ptr<const ItemList> list_;  ///< The latest list on the path, which owns the item of `section_`.
};

}  // namespace

std::string apply_override(const Override& change, Document& document) {
  const std::size_t equals = change.assignment.find('=');
  const std::vector<std::string> keys =
      split(trimmed(std::string_view(change.assignment).substr(0, equals)), '.');
  if (equals == std::string::npos || std::ranges::count(keys, "") > 0 ||
      keys.size() > Document::kMaxNesting) {
    throw Error("{}: expected KEY.PATH=VALUE, as in camera.inclination=60", change.origin);
  }
  const Json value = value_of(std::string(trimmed(change.assignment.substr(equals + 1))), change.origin);

  Json* place = &document.root();
  std::string path;
  SectionCursor cursor(document.root());
  for (std::span<const std::string> rest = keys; !rest.empty(); rest = rest.subspan(1)) {
    const std::string& key = rest.front();
    if (place->is_null()) {
      document.set_origin(path, change.origin);
      *place = Json::object();
    }
    if (cursor.section() != nullptr && place->is_object())
      prepare_object(*cursor.section(), rest, value, document, *place);
    cursor.enter(*place, key);
    if (place->is_array()) {
      const std::size_t index = index_in(*place, key, path, change.origin);
      place = &(*place)[index];
      path = path_to(path, std::to_string(index));
    } else if (place->is_object()) {
      place = &(*place)[key];
      path = path_to(path, key);
    } else {
      throw Error("{}: {} is {}, which has no parts", change.origin, printable(path), describe(*place));
    }
  }
  *place = value;
  document.set_origin(path, change.origin);
  return path;
}

std::vector<Override> overrides_of(const std::vector<std::string>& assignments) {
  std::vector<Override> overrides;
  overrides.reserve(assignments.size());
  for (const std::string& assignment : assignments)
    overrides.push_back({assignment, "--set " + printable(assignment), true});
  return overrides;
}

}  // namespace geodesic::internal
