// The public interface of libgeodesic is this folder. Its functions report trouble by throwing
// std::runtime_error, with a message that names the file, the place and the cause.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace geodesic {

namespace internal {
struct SceneSettings;
struct ApiAccess;
}  // namespace internal

/// A checked scene, with every key resolved. It never changes, and is cheap to copy.
class Scene {
 public:
  /// Changes to make before the scene is checked. Each is "KEY.PATH=VALUE", as for `--set`.
  using Overrides = std::vector<std::string>;

  /// Reads a JSON file, or the shipped scene of that name. Paths in the scene are relative to that file.
  static Scene load(const std::filesystem::path& path, const Overrides& overrides = {});
  static Scene parse(std::string_view json, const Overrides& overrides = {});

  /// The names that `load` takes in place of a file.
  static std::vector<std::string> shipped_names();

  /// The scene that this one's source would give with these further changes.
  Scene with(const Overrides& overrides) const;

  /// The keys that were given, after the overrides. If they name files, an absolute `asset_folder` is added,
  /// so that `parse` reads the text as the same scene from any working directory.
  std::string source_json() const;

  /// Every key with its value, on one line. It reads back as the same scene.
  std::string to_json() const;

  /// The JSON that `render-blackhole info` prints: the scene, and derived values such as the ISCO.
  std::string info() const;

  /// A warning for each key that was given but has no effect on a render.
  std::vector<std::string> warnings() const;

 private:
  friend struct internal::ApiAccess;
  explicit Scene(const internal::SceneSettings& settings);

  std::shared_ptr<const internal::SceneSettings> settings_;
};

/// How work is done. No result depends on these options.
struct Options {
  int threads = 0;           ///< 0 uses every core.
  std::string isa = "best";  ///< Or "scalar", "avx2", "avx512", "neon".
};

}  // namespace geodesic
