#include "geodesic/jobs/files/sky_exports.h"

#include <cassert>
#include <set>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/files/files.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/scene/scene_at_time.h"

namespace geodesic::internal {
namespace {

bool has_placeholder(const std::filesystem::path& path, std::string_view placeholder) {
  return path.string().find(placeholder) != std::string::npos;
}

/// Makes a layer's name safe for a file name, so that it cannot name another folder or form a placeholder.
std::string safe_file_name(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0 && c != '-'; }, '_');
  return name;
}

Image blank_like(const Image& strip, int columns, int rows) {
  Image image = {columns * strip.height, rows * strip.height, {}};
  for (const auto& [name, pixels] : strip.channels) {
    image.channels.push_back({name, pixels.is_uniform() ? Channel::uniform(image.width, pixels.at(0, 0))
                                                        : Channel(image.width, image.height)});
  }
  return image;
}

/// Copies a face of the strip into a cell of `image`. A `face` of −1 clears the cell.
void copy_face(const Image& strip, int face, int column, int row, Image& image) {
  const auto side = static_cast<std::size_t>(strip.height);
  parallel_for(image.channels.size(), [&](std::size_t c) {
    Channel& pixels = image.channels[c].pixels;
    for (int y = 0; y < strip.height && !pixels.is_uniform(); ++y) {
      const std::span<float> into =
          pixels.row(row * strip.height + y).subspan(static_cast<std::size_t>(column) * side, side);
      if (face < 0) {
        std::ranges::fill(into, 0.0F);
      } else {
        std::ranges::copy(
            strip.channels[c].pixels.row(y).subspan(static_cast<std::size_t>(face) * side, side),
            into.begin());
      }
    }
  });
}

void add_variations(const SceneSettings& scene, const Paths& paths, std::vector<Variation>& variations) {
  Paths whole;
  Paths layered;
  for (const std::filesystem::path& path : paths)
    (has_placeholder(path, "{layer}") ? layered : whole).push_back(path);
  if (!whole.empty() || layered.empty()) variations.push_back({scene, whole});
  if (layered.empty()) return;
  if (scene.sky.layers.empty() || !scene.style->info().shows_sky)
    throw Error("{}: {{layer}} needs the color style and a sky with layers", layered.front().string());
  const std::vector<std::string> names = scene.sky.layer_names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!scene.sky.shows(i)) continue;
    Variation& alone = variations.emplace_back(Variation{frozen(scene), {}});
    alone.scene.sky.solo = names[i];
    alone.scene.world.disk = NoDisk();
    for (const std::filesystem::path& path : layered)
      alone.paths.push_back(fill_placeholder(path, "{layer}", safe_file_name(names[i])));
  }
}

}  // namespace

std::filesystem::path fill_placeholder(const std::filesystem::path& path, std::string_view placeholder,
                                       const std::string& value) {
  std::string text = path.string();
  for (std::size_t at = text.find(placeholder); at != std::string::npos;
       at = text.find(placeholder, at + value.size()))
    text.replace(at, placeholder.size(), value);
  return text;
}

Paths face_paths(const SceneSettings& scene, const std::filesystem::path& path) {
  if (!has_placeholder(path, "{face}")) return {path};
  const std::vector<CameraFace> faces = scene.world.camera->faces();
  if (faces.empty()) throw Error("{}: {{face}} needs camera.type cubemap", path.string());
  Paths paths;
  paths.reserve(faces.size());
  for (const CameraFace& face : faces) paths.push_back(fill_placeholder(path, "{face}", face.name));
  return paths;
}

Image face_of(const Image& strip, int face) {
  assert(face >= 0 && (face + 1) * strip.height <= strip.width);
  Image image = blank_like(strip, 1, 1);
  copy_face(strip, face, 0, 0, image);
  return image;
}

Image cross_of(const Image& strip) {
  constexpr std::array kFaces = {-1, 2, -1, -1, 1, 4, 0, 5, -1, 3, -1, -1};
  Image image = blank_like(strip, 4, 3);
  for (int cell = 0; const int face : kFaces) {
    copy_face(strip, face, cell % 4, cell / 4, image);
    ++cell;
  }
  return image;
}

std::vector<Variation> variations_of(const SceneSettings& scene, const Paths& paths,
                                     const std::vector<int>& seeds) {
  std::vector<Variation> variations;
  for (const int seed : seeds.empty() ? std::vector{scene.sky.seed} : seeds) {
    SceneSettings seeded = scene;
    seeded.sky.seed = seed;
    Paths named;
    for (const std::filesystem::path& path : paths) {
      if (seeds.size() > 1 && !has_placeholder(path, "{seed}"))
        throw Error("{}: each seed needs its own file; put {{seed}} in the name", path.string());
      named.push_back(fill_placeholder(path, "{seed}", std::to_string(seed)));
    }
    add_variations(seeded, named, variations);
  }
  std::set<std::filesystem::path> taken;
  for (const Variation& variation : variations) {
    for (const std::filesystem::path& path : std::set(variation.paths.begin(), variation.paths.end())) {
      if (!taken.insert(path).second)
        throw Error("{}: two layers would be written there; rename one", path.string());
    }
  }
  return variations;
}

}  // namespace geodesic::internal
