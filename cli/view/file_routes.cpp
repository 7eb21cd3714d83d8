// The routes that write files.
#include <set>

#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/files/files.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/scene/scene_difference.h"
#include "geodesic/scene/text_update.h"
#include "view/routes.h"

namespace cli {
namespace {

/// Returns the keys to store in `target`. The files that they name must be found from there too.
Json document_for(const std::filesystem::path& target, const SceneSettings& scene, Json document) {
  namespace fs = std::filesystem;
  if (scene.named_files.empty() || target.parent_path() == scene.file.parent_path()) return document;
  document[kAssetFolderKey] = fs::proximate(scene.folder, resolve_symlinks(target).parent_path()).string();
  return document;
}

/// A copy of a shipped scene gets copies of the files that lie beside it, so that it does not depend on the
/// installation.
void copy_named_files(const Workspace& workspace, const SceneSettings& scene,
                      const std::filesystem::path& target, FileTransaction& files) {
  std::set<std::filesystem::path> originals;
  for (const FileRole& named : scene.named_files) {
    // The name of a series is not itself a file.
    if (named.path.parent_path() == scene.file.parent_path() && std::filesystem::exists(named.path))
      originals.insert(named.path);
  }
  for (const std::filesystem::path& original : originals) {
    const std::filesystem::path copy = workspace.path_in_folder(target.parent_path() / original.filename());
    const std::string bytes = read_file(original, kMaxSceneBytes);
    if (!std::filesystem::exists(copy))
      files.write(copy, bytes);
    else if (std::filesystem::file_size(copy) != bytes.size() || read_file(copy, kMaxSceneBytes) != bytes)
      throw Error("{}: the scene needs a file of this name, but another exists; choose another folder",
                  copy.string());
  }
}

/// Returns the text whose comments and layout the saved file gets. It is nothing if the scene came from a
/// picture, or its file is gone or no longer JSON.
std::optional<std::string> text_to_update(const std::filesystem::path& file) {
  if (is_picture_file(file)) return std::nullopt;
  try {
    std::string text = read_scene_text(file);
    return Document(text, file.string()).root().is_object() ? std::optional(std::move(text)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Throws unless the target is new, or still holds the keys that the page last read from it.
void check_nothing_is_lost(const std::filesystem::path& target, const std::filesystem::path& source,
                           const Json& known) {
  if (!std::filesystem::exists(target)) return;
  const std::string name = target.filename().string();
  if (target != source) throw Refusal(HttpStatus::conflict, name + " exists already.");
  const std::optional<std::string> text = text_to_update(target);
  if (!text || !have_same_values(Document(*text, name).root(), known))
    throw Refusal(HttpStatus::conflict, name + " has changed on disk since it was read.");
}

geodesic::FileCallbacks export_callbacks(RunningJobs::State& state, std::vector<std::string>& warnings) {
  const auto on_progress = [&state](const geodesic::FileProgress& progress) {
    constexpr std::array kTasks = {"Rendering", "Rendering the frames", "Encoding the video"};
    state.task = kTasks.at(static_cast<std::size_t>(progress.task));
    state.done = progress.done;
  };
  return {.on_progress = on_progress,
          .on_warning = [&warnings](const std::string& text) { warnings.push_back(without_place(text)); }};
}

}  // namespace

Reply save_route(Viewer& viewer, const Json& request) {
  const Workspace& workspace = viewer.workspace;
  const std::filesystem::path target = workspace.path_in_folder(request.at("name"));
  const geodesic::Scene opened = workspace.scene_of(request);
  const SceneSettings& scene = ApiAccess::settings_of(opened);
  if (target != scene.file && !is_scene_file(target))
    throw Error("{}: the name of a scene ends in .json", target.filename().string());
  if (is_picture_file(target))
    throw Error("{}: a scene cannot be saved into a picture", target.filename().string());
  FilePlan(scene.named_files).add_output(target, "the saved scene");
  const bool is_shipped = request["source"].contains("shipped");
  const Json document = is_shipped ? request["document"] : document_for(target, scene, request["document"]);
  const std::scoped_lock lock(viewer.save_mutex);
  if (!request.value("replace", false)) check_nothing_is_lost(target, scene.file, request.at("saved"));
  const std::optional<std::string> text = text_to_update(scene.file);
  FileTransaction files;
  if (is_shipped) copy_named_files(workspace, scene, target, files);
  files.write(target, text ? updated_text(*text, scene.file.string(), document) : document.dump(2) + '\n');
  files.commit();
  return json_reply({{"source", {{"file", target.lexically_relative(workspace.folder()).string()}}},
                     {"document", document}});
}

Reply export_route(Viewer& viewer, const Json& request) {
  const std::string name = request.at("name");
  const std::vector<std::string> at_risk = viewer.workspace.files_at_risk(name);
  const std::filesystem::path target = viewer.workspace.path_in_folder(name);
  const geodesic::Scene scene = viewer.workspace.scene_of(request);
  FilePlan(ApiAccess::settings_of(scene).input_files()).add_outputs({target});
  if (!at_risk.empty() && !request.value("replace", false)) {
    throw Refusal(HttpStatus::conflict,
                  at_risk.size() == 1
                      ? at_risk[0] + " exists already."
                      : fmt::format("{} files such as {} exist already.", at_risk.size(), at_risk[0]));
  }
  return viewer.jobs.run(request.at("job"), request.at("number"), [&](RunningJobs::State& state) {
    std::vector<std::string> warnings;
    const geodesic::FileJob job = {.scene = scene,
                                   .outputs = {target},
                                   .options = viewer.options,
                                   .resume = request.value("resume", false),
                                   .callbacks = export_callbacks(state, warnings),
                                   .stop_token = state.stop.get_token()};
    job.run();
    return json_reply({{"path", target.string()}, {"warnings", warnings}});
  });
}

}  // namespace cli
