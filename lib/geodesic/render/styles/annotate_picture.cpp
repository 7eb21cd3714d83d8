#include "geodesic/render/styles/annotate_picture.h"

#include "geodesic/base/image/blur.h"
#include "geodesic/render/annotations/label_targets.h"
#include "geodesic/render/styles/halftone/halftone.h"

namespace geodesic::internal {
namespace {

constexpr double kLinesOnShorterSide = 32;
/// A page without `print` has 96 pixels to the inch, as in CSS.
constexpr double kPixelsPerMillimetre = 96 / kMillimetresPerInch;

/// The targets on the image plane, which can then be drawn on pages of any size.
class PictureAnnotator {
 public:
  PictureAnnotator(const RenderContext& context, Rendering& result)
      : scene_(result.scene), frame_(scene_.frame()) {
    TargetFinder finder(scene_.world, scene_.style->info().highest_order, context.run.isa, context.counts);
    targets_ = finder.find(scene_.annotations.labels, result.warnings);
    hole_ = finder.hole();
    if (!scene_.has_dots()) return;
    const Canvas canvas = scene_.print.polarized(
        canvas_of(scene_.halftone, scene_.style->halftone_tones(result.image), frame_));
    ink_ = canvas.ink;
    ground_ = canvas.backdrop();
  }

  /// `box` is where the picture lies on the page.
  Annotations drawn_in(const Box& box) const {
    const double scale = box.width() / frame_.width;
    const auto on_page = [&](Point place) {
      return Point{box.left, box.top} + scale * frame_.in_pixels(place);
    };
    AnnotatedArea area = {box,      std::min(box.width(), box.height()) / kLinesOnShorterSide,
                          ink_,     ground_,
                          targets_, on_page(hole_)};
    for (std::optional<Point>& target : area.targets) {
      if (target) target = on_page(*target);
    }
    if (const auto length = length_of_m_on_plane(scene_.world.camera))
      area.length_of_m = *length * scale / frame_.pixel_size;
    area.shows_disk_look = scene_.style->info().shows_sky && !scene_.has_halftone();
    return draw_annotations(scene_.annotations, scene_.world, area);
  }

 private:
  const SceneSettings& scene_;
  Frame frame_;
  std::vector<std::optional<Point>> targets_;
  Point hole_;
  Srgb ink_ = kWhite, ground_ = kBlack;
};

/// Replaces the colours by what the display shows, with the shapes over them. The shapes are rasterised on
/// black and on white, and the difference tells how much of the picture shows through.
void composite(const std::vector<AnnotationShape>& shapes, DrawingRasterizer rasterize,
               const Display& display, Image& image) {
  const Image on_black =
      rasterize({1.0 * image.width, 1.0 * image.height, kBlack, "", {}, shapes}, image.width);
  const Image on_white =
      rasterize({1.0 * image.width, 1.0 * image.height, kWhite, "", {}, shapes}, image.width);
  const std::vector<std::uint16_t> codes = display_codes<std::uint16_t>(image, display);
  std::vector<double> linear(65536);
  for (std::size_t code = 0; code < linear.size(); ++code)
    linear[code] = srgb_to_linear(static_cast<double>(code) / 65535);
  const std::size_t stride = image.is_opaque() ? 3 : 4;
  for (std::size_t c = 0; c < stride; ++c) {
    Channel pixels(image.width, image.height);
    const std::size_t source = c % Image::kAlpha;
    for_each_row(image.height, [&](int y) {
      const std::uint16_t* pixel =
          &codes[static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) * stride];
      for (int x = 0; x < image.width; ++x, pixel += stride) {
        const double own = on_black.channels[source].pixels.at(x, y);
        const double transmittance = on_white.channels[source].pixels.at(x, y) - own;
        const double alpha = stride == 3 ? 1 : pixel[Image::kAlpha] / 65535.0;
        pixels.set(x, y,
                   c == Image::kAlpha ? 1 - transmittance * (1 - alpha)
                                      : own + transmittance * alpha * linear[pixel[c]]);
      }
    });
    image.channels[c].pixels = pixels;
  }
}

}  // namespace

void annotate_picture(const RenderContext& context, Rendering& result) {
  const PictureAnnotator annotator(context, result);
  const Point size = {1.0 * result.image.width, 1.0 * result.image.height};
  if (result.print) {
    const Frame frame = result.scene.frame();
    const Point corner = result.print->page.place_of(frame.at(0, 0));
    const Point opposite = result.print->page.place_of(frame.at(size.x, size.y));
    Annotations on_paper = annotator.drawn_in({corner.x, corner.y, opposite.x, opposite.y});
    result.print->annotate(std::move(on_paper.shapes), on_paper.boxes);
  } else {
    const Box page = {0, 0, size.x / kPixelsPerMillimetre, size.y / kPixelsPerMillimetre};
    result.page = {page.right,
                   page.bottom,
                   std::nullopt,
                   "",
                   {bitmap_of(result.image, result.display, page)},
                   annotator.drawn_in(page).shapes};
  }
  Annotations drawn = annotator.drawn_in({0, 0, size.x, size.y});
  composite(drawn.shapes, context.run.rasterize, result.display, result.image);
  result.display = {.dither = result.display.dither};
  result.labels = std::move(drawn.labels);
  std::ranges::move(drawn.warnings, std::back_inserter(result.warnings));
}

}  // namespace geodesic::internal
