// Converts each type of Skybox Editor layer. The fallback values are the editor's own defaults. The editor
// works in sRGB screen values throughout, and so does an imported sky.
#pragma once

#include "geodesic/render/sky/unused_layer_keys.h"
#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/scene/editor/editor_layer.h"

namespace geodesic::internal {

SkyLayer converted_noise(EditorLayer& from);
SkyLayer converted_volume(EditorLayer& from);
SkyLayer converted_points(EditorLayer& from);
SkyLayer converted_billboards(EditorLayer& from, const PictureFinder& find_picture);
SkyLayer converted_galaxy(EditorLayer& from);
SkyLayer converted_sun(EditorLayer& from);
SkyLayer converted_planet(EditorLayer& from);
SkyLayer converted_sprite(EditorLayer& from, const PictureFinder& find_picture);

/// Gives the scene a black hole, its disk and the camera that sees them. It returns the layer that draws the
/// editor's ring of light around the shadow, if there is one.
std::optional<SkyLayer> add_converted_hole(EditorLayer& from, SceneSettings& scene);

// The converters share what follows.

/// Reads the keys that every type of layer has, apart from its seed. The blend becomes `factors`.
void read_common_keys(EditorLayer& from, const char* default_destination, LayerKeys& layer);

/// If the layer has these two factors, this gives it the blend `mode` in their place, and returns true.
bool replace_factors(LayerKeys& layer, BlendFactor source, BlendFactor destination, BlendMode mode);
/// Replaces the factors that multiply a colour by its alpha with `normal` or `add`, which do the same.
void replace_straight_alpha_factors(LayerKeys& layer);
/// Replaces the usual factors of a colour that already includes its alpha with `normal` or `add`.
void replace_premultiplied_factors(LayerKeys& layer);

/// Converts stops to our own. Colours above 1 are scaled down, and the layer's brightness makes up for that.
std::vector<ColorStop> converted_stops(EditorLayer& from, std::vector<EditorStop> stops, LayerKeys& layer);

/// Reads the keys of a noise pattern. `prefix` is "mask" for the keys of a mask, and is otherwise empty.
NoiseSettings read_noise_keys(EditorLayer& from, const std::string& prefix, const NoiseSettings& defaults);

/// Returns the editor's colour for a temperature: that of a blackbody, with its largest component at 1.
Srgb screen_color_of(double kelvin);

/// Returns the angle whose tangent this is, in degrees.
double degrees_of_tangent(double tangent);

/// Returns the file for a texture's name, or else the closest built-in shape. `key` is named in the warning.
SpritePicture converted_texture(EditorLayer& from, const std::string& key, const std::string& texture,
                                const PictureFinder& find_picture);

/// Returns whether the picture's alpha is 1 everywhere, so that it makes no difference to a blend.
bool is_opaque(const SpritePicture& picture);

}  // namespace geodesic::internal
