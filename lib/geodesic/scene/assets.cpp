#include "geodesic/scene/assets.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/physics/simulation/dump.h"
#include "geodesic/render/styles/inner_scene.h"
#include "geodesic/scene/key_walk.h"
#include "geodesic/scene/scene_editor.h"

namespace geodesic::internal {
namespace {

void open_asset(const AssetUse& use, const std::filesystem::path& folder) {
  Asset& asset = *use.asset;
  if (!asset.is_named()) throw Error("this needs the name of a file");
  asset.path = folder / asset.file;
  const std::string bytes = read_file(asset.path, use.max_bytes);
  const std::string hash = hash_of_bytes(bytes);
  if (!asset.hash.empty() && asset.hash != hash)
    throw Error("{} has changed: its hash is {}, not {}", asset.path.string(), hash, printable(asset.hash));
  asset.hash = hash;
  if (use.parse) use.parse(bytes);
}

}  // namespace

std::vector<AssetUse> assets_of(SceneSettings& scene) {
  const auto analyse = [&sound = scene.sound](const std::string& /*bytes*/) {
    sound.features = std::make_shared<AudioFeatures>(sound.audio.path, sound.gate);
  };
  std::vector<AssetUse> uses = scene.style->assets(scene);
  uses.insert(uses.begin(), {&scene.sound.audio, "sound.file", false, analyse});
  for (std::size_t i = 0; i < scene.animation.tracks.size(); ++i) {
    for (const AssetUse& use : scene.animation.tracks[i]->assets())
      uses.emplace_back(use).key = fmt::format("animation.tracks.{}.{}", i, use.key);
  }
  return uses;
}

void open_assets(SceneSettings& scene, const Document& document) {
  for (const AssetUse& use : assets_of(scene)) {
    if (!use.asset->is_named() && !use.is_required) continue;
    use.asset->place = document.describe_place(use.key);
    try {
      open_asset(use, scene.folder);
    } catch (const Error& error) {
      document.fail(use.key, error.what());
    }
  }
}

std::vector<std::string> asset_warnings(SceneSettings scene) {
  std::vector<std::string> warnings;
  for (const AssetUse& use : assets_of(scene)) {
    if (!use.asset->warning.empty()) warnings.push_back(use.asset->warning);
  }
  return warnings;
}

std::vector<FileRole> files_named_in(const SceneSettings& scene) {
  std::vector<FileRole> files;
  for_each_key(scene, [&](const std::string& path, const Field& field) {
    const std::string name = field.info.names_file ? std::get<std::string>(field.get()) : "";
    if (!name.empty()) files.push_back({scene.folder / name, "the file of " + path});
  });
  if (const DumpSeries* series = scene.world.disk->dumps(); series != nullptr && series->is_numbered) {
    for (const std::filesystem::path& path : *series->paths) files.push_back({path, "a dump of disk.file"});
  }
  for (const InnerScene& inner : scene.style->inner_scenes(scene, scene_editor()))
    std::ranges::copy(inner.scene.named_files, std::back_inserter(files));
  return files;
}

}  // namespace geodesic::internal
