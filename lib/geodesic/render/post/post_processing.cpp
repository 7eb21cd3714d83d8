#include "geodesic/render/post/post_processing.h"

#include <cassert>

#include "geodesic/base/image/blur.h"
#include "geodesic/base/math/random.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/drawing/text.h"
#include "geodesic/render/post/point_spread.h"

namespace geodesic::internal {
namespace {

constexpr std::array<double Rgb::*, 3> kColors = {&Rgb::r, &Rgb::g, &Rgb::b};
constexpr double kGrainsAcross = 1440;

class PostProcessor {
 public:
  PostProcessor(const PostProcessing& settings, Image& image)
      : settings_(settings), image_(image), width_(image.width), height_(image.height) {}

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
      add_blurred(c, settings_.bloom / 2, bright, settings_.bloom_size * Point{1, 1});
      add_blurred(c, settings_.bloom / 2, bright, settings_.bloom_size * 8 / 3 * Point{1, 1});
      add_blurred(c, settings_.streak, bright, {settings_.streak_size, settings_.streak_size / 150});
      if (settings_.flare > 0)
        add_blurred(c, settings_.flare,
                    channel_of([&](int x, int y) { return (bright.at(x, y) + grey.at(x, y)) / 2; }),
                    settings_.flare_size * Point{1, 1});
      if (picture != nullptr)
        add(c, settings_.point_spread_share,
            convolve_point_spread(*picture, kColors[c], settings_.point_spread_size, bright, width_,
                                  height_));
    }
  }

  void glow() {
    for (std::size_t c = 0; c < kColors.size(); ++c) {
      const Channel soft = blurred(pixels_of(c), width_, height_, settings_.glow_size * width_ * Point{1, 1});
      change(c, [&](int x, int y, double value) {
        return linear_mix<double>(value, soft.at(x, y), settings_.glow);
      });
    }
  }

  /// Imitates lateral chromatic aberration by enlarging the red channel and shrinking the blue one.
  void fringe() {
    for (const auto& [c, scale] :
         {std::pair<std::size_t, double>{0, 1 / (1 + settings_.fringing)}, {2, 1 + settings_.fringing}}) {
      const Channel before = pixels_of(c);
      pixels_of(c) = channel_of([&, zoom = scale](int x, int y) {
        const Point from = zoom * from_center(x, y) + Point{width_ / 2.0 - 0.5, height_ / 2.0 - 0.5};
        return square(zoom) * interpolated(from, [&](int i, int j) {
                 return before.at(mirrored(i, width_), mirrored(j, height_));
               });
      });
    }
  }

  void darken_corners() {
    const double corner2 = squared_length(from_center(0, 0)) + 1;
    change_all([&](int x, int y, Rgb light) {
      return (1 - settings_.vignette * smooth_step(0, 1, squared_length(from_center(x, y)) / corner2)) *
             light;
    });
  }

  /// Adds noise that grows as the square root of the light, like photon shot noise. It is weaker in pixels
  /// that average several grains.
  void add_grain(int frame_index) {
    const double grains = kGrainsAcross / width_;
    const auto grain_at = [first = static_cast<std::uint64_t>(frame_index) << 32U](int i, int j) {
      return 3.46 * (random_unit(j, RandomStream::grain, first + static_cast<std::uint64_t>(i)) - 0.5);
    };
    change_all([&](int x, int y, Rgb light) {
      const double noise = grains >= 1 ? grain_at(x, y) / grains
                                       : 1.3 * interpolated(grains * Point{x + 0.5, y + 0.5}, grain_at);
      return std::max(1 + settings_.grain * noise * sqrt(0.18 / (light.luminance() + 0.01)), 0.0) * light;
    });
  }

  void add_bars(double aspect_ratio) {
    const Point half = {round(std::min<double>(width_, height_ * aspect_ratio) / 2),
                        round(std::min<double>(height_, width_ / aspect_ratio) / 2)};
    change_all([&](int x, int y, Rgb light) {
      return std::abs(from_center(x, y).x) <= half.x && std::abs(from_center(x, y).y) <= half.y ? light
                                                                                                : Rgb();
    });
  }

  void write(const Caption& caption, DrawingRasterizer rasterize) {
    const double em = caption.size * std::min(width_, height_);
    const int top = static_cast<int>(std::floor(caption.at[1] * height_ - em));
    Drawing band = {static_cast<double>(width_), std::ceil(2 * em + 1), kBlack};
    using Alignment = Caption::Alignment;
    const double align = caption.align == Alignment::left ? 0 : caption.align == Alignment::right ? 1 : 0.5;
    band.shapes.emplace_back(text_shape(caption.expanded_text, {em},
                                        {{caption.at[0] * width_, caption.at[1] * height_ - top}, align},
                                        kWhite));
    const Image ink = rasterize(band, width_);
    const Rgb color = linear_of_hex(caption.color);
    change_all([&](int x, int y, Rgb light) {
      return y < top || y >= top + ink.height
                 ? light
                 : linear_mix(light, color, ink.channels[0].pixels.at(x, y - top));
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
  Point from_center(int x, int y) const { return {x + 0.5 - width_ / 2.0, y + 0.5 - height_ / 2.0}; }

  double bright_share(double luminance) const {
    return settings_.threshold == 0
               ? 1
               : smooth_step(0.3 * settings_.threshold, 1.7 * settings_.threshold, luminance);
  }

  template <class Value>
  static double interpolated(Point p, const Value& value) {
    const Point corner = {std::floor(p.x), std::floor(p.y)};
    const auto x = static_cast<int>(corner.x);
    const auto along = [&](int y) {
      return linear_mix<double>(value(x, y), value(x + 1, y), p.x - corner.x);
    };
    return linear_mix(along(static_cast<int>(corner.y)), along(static_cast<int>(corner.y) + 1),
                      p.y - corner.y);
  }

  template <class Body>
  void for_each_pixel(const Body& body) const {
    for_each_row(height_, [&](int y) {
      for (int x = 0; x < width_; ++x) body(x, y);
    });
  }

  template <class Value>
  Channel channel_of(const Value& value) const {
    Channel result(width_, height_);
    for_each_pixel([&](int x, int y) { result.set(x, y, value(x, y)); });
    return result;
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
    if (share > 0) add(channel, share, blurred(light, width_, height_, width_ * size));
  }

  const PostProcessing& settings_;
  Image& image_;
  int width_, height_;
};

}  // namespace

void post_process(const PostProcessing& settings, const Texture* point_spread, DrawingRasterizer rasterize,
                  int frame_index, Image& image) {
  assert(image.channels.size() > Image::kAlpha);
  PostProcessor processor(settings, image);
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
