#include "geodesic/jobs/files/open_scene.h"

#include "geodesic/base/files/files.h"
#include "geodesic/io/fits/fits_file.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/render/texture/texture.h"
#include "geodesic/scene/assets.h"
#include "geodesic/scene/dump_reader.h"

namespace geodesic::internal {

bool is_picture_file(const std::filesystem::path& path) {
  return extension_of(path) == kFitsExtension || image_format_of(path) != nullptr;
}

std::string read_scene_text(const std::filesystem::path& path) {
  if (!is_picture_file(path)) return read_file(path, kMaxSceneBytes);
  return extension_of(path) == kFitsExtension ? read_fits_scene(path) : read_embedded_scene(path);
}

SceneSettings open_scene(const std::filesystem::path& path, const std::vector<Override>& overrides) {
  if (!is_picture_file(path)) return read_scene_file(path, overrides);
  return parse_scene_of_file(read_scene_text(path), path.string() + " (its scene)", overrides, path);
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
