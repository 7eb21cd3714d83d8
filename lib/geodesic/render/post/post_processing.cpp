#include "geodesic/render/post/post_processing.h"

#include <cassert>

#include "geodesic/base/image/blur.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/drawing/text.h"
#include "geodesic/render/post/picture_surface.h"

namespace geodesic::internal {
namespace {

constexpr std::array<double Rgb::*, 3> kColors = {&Rgb::r, &Rgb::g, &Rgb::b};

class PostProcessor {
 public:
  PostProcessor(const PostProcessing& settings, const PictureSurface& surface, Image& image)
      : settings_(settings), surface_(surface), image_(image), width_(image.width), height_(image.height) {}

  /// Moves light from the bright parts to their surroundings. The total is conserved, except that the flare
  /// loses half its saturation.
  void scatter(const Texture* picture) {
    const Channel shares = channel_of([&](int x, int y) { return bright_share(light_at(x, y).luminance()); });
    const Channel grey =
        channel_of([&](int x, int y) { return shares.at(x, y) * light_at(x, y).luminance(); });
    for (std::size_t c = 0; c < kColors.size(); ++c) {
      const Channel bright =
          channel_of([&](int x, int y) { return shares.at(x, y) * pixels_of(c).at(x, y); });
      add(c, -settings_.scattered_share(), bright);
      const Channel prepared = surface_.for_filtering(bright);
      add_blurred(c, settings_.bloom / 2, prepared, settings_.bloom_size * Point{1, 1});
      add_blurred(c, settings_.bloom / 2, prepared, settings_.bloom_size * 8 / 3 * Point{1, 1});
      add_blurred(c, settings_.streak, prepared, {settings_.streak_size, settings_.streak_size / 150});
      if (settings_.flare > 0) {
        const Channel paler = channel_of([&](int x, int y) { return (bright.at(x, y) + grey.at(x, y)) / 2; });
        add_blurred(c, settings_.flare, surface_.for_filtering(paler), settings_.flare_size * Point{1, 1});
      }
      if (picture != nullptr)
        add(c, settings_.point_spread_share,
            surface_.convolved(prepared, *picture, kColors[c], settings_.point_spread_size));
    }
  }

  void glow() {
    for (std::size_t c = 0; c < kColors.size(); ++c) {
      const Channel soft =
          surface_.blurred_by(surface_.for_filtering(pixels_of(c)), settings_.glow_size * Point{1, 1});
      change(c, [&](int x, int y, double value) {
        return linear_mix<double>(value, soft.at(x, y), settings_.glow);
      });
    }
  }

  /// Imitates lateral chromatic aberration by enlarging the red channel and shrinking the blue one.
  void fringe() {
    pixels_of(0) = surface_.shrunk(pixels_of(0), 1 / (1 + settings_.fringing));
    pixels_of(2) = surface_.shrunk(pixels_of(2), 1 + settings_.fringing);
  }

  void darken_corners() {
    change_all([&](int x, int y, Rgb light) {
      return (1 - settings_.vignette * smooth_step(0, 1, surface_.outwardness(x, y))) * light;
    });
  }

  /// Adds noise that grows as the square root of the light, like photon shot noise.
  void add_grain(int frame_index) {
    change_all([&](int x, int y, Rgb light) {
      const double noise = surface_.grain_at(x, y, frame_index);
      return std::max(1 + settings_.grain * noise * sqrt(0.18 / (light.luminance() + 0.01)), 0.0) * light;
    });
  }

  void add_bars(double aspect_ratio) {
    const Point page = surface_.page_size();
    const Point half = {round(std::min(page.x, page.y * aspect_ratio) / 2),
                        round(std::min(page.y, page.x / aspect_ratio) / 2)};
    change_all([&](int x, int y, Rgb light) {
      const Point from_center = surface_.on_page(x, y) - 0.5 * page;
      return std::abs(from_center.x) <= half.x && std::abs(from_center.y) <= half.y ? light : Rgb();
    });
  }

