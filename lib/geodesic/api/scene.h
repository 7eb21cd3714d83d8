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
  /// Each is "KEY.PATH=VALUE", as for `--set`.
  using Overrides = std::vector<std::string>;

  /// Reads a JSON file.
  static Scene load(const std::filesystem::path& path, const Overrides& overrides = {});
  static Scene parse(std::string_view json, const Overrides& overrides = {});

  std::string to_json() const;

 private:
  friend struct internal::ApiAccess;
  explicit Scene(const internal::SceneSettings& settings);

  std::shared_ptr<const internal::SceneSettings> settings_;
};

/// How work is done. No result depends on it.
struct Options {
  int threads = 0;           ///< 0 uses every core.
  std::string isa = "best";  ///< Or "scalar", "avx2", "avx512", "neon".
};

}  // namespace geodesic
