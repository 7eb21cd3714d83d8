// Writes a scene as JSON, with the derived quantities that the command `info` prints.
#include "geodesic/base/files/files.h"
#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/physics/nbody/history.h"
#include "geodesic/physics/simulation/dump.h"
#include "geodesic/physics/spacetime/shadow.h"
#include "geodesic/render/camera/viewpoint.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

Json resolved(SceneSettings scene) {
  scene = with_original_keys(std::move(scene));
  Json root = {{"version", kSceneVersion}};
  for (const Section& section : sections_of(scene)) root[section.key] = json_of(section);
  return root;
}

/// Returns the scene as a file in `folder` must hold it, for its paths to lead to the same files.
Json resolved_in(const SceneSettings& scene, const std::filesystem::path& folder) {
  Json root = resolved(scene);
  if (scene.named_files.empty()) return root;
  root[kAssetFolderKey] = std::filesystem::proximate(std::filesystem::absolute(scene.folder / "."),
                                                     std::filesystem::absolute(folder / "."))
                              .string();
  return root;
}

Json shadow_of(const World& world) {
  const ShadowExtent shadow = shadow_extent(world.black_hole.spin, world.camera->inclination);
  return {{"left", shadow.left},
          {"right", shadow.right},
          {"top", shadow.top},
          {"bottom", -shadow.top},
          {"mean_radius", sqrt(shadow.area / kPi)}};
}

Json disk_of(const World& world) {
  const Annulus annulus = world.annulus();
  const PageThorne emission(world.black_hole.spin);
  // The position of a maximum is known to only half as many digits as its value.
  constexpr double kPeakDigits = 1e6;
  return {{"inner_radius", annulus.inner_radius},
          {"outer_radius", annulus.outer_radius},
          {"peak_radius", round(emission.peak_radius() * kPeakDigits) / kPeakDigits},
          {"f_max", emission.peak_flux()}};
}

Json sound_of(const SceneSettings& scene) {
  const AudioFeatures& features = *scene.sound.features;
  Json facts = {{"duration", features.duration()},
                {"tempo", features.rhythm().tempo},
                {"confidence", features.rhythm().confidence},
                {"onsets", Json::array()}};
  for (const Onset& onset : features.rhythm().onsets)
    facts["onsets"].push_back(round(onset.time * 1000) / 1000);
  for (const auto& [signal, name] : audio_signals())
    facts["signals"][name] = features.signal(signal, scene.animation.seconds() + scene.sound.offset);
  return facts;
}

Json dump_of(const DumpSeries& series) {
  const DumpHeader& header = series.current->header();
  return {{"file", series.paths->at(series.index).filename().string()},
          {"time", header.time},
          {"cells", header.grid.size},
          {"metric", header.grid.funky ? "FMKS" : "MKS"},
          {"outer_radius", header.grid.outer_radius},
          {"adiabatic_index", header.adiabatic_index}};
}

Json derived(const SceneSettings& scene) {
  const double spin = scene.world.black_hole.spin;
  Json facts = {{"horizon", horizon_radius(spin)},
                {"photon_orbit", photon_orbit_radius(spin)},
                {"isco", isco_radius(spin)},
                {"shadow", shadow_of(scene.world)},

                {"pixel_size", scene.world.camera->frame(scene.image.width, scene.image.height).pixel_size}};
  if (!scene.style->info().is_page) facts["size"] = {scene.frame().width, scene.frame().height};
  if (scene.world.disk->info().has_surface) facts["disk"] = disk_of(scene.world);
  if (const DumpSeries* series = scene.world.disk->dumps()) facts["dump"] = dump_of(*series);
  if (const auto angle = scene.units.microarcseconds_per_m()) facts["microarcseconds_per_m"] = *angle;
  if (const Viewpoint* view = scene.world.camera->viewpoint();
      view != nullptr && !scene.animation.tracks.empty())
    facts["camera"] = {
        {"distance", view->radius()}, {"inclination", view->inclination}, {"azimuth", view->azimuth}};
  if (scene.animation.is_film()) facts["clock"] = scene.world.clock.now;
  if (const auto frames = scene.animation.frame_count()) facts["frames"] = *frames;
  if (const auto& system = scene.world.system) {
    for (const char* key : {"horizon", "photon_orbit", "isco", "shadow"}) facts.erase(key);
    facts["system"] = {{"duration", system->history->duration}, {"events", Json::array()}};
    for (const Event& event : system->history->events)
      facts["system"]["events"].push_back(
          {{"time", event.time}, {"event", name_of(event.kind)}, {"description", event.description()}});
  }
  if (scene.sound.features) facts["sound"] = sound_of(scene);
  return facts;
}

}  // namespace

std::string scene_json(const SceneSettings& scene) { return resolved(scene).dump(-1, ' ', true); }

std::string scene_json_for(const SceneSettings& scene, const std::filesystem::path& file) {
  return resolved_in(scene, resolve_symlinks(file).parent_path())
      .dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string portable_given_json(const SceneSettings& scene) {
  Json root = scene.source.given_json ? Json::parse(scene.source.given_json()) : resolved(scene);
  root.erase(kAssetFolderKey);
  if (!scene.named_files.empty())
    root[kAssetFolderKey] =
        std::filesystem::weakly_canonical(std::filesystem::absolute(scene.folder / ".")).string();
  return root.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string without_asset_folder(const std::string& text) {
  Json scene = Json::parse(text, nullptr, false);
  return scene.is_object() && scene.erase(kAssetFolderKey) > 0 ? scene.dump(-1, ' ', true) : text;
}

std::string indented_scene_json(const SceneSettings& scene) {
  Json root = resolved_in(scene, {});
  if (root.value(kAssetFolderKey, "") == ".") root.erase(kAssetFolderKey);
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string scene_info(const SceneSettings& scene) {
  return Json{{"scene", resolved(scene)}, {"derived", derived(scene)}}.dump(2) + '\n';
}

}  // namespace geodesic::internal
