#include "geodesic/scene/field_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "geodesic/base/color/srgb.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

/// Reads and checks the JSON value of one field.
class ValueReader {
 public:
  ValueReader(const Field& field, const Document& document, std::string path)
      : field_(field), document_(document), path_(std::move(path)) {}

  FieldValue read(const Json& json) const {
    switch (field_.kind) {
      case FieldKind::flag:
        if (!json.is_boolean()) refuse("true or false", json);
        return json.get<bool>();
      case FieldKind::number:
      case FieldKind::integer:
        return is_allowed_word(json) ? FieldValue(word(json)) : FieldValue(number(json));
      case FieldKind::word:
        return word(json);
      case FieldKind::color:
        return color(json);
      case FieldKind::numbers:
        return list(json, &ValueReader::list_number);
      case FieldKind::text:
        return text(json);
      case FieldKind::changes:
        if (!json.is_object()) refuse("an object in { }", json);
        return json.dump();
      case FieldKind::items:
      case FieldKind::words:
        break;
    }
    return list(json, &ValueReader::word);
  }

 private:
  [[noreturn]] void refuse(const std::string& expected, const Json& found,
                           const std::string& hint = "") const {
    document_.fail(path_, fmt::format("expected {}, found {}{}", expected, describe(found), hint));
  }

  bool is_allowed_word(const Json& json) const {
    return json.is_string() && std::ranges::count(field_.info.words, json.get<std::string>()) > 0;
  }

  /// Lists `first` and the words that the field also accepts, for an error message.
  std::string or_words(const std::string& first) const {
    std::vector<std::string> choices = {first};
    for (const std::string& word : field_.info.words) choices.push_back(in_quotes(word));
    return listed(choices, "or");
  }

  static std::string number_hint(const Json& json) {
    std::string text = json.is_string() ? json.get<std::string>() : "";
    const bool has_comma = text.find(',') != std::string::npos;
    std::ranges::replace(text, ',', '.');
    const auto meant = parse_number(text);
    if (!meant) return "";
    return has_comma ? "; write numbers with a decimal point and no comma"
                     : fmt::format("; write {}, without quotes", *meant);
  }

  double number(const Json& json) const {
    const bool whole = field_.kind == FieldKind::integer;
    if (!json.is_number()) refuse(or_words(whole ? "a whole number" : "a number"), json, number_hint(json));
    const double value = json.get<double>() + 0.0;  // Adding 0 turns −0 into 0.
    const FieldInfo& info = field_.info;
    if (!info.range.holds(value)) {
      document_.fail(path_, fmt::format("{} is out of range ({}{}{})", value, info.unit,
                                        info.unit.empty() ? "" : ", ", describe(info.range)));
    }
    if (whole && value != std::floor(value)) refuse("a whole number", json);
    return value;
  }

  std::string word(const Json& json) const {
    if (!json.is_string()) refuse("one of " + listed(field_.info.words, "or"), json);
    auto text = json.get<std::string>();
    if (!is_allowed_word(json)) {
      document_.fail(
          path_, fmt::format("unknown value {}; {}", in_quotes(text), suggestion(text, field_.info.words)));
    }
    return text;
  }

  double list_number(const Json& json) const {
    if (!is_allowed_word(json)) return number(json);
    const auto& words = field_.info.words;
    return number_for_word(
        static_cast<std::size_t>(std::ranges::find(words, json.get<std::string>()) - words.begin()));
  }

  std::string text(const Json& json) const {
    if (!json.is_string()) refuse("text in double quotes", json);
    if (json.dump(-1, ' ', false, Json::error_handler_t::ignore) !=
        json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
      document_.fail(path_, "not UTF-8 text");
    }
    if (json.get<std::string>().size() > kMaxTextBytes)
      document_.fail(path_, fmt::format("past the limit of {} bytes", kMaxTextBytes));
    return json.get<std::string>();
  }

  std::string color(const Json& json) const {
    const bool is_hex = json.is_string() && parse_hex_color(json.get<std::string>());
    if (!is_hex && !is_allowed_word(json)) refuse(or_words("a colour such as \"#f4ecd8\""), json);
    return lower_case(json.get<std::string>());
  }

  Json example_list() const {
    if (field_.kind != FieldKind::numbers) return Json::array({field_.info.words[0]});
    const Json present = json_of(field_);
    return present.empty() ? Json::array({1, 2, 3}) : present;
  }

  template <class Item>
  std::vector<Item> list(const Json& json, Item (ValueReader::*read_item)(const Json&) const) const {
    if (!json.is_array()) refuse("a list such as " + example_list().dump(), json);
    check_length(json.size());
    std::vector<Item> items;
    for (const Json& item : json) {
      const ValueReader reader(field_, document_, path_to(path_, std::to_string(items.size())));
      items.push_back((reader.*read_item)(item));
    }
    return items;
  }

  void check_length(std::size_t length) const {
    if (length >= field_.min_items && length <= field_.max_items) return;
    if (field_.min_items != field_.max_items) {
      document_.fail(path_, fmt::format("expected {} to {} items, found {}", field_.min_items,
                                        field_.max_items, length));
    }
    document_.fail(
        path_, fmt::format("expected {} numbers, found {}{}", field_.max_items, length,
                           length > field_.max_items ? "; a decimal comma must be written as a point" : ""));
  }

  const Field& field_;
  const Document& document_;
  std::string path_;
};

}  // namespace

FieldValue read_value(const Field& field, const Json& json, const Document& document,
                      const std::string& path) {
  return ValueReader(field, document, path).read(json);
}

Json json_of(double number) {
  const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json json_of(const Section& section) {
  Json object = Json::object();
  if (section.has_type()) object["type"] = section.kinds[section.current_kind].name;
  for (const Field& field : section.current_fields()) object[field.key] = json_of(field);
  return object;
}

Json json_of(const Field& field) {
  if (field.items) {
    Json list = Json::array();
    for (std::size_t i = 0; i < field.items->size(); ++i) list.push_back(json_of(field.items->at(i)));
    return list;
  }
  const FieldValue value = field.get();
  if (field.kind == FieldKind::changes) return Json::parse(std::get<std::string>(value));
  if (const auto* number = std::get_if<double>(&value)) return json_of(*number);
  if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
    Json list = Json::array();
    for (const double number : *numbers) {
      const std::optional<std::size_t> word = word_in_list(number);
      list.push_back(word ? Json(field.info.words.at(*word)) : json_of(number));
    }
    return list;
  }
  return std::visit([](const auto& other) { return Json(other); }, value);
}

std::string describe(const Json& json) {
  if (json.is_string()) return "the text " + in_quotes(json.get<std::string>());
  if (json.is_array()) return "a list";
  return json.is_object() ? "an object" : json.dump();
}

}  // namespace geodesic::internal