  void write(const Caption& caption, DrawingRasterizer rasterize) {
    const Point page = surface_.page_size();
    const double em = caption.size * std::min(page.x, page.y);
    const double top = std::floor(caption.at[1] * page.y - em);
    Drawing band = {page.x, std::ceil(2 * em + 1), kBlack};
    using Alignment = Caption::Alignment;
    const double align = caption.align == Alignment::left ? 0 : caption.align == Alignment::right ? 1 : 0.5;
    band.shapes.emplace_back(text_shape(caption.expanded_text, {em},
                                        {{caption.at[0] * page.x, caption.at[1] * page.y - top}, align},
                                        kWhite));
    const Image ink = rasterize(band, static_cast<int>(page.x));
    const auto ink_at = [&](int x, int y) {
      return y < 0 || y >= ink.height ? 0 : ink.channels[0].pixels.at(mirrored(x, ink.width), y);
    };
    const Rgb color = linear_of_hex(caption.color);
    change_all([&](int x, int y, Rgb light) {
      const Point p = surface_.on_page(x, y) - Point{0.5, top + 0.5};
      return p.y <= -1 || p.y >= ink.height ? light : linear_mix(light, color, interpolated(p, ink_at));
    });
  }

  /// Raises alpha to the pixel's brightness, so that light which has spread over a transparent background
  /// shows.
  void raise_alpha() {
    change(Image::kAlpha, [&](int x, int y, double alpha) {
      return std::max(alpha, std::min(light_at(x, y).largest(), 1.0));
    });
  }

 private:
  Channel& pixels_of(std::size_t channel) const { return image_.channels[channel].pixels; }
  Rgb light_at(int x, int y) const {
    return {pixels_of(0).at(x, y), pixels_of(1).at(x, y), pixels_of(2).at(x, y)};
  }
  double bright_share(double luminance) const {
    return settings_.threshold == 0
               ? 1
               : smooth_step(0.3 * settings_.threshold, 1.7 * settings_.threshold, luminance);
  }

  template <class Body>
  void for_each_pixel(const Body& body) const {
    for_each_row(height_, [&](int y) {
      for (int x = 0; x < width_; ++x) body(x, y);
    });
  }

  template <class Value>
  Channel channel_of(const Value& value) const {
    return channel_from(width_, height_, value);
  }

  template <class Change>
  void change(std::size_t channel, const Change& changed) {
    for_each_pixel(
        [&](int x, int y) { pixels_of(channel).set(x, y, changed(x, y, pixels_of(channel).at(x, y))); });
  }

  template <class Change>
  void change_all(const Change& changed) {
    for_each_pixel([&](int x, int y) {
      const Rgb light = changed(x, y, light_at(x, y));
      for (std::size_t c = 0; c < kColors.size(); ++c) pixels_of(c).set(x, y, light.*kColors[c]);
    });
  }

  void add(std::size_t channel, double share, const Channel& light) {
    change(channel,
           [&](int x, int y, double value) { return std::max(value + share * light.at(x, y), 0.0); });
  }

  void add_blurred(std::size_t channel, double share, const Channel& light, Point size) {
    if (share > 0) add(channel, share, surface_.blurred_by(light, size));
  }

  const PostProcessing& settings_;
  const PictureSurface& surface_;
  Image& image_;
  int width_, height_;
};

}  // namespace

void post_process(const PostProcessing& settings, const PictureSurface& surface, const Texture* point_spread,
                  DrawingRasterizer rasterize, int frame_index, Image& image) {
  assert(image.channels.size() > Image::kAlpha);
  PostProcessor processor(settings, surface, image);
  if (settings.scattered_share() > 0) processor.scatter(point_spread);
  if (settings.glow > 0) processor.glow();
  if (settings.fringing > 0) processor.fringe();
  if (settings.vignette > 0) processor.darken_corners();
  if (settings.grain > 0) processor.add_grain(frame_index);
  if (settings.letterbox) processor.add_bars(*settings.letterbox);
  for (const Caption& caption : settings.captions) processor.write(caption, rasterize);
  if (settings.has_effects() && !image.is_opaque()) processor.raise_alpha();
}

}  // namespace geodesic::internal
