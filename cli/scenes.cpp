// The command `scenes`.
#include <set>

#include "commands.h"
#include "console.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/shipped_scenes.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

/// Copies a scene, together with the files that it names.
void copy_scene(const fs::path& from, const fs::path& to) {
  const std::string text = read_file(from, kMaxSceneBytes);
  FileTransaction files;
  FilePlan plan({{from, "the shipped scene"}});
  const auto add = [&](const fs::path& target, const std::string& bytes, const std::string& role) {
    plan.add_output(target, role);
    if (fs::exists(target) && read_file(target, std::size_t{1} << 30U) != bytes)
      throw Error("{}: it exists and differs; remove it, or choose another place", target.string());
    files.write(target, bytes);
  };
  add(to, text, "the copy of the scene");
  std::set<fs::path> needed;
  for (const FileRole& named : read_scene_file(from).named_files) {
    // The name of a series is not itself a file.
    if (fs::exists(named.path)) needed.insert(named.path);
  }
  for (const fs::path& file : needed)
    add(to.parent_path() / file.filename(), read_file(file, kMaxSceneBytes), "a file that the scene needs");
  files.commit();
}

}  // namespace

Status ScenesCommand::run() const {
  const std::vector<std::string> names = shipped_scene_names();
  if (names.empty()) throw Error("{}: the shipped scenes are not there", shipped_scene_folder().string());
  if (!name) {
    if (output) throw Error("name the scene to copy, as in: scenes luminet -o mine.json");
    for (const std::string& each : names)
      print_data(fmt::format("{:<27} {}\n", each, shipped_scene_summary(each)));
    return Status::done;
  }
  if (std::ranges::count(names, *name) == 0)
    throw Error("no shipped scene is called {}; {}", in_quotes(*name), suggestion(*name, names));
  if (output)
    copy_scene(shipped_scene_file(*name), *output);
  else
    print_data(read_file(shipped_scene_file(*name), kMaxSceneBytes));
  return Status::done;
}

}  // namespace cli
