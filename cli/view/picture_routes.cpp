// The routes that render a picture and trace one of its rays.
#include "geodesic/api/impl/access.h"
#include "geodesic/api/trace.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/jobs/files/result_warnings.h"
#include "geodesic/jobs/rendering/draft.h"
#include "geodesic/jobs/rendering/midplane_scene.h"
#include "geodesic/jobs/runs/frame_steps.h"
#include "view/routes.h"

namespace cli {
namespace {

/// The path of a ray is followed out to this radius, in M.
constexpr double kPathRadius = 400;

geodesic::Picture render_draft(Viewer& viewer, geodesic::Job job) {
  job.scene = ApiAccess::scene_of(draft_of(ApiAccess::settings_of(job.scene)));
  const std::scoped_lock lock(viewer.draft_mutex);
  if (job.stop_token.stop_requested()) throw geodesic::Cancelled();
  viewer.draft_cache.forget_last_keys();
  return ApiAccess::run_job(job, &viewer.draft_cache);
}

Reply picture_reply(const geodesic::Picture& picture, int threads) {
  const Rendering& rendering = ApiAccess::rendering_of(picture);
  std::vector<std::string> warnings = picture.warnings();
  for (const auto& more : {result_warnings(rendering),
                           display_warnings(rendering, *image_format_of("screen.png"), "the picture")})
    warnings.insert(warnings.end(), more.begin(), more.end());
  if (picture.failed_rays() > 0) warnings.push_back(failure_message(rendering, {}));
  warnings.resize(std::min<std::size_t>(warnings.size(), 10));
  Reply reply = {.type = "image/png"};
  with_threads(choose_threads(threads), [&] { reply.body = png_for_screen(rendering); });
  reply.headers["Picture-Facts"] = Json{{"pixelHash", picture.pixel_hash()}, {"warnings", warnings}}.dump(
      -1, ' ', true, Json::error_handler_t::replace);
  return reply;
}

Json ray_json(const geodesic::RayResult& ray) {
  constexpr std::array kFates = {"horizon", "disk", "sky", "failed"};
  return {{"fate", kFates.at(static_cast<std::size_t>(ray.fate))},
          {"order", ray.order},
          {"radius", ray.radius},
          {"shift", ray.shift}};
}

/// Returns the path of the ray, and the sizes of what it passes, in the scene's unit of length.
Json path_json(const geodesic::Scene& scene, geodesic::Ray ray, const geodesic::Options& options) {
  const SceneSettings& settings = ApiAccess::settings_of(scene);
  const World& world = settings.world;
  if (!world.has_spacetime() || !world.solver->info().is_exact) return nullptr;
  const double unit = settings.units.length_in_m();
  const Annulus disk = world.disk->midplane(world.black_hole.spin);
  return {{"points", geodesic::trace_paths(scene, {ray}, kPathRadius / unit, options).front().points},
          {"cameraAzimuth", world.camera->azimuth},
          {"horizon", Json::parse(scene.info())["derived"]["horizon"].get<double>() / unit},
          {"disk", {disk.inner_radius / unit, disk.outer_radius / unit}}};
}

}  // namespace

Reply render_route(Viewer& viewer, const Json& request) {
  return viewer.jobs.run(request.at("job"), request.at("number"), [&](RunningJobs::State& state) {
    const geodesic::Job job = {.scene = viewer.workspace.scene_of(request),
                               .options = viewer.options,
                               .on_progress = [&](double done) { state.done = done; },
                               .stop_token = state.stop.get_token()};
    return picture_reply(request.value("draft", false) ? render_draft(viewer, job) : job.run(),
                         viewer.options.threads);
  });
}

Reply ray_route(Viewer& viewer, const Json& request) {
  const geodesic::Scene scene = viewer.workspace.scene_of(request);
  const Frame frame = ApiAccess::settings_of(scene).frame();
  const auto pixel_along = [&](std::size_t axis, int count) {
    return static_cast<int>(std::clamp(request.at("point").at(axis).get<double>() * count, 0.0, count - 1.0));
  };
  const std::array pixel = {pixel_along(0, frame.width), pixel_along(1, frame.height)};
  const geodesic::Ray ray = geodesic::pixel_center(scene, pixel[0], pixel[1]);
  Json reply = {{"pixel", pixel},
                {"ray", ray_json(geodesic::trace(scene, {ray}, viewer.options).front())},
                {"path", path_json(scene, ray, viewer.options)}};
  if (const auto flattened = with_midplane_as_disk(ApiAccess::settings_of(scene)))
    reply["midplane"] =
        ray_json(geodesic::trace(ApiAccess::scene_of(*flattened), {ray}, viewer.options).front());
  return json_reply(reply);
}

}  // namespace cli
