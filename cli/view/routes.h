// The requests that the viewer's page makes. They are private to one release.
#pragma once

#include "geodesic/base/core/frame_cache.h"
#include "view/running_jobs.h"
#include "view/workspace.h"

namespace cli {

/// What all requests share. The scene that is being edited is not here: the page sends it with each request.
struct Viewer {
  Workspace workspace;
  geodesic::Options options;
  std::vector<std::string> first_assignments;  ///< Those of `--set` and `--size`.
  RunningJobs jobs = {};
  /// Keeps the sky and the textures from one draft to the next. Exact pictures never use it.
  FrameCache draft_cache = {};
  std::mutex draft_mutex = {};
  std::mutex save_mutex = {};
};

/// Answers a request whose body is a JSON object. page/server.js gives the members of each request and reply.
Reply handle_request(Viewer& viewer, const std::string& route, const std::string& body);

Reply json_reply(const Json& value);

// These are in scene_routes.cpp.
Reply start_route(Viewer& viewer, const Json& request);
Reply open_route(Viewer& viewer, const Json& request);
Reply stamps_route(Viewer& viewer, const Json& request);
Reply gallery_route(Viewer& viewer, const Json& request);
Reply schema_route(Viewer& viewer, const Json& request);
Reply edit_route(Viewer& viewer, const Json& request);
Reply command_route(Viewer& viewer, const Json& request);

// These are in picture_routes.cpp.
Reply render_route(Viewer& viewer, const Json& request);
Reply ray_route(Viewer& viewer, const Json& request);

// These are in file_routes.cpp.
Reply save_route(Viewer& viewer, const Json& request);
Reply export_route(Viewer& viewer, const Json& request);

}  // namespace cli
