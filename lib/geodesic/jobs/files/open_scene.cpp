#include "geodesic/jobs/files/open_scene.h"

#include "geodesic/io/fits/fits_file.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/render/texture/texture.h"
#include "geodesic/scene/assets.h"

namespace geodesic::internal {

SceneSettings open_scene(const std::filesystem::path& path, const std::vector<Override>& overrides) {
  const bool is_fits = extension_of(path) == kFitsExtension;
  if (!is_fits && image_format_of(path) == nullptr) return read_scene_file(path, overrides);
  return parse_scene_of_file(is_fits ? read_fits_scene(path) : read_embedded_scene(path),
                             path.string() + " (its scene)", overrides, path);
}

void check_textures(SceneSettings scene) {
  for (const AssetUse& use : assets_of(scene)) {
    if (use.asset->is_named() && !use.parse) load_texture(*use.asset, read_image_file);
  }
}

}  // namespace geodesic::internal
