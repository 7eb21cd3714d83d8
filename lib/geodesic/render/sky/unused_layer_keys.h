// The rules by which a sky's own values leave some of its keys without effect.
#pragma once

#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/sky/layers.h"

namespace geodesic::internal {

/// Each overload gives the rules that its own struct adds to those of its base and its members.
std::vector<UnusedKeys> unused_keys_of(const LayerKeys& layer);
std::vector<UnusedKeys> unused_keys_of(const ImageLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const StarLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const GalaxyLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const SunLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const PlanetLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const SpritePicture& picture);
std::vector<UnusedKeys> unused_keys_of(const SpriteLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const TestLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const ParticleKeys& layer);
std::vector<UnusedKeys> unused_keys_of(const DotLayer& layer);
std::vector<UnusedKeys> unused_keys_of(const SkySettings& sky);

/// Returns whether either of the layer's blend factors reads its alpha.
bool reads_alpha(const LayerKeys& layer);

}  // namespace geodesic::internal
