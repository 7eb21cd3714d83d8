#include "geodesic/scene/length_unit.h"

namespace geodesic::internal {
namespace {

FieldValue scaled(FieldValue value, double factor) {
  if (auto* number = std::get_if<double>(&value)) *number *= factor;
  if (auto* numbers = std::get_if<std::vector<double>>(&value)) {
    for (double& item : *numbers) item *= word_in_list(item) ? 1 : factor;
  }
  return value;
}

void convert_length(Field& field, double unit) {
  field.get = [get = field.get, unit] { return scaled(get(), 1 / unit); };
  field.set = [set = field.set, unit](const FieldValue& value) { set(scaled(value, unit)); };
  field.info.range.min /= unit;
  field.info.range.max /= unit;
  field.info.unit.replace(0, 1, "rs");
}

Section converted(Section section, double unit);

void convert_items(Field& field, double unit) {
  ItemList list = *field.items;
  list.at = [at = list.at, unit](std::size_t index) { return converted(at(index), unit); };
  list.default_item = [item = list.default_item, unit] { return converted(item(), unit); };
  field.items = std::make_shared<ItemList>(list);
}

std::function<FieldTable()> converted(const std::function<FieldTable()>& make_table, double unit) {
  return [make_table, unit] {
    FieldTable fields = make_table();
    for (Field& field : fields) {
      if (field.items) convert_items(field, unit);
      if (is_length(field)) convert_length(field, unit);
    }
    return fields;
  };
}

Section converted(Section section, double unit) {
  section.current_fields = converted(section.current_fields, unit);
  for (Section::Type& kind : section.kinds) kind.reset = converted(kind.reset, unit);
  return section;
}

}  // namespace

bool is_length(const Field& field) {
  const std::string first_word = field.info.unit.substr(0, field.info.unit.find(' '));
  return first_word == "M" || first_word == "rs";
}

Section in_length_unit(Section section, const PhysicalUnits& units) {
  if (units.length == LengthUnit::mass) return section;
  return converted(std::move(section), units.length_in_m());
}

}  // namespace geodesic::internal
