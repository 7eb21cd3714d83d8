// Lists the files that a sky's layers need, and checks their keys for conflicts. The scene reader calls
// these.
#include <fmt/core.h>

#include "geodesic/base/core/text.h"
#include "geodesic/render/sky/stars.h"

namespace geodesic::internal {

std::vector<AssetUse> StarLayer::assets() {
  const auto parse = [this](const std::string& text) {
    rows = std::make_shared<std::vector<Star>>(read_catalog(text, catalog.path.string(), &catalog.warning));
  };
  return {{&catalog, "catalog", false, parse}};
}

std::optional<Conflict> StarLayer::conflict() const {
  if (blend != BlendMode::add) return Conflict{"blend", "stars are points, which can only add their light"};
  if (brightest <= faintest) return std::nullopt;
  return Conflict{"brightest", "it must be a lower magnitude than faintest"};
}

std::vector<AssetUse> ScatterLayer::assets() {
  if (shape != Shape::picture) return {};
  return {{&picture, "file", true}};
}

std::optional<Conflict> ScatterLayer::conflict() const {
  if (shape == Shape::picture || !picture.is_named()) return std::nullopt;
  return Conflict{"file", R"(a file needs "shape": "picture")"};
}

std::vector<AssetUse> SpritePicture::assets(const std::string& path) {
  if (shape != Shape::picture) return {};
  return {{&file, path + "file", true}};
}

std::optional<Conflict> SpritePicture::conflict(const std::string& path) const {
  if (shape == Shape::picture || !file.is_named()) return std::nullopt;
  return Conflict{path + "file", R"(a file needs "shape": "picture")"};
}

std::optional<Conflict> ParticleKeys::conflict() const {
  if (band == 0 || masks.empty()) return std::nullopt;
  return Conflict{"band", "the masks already decide where the particles lie; add a mask of the type band"};
}

std::vector<AssetUse> BillboardLayer::assets() {
  std::vector<AssetUse> all;
  for (std::size_t i = 0; i < pictures.size(); ++i)
    std::ranges::copy(pictures[i].assets(fmt::format("pictures.{}.", i)), std::back_inserter(all));
  return all;
}

std::optional<Conflict> BillboardLayer::conflict() const {
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    if (auto found = pictures[i].conflict(fmt::format("pictures.{}.", i))) return found;
  }
  return ParticleKeys::conflict();
}

std::optional<Conflict> NebulaLayer::conflict() const {
  if (ceiling > shelf) return std::nullopt;
  return Conflict{"shelf", fmt::format("{} is not under the ceiling, {}", shelf, ceiling)};
}

std::optional<Conflict> PlanetLayer::conflict() const {
  if (ring_radii[1] > ring_radii[0]) return std::nullopt;
  return Conflict{"ring_radii", "the outer radius must be the larger"};
}

std::optional<double> SkySettings::star_count() const {
  std::optional<double> total;
  for (const SkyLayer& layer : layers) {
    if (const std::optional<double> count = keys_of(layer).star_count()) total = total.value_or(0) + *count;
  }
  return total;
}

std::optional<Conflict> SkySettings::conflict() const {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (auto found = within(fmt::format("layers.{}", i), keys_of(layers[i]).conflict())) return found;
  }
  if (!solo.empty() && std::ranges::count(layer_names(), solo) == 0)
    return Conflict{
        "solo", fmt::format("no layer is named {}; {}", in_quotes(solo), suggestion(solo, layer_names()))};
  const double count = star_count().value_or(0);
  if (count <= kMaxStars) return std::nullopt;
  return Conflict{"layers", fmt::format("{:.0f} stars are past the limit of {}", count, kMaxStars)};
}

}  // namespace geodesic::internal
