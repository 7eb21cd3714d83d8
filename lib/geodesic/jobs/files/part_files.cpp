#include "geodesic/jobs/files/part_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cassert>
#include <map>
#include <sstream>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

/// Returns the identifier that a part stores, "K/N FOLDER". FOLDER is the scene's folder relative to the
/// part's, which merging needs to find the scene's files.
std::string part_id_of(const SceneSettings& scene, Shard shard, const fs::path& path) {
  const fs::path folder = fs::proximate(fs::absolute(scene.folder / "."), fs::absolute(path).parent_path());
  return fmt::format("{}/{} {}", shard.index, shard.count, folder.string());
}

struct Part {
  fs::path path, folder;
  Shard shard;
  std::string scene;
};

Part read_part(const fs::path& path) {
  Part part = {path, {}, {}, {}};
  std::istringstream id(read_part_id(path));
  char slash = 0;
  std::string folder;
  std::getline((id >> part.shard.index >> slash >> part.shard.count).ignore(), folder);
  if (!id || part.shard.index < 0 || part.shard.index >= part.shard.count ||
      part.shard.count > Shard::kMaxCount)
    throw Error("{}: not a part; parts are written by --shard, for one frame", path.string());
  part.folder = path.parent_path() / folder;
  part.scene = without_asset_folder(read_embedded_scene(path));
  return part;
}

/// Returns the first part that has the most common scene and number of shards.
const Part& majority_of(const std::vector<Part>& parts) {
  std::map<std::pair<std::string_view, int>, int> votes;
  for (const Part& part : parts) ++votes[{part.scene, part.shard.count}];
  return *std::ranges::max_element(parts, {}, [&](const Part& part) {
    return votes[{part.scene, part.shard.count}];
  });
}

void copy_rows(const fs::path& path, Shard shard, Image& image) {
  const Image part = read_image_file(path).image;
  for (NamedChannel& channel : image.channels) {
    const Channel* source = part.find(channel.name);
    if (source == nullptr || part.width != image.width || part.height != image.height)
      throw Error("{}: its size or its channels are not its scene's", path.string());
    for (int row = 0; row < image.height && !channel.pixels.is_uniform(); ++row) {
      if (shard.has_row(row)) std::ranges::copy(source->row(row), channel.pixels.row(row).begin());
    }
  }
}

}  // namespace

void check_part_output(const SceneSettings& scene, Shard shard, const fs::path& path) {
  if (scene.style->info().is_page)
    throw Error("--shard: one frame of a figure cannot be split; shard its --frames, or render it whole");
  if (extension_of(path) != ".exr")
    throw Error("{}: a shard of one frame is a part, which must be .exr; merge then writes any format",
                path.string());
  check_writable(path);
  FilePlan(scene.input_files()).add_outputs({path});
  std::optional<Part> old;
  try {
    old = read_part(path);
  } catch (const Error&) {
    return;
  }
  if (old->shard.count == shard.count && old->shard.index != shard.index && old->scene == scene_json(scene))
    throw Error("{}: it holds part {}/{} of this frame; put {{shard}} in the name", path.string(),
                old->shard.index, shard.count);
}

void save_part(const Rendering& part, Shard shard, const fs::path& path) {
  assert(image_format_of(path) != nullptr);
  FilePlan(part.scene.input_files()).add_outputs({path});
  const Encoding encoding = {*image_format_of(path),           {}, {},
                             scene_json_for(part.scene, path), {}, part_id_of(part.scene, shard, path)};
  const std::vector<unsigned char> bytes = encode_image(part.image, encoding, path.string()).bytes;
  FileTransaction files;
  files.write(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  files.commit();
}

bool is_finished_part(const SceneSettings& scene, Shard shard, const fs::path& path) {
  try {
    return read_part_id(path) == part_id_of(scene, shard, path) &&
           without_asset_folder(read_image_file(path).scene) == scene_json(scene);
  } catch (const Error&) {
    return false;
  }
}

PartSet gather_parts(const Paths& paths) {
  assert(!paths.empty());
  std::vector<Part> parts(paths.size());
  std::ranges::transform(paths, parts.begin(), read_part);
  const Part& majority = majority_of(parts);
  const int count = majority.shard.count;
  Paths files(static_cast<std::size_t>(count));
  std::vector<std::string> errors;
  for (const auto& [path, folder, shard, scene] : parts) {
    if (scene != majority.scene) {
      errors.push_back(
          fmt::format("{} is from another scene or frame than {}", path.string(), majority.path.string()));
    } else if (shard.count != count) {
      errors.push_back(fmt::format("{} is one of {} parts, not of {}", path.string(), shard.count, count));
    } else if (fs::path& file = files[static_cast<std::size_t>(shard.index)]; !file.empty()) {
      errors.push_back(fmt::format("part {}/{} is repeated, in {} and {}", shard.index, count, file.string(),
                                   path.string()));
    } else {
      file = path;
    }
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].empty()) missing.push_back(fmt::format("{}/{}", i, count));
  }
  if (!missing.empty())
    errors.push_back(fmt::format(
        missing.size() == 1 ? fmt::runtime("part {} is missing") : fmt::runtime("parts {} are missing"),
        listed(missing, "and")));
  if (!errors.empty()) throw Error("cannot merge: {}", fmt::join(errors, "; "));
  return {parse_scene(majority.scene, majority.path.string() + " (its scene)", {}, majority.folder), files};
}

Rendering merge_parts(const PartSet& parts, const Run& run) {
  Rendering joined = render_part(parts.scene, run, Shard::nothing());
  with_threads(run.threads, [&] {
    for (int index = 0; const fs::path& file : parts.files)
      copy_rows(file, {index++, static_cast<int>(parts.files.size())}, joined.image);
  });
  post_process_parts(joined, run);
  return joined;
}

}  // namespace geodesic::internal
