#include "geodesic/render/texture/texture.h"

#include <cassert>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/frame_cache.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/image/color_decoder.h"
#include "geodesic/base/image/picture_tags.h"
#include "geodesic/render/texture/cube_map.h"

namespace geodesic::internal {
namespace {

constexpr double kMaxTexels = 0x1p27;

/// The first of two neighbouring texels or mip levels, and how to interpolate between them.
struct Interpolant {
  int first;
  double share;  ///< The weight of the second one.
};

/// Positions within 1e-6 of a whole number snap to it, so that rounding errors do not blend in a neighbour.
Interpolant interpolant_at(double place) {
  const double nearest = round(place);
  if (std::abs(place - nearest) < 1e-6) return {static_cast<int>(nearest), 0};
  const double first = place < nearest ? nearest - 1 : nearest;
  return {static_cast<int>(first), place - first};
}

/// Returns the average of `value` over cell `index` of a row of `coarse` cells that spans `fine` cells.
template <class Value>
Rgba cell_mean(int index, int coarse, int fine, const Value& value) {
  const double size = static_cast<double>(fine) / coarse;
  Rgba sum;
  for (int i = static_cast<int>(index * size); i < fine && i < (index + 1) * size; ++i)
    sum +=
        (std::min<double>(i + 1, (index + 1) * size) - std::max<double>(i, index * size)) / size * value(i);
  return sum;
}

void check_texel_count(const std::string& name, double width, double height) {
  if (width * height > kMaxTexels)
    throw Error("{}: {:.0f}x{:.0f} is past the limit of {:.0f} texels", name, width, height, kMaxTexels);
}

Texture flat_texture_of(const StoredImage& stored) {
  const Image& image = stored.image;
  check_texel_count(stored.name, image.width, image.height);
  const ColorLayer& layer = *stored.tags->layer;
  const ColorDecoder decode(*stored.tags, stored.depth);
  const auto texel = [&](int column, int row) {
    const auto value = [&](std::size_t channel) -> double {
      const float stored_value = image.channels[channel].pixels.at(column, row);
      return std::isfinite(stored_value) ? stored_value : 0;
    };
    const auto limited = [](double x, double top) { return x > 0 ? std::min(x, top) : 0; };
    constexpr double kLargest = std::numeric_limits<float>::max();
    const double alpha = layer.alpha ? limited(value(*layer.alpha), 1) : 1;
    const auto [r, g, b] =
        decode({value(layer.colors[0]), value(layer.colors[1]), value(layer.colors[2])}, alpha);
    const Rgb light = {limited(r, kLargest), limited(g, kLargest), limited(b, kLargest)};
    return Rgba{is_integer(stored.depth) ? alpha * light : light, alpha};
  };
  return {image.width, image.height, texel};
}

Texture texture_of(const StoredImage& stored) {
  assert(stored.tags != nullptr);
  const PictureTags& tags = *stored.tags;
  if (!tags.layer) throw Error("{}: {}", stored.name, tags.why_no_layer);
  if (!tags.why_no_encoding.empty()) throw Error("{}: {}", stored.name, tags.why_no_encoding);
  if (!tags.is_cube_map) return flat_texture_of(stored);
  const double side = stored.image.width;
  // Other formats arrange and turn their faces differently.
  if (!stored.can_hold_data || stored.image.height != 6 * side)
    throw Error(
        "{}: it is a cube map, but not an EXR file with a column of six square faces; convert it to a "
        "panorama",
        stored.name);
  check_texel_count(stored.name + " (a cube map, as a panorama)", 4 * side, 2 * side);
  return panorama_of_cube_map(flat_texture_of(stored));
}

}  // namespace

Rgba Texture::Level::at(int column, int row) const {
  const auto& texel = (*texels)[static_cast<std::size_t>(row) * static_cast<std::size_t>(width) +
                                static_cast<std::size_t>(column)];
  return {{min(texel[0], ceiling), min(texel[1], ceiling), min(texel[2], ceiling)}, texel[3]};
}

Rgba Texture::Level::at_or_clear(int column, int row) const {
  return column < 0 || column >= width || row < 0 || row >= height ? Rgba() : at(column, row);
}

Rgba Texture::Level::at_wrapped(int column, int row) const {
  if (column >= 0 && column < width && row >= 0 && row < height) return at(column, row);
  const bool is_past_pole = row < 0 || row >= height;
  return at((column + width + (is_past_pole ? width / 2 : 0)) % width, std::clamp(row, 0, height - 1));
}

Texture::Level Texture::filled(int width, int height, const std::function<Rgba(int, int)>& texel) {
  const auto columns = static_cast<std::size_t>(width);
  const auto texels = std::make_shared<Texels>(columns * static_cast<std::size_t>(height));
  parallel_for(static_cast<std::size_t>(height), [&](std::size_t row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const auto [light, alpha] = texel(static_cast<int>(column), static_cast<int>(row));
      (*texels)[row * columns + column] = {static_cast<float>(light.r), static_cast<float>(light.g),
                                           static_cast<float>(light.b), static_cast<float>(alpha)};
    }
  });
  return {width, height, texels};
}

