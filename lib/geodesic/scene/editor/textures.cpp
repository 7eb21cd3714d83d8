// Chooses a built-in shape for each of the textures that come with the editor.
#include <fmt/core.h>

#include "geodesic/base/core/text.h"
#include "geodesic/scene/editor/converters.h"

namespace geodesic::internal {
namespace {

SpritePicture glow_picture(const char* color, double core, double falloff, int spikes = 0,
                           double spike_angle = 0) {
  return {SpritePicture::Shape::glow, {}, color, core, falloff, spikes, spike_angle};
}

/// Each glow is a least-squares fit to its texture, with the same mean colour.
std::vector<std::pair<std::string_view, SpritePicture>> texture_stand_ins() {
  using Shape = SpritePicture::Shape;
  return {{"default.png", glow_picture("#515557", 0.13, 0.58)},
          {"flare-white-small1.png", glow_picture("#515557", 0.13, 0.58)},
          {"flare-blue-purple1.png", glow_picture("#8674fb", 0.17, 0.56)},
          {"flare-blue-purple2.png", glow_picture("#5350fb", 0.2, 0.4)},
          {"flare-blue-purple3.png", glow_picture("#0221fb", 0.22, 0.31)},
          {"flare-blue-spikey1.png", glow_picture("#328df8", 0.16, 0.29)},
          {"flare-green1.png", glow_picture("#577c67", 0.1, 0.27)},
          {"flare-inverted-blue-purple3.png", glow_picture("#191fe0", 0.02, 0.27)},
          {"flare-red-yellow1.png", glow_picture("#fd9d74", 0.18, 0.34)},
          {"flare-red1.png", glow_picture("#b7353c", 0.09, 0.26)},
          {"sun.png", glow_picture("#aba8ac", 0.13, 0.44)},
          {"hdr-flare-white.exr", glow_picture("#ffffff", 0.09, 0.03)},
          {"hdr-flare-white2.exr", glow_picture("#ffffff", 0.019, 0.006)},
          {"proc:point", glow_picture("#262626", 0.2, 0.24)},
          {"proc:halo", glow_picture("#363636", 0.14, 0.59)},
          {"proc:hubble", glow_picture("#000000", 0.14, 0.16, 4, 45)},
          {"proc:jwst", glow_picture("#000000", 0.12, 0.14, 6, 90)},
          {"proc:galaxy-smudge", glow_picture("#f7f7f7", 0.07, 0.14)},
          {"proc:galaxy-elliptical", glow_picture("#f2c197", 0.18, 0.28)},
          {"proc:galaxy-globular", glow_picture("#fbc697", 0.09, 0.12)},
          {"proc:galaxy-spiral", {.shape = Shape::spiral}},
          {"proc:galaxy-edgeon", {.shape = Shape::edge_on}},
          {"proc:dust-blob", {.shape = Shape::dust, .color = "#120b08"}}};
}

}  // namespace

SpritePicture converted_texture(EditorLayer& from, const std::string& key, const std::string& texture,
                                const PictureFinder& find_picture) {
  if (texture.empty()) return {.shape = SpritePicture::Shape::square};
  const std::optional<std::string> path = find_picture(texture.substr(texture.starts_with("user:") ? 5 : 0));
  if (path && path->size() <= kMaxTextBytes) return {.file = {*path, ""}};
  const auto stand_ins = texture_stand_ins();
  const auto found =
      std::ranges::find_if(stand_ins, [&](const auto& entry) { return entry.first == texture; });
  if (found == stand_ins.end()) {
    from.warn(key, in_quotes(texture) + " was not found, so a glow stands in for it");
    return stand_ins.front().second;
  }
  from.warn(key, fmt::format("the editor's own {} is replaced by our shape {}", in_quotes(texture),
                             name_of(found->second.shape, SpritePicture::shapes())));
  return found->second;
}

bool is_opaque(const SpritePicture& picture) {
  return picture.shape != SpritePicture::Shape::picture && picture.shape != SpritePicture::Shape::dust;
}

}  // namespace geodesic::internal
