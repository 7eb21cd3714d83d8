#include "geodesic/jobs/files/open_scene.h"

#include "geodesic/io/fits/fits_file.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/render/texture/texture.h"
#include "geodesic/scene/assets.h"
#include "geodesic/scene/dump_reader.h"

namespace geodesic::internal {

SceneSettings open_scene(const std::filesystem::path& path, const std::vector<Override>& overrides) {
  const bool holds_fits = extension_of(path) == kFitsExtension;
  if (!holds_fits && image_format_of(path) == nullptr) return read_scene_file(path, overrides);
  return parse_scene_of_file(holds_fits ? read_fits_scene(path) : read_embedded_scene(path),
                             path.string() + " (its scene)", overrides, path);
}

void check_named_files(SceneSettings scene) {
  for (const AssetUse& use : assets_of(scene)) {
    if (use.asset->is_named() && !use.parse) load_texture(*use.asset, read_image_file);
  }
  if (const DumpSeries* series = scene.world.disk->dumps()) {
    for (const std::filesystem::path& path : *series->paths) open_dump(path)->check_cells();
  }
}

}  // namespace geodesic::internal
