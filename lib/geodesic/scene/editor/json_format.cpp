// Reads version 2 of the editor's JSON format. A value of the wrong type is an error, and null counts as
// absent.
#include <fmt/core.h>

#include "geodesic/base/core/text.h"
#include "geodesic/scene/editor/editor_layer.h"
#include "geodesic/scene/field_json.h"

namespace geodesic::internal {
namespace {

class JsonEditorLayer final : public EditorLayer {
 public:
  JsonEditorLayer(const Document& document, std::size_t index)
      : document_(document), json_(document.root()["layers"][index]), path_(fmt::format("layers.{}", index)) {
    if (!json_.is_object()) document.fail(path_, "expected an object in { }, found " + describe(json_));
  }

  std::optional<std::string> type(const std::vector<std::string>& types) override {
    std::string given = text("type", "");
    if (std::ranges::count(types, given) > 0) return given;
    warn("type",
         "left out, as it is in the editor, because the type is unknown; " + suggestion(given, types));
    return std::nullopt;
  }

 protected:
  std::vector<std::string> keys() const override {
    std::vector<std::string> result;
    for (const auto& [key, value] : json_.items()) result.push_back(key);
    return result;
  }
  std::string place_of(const std::string& key) const override {
    return document_.describe_place(key.empty() ? path_ : path_to(path_, key));
  }
  bool has(const std::string& key) const override { return json_.contains(key) && !json_[key].is_null(); }

  double number_at(const std::string& key) override {
    return checked(json_[key], key, &Json::is_number, "a number").get<double>();
  }
  bool flag_at(const std::string& key) override {
    return checked(json_[key], key, &Json::is_boolean, "true or false").get<bool>();
  }
  std::string text_at(const std::string& key) override {
    return checked(json_[key], key, &Json::is_string, "text").get<std::string>();
  }
  EditorColor color_at(const std::string& key, const Srgb& fallback) override {
    return color_of(json_[key], key, fallback);
  }

  std::vector<EditorStop> stops_at(const std::string& key) override {
    std::vector<EditorStop> result;
    for (const Json& stop : checked(json_[key], key, &Json::is_array, "a list in [ ]")) {
      const std::string at = path_to(key, std::to_string(result.size()));
      if (!stop.is_object() || !stop.value("t", Json()).is_number())
        document_.fail(path_to(path_, at), "expected a number t and a color");
      result.push_back({stop["t"].get<double>(), color_of(stop.value("color", Json()), at, {})});
    }
    return result;
  }

  std::vector<std::string> names_at(const std::string& key) override {
    std::vector<std::string> result;
    for (const Json& name : checked(json_[key], key, &Json::is_array, "a list in [ ]"))
      result.push_back(checked(name, key, &Json::is_string, "text").get<std::string>());
    return result;
  }

  std::string replacement_word(const std::vector<std::string>& /*words*/,
                               const std::string& fallback) const override {
    return fallback;
  }

 private:
  Json checked(const Json& value, const std::string& key, bool (Json::*has_type)() const noexcept,
               const char* expected) const {
    if (!(value.*has_type)())
      document_.fail(path_to(path_, key), fmt::format("expected {}, found {}", expected, describe(value)));
    return value;
  }

  EditorColor color_of(const Json& value, const std::string& key, const Srgb& fallback) const {
    checked(value, key, &Json::is_object, R"(a colour such as {"r": 1, "g": 0.5, "b": 0})");
    const auto part = [&](const char* name, double usual) {
      if (!value.contains(name) || value[name].is_null()) return usual;
      return checked(value[name], path_to(key, name), &Json::is_number, "a number").get<double>();
    };
    return {{part("r", fallback[0]), part("g", fallback[1]), part("b", fallback[2])}, part("a", 1)};
  }

  const Document& document_;
  const Json& json_;
  std::string path_;
};

}  // namespace

ImportedScene import_editor_json(std::string text, const std::string& source,
                                 const PictureFinder& find_picture) {
  const Document document(std::move(text), source);
  const Json& root = document.root();
  if (!root.is_object() || !root.contains("layers") || !root["layers"].is_array())
    document.fail("", R"(expected a Skybox Editor scene: {"version": 2, "layers": [...]})");
  if (root.value("version", Json()) != 2)
    document.fail("version", "only version 2 of Skybox Editor's format is read, found " +
                                 describe(root.value("version", Json())));
  if (root["layers"].size() > kMaxEditorLayers)
    document.fail("layers", fmt::format("past the limit of {} layers", kMaxEditorLayers));
  std::vector<std::unique_ptr<EditorLayer>> layers(root["layers"].size());
  for (std::size_t i = 0; i < layers.size(); ++i) layers[i] = std::make_unique<JsonEditorLayer>(document, i);
  return import_editor_layers(layers, find_picture);
}

}  // namespace geodesic::internal
