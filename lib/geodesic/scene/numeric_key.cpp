#include "geodesic/scene/numeric_key.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

template <class Item>
const Item& named(const std::vector<Item>& items, const std::string& key) {
  const Item* found = find_by_key(items, key);
  if (found == nullptr)
    throw Error("the scene has no key {} there; {}", in_quotes(key), suggestion(key, keys_of(items)));
  return *found;
}

std::optional<std::size_t> index_below(std::size_t size, const std::string& key) {
  const double index = parse_number(key).value_or(-1);
  return index >= 0 && index < static_cast<double>(size) ? std::optional(static_cast<std::size_t>(index))
                                                         : std::nullopt;
}

FieldTable fields_of_item(const Field& list, const std::string& key) {
  if (const auto index = index_below(list.items->size(), key)) return list.items->at(*index).current_fields();
  for (std::size_t i = 0; i < list.items->size(); ++i) {
    FieldTable fields = list.items->at(i).current_fields();
    const Field* name = find_by_key(fields, "name");
    if (name != nullptr && name->get() == FieldValue(key)) return fields;
  }
  throw Error("{} has no item {}: it has {}, counted from 0", list.key, in_quotes(key), list.items->size());
}

}  // namespace

FieldOnPath field_on_path(SceneSettings& scene, const std::string& path) {
  const std::vector<std::string> keys = split(path, '.');
  if (keys.size() < 2)
    throw Error("expected the path of a key, as in camera.inclination, found {}", in_quotes(path));
  Field field = named(named(sections_of(scene), keys[0]).current_fields(), keys[1]);
  std::size_t used = 2;
  for (; field.items && used + 2 <= keys.size(); used += 2)
    field = named(fields_of_item(field, keys[used]), keys[used + 1]);
  return {std::move(field), {keys.begin() + static_cast<std::ptrdiff_t>(used), keys.end()}};
}

NumericKey::NumericKey(SceneSettings& scene, const std::string& path) {
  auto [field, rest] = field_on_path(scene, path);
  field_ = std::move(field);
  if (field_.kind == FieldKind::numbers) {
    const std::size_t size = std::get<std::vector<double>>(field_.get()).size();
    if (rest.size() == 1) item_ = index_below(size, rest[0]);
    if (!item_) throw Error("{} is a list of {}; name one item, as in {}.0", field_.key, size, field_.key);
  } else if (!rest.empty() || (field_.kind != FieldKind::number && field_.kind != FieldKind::integer)) {
    throw Error("{} is not a number", printable(path));
  }
}

std::optional<double> NumericKey::get() const {
  const FieldValue value = field_.get();
  if (std::holds_alternative<std::string>(value)) return std::nullopt;
  const double number = item_ ? std::get<std::vector<double>>(value)[*item_] : std::get<double>(value);
  return word_in_list(number) ? std::nullopt : std::optional(number);
}

void NumericKey::set(double value) const {
  if (!item_) return field_.set(field_.kind == FieldKind::integer ? round(value) : value + 0.0);
  auto numbers = std::get<std::vector<double>>(field_.get());
  numbers[*item_] = value + 0.0;
  field_.set(numbers);
}

}  // namespace geodesic::internal
