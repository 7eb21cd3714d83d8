#include "geodesic/jobs/import/imported_pictures.h"

#include <fmt/core.h>

#include <algorithm>

#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

/// Returns the end of a name, with only those characters that mean the same on every file system.
std::string portable_name(const std::string& name) {
  constexpr std::size_t kLongest = 80;
  std::string result = name.substr(name.size() - std::min(name.size(), kLongest));
  const auto is_unusual = [](char c) {
    return !((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
             c == '-');
  };
  std::ranges::replace_if(result, is_unusual, '_');
  return result;
}

bool is_file_of_bytes(const fs::path& path, const std::string& bytes) {
  std::error_code unreadable;
  return fs::is_regular_file(fs::symlink_status(path, unreadable)) &&
         fs::file_size(path, unreadable) == bytes.size() && read_file(path, kMaxZipBytes) == bytes;
}

}  // namespace

ImportedPictures::ImportedPictures(const fs::path& input, fs::path output, ImportPlan& plan)
    : input_folder_(input.parent_path()),
      output_(std::move(output)),
      plan_(plan),
      taken_names_({lower_case(output_.filename().string())}) {}

std::optional<std::string> ImportedPictures::beside_input(const std::string& name) {
  if (name.find('\0') != std::string::npos) return std::nullopt;
  for (const fs::path& path : {input_folder_ / name, input_folder_ / "assets" / name}) {
    std::error_code unreadable;
    if (!fs::is_regular_file(path, unreadable)) continue;
    const fs::path relative =
        fs::proximate(path, output_.has_parent_path() ? output_.parent_path() : ".", unreadable);
    add_input(path);
    return (unreadable ? fs::absolute(path) : relative).string();
  }
  return std::nullopt;
}

std::optional<std::string> ImportedPictures::from_bundle(const ZipArchive& archive, const std::string& folder,
                                                         const std::string& name) {
  // A bundle may use a file of the user's in place of one of the editor's own pictures, but it cannot name a
  // path.
  if (!archive.contains(folder + name))
    return name.find('/') == std::string::npos ? beside_input(name) : std::nullopt;
  if (!unpacked_.contains(name)) {
    std::string bytes = archive.read(folder + name);
    unpacked_[name] =
        bytes.empty() ? std::nullopt : std::optional(place_beside_scene(name, std::move(bytes)));
  }
  return unpacked_[name];
}

std::string ImportedPictures::place_beside_scene(const std::string& name, std::string bytes) {
  const fs::path wanted = portable_name(output_.stem().string()) + '-' + portable_name(name);
  for (int number = 1;; ++number) {
    std::string file =
        number == 1 ? wanted.string()
                    : fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string());
    if (!taken_names_.insert(lower_case(file)).second) continue;
    const fs::path path = output_.parent_path() / file;
    if (std::error_code absent; !fs::exists(fs::symlink_status(path, absent))) {
      plan_.files.push_back({path, std::move(bytes)});
      return file;
    }
    if (!is_file_of_bytes(path, bytes)) continue;
    add_input(path);
    return file;
  }
}

void ImportedPictures::add_input(const fs::path& path) {
  if (std::ranges::count(plan_.inputs, path, &FileRole::path) == 0)
    plan_.inputs.push_back({path, "a texture of the imported sky"});
}

}  // namespace geodesic::internal
