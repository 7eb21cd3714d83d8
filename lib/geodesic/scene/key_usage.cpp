#include "geodesic/scene/key_usage.h"

#include <fmt/core.h>

#include "geodesic/physics/nbody/history.h"
#include "geodesic/render/styles/flux/measurement.h"
#include "geodesic/scene/key_walk.h"

namespace geodesic::internal {
namespace {

using Rules = std::vector<UnusedKeys>;

std::vector<std::string> paths_in(const std::string& section, std::vector<std::string> keys) {
  for (std::string& key : keys) key = path_to(section, key);
  return keys;
}

Rules style_rules(const SceneSettings& scene) {
  const StyleInfo style = scene.style->info();
  std::vector<std::string> color_keys = {"jet", "overlay", "tendex"};
  for (const std::string& key : scene.world.disk->color_keys()) color_keys.push_back(path_to("disk", key));
  for (const std::string& key : scene.world.solver->color_keys())
    color_keys.push_back(path_to("solver", key));
  return {{!style.shows_sky, "only the color style shows the sky", {"sky"}},
          {!style.has_post_processing, "only the color style has post-processing", {"finish"}},
          {!style.shows_sky, "only the color style uses it", color_keys},
          {!style.shows_flux && !scene.world.disk->info().has_polarized_medium && !scene.quotes_units,
           "only the plate and flux styles, and figures, use physical units",
           {"units"},
           {"units.length"}},
          {!style.shows_sky || scene.image.samples == 1,
           "it needs the color style, and more than one sample",
           {"image.filter"}},
          {!scene.image.samples && scene.world.disk->info().has_medium,
           "adaptive sampling of a volume always uses a tent",
           {"image.filter"}},
          {!scene.has_dots(), "only a plate or a halftone has dots to print", {"print"}},
          {!style.is_camera_view,
           "only a camera's view has it",
           {"image.samples", "animation.shutter", "animation.shutter_samples"}},
          {!style.is_camera_view && !style.is_page,
           "a table holds no colours",
           {"output.color_space", "annotations"}},
          {scene.world.camera->faces().empty(), "only a cubemap camera has faces", {"output.cube_layout"}}};
}

bool has_disk(const World& world) { return world.disk->info().has_surface || world.disk->info().has_medium; }

bool has_star(const History& history) {
  return std::ranges::any_of(history.epochs, [](const Epoch& epoch) {
    Bodies bodies;
    epoch.bodies_at(epoch.times().front(), bodies);
    return !std::ranges::all_of(bodies, &Body::is_hole);
  });
}

/// Returns the rules for a solver that only imitates the bending of light.
Rules imitation_rules(const World& world) {
  if (world.solver->info().follows_geodesics) return {};
  const Viewpoint* view = world.camera->viewpoint();
  return {{view == nullptr || (view->motion == Motion::zamo && view->launch == RayLaunch::observer),
           "this solver bends light by its own keys alone",
           {"black_hole.spin", "camera.distance", "camera.hole_size"}},
          {has_disk(world), "this solver shows no disk", {"disk"}}};
}

Rules shift_rules(const World& world) {
  const Viewpoint* view = world.camera->viewpoint();
  const bool orbits_or_falls = world.black_hole.present && view != nullptr && view->motion != Motion::zamo;
  const bool has_gravity = world.system || world.has_spacetime();
  const bool moves = orbits_or_falls || (view != nullptr && view->own_velocity() != Vec3());
  return {{!has_gravity && !moves, "nothing in this scene shifts the light",
           paths_in("style", {"shifts", "doppler_color", "doppler_brightness", "gravity_color",
                              "gravity_brightness"})},
          // The preset `shifts` writes these keys into an embedded scene.
          {.applies = !world.system && !world.black_hole.present,
           .reason = "black_hole.present is false",
           .keys = {"style.gravity_color", "style.gravity_brightness"},
           .is_only_for_set = true}};
}

Rules no_hole_rules(const SceneSettings& scene) {
  const World& world = scene.world;
  if (world.black_hole.present) return {};
  const std::string reason = "black_hole.present is false";
  const Viewpoint* view = world.camera->viewpoint();
  const bool sky_follows_camera = scene.style->info().shows_sky && scene.image.channels.empty() &&
                                  scene.sky.align == SkySettings::Alignment::view && !scene.sky.anchor &&
                                  (view == nullptr || view->own_velocity() == Vec3());
  return {{true,
           reason,
           {"black_hole.spin", "solver", "camera.distance", "camera.hole_size", "camera.observer",
            "camera.launch"}},
          {has_disk(world), reason, {"disk"}},
          {sky_follows_camera, reason + ", and the sky is aligned with the view",
           paths_in("camera", {"inclination", "azimuth", "hole_longitude", "hole_latitude", "hole_tilt",
                               "position_angle", "position", "look_at", "up", "up_axis"})}};
}

Rules world_rules(const SceneSettings& scene) {
  const World& world = scene.world;
  return {{!world.has_spacetime() && scene.jet->exists(),
           "a jet needs a single hole, and a solver other than artistic",
           {"jet"}},
          {!world.system, "system.bodies is empty", {"system", "waves", "overlay", "tendex"}},
          {world.system && !has_star(*world.system->history),
           "the system has no star",
           {"system.debris", "system.settle", "system.strands", "system.stream_width", "system.strength",
            "system.seed", "overlay.star_brightness", "overlay.debris_brightness"}},
          {scene.system.strands == 0, "system.strands is 0", {"system.stream_width"}},
          {world.system.has_value() || !world.solver->info().is_exact,
           "only the reference solver gives travel times, for one hole",
           {"animation.travel_time"}},
          {world.disk->info().radiometry != Radiometry::thermal_flux,
           "only a thin disk has one",
           {"units.accretion_rate"}},
          {!world.disk->has_plunging_gas(world.black_hole.spin),
           "disk.inner_radius is not inside the ISCO",
           {"disk.plunging"}},
          {.applies = world.disk->surface_look().is_chequered(),
           .reason = "disk.pattern is chequer",
           .keys = paths_in("disk", {"temperature", "temperature_law", "colors", "streaks", "streak_scale",
                                     "shear", "seed"}),
           .is_only_for_set = true},
          {!scene.units.mass, "units.mass is not given", {"units.distance", "units.accretion_rate"}}};
}

/// The keys that shape a measurement in janskys. A scene may well hold them while it is tried in another
/// style.
Rules measurement_rules(const SceneSettings& scene) {
  const World& world = scene.world;
  const bool shows_flux = scene.style->info().shows_flux;
  const MassUnit* unit = world.disk->mass_unit();
  return {{.applies = !shows_flux,
           .reason = "only the plate and flux styles measure light",
           .keys = {"image.stokes", "image.frequencies", "disk.beam"},
           .is_only_for_set = true},
          {!shows_flux || !measures_janskys(world, scene.units),
           "it only changes light that is measured in janskys",
           {"disk.atmosphere", "disk.color_correction"}},
          {.applies = !shows_flux && !scene.quotes_units && (unit == nullptr || !unit->total_flux),
           .reason = "nothing is measured in janskys",
           .keys = {"units.distance"},
           .is_only_for_set = true}};
}

Rules time_rules(SceneSettings scene) {
  scene.world.clock.runs = true;  // Any scene becomes a film with --frames.
  const bool ignores_clock =
      (!scene.follows_clock() && scene.annotations.labels.empty()) || scene.world.disk->dumps() != nullptr;
  const bool falls =
      std::ranges::any_of(scene.animation.tracks, [](const Track& track) { return track->reads_camera(); });
  const bool has_sound_track =
      std::ranges::any_of(scene.animation.tracks, [](const Track& track) { return track->follows_sound(); });
  return {{ignores_clock,
           "nothing in this scene moves with the clock",
           {"animation.start", "animation.travel_time"}},
          {ignores_clock && !falls, "nothing in this scene moves with the clock", {"animation.speed"}},
          {!scene.follows_clock() && scene.animation.tracks.empty(),
           "nothing in this scene moves",
           {"animation.shutter", "animation.shutter_samples"}},
          {scene.animation.shutter == 0, "animation.shutter is 0", {"animation.shutter_samples"}},
          {!scene.sound.audio.is_named(), "there is no sound.file", {"sound"}},
          {!has_sound_track, "no track follows the sound", {"sound.gate"}}};
}

/// Hiding a layer is a way to keep its keys for later, so only a change to them is a mistake.
Rules hidden_layer_rules(const SkySettings& sky) {
  Rules rules;
  for (std::size_t i = 0; i < sky.layers.size(); ++i) {
    const std::string layer = fmt::format("sky.layers.{}", i);
    rules.push_back({.applies = !sky.shows(i),
                     .reason = "its layer is not shown",
                     .keys = {layer},
                     .except = paths_in(layer, {"visible", "name"}),
                     .is_only_for_set = true});
    const LayerKeys& keys = keys_of(sky.layers[i]);
    rules.push_back({.applies = keys.opacity == 0 && keys.blend != BlendMode::factors,
                     .reason = "its layer's opacity is 0",
                     .keys = {layer},
                     .except = paths_in(layer, {"opacity", "blend", "name"}),
                     .is_only_for_set = true});
  }
  return rules;
}

}  // namespace

bool is_within(const std::string& path, const std::string& outer) {
  return (path + '.').starts_with(outer + '.');
}

KeyUsage::KeyUsage(const SceneSettings& scene) {
  for_each_key(scene, [&](const std::string& path, const Field& field) {
    const bool orients_st_map = path == "sky.align" && scene.image.has_channel(ImageSettings::kStMap);
    if (!field.unused_because.empty() && !orients_st_map) add({true, field.unused_because, {path}});
  });
  for (const Rules& rules :
       {style_rules(scene), world_rules(scene), measurement_rules(scene), no_hole_rules(scene),
        imitation_rules(scene.world), shift_rules(scene.world), time_rules(scene),
        hidden_layer_rules(scene.sky), scene.style->unused_keys(scene)}) {
    for (const UnusedKeys& rule : rules) add(rule);
  }
}

void KeyUsage::add(const UnusedKeys& rule) {
  if (!rule.applies) return;
  for (const std::string& key : rule.keys) rules_.emplace(key, rule);
}

// The outermost rule gives the best reason, and one that always warns goes before one that is only for --set.
std::optional<UnusedKeys> KeyUsage::find(const std::string& path) const {
  std::optional<UnusedKeys> found;
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('.', end + 1);
    const auto [first, last] = rules_.equal_range(path.substr(0, end));
    for (auto entry = first; entry != last; ++entry) {
      const UnusedKeys& rule = entry->second;
      if (std::ranges::any_of(rule.except, std::bind_front(is_within, path))) continue;
      if (!rule.is_only_for_set) return rule;
      if (!found) found = rule;
    }
  }
  return found;
}

}  // namespace geodesic::internal
