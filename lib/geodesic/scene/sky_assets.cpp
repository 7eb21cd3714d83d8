#include "geodesic/scene/sky_assets.h"

#include <regex>

#include "geodesic/core/error.h"
#include "geodesic/core/text.h"
#include "geodesic/io/files.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/sky/stars.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kMaxAssetBytes = std::size_t{2} << 30U;

class SkyReader {
 public:
  SkyReader(const Document& document, const std::filesystem::path& folder)
      : document_(document), folder_(folder) {}

  /// Hands the file's bytes to `use`.
  template <class Use>
  void open(Asset& asset, const std::string& path, const Use& use) const {
    if (!asset.is_named()) document_.fail(path, "this layer needs the name of a file");
    asset.path = folder_ / asset.file;
    asset.place = document_.describe_place(path);
    try {
      const std::string bytes = read_file(asset.path, kMaxAssetBytes);
      const std::string hash = hash_of_bytes(bytes);
      if (!asset.hash.empty() && asset.hash != hash)
        throw Error("{} has changed: its hash is {}, not {}", asset.path.string(), hash,
                    printable(asset.hash));
      asset.hash = hash;
      use(bytes);
    } catch (const Error& error) {
      document_.fail(path, error.what());
    }
  }

  void open(Asset& asset, const std::string& path) const {
    open(asset, path, [](const std::string&) {});
  }

  void check(StarLayer& layer, const std::string& path) const {
    if (layer.blend != "add")
      document_.fail(path + ".blend", "stars are points, which can only add their light");
    if (layer.brightest > layer.faintest)
      document_.fail(path + ".brightest", "it must be a lower magnitude than faintest");
    if (!layer.catalog.is_named()) return;
    open(layer.catalog, path + ".catalog", [&](const std::string& text) {
      layer.rows = std::make_shared<std::vector<Star>>(read_catalog(text, layer.catalog.path.string()));
    });
  }

  void check(ImageLayer& layer, const std::string& path) const { open(layer.picture, path + ".file"); }
  void check(SpriteLayer& layer, const std::string& path) const { open(layer.picture, path + ".file"); }

  void check(ScatterLayer& layer, const std::string& path) const {
    if (layer.shape == "picture") return open(layer.picture, path + ".file");
    if (layer.picture.is_named()) document_.fail(path + ".file", R"(a file needs "shape": "picture")");
  }

  void check(NebulaLayer& layer, const std::string& path) const {
    if (layer.ceiling <= layer.shelf)
      document_.fail(path + ".shelf",
                     fmt::format("{} is not under the ceiling, {}", layer.shelf, layer.ceiling));
  }

  void check(PlanetLayer& layer, const std::string& path) const {
    if (layer.ring_radii[1] <= layer.ring_radii[0])
      document_.fail(path + ".ring_radii", "the outer radius must be the larger");
  }

  static void check(LayerKeys& /*layer*/, const std::string& /*path*/) {}

 private:
  const Document& document_;
  const std::filesystem::path& folder_;
};

void check_star_count(const SkySettings& sky, const Document& document) {
  constexpr double kMostStars = SkySettings::kMaxStars;
  double count = 0;
  for (const SkyLayer& layer : sky.layers) {
    if (const auto* stars = std::get_if<StarLayer>(&layer))
      count += stars->rows ? static_cast<double>(stars->rows->size()) : stars->count;
  }
  if (count > kMostStars)
    document.fail("sky.layers", fmt::format("{:.0f} stars are past the limit of {:.0f}", count, kMostStars));
}

/// Fills in each {section.key}, and leaves other braces as they are.
std::string with_values(const std::string& text, const Json& scene, const Document& document,
                        const std::string& path) {
  static const std::regex kSlot(R"(\{([a-z_]+(\.[a-z_0-9]+)+)\})");
  if (text.find('\n') != std::string::npos)
    document.fail(path, "a caption is one line; add another for the next");
  std::string result;
  auto rest = text.cbegin();
  for (std::smatch slot; std::regex_search(rest, text.cend(), slot, kSlot); rest = slot[0].second) {
    const Json* value = &scene;
    for (const std::string& key : split(slot.str(1), '.')) {
      const auto index = static_cast<std::size_t>(std::min(parse_number(key).value_or(1e9), 1e9));
      if (value->is_array() ? index >= value->size() : !value->contains(key))
        document.fail(path, "the scene has no key " + slot.str(1));
      value = value->is_array() ? &(*value)[index] : &(*value)[key];
    }
    result += slot.prefix().str() + (value->is_string() ? value->get<std::string>() : value->dump());
  }
  return result.append(rest, text.cend());
}

void quote_captions(SceneSettings& scene, const Document& document) {
  if (scene.finish.captions.empty()) return;
  const Json values = Json::parse(scene_json(scene));
  for (std::size_t i = 0; Caption & caption : scene.finish.captions)
    caption.quoted = with_values(caption.text, values, document, fmt::format("finish.captions.{}.text", i++));
}

}  // namespace

void prepare_sky(SceneSettings& scene, const Document& document) {
  if (!std::holds_alternative<ColorStyle>(scene.style)) return;
  SkySettings& sky = scene.sky;
  const SkyReader reader(document, scene.folder);
  for (std::size_t i = 0; i < sky.layers.size(); ++i)
    std::visit([&](auto& layer) { reader.check(layer, fmt::format("sky.layers.{}", i)); }, sky.layers[i]);
  auto* disk = std::get_if<ThinDisk>(&scene.world.disk);
  if (disk != nullptr && disk->look.texture.is_named()) reader.open(disk->look.texture, "disk.texture");
  if (!sky.solo.empty() && std::ranges::count(sky.layer_names(), sky.solo) == 0)
    document.fail("sky.solo", fmt::format("no layer is named {}; {}", in_quotes(sky.solo),
                                          suggestion(sky.solo, sky.layer_names())));
  check_star_count(sky, document);
  if (scene.finish.point_spread.is_named()) reader.open(scene.finish.point_spread, "finish.point_spread");
  quote_captions(scene, document);
}

}  // namespace geodesic::internal
