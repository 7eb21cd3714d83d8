#include "geodesic/base/image/color_layer.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <tuple>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

/// The words by which renderers and compositors name the finished picture, from the most to the least
/// specific.
constexpr std::array<std::string_view, 11> kPictureWords = {"combined", "composite", "beauty", "finalimage",
                                                            "final",    "rgba",      "rgb",    "image",
                                                            "color",    "colour",    "main"};

/// The beginnings of the names of passes, which can have colour channels but are not the finished picture.
constexpr std::array<std::string_view, 25> kPassWords = {
    "albedo",   "ao",   "crypto", "denoising", "depth", "diff",   "direct",   "emi",  "gloss",
    "indirect", "mask", "mist",   "motion",    "noisy", "normal", "position", "refl", "refr",
    "shadow",   "spec", "sss",    "transm",    "uv",    "vector", "velocity"};

/// The channels of one part whose names agree up to the last dot.
struct NamedLayer {
  std::size_t part;
  std::string prefix;
  std::string title;  ///< This is the prefix, or the part's name if the prefix is empty.
  std::map<std::string, std::size_t> channels = {};  ///< The keys are the names' endings, in lower case.

  std::optional<std::size_t> find(std::initializer_list<const char*> spellings) const {
    for (const char* spelling : spellings) {
      if (const auto found = channels.find(spelling); found != channels.end()) return found->second;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> alpha() const { return find({"a", "alpha"}); }

  std::optional<ColorLayer> picture() const {
    const auto red = find({"r", "red"});
    const auto green = find({"g", "green"});
    const auto blue = find({"b", "blue"});
    if (red && green && blue) return ColorLayer{{*red, *green, *blue}, alpha()};
    const auto grey = find({"y", "luminance"});
    if (!grey || find({"x"})) return std::nullopt;
    return ColorLayer{{*grey, *grey, *grey}, alpha()};
  }

  bool is_pass() const {
    const std::string name = lower_case(title.substr(title.rfind('.') + 1));
    return name == "n" || name == "p" ||
           std::ranges::any_of(kPassWords, [&](std::string_view word) { return name.starts_with(word); });
  }

  /// Returns a number that is higher the more the title sounds like that of a finished picture.
  unsigned title_score() const {
    const std::vector<std::string> words = split(lower_case(title), '.');
    unsigned score = 0;
    for (const std::string_view word : kPictureWords)
      score = 2 * score + (std::ranges::count(words, word) > 0 ? 1 : 0);
    return title.empty() ? ~0U : score;
  }
};

std::vector<NamedLayer> layers_of(std::span<const ChannelName> channels) {
  std::vector<NamedLayer> layers;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const ChannelName& channel = channels[i];
    const std::size_t dot = channel.name.rfind('.');
    const std::string prefix = dot == std::string::npos ? "" : channel.name.substr(0, dot);
    auto layer = std::ranges::find_if(layers, [&](const NamedLayer& other) {
      return other.part == channel.part && other.prefix == prefix;
    });
    if (layer == layers.end())
      layer = layers.insert(layer, {channel.part, prefix, prefix.empty() ? channel.part_name : prefix});
    layer->channels.emplace(lower_case(channel.name.substr(dot + 1)), i);
  }
  return layers;
}

/// Returns the layer of a part whose channels have no prefix, or null if there is none.
const NamedLayer* base_layer_of(const std::vector<NamedLayer>& layers, std::size_t part) {
  const auto found = std::ranges::find_if(
      layers, [&](const NamedLayer& layer) { return layer.part == part && layer.prefix.empty(); });
  return found == layers.end() ? nullptr : &*found;
}

/// Returns all layers that have the highest rank. A part whose base layer is in colour offers only that.
std::vector<const NamedLayer*> likeliest_of(const std::vector<NamedLayer>& layers) {
  const auto rank = [](const NamedLayer& layer) {
    return std::tuple(!layer.is_pass(), !layer.picture()->is_grey(), layer.title_score(),
                      layer.prefix.empty());
  };
  std::vector<const NamedLayer*> best;
  for (const NamedLayer& layer : layers) {
    const NamedLayer* base = base_layer_of(layers, layer.part);
    const bool is_extra = base != nullptr && base != &layer && base->picture() && !base->picture()->is_grey();
    if (is_extra || !layer.picture()) continue;
    if (!best.empty() && rank(layer) > rank(*best.front())) best.clear();
    if (best.empty() || rank(layer) == rank(*best.front())) best.push_back(&layer);
  }
  return best;
}

std::string first_few(std::vector<std::string> names) {
  constexpr std::size_t kMostNames = 6;
  std::ranges::transform(names, names.begin(), in_quotes);
  if (names.size() > kMostNames + 1) {
    names[kMostNames] = fmt::format("{} more", names.size() - kMostNames);
    names.resize(kMostNames + 1);
  }
  return listed(names, "and");
}

/// Takes a single channel of any name as grey. It may have an alpha beside it.
ColorLayer single_channel_of(std::span<const ChannelName> channels, const NamedLayer& first) {
  const auto count = static_cast<std::size_t>(std::ranges::count(channels, 0U, &ChannelName::part));
  if (count == 1) return {{0, 0, 0}};
  if (const auto alpha = first.alpha(); alpha && count == 2)
    return {{1 - *alpha, 1 - *alpha, 1 - *alpha}, alpha};
  std::vector<std::string> names(channels.size());
  std::ranges::transform(channels, names.begin(), &ChannelName::name);
  throw Error("it has neither R, G and B nor a luminance among its channels, {}", first_few(names));
}

}  // namespace

ColorLayer find_color_layer(std::span<const ChannelName> channels) {
  const std::vector<NamedLayer> layers = layers_of(channels);
  const std::vector<const NamedLayer*> best = likeliest_of(layers);
  if (best.empty()) return single_channel_of(channels, layers.at(0));
  // Base layers that tie are frames, pages or views, of which the first is the default.
  const NamedLayer& chosen = *best.front();
  if (best.size() > 1 && !chosen.prefix.empty()) {
    std::vector<std::string> titles(best.size());
    std::ranges::transform(best, titles.begin(), &NamedLayer::title);
    throw Error("any of its layers {} could be the picture; save that one alone, or as R, G and B",
                first_few(titles));
  }
  ColorLayer layer = *chosen.picture();
  if (layer.is_grey() && chosen.find({"ry", "by"}))
    throw Error(
        "it holds luminance and chroma (Y, RY and BY), which is not supported; save it as R, G and B");
  const NamedLayer* base = base_layer_of(layers, chosen.part);
  if (!layer.alpha && base != nullptr && !base->picture()) layer.alpha = base->alpha();
  return layer;
}

}  // namespace geodesic::internal
