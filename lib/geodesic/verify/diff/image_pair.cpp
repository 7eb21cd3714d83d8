#include "geodesic/verify/diff/image_pair.h"

#include <algorithm>
#include <cassert>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/verify/diff/rounding_range.h"
#include "geodesic/verify/diff/standard_colors.h"

namespace geodesic::internal {
namespace {

Size size_of(const Image& image) { return {image.width, image.height}; }

double max_code(Depth depth) { return depth == Depth::uint8 ? 255 : 65535; }

template <class Change>
void change_values(const Image& image, Channel& pixels, const Change& change) {
  pixels = generate_channel(size_of(image),
                            [&, old = pixels](int column, int row) { return change(old.at(column, row)); });
}

/// Gives the data channels the names that users list, and moves R, G, B and A to the front if there are
/// colours.
Image by_name(const Image& stored) {
  assert(!stored.channels.empty());
  Image image = stored;
  for (NamedChannel& channel : image.channels) channel.name = listed_name_of(channel.name);
  const bool has_alpha = image.find("A") != nullptr;
  const std::string& first = image.channels.front().name;
  const bool is_grey = image.channels.size() == (has_alpha ? 2 : 1) && (first == "Y" || first == "I");
  std::vector<NamedChannel> sorted;
  for (const char* name : {"R", "G", "B"}) {
    const Channel* pixels = image.find(is_grey ? first : name);
    if (pixels == nullptr) return image;
    sorted.push_back({name, *pixels});
  }
  sorted.push_back({"A", has_alpha ? *image.find("A") : Channel::uniform(image.width, 1)});
  if (!is_grey) {
    std::ranges::copy_if(image.channels, std::back_inserter(sorted), [](const NamedChannel& channel) {
      return quantity_of(channel.name) != Quantity::color && channel.name != "A";
    });
  }
  image.channels = sorted;
  return image;
}

bool has_colors(const Image& image) {
  return image.channels.size() >= Image::kColorChannels && image.channels[0].name == "R" &&
         image.channels[Image::kAlpha].name == "A";
}

/// Selects the listed channels. They are found by name in a render, or in a file that names its data
/// channels, and by position in any other file.
Image by_list(const StoredImage& stored, const std::vector<std::string>& listed) {
  const Image named = by_name(stored.image);
  const auto is_named = [&](const std::string& name) {
    return is_ignored(name) || named.find(name) != nullptr;
  };
  const auto is_data = [](const std::string& name) { return is_ray_data(quantity_of(name)); };
  const bool goes_by_name =
      std::ranges::all_of(listed, is_named) && (stored.display || std::ranges::any_of(listed, is_data));
  if (!goes_by_name && listed.size() > stored.image.channels.size()) {
    throw Error("{}: {} channels are listed, but it holds {}", stored.name, listed.size(),
                stored.image.channels.size());
  }
  Image image = {named.width, named.height, {}};
  for (std::size_t i = 0; i < listed.size(); ++i) {
    if (is_ignored(listed[i])) continue;
    if (is_integer(stored.depth) && is_data(listed[i]) && listed[i] != "flux") {
      throw Error(
          "{}: its integers run from 0 to 1 and cannot hold {}; save floats, or list that channel as _",
          stored.name, listed[i]);
    }
    image.channels.push_back(
        {listed[i], goes_by_name ? *named.find(listed[i]) : stored.image.channels[i].pixels});
  }
  return image;
}

/// Replaces linear colours with the integer codes that a rendered file would hold, scaled to [0, 1].
/// Non-finite values are kept.
template <class Code>
void encode_colors(Image& image, const Display& display) {
  const std::vector<Code> codes = display_codes<Code>(image, display);
  const Size size = size_of(image);
  const std::size_t stride = codes.size() / size.pixels();
  for (std::size_t c = 0; c < stride; ++c) {
    image.channels[c].pixels =
        generate_channel(size, [&, linear = image.channels[c].pixels](int column, int row) {
          const double value = linear.at(column, row);
          const double code = codes[size.index_of(column, row) * stride + c];
          return std::isfinite(value) ? code / std::numeric_limits<Code>::max() : value;
        });
  }
}

/// Applies encode_colors to an image that may have only some of the colour channels.
void encode_listed_colors(Image& image, Depth depth, const Display& display) {
  Image full = grey_image(image.width, image.height, Channel::uniform(image.width, 0));
  for (NamedChannel& channel : full.channels) {
    if (const Channel* pixels = image.find(channel.name)) channel.pixels = *pixels;
  }
  if (depth == Depth::uint8) encode_colors<std::uint8_t>(full, display);
  if (depth == Depth::uint16) encode_colors<std::uint16_t>(full, display);
  for (NamedChannel& channel : image.channels) {
    if (const Channel* pixels = full.find(channel.name)) channel.pixels = *pixels;
  }
}

/// Quantises an image to the integer depth of the other image. Flux is clipped and rounded, but stays linear.
void quantize(Image& image, Depth from, Depth to, const Display& display) {
  if (!is_integer(from)) encode_listed_colors(image, to, display);
  for (NamedChannel& channel : image.channels) {
    const Quantity quantity = quantity_of(channel.name);
    if (!measures_light(quantity) && quantity != Quantity::alpha) continue;
    change_values(image, channel.pixels, [top = max_code(to)](double value) {
      return std::isfinite(value) ? round(std::clamp(value, 0.0, 1.0) * top) / top : value;
    });
  }
}

void round_colors_to_half(Image& image) {
  for (NamedChannel& channel : image.channels) {
    if (!is_ray_data(quantity_of(channel.name))) change_values(image, channel.pixels, rounded_to_half);
  }
}

/// A half float stands for a range of values, which may span the threshold between two codes. Of the codes
/// that the range allows, this chooses the one nearest to `codes`, the other image's.
Image quantized_towards(const Image& halves, const Image& codes, Depth depth, const Display& display) {
  Image nearest = halves;
  quantize(nearest, Depth::half, depth, display);
  if (size_of(halves) != size_of(codes) || !has_colors(halves) || !has_colors(codes)) return nearest;
  RoundingRange range(nearest);
  for (unsigned corner = 0; corner < (halves.is_opaque() ? 8U : 16U); ++corner) {
    Image limit = half_rounding_limit(halves, corner);
    quantize(limit, Depth::half, depth, display);
    range.include(limit);
  }
  return range.nearest_to(codes);
}

/// Dithering chooses either of the two 8-bit codes around a 16-bit one.
Image dithered_towards(const Image& fine, const Image& codes) {
  Image nearest = fine;
  quantize(nearest, Depth::uint16, Depth::uint8, {});
  if (size_of(fine) != size_of(codes) || !has_colors(fine) || !has_colors(codes)) return nearest;
  RoundingRange range(nearest);
  for (const double shift : {-0.499 / 255, 0.499 / 255}) {
    Image limit = fine;
    for (NamedChannel& channel : std::span(limit.channels).first(Image::kAlpha))
      change_values(limit, channel.pixels, [&](double value) { return value + shift; });
    quantize(limit, Depth::uint16, Depth::uint8, {});
    range.include(limit);
  }
  return range.nearest_to(codes);
}

/// Brings `fine` to the lower depth of `codes`, which is an integer one.
void match_depths(Image& fine, Depth from, Image& codes, Depth to, const Display& display) {
  quantize(codes, to, to, display);
  if (from == Depth::half) {
    fine = quantized_towards(fine, codes, to, display);
  } else if (from == Depth::uint16 && display.dither) {
    fine = dithered_towards(fine, codes);
  } else {
    quantize(fine, from, to, display);
  }
}

/// One side of a comparison.
struct Side {
  const StoredImage& stored;
  std::string role;
  Image image;
};

Side side_of(const StoredImage& stored, const std::string& role, const std::vector<std::string>& listed,
             ImagePair& pair) {
  StoredImage standard = stored;
  standard.image = with_standard_colors(stored, listed, role, pair.notes);
  Image image = listed.empty() ? by_name(standard.image) : by_list(standard, listed);
  if (pair.depth == Depth::half && stored.display) round_colors_to_half(image);
  return {stored, role, image};
}

void note_unpaired(const Side& side, const Side& other, ImagePair& pair) {
  std::vector<std::string> names;
  for (const NamedChannel& channel : side.image.channels) {
    if (other.image.find(channel.name) == nullptr) names.push_back(printable(channel.name));
  }
  if (names.empty()) return;
  const std::string text = fmt::format("only the {} has {}", side.role, listed(names, "and"));
  const bool is_format_limit = side.stored.can_hold_data && !other.stored.can_hold_data &&
                               has_colors(side.image) && has_colors(other.image);
  if (is_format_limit) return pair.untested.push_back(text + ", which the other format cannot hold");
  pair.mismatches.push_back(text);
}

}  // namespace

const ChannelPair* ImagePair::find(std::string_view name) const {
  const auto found = std::ranges::find(channels, name, &ChannelPair::name);
  return found == channels.end() ? nullptr : &*found;
}

float rounded_to_half(float value) {
  if (!std::isfinite(value)) return value;
  const float magnitude = std::min(std::abs(value), 65504.0F);
  // Adding and subtracting a number whose ulp equals that of the float16 value does the rounding.
  const auto power = std::bit_cast<float>(std::bit_cast<std::uint32_t>(magnitude) & 0x7f800000U);
  const float rounder = std::max(power, 0x1p-14F) * 0x1p13F;
  return std::copysign((magnitude + rounder) - rounder, value);
}

ImagePair pair_images(const StoredImage& reference, const StoredImage& candidate,
                      const std::vector<std::string>& listed, const Display& display) {
  ImagePair pair = {reference.name, candidate.name, size_of(reference.image), size_of(candidate.image)};
  pair.depth = std::min(reference.depth, candidate.depth);
  pair.is_srgb = is_integer(pair.depth);
  Side left = side_of(reference, "reference", listed, pair);
  Side right = side_of(candidate, "candidate", listed, pair);
  Image& first = left.image;
  Image& second = right.image;
  if (pair.is_srgb && reference.depth > candidate.depth)
    match_depths(first, reference.depth, second, pair.depth, display);
  if (pair.is_srgb && reference.depth < candidate.depth)
    match_depths(second, candidate.depth, first, pair.depth, display);
  if (pair.size != pair.candidate_size) {
    pair.mismatches.push_back(fmt::format("the sizes differ: {}x{} against {}x{}", first.width, first.height,
                                          second.width, second.height));
  }
  note_unpaired(left, right, pair);
  note_unpaired(right, left, pair);
  for (const NamedChannel& channel : first.channels) {
    if (const Channel* other = second.find(channel.name))
      pair.channels.push_back({channel.name, quantity_of(channel.name), channel.pixels, *other});
  }
  if (pair.is_srgb && reference.depth != candidate.depth) {
    pair.notes.push_back(fmt::format("compared as {}-bit {} codes, scaled to 1",
                                     pair.depth == Depth::uint8 ? 8 : 16,
                                     pair.find("flux") != nullptr ? "linear" : "sRGB"));
  }
  return pair;
}

}  // namespace geodesic::internal
