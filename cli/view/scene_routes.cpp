// The routes that open, describe and change scenes.
#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/shell_word.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/scene/assets.h"
#include "geodesic/scene/key_descriptions.h"
#include "geodesic/scene/key_error.h"
#include "geodesic/scene/overrides.h"
#include "geodesic/scene/scene_difference.h"
#include "geodesic/scene/shipped_scenes.h"
#include "view/routes.h"

namespace cli {
namespace {

Json facts_of(const geodesic::Scene& scene) {
  const SceneSettings& settings = ApiAccess::settings_of(scene);
  const Animation& animation = settings.animation;
  const StyleInfo style = settings.style->info();
  Json facts = {{"resolved", Json::parse(scene.to_json())},
                {"unused", unused_key_reasons(settings)},
                {"warnings", Json::array()},
                {"size", style.is_page ? Json() : Json{settings.frame().width, settings.frame().height}},
                {"isCameraView", style.is_camera_view},
                {"isTransparent", has_transparent_background(settings)},
                {"frames", animation.frame_count().value_or(0)},
                {"fps", animation.fps},
                {"layerNames", settings.sky.layer_names()},
                {"namedFiles", Json::array()}};
  for (const FileRole& file : settings.named_files) facts["namedFiles"].push_back(file.path.string());
  for (const auto& warnings : {asset_warnings(settings), scene.warnings()}) {
    for (const std::string& warning : warnings) facts["warnings"].push_back(without_place(warning));
  }
  return facts;
}

}  // namespace

Reply start_route(Viewer& viewer, const Json& /*request*/) {
  const Workspace& workspace = viewer.workspace;
  return json_reply({{"source", workspace.first_source()},
                     {"folder", workspace.folder().string()},
                     {"set", viewer.first_assignments}});
}

Reply open_route(Viewer& viewer, const Json& request) {
  return json_reply(viewer.workspace.document_of(request.at("source")));
}

Reply stamps_route(Viewer& /*viewer*/, const Json& request) {
  Json stamps = Json::array();
  for (const std::string& file : request.at("files").get<std::vector<std::string>>()) {
    std::error_code absent;
    stamps.push_back(
        std::to_string(std::filesystem::last_write_time(file, absent).time_since_epoch().count()));
  }
  return json_reply(stamps);
}

Reply gallery_route(Viewer& /*viewer*/, const Json& /*request*/) {
  Json scenes = Json::array();
  for (const std::string& name : shipped_scene_names())
    scenes.push_back({{"name", name}, {"summary", shipped_scene_summary(name)}});
  return json_reply(scenes);
}

Reply schema_route(Viewer& /*viewer*/, const Json& request) {
  const geodesic::Scene scene =
      geodesic::Scene::parse(Json{{"units", {{"length", request.at("length")}}}}.dump());
  return json_reply(key_descriptions(ApiAccess::settings_of(scene)));
}

// A scene with an error is still returned, because some changes take two steps, such as a type and then its
// file.
Reply edit_route(Viewer& viewer, const Json& request) {
  Document document(request.at("document").dump(), kEditedScene);
  if (!document.root().is_object()) document.fail("", "a scene is an object in { }");
  for (const Override& change : overrides_of(request.at("set"))) apply_override(change, document);
  Json reply = {{"source", request.at("source")}, {"document", document.root()}};
  try {
    reply["facts"] = facts_of(viewer.workspace.scene_of(reply));
  } catch (const KeyError& error) {
    reply["error"] = {{"path", error.path()}, {"cause", error.cause()}};
  } catch (const Error& error) {
    reply["error"] = {{"path", ""}, {"cause", without_place(error.what())}};
  }
  return json_reply(reply);
}

Reply command_route(Viewer& viewer, const Json& request) {
  const Workspace& workspace = viewer.workspace;
  const Json& source = request.at("source");
  const std::filesystem::path file = workspace.file_of(source);
  const std::vector<std::string> sets =
      assignments_between(workspace.document_of(source), request.at("document"));
  const geodesic::Scene wanted = workspace.scene_of({{"source", source}, {"document", request["document"]}});
  if (geodesic::open_scene(file, sets).to_json() != wanted.to_json())
    throw Error("{} differs from this scene in ways that --set cannot express; save the scene first",
                file.string());
  std::string command = "render-blackhole " + shell_word(source.value("shipped", file.string()));
  for (const std::string& assignment : sets) command += " --set " + shell_word(assignment);
  if (request.contains("size"))
    command +=
        fmt::format(" --size {}x{}", request["size"].at(0).get<int>(), request["size"].at(1).get<int>());
  return json_reply(command + " -o " + shell_word(request.at("output").get<std::string>()));
}

}  // namespace cli
