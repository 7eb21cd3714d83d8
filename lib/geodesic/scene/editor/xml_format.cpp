// Reads the XML format of Spacescape. Every text has a meaning there, so nothing in a layer is an error. Text
// that the editor would quietly drop gets a warning.
#include <charconv>
#include <cmath>
#include <map>
#include <sstream>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/editor/editor_layer.h"

namespace geodesic::internal {
namespace {

/// Returns the number with which the text begins, or 0 if there is none.
double leading_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return std::isfinite(value) ? value : 0;
}

class XmlEditorLayer final : public EditorLayer {
 public:
  XmlEditorLayer(const XmlElement& element, std::size_t index) : element_(element), index_(index) {
    for (const XmlElement& child : element.children) children_[child.name] = &child;
  }

  std::optional<std::string> type(const std::vector<std::string>& types) override {
    return word("type", types, "points");
  }

 protected:
  std::vector<std::string> keys() const override {
    std::vector<std::string> result;
    result.reserve(children_.size());
    for (const auto& [key, child] : children_) result.push_back(key);
    return result;
  }
  std::string place_of(const std::string& key) const override {
    return fmt::format("{}: layers.{}{}", has(key) ? children_.at(key)->place : element_.place, index_,
                       key.empty() ? "" : '.' + printable(key));
  }
  bool has(const std::string& key) const override { return children_.contains(key); }

  double number_at(const std::string& key) override { return number_in(key, text_at(key)); }

  bool flag_at(const std::string& key) override {
    const std::string given = word(key, {"false", "no", "0", "true", "yes", "1"}, "false");
    return given == "true" || given == "yes" || given == "1";
  }

  std::string text_at(const std::string& key) override { return children_.at(key)->text; }

  EditorColor color_at(const std::string& key, const Srgb& /*fallback*/) override {
    return color_from(numbers_in(key, text_at(key)), 0);
  }

  std::vector<EditorStop> stops_at(const std::string& key) override {
    std::vector<EditorStop> result;
    for (const std::string& part : names_at(key)) {
      const std::vector<double> numbers = numbers_in(key, part);
      if (numbers.size() >= 4) {
        result.push_back({numbers[0], color_from(numbers, 1)});
      } else if (!numbers.empty()) {
        warn(key,
             in_quotes(part) + " is left out, because a stop needs a number and then red, green and blue");
      }
    }
    return result;
  }

  std::vector<std::string> names_at(const std::string& key) override {
    std::vector<std::string> result = split(text_at(key), ';');
    for (std::string& name : result) name = std::string(trimmed(name));
    return result;
  }

  /// An unknown word counts as the first, whatever the layer's default is.
  std::string replacement_word(const std::vector<std::string>& words,
                               const std::string& /*fallback*/) const override {
    return words.front();
  }

 private:
  static EditorColor color_from(const std::vector<double>& numbers, std::size_t first) {
    const auto part = [&](std::size_t i, double missing) {
      return first + i < numbers.size() ? numbers[first + i] : missing;
    };
    return {{part(0, 0), part(1, 0), part(2, 0)}, part(3, 1)};
  }

  double number_in(const std::string& key, const std::string& given) {
    const double value = leading_number(given);
    if (!parse_number(given))
      warn(key, fmt::format("{} counts as {}, as it does in the editor", in_quotes(given), value));
    return value;
  }

  std::vector<double> numbers_in(const std::string& key, const std::string& given) {
    std::vector<double> numbers;
    std::istringstream parts(given);
    for (std::string part; parts >> part;) numbers.push_back(number_in(key, part));
    return numbers;
  }

  const XmlElement& element_;
  std::size_t index_;
  /// Of two children with the same name, the later one counts.
  std::map<std::string, const XmlElement*> children_;
};

/// The editor takes every element named `layer`, however deep it lies.
void collect_xml_layers(const XmlElement& element, std::vector<std::unique_ptr<EditorLayer>>& layers) {
  if (element.name == "layer") {
    if (layers.size() == kMaxEditorLayers)
      throw Error("{}: past the limit of {} layers", element.place, kMaxEditorLayers);
    layers.push_back(std::make_unique<XmlEditorLayer>(element, layers.size()));
  }
  for (const XmlElement& child : element.children) collect_xml_layers(child, layers);
}

}  // namespace

ImportedScene import_editor_xml(const XmlElement& root, const PictureFinder& find_picture) {
  if (root.name != "spacescapelayers")
    throw Error("{}: expected a Spacescape scene, whose root is <spacescapelayers>, found <{}>", root.place,
                printable(root.name));
  std::vector<std::unique_ptr<EditorLayer>> layers;
  collect_xml_layers(root, layers);
  return import_editor_layers(layers, find_picture);
}

}  // namespace geodesic::internal