Texture::Level Texture::halved(const Level& level) {
  const int width = (level.width + 1) / 2;
  const int height = (level.height + 1) / 2;
  if (level.width % 2 == 0 && level.height % 2 == 0) {
    return filled(width, height, [&](int column, int row) {
      const auto along = [&](int y) { return 0.5 * (level.at(2 * column, y) + level.at(2 * column + 1, y)); };
      return 0.5 * (along(2 * row) + along(2 * row + 1));
    });
  }
  return filled(width, height, [&](int column, int row) {
    return cell_mean(row, height, level.height, [&](int j) {
      return cell_mean(column, width, level.width, [&](int i) { return level.at(i, j); });
    });
  });
}

Texture::Texture(int width, int height, const std::function<Rgba(int, int)>& texel)
    : Texture(filled(width, height, texel)) {}

Texture::Texture(const Level& finest) : levels_{finest} {
  assert(finest.width > 0 && finest.height > 0);
  while (levels_.back().texels->size() > 1) levels_.push_back(halved(levels_.back()));
}

Texture Texture::clipped_to(float ceiling) const {
  return Texture({width(), height(), levels_[0].texels, ceiling});
}

template <Rgba (Texture::Level::*kTexel)(int, int) const>
Rgba Texture::filtered(Point place, double texels) const {
  const auto bilinear = [&](int index) {
    const Level& level = levels_[static_cast<std::size_t>(index)];
    const Interpolant x = interpolant_at(place.x * level.width - 0.5);
    const Interpolant y = interpolant_at(place.y * level.height - 0.5);
    const auto along = [&](int row) {
      return linear_mix((level.*kTexel)(x.first, row), (level.*kTexel)(x.first + 1, row), x.share);
    };
    return linear_mix(along(y.first), along(y.first + 1), y.share);
  };
  // A footprint of up to 1.2 texels still uses the finest level alone, since footprints are only estimates.
  const Interpolant depth =
      interpolant_at(min(approx_log2(std::max(std::min(texels, 1.25 * texels - 0.5), 1.0)),
                         static_cast<double>(levels_.size() - 1)));
  const Rgba fine = bilinear(depth.first);
  return depth.share == 0 ? fine : linear_mix(fine, bilinear(depth.first + 1), depth.share);
}

Rgba Texture::sample_planar(Point p, double blur) const {
  // If the footprint is wider than the whole picture, the coarsest level is enlarged to match and dimmed.
  const double spread = std::max(blur / (2 * std::max(height_over_width(), 1.0)), 1.0);
  const Point place = {0.5 + p.x / (2 * spread), 0.5 - p.y / (2 * spread * height_over_width())};
  if (std::abs(place.x - 0.5) >= 1 || std::abs(place.y - 0.5) >= 1) return {};
  return 1 / square(spread) * filtered<&Level::at_or_clear>(place, blur / 2 * levels_[0].width);
}

Point equirectangular_place(Vec3 direction) {
  const double longitude = atan2(direction.x, direction.z);
  const double latitude = atan2(direction.y, sqrt(square(direction.x) + square(direction.z)));
  return {0.5 + longitude / (2 * kPi), 0.5 - latitude / kPi};
}

Vec3 equirectangular_direction(Point place) {
  const auto around = sincos_degrees(360 * (place.x - 0.5));
  const auto above = sincos_degrees(180 * (0.5 - place.y));
  return {above.cos * around.sin, above.sin, above.cos * around.cos};
}

Rgba Texture::sample_equirectangular(Vec3 direction, double blur) const {
  const double texel = std::max(kPi / levels_[0].height, 2 * kPi / levels_[0].width);
  return filtered<&Level::at_wrapped>(equirectangular_place(direction), blur / texel);
}

Texture load_texture(const Asset& asset, PictureReader read) {
  try {
    if (read == nullptr) throw Error("this program was linked without picture codecs");
    return texture_of(read(asset.path));
  } catch (const Error& error) {
    throw Error("{}: {}", asset.place, error.what());
  }
}

std::shared_ptr<const Texture> cached_texture(const Asset& asset, PictureReader read, FrameCache* cache) {
  return FrameCache::get_or_make(cache, "texture " + asset.path.string(), asset.hash,
                                 [&] { return load_texture(asset, read); });
}

}  // namespace geodesic::internal
