#include "geodesic/verify/diff/standard_colors.h"

#include <fmt/core.h>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/image/color_decoder.h"
#include "geodesic/base/image/picture_tags.h"
#include "geodesic/verify/diff/channels.h"

namespace geodesic::internal {
namespace {

bool lists_unnamed_data(const Image& image, const std::vector<std::string>& listed) {
  return std::ranges::any_of(listed, [&](const std::string& name) {
    const auto has_name = [&](const NamedChannel& channel) { return listed_name_of(channel.name) == name; };
    return is_ray_data(quantity_of(name)) && std::ranges::none_of(image.channels, has_name);
  });
}

/// A texture takes any single channel for grey, but a comparison does so only if its name says so.
bool holds_colors(const Image& image, const ColorLayer& layer) {
  const std::string& name = image.channels[layer.colors[0]].name;
  const std::string ending = lower_case(name.substr(name.rfind('.') + 1));
  return !layer.is_grey() || (quantity_of(listed_name_of(name)) == Quantity::unknown &&
                              (ending == "y" || ending == "i" || ending == "luminance"));
}

void convert_colors(Image& image, const ColorLayer& layer, const ColorDecoder& decode, Depth depth) {
  const auto blank = [&] { return Channel(image.width, image.height); };
  std::array<Channel, 3> converted = {blank(), blank(), blank()};
  parallel_for(static_cast<std::size_t>(image.height), [&](std::size_t index) {
    const int row = static_cast<int>(index);
    for (int column = 0; column < image.width; ++column) {
      const auto sample = [&](std::size_t c) -> double {
        return image.channels[layer.colors[c]].pixels.at(column, row);
      };
      const double alpha = layer.alpha ? image.channels[*layer.alpha].pixels.at(column, row) : 1;
      const Rgb light = decode({sample(0), sample(1), sample(2)}, alpha);
      for (std::size_t c = 0; const double value : {light.r, light.g, light.b})
        converted[c++].set(column, row, is_integer(depth) ? linear_to_extended_srgb(value) : value);
    }
  });
  for (std::size_t c = 0; c < converted.size(); ++c) image.channels[layer.colors[c]].pixels = converted[c];
}

void rename_layer(Image& image, const ColorLayer& layer) {
  // Only the first part's channels have no number, and they may have the names that are needed here.
  for (NamedChannel& channel : image.channels) {
    const Quantity quantity = quantity_of(channel.name);
    if (quantity == Quantity::color || quantity == Quantity::alpha) channel.name = "1:" + channel.name;
  }
  for (std::size_t c = 0; c < layer.colors.size(); ++c)
    image.channels[layer.colors[c]].name = std::string(1, layer.is_grey() ? 'Y' : "RGB"[c]);
  if (layer.alpha) image.channels[*layer.alpha].name = std::string(1, 'A');
}

}  // namespace

Image with_standard_colors(const StoredImage& stored, const std::vector<std::string>& listed,
                           const std::string& role, std::vector<std::string>& notes) {
  Image image = stored.image;
  if (stored.tags == nullptr) return image;
  const PictureTags& tags = *stored.tags;
  if (tags.was_cropped)
    notes.push_back(fmt::format("the {}'s pixels outside its display window are left out", role));
  if (!tags.layer || !holds_colors(image, *tags.layer) || lists_unnamed_data(image, listed)) return image;
  if (!tags.why_no_encoding.empty())
    notes.push_back(
        fmt::format("the {}'s colours are compared as stored, since {}", role, tags.why_no_encoding));
  if (const ColorDecoder decode(tags, stored.depth); decode.converts()) {
    convert_colors(image, *tags.layer, decode, stored.depth);
    notes.push_back(fmt::format("the {}'s colours are converted from the encoding that it states", role));
  }
  rename_layer(image, *tags.layer);
  return image;
}

}  // namespace geodesic::internal
