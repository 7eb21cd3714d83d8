// Field tables, which tie the keys of a scene to the members of settings structs. Each struct lists its
// members once, in `fields()`, and the scene reader, the writer, the schema and the reference page all walk
// that list. A member's initialiser is its key's default.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace geodesic::internal {

/// The values that a numeric key may take.
struct Range {
  double min = 0;
  double max = 0;
  bool excludes_ends = false;

  bool holds(double value) const {
    return excludes_ends ? value > min && value < max : value >= min && value <= max;
  }
};

/// The range in words, as in "0 to 180".
std::string describe(const Range& range);

/// The steps of rendering, in order. A film keeps a step's result from frame to frame for as long as no key
/// of that step or of an earlier one changes.
enum class RenderStep {
  tracing,  ///< Where rays go and what they meet.
  shading,  ///< The light that they bring.
  display   ///< Post-processing, and the conversion to a file's values.
};

/// What is known about a key apart from its type and value.
struct FieldInfo {
  std::string unit = {};
  Range range = {};
  /// The words that the key accepts. For a number, these are the words that may stand in its place.
  std::vector<std::string> words = {};
  /// Setting the key with `--set` resets these keys, such as those that a preset fills in.
  std::vector<std::string> replaces = {};
  std::string help = {};
  /// The first step that reads the key. The default is always safe: it only makes a film redo more work.
  RenderStep first_use = RenderStep::tracing;
  /// Whether the key's text is the path of a file that the scene reads.
  bool names_file = false;
};

/// The type of a key's value. `word` is one of a fixed set and `text` is free text. `numbers`, `words` and
/// `items` are lists, the last of objects. `changes` is a partial scene.
enum class FieldKind { flag, number, integer, word, color, numbers, words, text, changes, items };

struct ItemList;

using FieldValue = std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>>;

/// One key, with accessors that refer to a member of a settings struct. The struct must outlive it.
struct Field {
  std::string key;
  FieldKind kind = FieldKind::number;
  FieldInfo info;
  std::function<FieldValue()> get;
  std::function<void(const FieldValue&)> set;  ///< Takes only values that the reader has checked.
  std::size_t min_items = 0;
  std::size_t max_items = 0;
  /// A list of objects has this in place of `get` and `set`.
  std::shared_ptr<const ItemList> items = {};
  /// If the other keys of its table leave this one without effect, this says why. See unused_keys.h.
  std::string unused_because = {};
};

using FieldTable = std::vector<Field>;

inline FieldTable joined(FieldTable first, const FieldTable& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Field field(std::string key, bool& member, FieldInfo info);
Field field(std::string key, double& member, FieldInfo info);
Field field(std::string key, int& member, FieldInfo info);
Field field(std::string key, std::string& member, FieldInfo info);
Field field(std::string key, std::array<double, 2>& member, FieldInfo info);
Field field(std::string key, std::vector<std::string>& member, FieldInfo info);

/// A number that may be absent. The first of `info.words`, such as "auto", then stands for it.
Field field(std::string key, std::optional<double>& member, FieldInfo info);
Field field(std::string key, std::optional<int>& member, FieldInfo info);

/// A list of 1 to `max_items` numbers. An item may also be one of `info.words`, which is stored as a number
/// outside every range. number_for_word encodes the word's index, and word_in_list decodes it.
Field list_field(std::string key, std::vector<double>& member, std::size_t max_items, FieldInfo info);

double number_for_word(std::size_t index);
std::optional<std::size_t> word_in_list(double number);

inline constexpr std::size_t kMaxTextBytes = 1000;
Field text_field(std::string key, std::string& member, FieldInfo info);

/// A key that is one of `info.words`. `set` takes the word's index there. See choice.h for its usual forms.
Field word_field(std::string key, std::function<std::string()> get, std::function<void(std::size_t)> set,
                 FieldInfo info);

/// Returns the fields, marked as not being read by any step before `step`.
FieldTable first_used_in(RenderStep step, FieldTable fields);

/// Makes a field a preset: `apply` runs whenever it is set, and fills in keys that come later in the table.
Field preset_of(Field field, std::function<void()> apply);

/// An angle in degrees, from −360 to 360.
Field angle_field(std::string key, double& member, std::string help);

/// A partial scene, which is kept as JSON text.
Field changes_field(std::string key, std::string& member, FieldInfo info);

/// An sRGB colour written as "#rrggbb", or one of `info.words`.
Field color_field(std::string key, std::string& member, FieldInfo info);

/// Returns the `name` of each entry of a table.
template <class Table>
std::vector<std::string> names_in(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& entry : table) names.emplace_back(entry.name);
  return names;
}

}  // namespace geodesic::internal
