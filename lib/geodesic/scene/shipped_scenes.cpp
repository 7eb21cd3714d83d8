#include "geodesic/scene/shipped_scenes.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <algorithm>
#include <set>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {

namespace fs = std::filesystem;

namespace {

/// Returns the scenes beside the shared library that this code is in, if there are any. The Python package
/// keeps them there.
std::optional<fs::path> scenes_beside_library() {
  Dl_info info;
  if (::dladdr(reinterpret_cast<void*>(&shipped_scene_folder), &info) == 0 || info.dli_fname == nullptr)
    return std::nullopt;
  std::error_code absent;
  const fs::path library = info.dli_fname;
  const fs::path folder = fs::canonical(library.parent_path() / "scenes", absent);
  return library.extension() == ".so" && !absent && fs::exists(folder / "luminet.json", absent)
             ? std::optional(folder)
             : std::nullopt;
}

}  // namespace

fs::path shipped_scene_folder() {
  static const std::optional<fs::path> kBesideLibrary = scenes_beside_library();
  if (kBesideLibrary) return *kBesideLibrary;
  std::error_code absent;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): this needs no /proc, which a chroot may lack.
  const auto* started_as = reinterpret_cast<const char*>(::getauxval(AT_EXECFN));
  const fs::path beside = fs::canonical(started_as, absent).parent_path();
  // The program is at the top of its build, and the tests are one folder down.
  for (const fs::path& build : {beside, beside.parent_path()}) {
    const fs::path folder = (build / GEODESIC_SOURCE_SCENES).lexically_normal();
    if (fs::exists(build / "CMakeCache.txt", absent) && fs::exists(folder / "luminet.json", absent))
      return folder;
  }
  const fs::path moved = (beside / GEODESIC_SCENES_FROM_PROGRAM).lexically_normal();
  return fs::exists(moved, absent) ? moved : GEODESIC_INSTALLED_SCENES;
}

std::vector<std::string> shipped_scene_names() {
  const fs::path folder = shipped_scene_folder();
  std::set<std::string> names;
  std::error_code absent;
  for (const fs::path& file : fs::recursive_directory_iterator(folder, absent)) {
    if (file.extension() == ".json") names.insert(file.lexically_relative(folder).replace_extension());
  }
  return {names.begin(), names.end()};
}

fs::path shipped_scene_file(const std::string& name) { return shipped_scene_folder() / (name + ".json"); }

std::string shipped_scene_summary(const std::string& name) {
  std::string comment;
  for (const std::string& line : split(read_file(shipped_scene_file(name), kMaxSceneBytes), '\n')) {
    if (!line.starts_with("//")) break;
    comment += line.substr(2);
  }
  std::size_t end = 0;
  for (int depth = 0; end < comment.size() && (depth > 0 || !(comment + ' ').substr(end).starts_with(". "));
       ++end)
    depth += comment[end] == '(' ? 1 : comment[end] == ')' ? -1 : 0;
  return std::string(trimmed(comment.substr(0, end)));
}

fs::path find_scene(const fs::path& name, const fs::path& folder) {
  const fs::path path = folder / name;
  std::error_code absent;
  const bool is_name = !name.has_extension() && (!fs::exists(path, absent) || fs::is_directory(path, absent));
  return is_name && std::ranges::count(shipped_scene_names(), name.string()) > 0
             ? shipped_scene_file(name.string())
             : path;
}

std::optional<fs::path> among_shipped_scenes(const fs::path& folder) {
  if (folder.filename() == "scenes") return shipped_scene_folder();
  if (folder.parent_path().filename() == "scenes") return shipped_scene_folder() / folder.filename();
  return std::nullopt;
}

void suggest_shipped_scene(const fs::path& path) {
  std::error_code absent;
  if (fs::exists(path, absent) || (path.has_extension() && path.extension() != ".json")) return;
  const std::vector<std::string> names = shipped_scene_names();
  const auto same_stem =
      std::ranges::find(names, path.stem(), [](const fs::path& name) { return name.filename(); });
  const std::optional<std::string> meant = same_stem != names.end() ? *same_stem
                                           : path.has_extension()   ? std::nullopt
                                                                    : closest_word(path.string(), names);
  if (meant)
    throw Error("{}: there is no such file; did you mean the shipped scene {}?", path.string(),
                in_quotes(*meant));
}

}  // namespace geodesic::internal
