// Converts the editor's layers that lie in one direction: `galaxy`, `sun`, `planet` and `sprite`.
#include "geodesic/base/math/point.h"
#include "geodesic/scene/editor/converters.h"

namespace geodesic::internal {
namespace {

/// The editor draws a sun, a planet or a sprite on a square at this distance, where the sky is at 1.
constexpr double kQuadDistance = 0.96;

void read_placed_keys(EditorLayer& from, const char* default_destination, Point direction, LayerKeys& layer) {
  read_common_keys(from, default_destination, layer);
  layer.longitude = from.angle("dirLonDeg", direction.x);
  layer.latitude = from.angle("dirLatDeg", direction.y);
  // The editor stores these for every layer, but they do nothing to one of these.
  from.ignore({"locked", "hdrMultiplier", "hdrPower"});
}

std::string hex_color_in(EditorLayer& from, const std::string& key, const Srgb& fallback) {
  Srgb color = from.color(key, fallback).rgb;
  for (double& part : color) part = std::min(part, 1.0);
  return hex_of(color);
}

/// Returns the roll at which a galaxy without spin lies. Near the poles, the editor measures from another
/// axis.
double roll_of_unspun_galaxy(const LayerKeys& layer) {
  const Axes axes = axes_facing(layer.longitude, layer.latitude);
  const Vec3 right = cross(abs(axes.forward.y) > 0.99 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, axes.forward);
  return round(1e6 * atan2(dot(right, axes.up), dot(right, axes.right)) / kDegree) / 1e6;
}

/// The editor's galaxy is a cloud of points, so its brightness follows their number and size, and its area.
double galaxy_brightness(EditorLayer& from, double size) {
  const double light = std::max(from.number("numStars", 14000), 0.0) * square(from.number("starSize", 2));
  const double usual = 14000 * square(2 / 0.45);
  return std::clamp(sqrt(light / (usual * std::max(square(size), 1e-12))), 0.4, 2.0);
}

void read_ring_keys(EditorLayer& from, PlanetLayer& layer) {
  const double amount = from.share("ringAmount", 0);
  const double inner = from.number("ringInner", 1.45);
  const double outer = from.number("ringOuter", 2.2);
  const double tilt = from.number("ringTiltDeg", 22);
  const std::string color = hex_color_in(from, "ringColor", {0.78, 0.7, 0.58});
  layer.tilt = 0;
  if (amount == 0 || outer <= inner) return;
  layer.rings = amount;
  layer.ring_color = color;
  layer.ring_radii[0] = std::clamp(inner, 1.0, 7.0);
  layer.ring_radii[1] = std::max(outer, layer.ring_radii[0] + 0.01);
  // The editor always shows the rings from above, and never quite edge-on.
  const double opening = std::max(sincos_degrees(std::remainder(tilt, 360)).sin, 0.06);
  layer.tilt = std::min(atan2(opening, sqrt(std::max(1 - square(opening), 0.0))) / kDegree, 90.0);
}

}  // namespace

SkyLayer converted_galaxy(EditorLayer& from) {
  GalaxyLayer layer;
  read_placed_keys(from, "one", {0, 25}, layer);
  // The editor's galaxy adds its stars, but its dust darkens what lies behind.
  replace_factors(layer, BlendFactor::one, BlendFactor::one, BlendMode::normal);
  layer.seed = from.seed("seed", 1);
  const double size = from.number("apparentSize", 0.45);
  layer.size = degrees_of_tangent(1.15 * size);  // Our galaxy fades out well within its radius.
  layer.brightness = galaxy_brightness(from, size);
  const double tilt = from.angle("tiltDeg", 55);
  const double folded_tilt = std::remainder(tilt, 180);
  layer.tilt = abs(folded_tilt);
  layer.roll = std::remainder(
      roll_of_unspun_galaxy(layer) - from.angle("spinDeg", 0) + (folded_tilt < 0 ? 180 : 0), 360);
  layer.arms = std::max(from.integer("arms", 2), 1);
  // The editor's arms wind clockwise, unless the galaxy is seen from its other side.
  layer.windings = from.number("windings", 1.2) * (abs(tilt) > 90 ? 1 : -1);
  layer.bulge = 0.64 * from.number("bulgeSize", 0.25) * sqrt(std::max(from.number("coreGlow", 1), 0.1));
  layer.dust = from.share("dust", 0.5);
  layer.core_temperature = from.number("bulgeKelvin", 4200);
  layer.arm_temperature = from.number("armKelvin", 9500);
  return layer;
}

SkyLayer converted_sun(EditorLayer& from) {
  constexpr double kDiscShare = 0.32;  // This is the disc's radius over half the side of the editor's square.
  SunLayer layer;
  read_placed_keys(from, "one_minus_src_alpha", {-40, 15}, layer);
  replace_premultiplied_factors(layer);
  layer.seed = from.seed("seed", 3);
  layer.roll = from.angle("rotationDeg", 0);
  layer.size = degrees_of_tangent(kDiscShare * from.number("apparentSize", 0.12) / kQuadDistance);
  layer.brightness = 0.9;
  layer.temperature = from.number("kelvin", 5800);
  layer.limb_darkening = 1 - square(1 - from.share("limbDarkening", 0.6));
  layer.granulation = from.share("granulation", 0.35);
  // Our one corona stands for the editor's corona and its wider glow. The first is in linear light, hence the
  // square.
  const double extent = std::clamp(from.number("coronaExtent", 1.4), 0.0, 4.0);
  const double glow = from.share("glow", 0.5);
  layer.corona = square(1.6 * glow + 0.3 * from.share("corona", 0.7) * extent);
  if (layer.corona > 0) layer.corona_size = glow > 0 ? 4.5 : 2 + extent / 2;
  return layer;
}

SkyLayer converted_planet(EditorLayer& from) {
  PlanetLayer layer;
  read_placed_keys(from, "one_minus_src_alpha", {30, -10}, layer);
  replace_premultiplied_factors(layer);
  layer.seed = from.seed("seed", 7);
  layer.roll = from.angle("rotationDeg", 0);
  layer.color = hex_color_in(from, "baseColor", {0.16, 0.3, 0.5});
  layer.second_color = hex_color_in(from, "secondColor", {0.75, 0.68, 0.55});
  layer.bands = sqrt(from.share("banding", 0));
  layer.phase = 58;
  layer.brightness = 0.8;  // The editor shades in screen values, which makes the lit side darker.
  layer.light_angle = from.angle("lightAngleDeg", 25);
  layer.atmosphere = std::clamp(6 * from.number("atmosphereWidth", 0.08), 0.0, 1.0);
  const std::string haze = hex_color_in(from, "atmosphereColor", {0.4, 0.65, 1});
  if (layer.atmosphere > 0) layer.atmosphere_color = haze;
  read_ring_keys(from, layer);
  const double globe_share = layer.rings > 0 ? 0.94 / layer.ring_radii[1] : 0.84;
  layer.size = degrees_of_tangent(globe_share * from.number("apparentSize", 0.1) / kQuadDistance);
  return layer;
}

SkyLayer converted_sprite(EditorLayer& from, const PictureFinder& find_picture) {
  SpriteLayer layer;
  read_placed_keys(from, "one", {0, 0}, layer);
  layer.roll = from.angle("rotationDeg", 0);
  layer.aspect = from.number("aspect", 1);
  layer.size = degrees_of_tangent(*layer.aspect * from.number("apparentSize", 0.15) / kQuadDistance);
  const std::string texture = from.text("texture", "default.png");
  layer.visible = layer.visible && !texture.empty();
  layer.picture = converted_texture(from, "texture", texture, find_picture);
  if (is_opaque(layer.picture)) replace_factors(layer, BlendFactor::one, BlendFactor::one, BlendMode::add);
  replace_straight_alpha_factors(layer);
  from.ignore({"seed"});
  return layer;
}

}  // namespace geodesic::internal
