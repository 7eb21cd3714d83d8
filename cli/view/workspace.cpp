#include "view/workspace.h"

#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/scene/shipped_scenes.h"
#include "view/reply.h"

namespace cli {

namespace fs = std::filesystem;

std::string without_place(const std::string& message) {
  return message.starts_with(kEditedScene) ? message.substr(message.find(": ") + 2) : message;
}

Workspace::Workspace(const std::string& scene) {
  const bool is_shipped = find_scene(scene) != scene;
  folder_ = fs::canonical(is_shipped ? "." : fs::absolute(scene).parent_path());
  first_source_ = is_shipped ? Json{{"shipped", scene}} : Json{{"file", fs::path(scene).filename().string()}};
}

void Workspace::check_inside(const fs::path& path, const std::string& name) const {
  const fs::path relative = fs::weakly_canonical(resolve_symlinks(path)).lexically_relative(folder_);
  if (relative.empty() || *relative.begin() == "..")
    throw Refusal(HttpStatus::forbidden,
                  fmt::format("{}: this leads outside {}, and the viewer stays in that folder",
                              printable(name), folder_.string()));
}

fs::path Workspace::path_in_folder(const std::string& name) const {
  if (name.empty() || name.size() > kMaxTextBytes || name.find('\0') != std::string::npos)
    throw Error("expected the name of a file, of 1 to {} bytes", kMaxTextBytes);
  const fs::path path = (folder_ / name).lexically_normal();
  check_inside(path, name);
  if (path == folder_ || !path.has_filename())
    throw Error("{}: this is a folder; add the name of a file", printable(name));
  check_inside(path.parent_path(), name);
  return path;
}

// The test is generous: it takes every name that fits the fixed start and end of the output's name.
std::vector<std::string> Workspace::files_at_risk(const std::string& name) const {
  const fs::path path = path_in_folder(name);
  if (path.lexically_relative(folder_).parent_path().string().find_first_of("{#%") != std::string::npos)
    throw Error("{}: in the viewer, only the name of a file may have placeholders, and not its folder",
                printable(name));
  const std::string file = path.filename().string();
  const std::size_t placeholder = file.find_first_of("{#%");
  std::vector<std::string> names;
  std::error_code absent;
  for (const fs::path& other : fs::directory_iterator(path.parent_path(), absent)) {
    const std::string found = other.filename().string();
    const bool fits_pattern = placeholder != std::string::npos &&
                              found.starts_with(file.substr(0, placeholder)) &&
                              other.extension() == path.extension();
    // These hold a picture with failed rays, and the frames of a video.
    const bool is_companion =
        found == path.stem().string() + ".failed" + path.extension().string() || found == file + ".frames";
    if (found != file && !fits_pattern && !is_companion) continue;
    check_inside(other, found);
    for (const fs::path& frame : fs::directory_iterator(other, absent)) check_inside(frame, found);
    names.push_back(found);
  }
  std::ranges::sort(names);
  return names;
}

fs::path Workspace::file_of(const Json& source) const {
  if (source.contains("file")) {
    const std::string name = source["file"];
    // The user has named the first scene, so it may be read even if it is a link.
    return source == first_source_ ? folder_ / name : path_in_folder(name);
  }
  const std::string name = source.at("shipped");
  if (std::ranges::count(shipped_scene_names(), name) == 0)
    throw Refusal(HttpStatus::forbidden, "no shipped scene is called " + in_quotes(name));
  return shipped_scene_file(name);
}

Json Workspace::document_of(const Json& source) const {
  const fs::path file = file_of(source);
  const Document document(read_scene_text(file), file.string());
  if (!document.root().is_object()) document.fail("", "a scene is an object in { }");
  return document.root();
}

geodesic::Scene Workspace::scene_of(const Json& request) const {
  std::vector<Override> sizes;
  if (request.contains("size")) {
    sizes = {{"image.width=" + request["size"].at(0).dump(), "the size"},
             {"image.height=" + request["size"].at(1).dump(), "the size"}};
  }
  const std::string text = request.at("document").dump();
  if (text.size() > kMaxSceneBytes) throw Error("the scene is past the limit of {} bytes", kMaxSceneBytes);
  return ApiAccess::scene_of(parse_scene_of_file(text, kEditedScene, sizes, file_of(request.at("source"))));
}

}  // namespace cli
