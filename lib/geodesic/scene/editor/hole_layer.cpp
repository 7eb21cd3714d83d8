// Converts the editor's layer `blackhole` to a physical hole without spin, with a thin disk of the same look.
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/physics/emitters/thin_disk.h"
#include "geodesic/render/camera/equirectangular_camera.h"
#include "geodesic/render/styles/color/color_style.h"
#include "geodesic/scene/editor/converters.h"

namespace geodesic::internal {
namespace {

EquirectangularCamera camera_facing_hole(EditorLayer& from, bool has_disk) {
  EquirectangularCamera camera;
  camera.hole_longitude = from.angle("dirLonDeg", 0);
  camera.hole_latitude = from.angle("dirLatDeg", 0);
  camera.hole_size = std::max(from.number("apparentSize", 0.05), 0.005) / kDegree;
  if (has_disk) {
    // A positive tilt turns the disk's axis downwards in the editor, and an inclination turns ours upwards.
    const double tilt = from.angle("discTiltDeg", 100);
    camera.inclination = abs(tilt);
    camera.hole_tilt = std::remainder(from.angle("discSpinDeg", 0) + (tilt > 0 ? 180 : 0), 360);
  }
  from.clamp_to_ranges(camera.fields());
  return camera;
}

/// Converts a radius of the disk from shadow radii to masses. The editor paints its disk on a flat square,
/// where a radius sets the tangent of an angle. In our disk it sets about the sine.
double disk_radius_of(double shadow_radii, double hole_size) {
  return std::sqrt(27.0) * shadow_radii / sqrt(1 + square(shadow_radii * hole_size * kDegree));
}

/// The editor's disk is about equally bright at every radius. Its colour is that of `discKelvin` only where
/// the gas comes straight at the camera from the inner edge, and elsewhere that of cooler gas.
ThinDisk converted_disk(EditorLayer& from, double hole_size, double amount, double doppler) {
  ThinDisk disk;
  disk.inner_radius = std::clamp(disk_radius_of(from.number("discInner", 1.7), hole_size), 6.0, 1e5);
  disk.outer_radius =
      std::max(disk_radius_of(from.number("discOuter", 3.6), hole_size), *disk.inner_radius + 1);
  disk.look = {.temperature = std::max(from.number("discKelvin", 4500) * (0.52 - 0.14 * doppler), 1000.0),
               .temperature_law = TemperatureLaw::uniform,
               .brightness = 0.3 * amount,
               .fade = 0.8,
               .streaks = 0.15,
               .seed = from.seed("seed", 0)};
  from.clamp_to_ranges(disk.fields());
  return disk;
}

/// The editor paints a ring of light at 1.16 times the shadow's radius. Two circular masks cut it from a flat
/// colour.
NebulaLayer painted_ring(double amount, const EquirectangularCamera& camera) {
  NebulaLayer ring;
  ring.name = "photon ring";
  ring.solid = true;
  ring.colors = {{0, "#ffd999"}};
  ring.noise.octaves = 1;
  ring.noise.warp = 0;
  ring.brightness = amount;
  ring.longitude = camera.hole_longitude;
  ring.latitude = camera.hole_latitude;
  for (const bool is_inner : {false, true}) {
    CircleMask circle;
    circle.invert = is_inner;
    circle.radius = std::min((is_inner ? 1.08 : 1.24) * *camera.hole_size, 180.0);
    circle.feather = 0.08 * *camera.hole_size;
    ring.masks.emplace_back(circle);
  }
  return ring;
}

}  // namespace

std::optional<SkyLayer> add_converted_hole(EditorLayer& from, SceneSettings& scene) {
  const double amount = from.share("discAmount", 0.8);
  const EquirectangularCamera camera = camera_facing_hole(from, amount > 0);
  scene.world.black_hole.present = true;
  scene.world.camera = camera;
  scene.world.disk = NoDisk();
  ColorStyle style;
  style.tone_map = find_tone_map("none");
  style.strengths.gravity_color = style.strengths.gravity_brightness = 0;
  if (amount > 0) {
    const double doppler = from.share("discDoppler", 0.5);
    const ThinDisk disk = converted_disk(from, *camera.hole_size, amount, doppler);
    scene.world.disk = disk;
    style.strengths.doppler_color = doppler;
    // A cooler blackbody brightens more steeply with the shift, while the editor's gas does not.
    style.strengths.doppler_brightness = doppler * std::min(disk.look.temperature / 3500, 1.0);
  }
  from.clamp_to_ranges(style.fields());
  scene.style = style;
  from.ignore({"name", "locked", "seed", "sourceBlendFactor", "destBlendFactor", "hdrMultiplier", "hdrPower",
               "discInner", "discOuter", "discTiltDeg", "discSpinDeg", "discKelvin", "discDoppler"});
  const double ring = from.share("photonRing", 0.7);
  if (ring == 0) return std::nullopt;
  return painted_ring(ring, camera);
}

}  // namespace geodesic::internal
