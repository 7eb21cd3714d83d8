// Reads the keys of one layer of a Skybox Editor scene, whichever format it is stored in.
#pragma once

#include <set>

#include "geodesic/base/color/srgb.h"
#include "geodesic/base/core/fields.h"
#include "geodesic/scene/editor/import.h"

namespace geodesic::internal {

/// An sRGB colour, whose components may exceed 1.
struct EditorColor {
  Srgb rgb = {};
  double alpha = 1;
};

/// A stop of a ramp, or a colour of a palette with its weight in `at`.
struct EditorStop {
  double at = 0;
  EditorColor color;
};

/// Gives typed access to the keys of one layer. Each getter returns `fallback` if its key is absent. The
/// class records which keys were read, so that it can warn about the rest.
class EditorLayer {
 public:
  /// A layer gives at most this many warnings.
  static constexpr std::size_t kMaxWarnings = 20;

  virtual ~EditorLayer() = default;

  double number(const std::string& key, double fallback);
  /// Reads a number, and limits it to the range from 0 to 1, as the editor does.
  double share(const std::string& key, double fallback);
  /// Reads a number without its fraction, and limits it to the range of int.
  int integer(const std::string& key, int fallback);
  /// Reads a seed. Only its lowest 31 bits matter to the editor's random numbers.
  int seed(const std::string& key, int fallback);
  /// Reads an angle in degrees, and wraps it into the range from −180 to 180.
  double angle(const std::string& key, double fallback);
  bool flag(const std::string& key, bool fallback);
  std::string text(const std::string& key, const std::string& fallback);
  /// Reads one of `words`. For any other text it warns, and returns the word that the editor would use.
  std::string word(const std::string& key, const std::vector<std::string>& words,
                   const std::string& fallback);
  EditorColor color(const std::string& key, const Srgb& fallback);
  /// Reads a ramp or a palette in the file's order. One with fewer than two stops counts as empty.
  std::vector<EditorStop> stops(const std::string& key);
  std::vector<std::string> names(const std::string& key);
  /// Marks these keys as read, so that they cause no warning.
  void ignore(std::initializer_list<const char*> keys) { used_.insert(keys.begin(), keys.end()); }

  /// Returns the layer's type, or nothing if the editor would leave the layer out.
  virtual std::optional<std::string> type(const std::vector<std::string>& types) = 0;

  /// An empty key stands for the whole layer.
  void warn(const std::string& key, const std::string& text);
  /// Clamps each numeric field of the converted layer to its valid range, and warns of each change that has
  /// an effect. It also rounds to six digits.
  void clamp_to_ranges(const FieldTable& fields);
  void warn_of_unused();
  const std::vector<std::string>& warnings() const { return warnings_; }

 protected:
  virtual std::vector<std::string> keys() const = 0;
  /// Returns the start of a message about a key.
  virtual std::string place_of(const std::string& key) const = 0;
  virtual bool has(const std::string& key) const = 0;

  /// These are called only for keys that the layer has.
  virtual double number_at(const std::string& key) = 0;
  virtual bool flag_at(const std::string& key) = 0;
  virtual std::string text_at(const std::string& key) = 0;
  virtual EditorColor color_at(const std::string& key, const Srgb& fallback) = 0;
  virtual std::vector<EditorStop> stops_at(const std::string& key) = 0;
  virtual std::vector<std::string> names_at(const std::string& key) = 0;
  /// Returns the word that takes the place of an unknown one.
  virtual std::string replacement_word(const std::vector<std::string>& words,
                                       const std::string& fallback) const = 0;

 private:
  /// Marks the key as read, and returns whether the layer has it.
  bool uses(const std::string& key);

  std::set<std::string> used_;
  std::vector<std::string> warnings_;
};

/// The most layers that a file may have.
inline constexpr std::size_t kMaxEditorLayers = 256;

/// Converts the layers of a file, from the bottom up.
ImportedScene import_editor_layers(const std::vector<std::unique_ptr<EditorLayer>>& layers,
                                   const PictureFinder& find_picture);

}  // namespace geodesic::internal
