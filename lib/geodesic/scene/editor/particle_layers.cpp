// Converts the editor's layers `points` and `billboards`.
#include <fmt/core.h>

#include "geodesic/scene/editor/converters.h"

namespace geodesic::internal {
namespace {

/// The editor keeps a particle with a chance that is the square of its mask's value.
std::vector<Mask> read_mask_keys(EditorLayer& from) {
  NoiseMask mask;
  mask.seed = from.seed("maskSeed", 1);
  mask.noise = read_noise_keys(from, "mask", {.scale = 1, .octaves = 1});
  mask.noise.warp *= abs(mask.noise.scale);
  mask.low = std::min(from.share("maskThreshold", 0), 0.999);
  mask.high = 1;
  mask.power = 2 / std::max(from.number("maskPower", 1), 1e-3);
  return from.flag("maskEnabled", false) ? std::vector<Mask>{mask} : std::vector<Mask>();
}

/// Reads what points and billboards share, and returns their two colours as a ramp.
std::vector<EditorStop> read_particle_keys(EditorLayer& from, const Srgb& default_far, ParticleKeys& layer) {
  read_common_keys(from, "one", layer);
  layer.seed = from.seed("seed", 0);
  layer.masks = read_mask_keys(from);
  layer.brightness = from.number("hdrMultiplier", 1);
  layer.distance_power = from.number("hdrPower", 1);
  const EditorColor near = from.color("nearColor", {1, 1, 1});
  const EditorColor far = from.color("farColor", default_far);
  if (reads_alpha(layer)) {
    layer.alphas = {near.alpha, far.alpha};
    layer.factors.alpha_scale = layer.brightness;
  }
  return {{0, near}, {1, far}};
}

std::vector<EditorStop> blackbody_ramp(double coolest, double hottest) {
  constexpr int kSteps = 8;
  std::vector<EditorStop> ramp;
  for (int step = 0; step <= kSteps; ++step) {
    const double at = static_cast<double>(step) / kSteps;
    ramp.push_back({at, {screen_color_of(linear_mix(coolest, hottest, at))}});
  }
  return ramp;
}

/// Returns the diameter, in a panorama's pixels, of the dot that holds as much light as one of the editor's
/// points. The editor measures those on a cube face as high as the panorama, whose pixels are about half as
/// wide, and it fades their outermost pixel. The line is a fit to its exports, for sizes from 1 to 10.
double dot_size_of(int point_size) { return 0.52 * point_size - 0.31; }

/// Turns a palette into a ramp of flat steps, each as wide as its colour's weight.
std::vector<EditorStop> ramp_of_palette(const std::vector<EditorStop>& palette, ParticleKeys& layer) {
  double total = 0;
  for (const EditorStop& entry : palette) total += entry.at;
  if (total == 0) return {palette.front()};
  std::vector<EditorStop> ramp;
  double sum = 0;
  double alpha = 0;
  for (const auto& [weight, color] : palette) {
    ramp.push_back({sum / total, color});
    sum += weight;
    ramp.push_back({sum / total, color});
    alpha += weight * color.alpha;
  }
  layer.random_colors = true;
  if (reads_alpha(layer)) layer.alphas = {alpha / total, alpha / total};
  return ramp;
}

/// The editor's own catalogue has 43 stars, in Orion, Pegasus and Andromeda. They are all drawn at the
/// largest size, and their brightnesses are spread as this ramp's are.
std::vector<EditorStop> stand_in_for_catalog(EditorLayer& from, BillboardLayer& layer) {
  from.warn("dataFile", "random stars stand in for the editor's own catalogue");
  const double power = std::clamp(std::exchange(layer.distance_power, 1), 0.01, 100.0);
  layer.count = 43;
  layer.sizes[1] = layer.sizes[0];
  layer.masks.clear();
  layer.alphas = {1, 1};
  layer.factors.alpha_scale = 1;
  layer.random_colors = false;
  std::vector<EditorStop> ramp;
  for (const auto& [at, value] : {std::pair{0.0, 0.8}, {0.1, 0.58}, {0.5, 0.31}, {1.0, 0.13}})
    ramp.push_back({at, {mixed({}, {1, 1, 1}, pow(value, power))}});
  return ramp;
}

std::vector<SpritePicture> read_billboard_pictures(EditorLayer& from, bool allows_mix,
                                                   const PictureFinder& find_picture) {
  constexpr std::size_t kMostPictures = 16;
  const std::string texture = from.text("texture", "");
  std::vector<std::string> mix = from.names("textureMix");
  if (mix.size() < 2 || !allows_mix) return {converted_texture(from, "texture", texture, find_picture)};
  if (mix.size() > kMostPictures)
    from.warn("textureMix", fmt::format("only its first {} textures are kept", kMostPictures));
  std::vector<SpritePicture> pictures(std::min(mix.size(), kMostPictures));
  for (std::size_t i = 0; i < pictures.size(); ++i)
    pictures[i] = converted_texture(from, "textureMix", mix[i], find_picture);
  return pictures;
}

}  // namespace

SkyLayer converted_points(EditorLayer& from) {
  DotLayer layer;
  std::vector<EditorStop> ramp = read_particle_keys(from, {}, layer);
  layer.count = from.integer("numPoints", 1000);
  const int smallest = std::max(from.integer("pointSize", 1), 1);
  layer.sizes = {dot_size_of(smallest), dot_size_of(std::max(from.integer("pointSizeMax", 0), smallest))};
  if (from.word("colorMode", {"legacy", "blackbody"}, "legacy") == "blackbody") {
    ramp = blackbody_ramp(from.number("tempMin", 2500), from.number("tempMax", 12000));
    layer.dimming = from.number("magnitudePower", 1);
    layer.distance_power = layer.factors.alpha_scale = 1;
    layer.alphas = {1, 1};
  }
  layer.colors = converted_stops(from, ramp, layer);
  if (const double band = from.share("bandStrength", 0); band > 0 && layer.masks.empty()) {
    layer.band = band;
    layer.band_power = from.number("bandConcentration", 2);
    layer.latitude = from.angle("bandAngleDeg", 0);
  }
  replace_factors(layer, BlendFactor::one, BlendFactor::one, BlendMode::add);
  from.ignore({"tempMin", "tempMax", "magnitudePower", "bandConcentration", "bandAngleDeg", "dataFile"});
  return layer;
}

SkyLayer converted_billboards(EditorLayer& from, const PictureFinder& find_picture) {
  BillboardLayer layer;
  std::vector<EditorStop> ramp = read_particle_keys(from, {1, 1, 1}, layer);
  layer.count = from.integer("numBillboards", 100);
  const auto size = [&](const char* key, double fallback) {
    return std::max(degrees_of_tangent(abs(from.number(key, fallback)) / 2), 1e-4);
  };
  layer.sizes = {size("maxSize", 0.01), size("minSize", 0.05)};
  layer.random_roll = from.flag("randomRotation", false);
  layer.squash = 0.85 * from.share("aspectJitter", 0);
  if (const std::vector<EditorStop> palette = from.stops("huePalette"); !palette.empty())
    ramp = ramp_of_palette(palette, layer);
  const bool has_catalog = !from.text("dataFile", "").empty();
  if (has_catalog) ramp = stand_in_for_catalog(from, layer);
  layer.colors = converted_stops(from, ramp, layer);
  layer.pictures = read_billboard_pictures(from, !has_catalog, find_picture);
  // The editor's billboards face outwards, so their pictures are seen from behind.
  layer.mirror = std::ranges::count(layer.pictures, SpritePicture::Shape::picture, &SpritePicture::shape) > 0;
  if (std::ranges::all_of(layer.pictures, is_opaque))
    replace_factors(layer, BlendFactor::one, BlendFactor::one, BlendMode::add);
  replace_straight_alpha_factors(layer);
  return layer;
}

}  // namespace geodesic::internal
