#include "view/routes.h"

namespace cli {
namespace {

Reply progress_route(Viewer& viewer, const Json& request) {
  const auto job = viewer.jobs.find(request.at("job"));
  return json_reply(job ? Json{{"done", job->done.load()}, {"task", job->task.load()}} : Json());
}

Reply cancel_route(Viewer& viewer, const Json& request) {
  const auto job = viewer.jobs.find(request.at("job"));
  if (job && job->number <= request.at("number").get<std::int64_t>()) job->stop.request_stop();
  return json_reply({});
}

}  // namespace

Reply json_reply(const Json& value) {
  return {.type = "application/json", .body = value.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Reply handle_request(Viewer& viewer, const std::string& route, const std::string& body) {
  static const std::map<std::string, Reply (*)(Viewer&, const Json&)> kRoutes = {
      {"start", start_route},     {"open", open_route},     {"stamps", stamps_route},
      {"gallery", gallery_route}, {"schema", schema_route}, {"edit", edit_route},
      {"command", command_route}, {"render", render_route}, {"ray", ray_route},
      {"save", save_route},       {"export", export_route}, {"progress", progress_route},
      {"cancel", cancel_route}};
  const auto found = kRoutes.find(route);
  if (found == kRoutes.end()) throw Refusal(HttpStatus::not_found, "The viewer has no such route.");
  try {
    return found->second(viewer, Document(body, "the request").root());
  } catch (const geodesic::Cancelled&) {
    return {.status = HttpStatus::no_content};
  } catch (const Json::exception& error) {
    throw Refusal(HttpStatus::bad_request, std::string("the request is malformed: ") + error.what());
  }
}

}  // namespace cli
