#include "geodesic/io/vector/cairo_pages.h"

#include <cassert>

#include "geodesic/base/core/error.h"

#ifdef GEODESIC_WITH_CAIRO

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "geodesic/base/core/text.h"
#include "geodesic/base/image/svg_elements.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/io/vector/outline_font.h"

namespace geodesic::internal {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

Surface owned(cairo_surface_t* surface) { return {surface, cairo_surface_destroy}; }

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) throw Error("cannot draw the page: {}", cairo_status_to_string(status));
}

Surface surface_of(const Bitmap& bitmap) {
  assert(std::ssize(bitmap.rgba) == std::ptrdiff_t{4} * bitmap.width * bitmap.height);
  Surface surface = owned(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, bitmap.width, bitmap.height));
  check(cairo_surface_status(surface.get()));
  unsigned char* pixels = cairo_image_surface_get_data(surface.get());
  for (std::size_t i = 0; i < bitmap.rgba.size(); i += 4) {
    const std::uint32_t alpha = bitmap.rgba[i + 3];
    std::uint32_t word = alpha;
    for (std::size_t c = 0; c < 3; ++c) word = word << 8U | (bitmap.rgba[i + c] * alpha + 127) / 255;
    std::memcpy(pixels + i, &word, 4);
  }
  cairo_surface_mark_dirty(surface.get());
  return surface;
}

class Painter {
 public:
  Painter(cairo_surface_t* surface, double units_per_mm) : context_(cairo_create(surface), cairo_destroy) {
    cairo_scale(cr(), units_per_mm, units_per_mm);
    cairo_set_line_join(cr(), CAIRO_LINE_JOIN_ROUND);
  }

  void paint(const Drawing& drawing, const std::optional<Srgb>& ground) {
    if (ground) (*this)(Fill{{Box{0, 0, drawing.width, drawing.height}.grown_by(1).outline()}, *ground});
    for (const Shape& shape : drawing.shapes) std::visit(*this, shape);
    for (const AnnotationShape& shape : drawing.annotations) std::visit(*this, shape);
    check(cairo_status(cr()));
  }

  void operator()(const Stroke& stroke) {
    add_path(stroke.lines, stroke.pen.color);
    cairo_set_line_width(cr(), stroke.pen.width);
    cairo_set_dash(cr(), stroke.pen.dashes.data(), static_cast<int>(stroke.pen.dashes.size()), 0);
    cairo_stroke(cr());
  }

  void operator()(const Fill& fill) {
    add_path(fill.outlines, fill.color);
    cairo_set_source_rgba(cr(), fill.color[0], fill.color[1], fill.color[2], fill.opacity);
    cairo_fill(cr());
  }

  void operator()(const Text& text) {
    cairo_set_source_rgb(cr(), text.color[0], text.color[1], text.color[2]);
    font_.show(cr(), text);
  }

  /// Draws each disc as a zero-length stroke with round caps, which is an exact circle and takes a tenth of
  /// the bytes of a filled path. Each is stroked separately, because viewers show seams between large
  /// batches.
  void operator()(const Discs& discs) {
    cairo_set_line_cap(cr(), CAIRO_LINE_CAP_ROUND);
    (*this)(Stroke{{}, {discs.color, 2 * discs.radius}});
    for (const Point& center : discs.centers) {
      cairo_move_to(cr(), center.x, center.y);
      cairo_line_to(cr(), center.x, center.y);
      cairo_stroke(cr());
    }
    cairo_set_line_cap(cr(), CAIRO_LINE_CAP_BUTT);
  }

  void operator()(const Bitmap& bitmap) {
    const Surface surface = surface_of(bitmap);
    cairo_save(cr());
    cairo_translate(cr(), bitmap.box.left, bitmap.box.top);
    cairo_scale(cr(), bitmap.box.width() / bitmap.width, bitmap.box.height() / bitmap.height);
    cairo_set_source_surface(cr(), surface.get(), 0, 0);
    cairo_paint(cr());
    cairo_restore(cr());
  }

  void operator()(const Clip& clip) {
    cairo_reset_clip(cr());
    if (!clip.box) return;
    cairo_rectangle(cr(), clip.box->left, clip.box->top, clip.box->width(), clip.box->height());
    cairo_clip(cr());
  }

 private:
  cairo_t* cr() const { return context_.get(); }

  void add_path(const std::vector<Polyline>& lines, const Srgb& color) {
    cairo_set_source_rgb(cr(), color[0], color[1], color[2]);
    for (const Polyline& line : lines) {
      cairo_new_sub_path(cr());
      for (const Point& point : line) cairo_line_to(cr(), point.x, point.y);
      if (line.size() > 2 && squared_length(line.back() - line.front()) == 0) cairo_close_path(cr());
    }
  }

  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_;
  OutlineFont font_;
};

cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

void paint_in_points(const Drawing& drawing, const Surface& surface) {
  Painter(surface.get(), 1 / kMillimetresPerPoint).paint(drawing, drawing.ground);
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
}

/// Renumbers the ids in an SVG file from zero. Cairo takes them from a process-wide counter, so they would
/// otherwise depend on what was drawn earlier.
std::string with_ids_from_zero(std::string svg) {
  std::map<std::string, std::size_t> numbers;
  for (const std::string_view stem :
       {"\"surface", "#surface", "\"image", "#image", "\"source-", "#source-"}) {
    for (std::size_t at = svg.find(stem); at != std::string::npos; at = svg.find(stem, at + 1)) {
      const std::size_t start = at + stem.size();
      const std::size_t digits = svg.find_first_not_of("0123456789", start) - start;
      if (digits == 0) continue;
      svg.replace(start, digits,
                  std::to_string(numbers.emplace(svg.substr(start, digits), numbers.size()).first->second));
    }
  }
  return svg;
}

}  // namespace

bool has_cairo() { return true; }

std::string pdf_of(const Drawing& drawing) {
  std::string bytes;
  const Surface surface = owned(cairo_pdf_surface_create_for_stream(
      append_to_string, &bytes, drawing.width / kMillimetresPerPoint, drawing.height / kMillimetresPerPoint));
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "1979-01-01T00:00:00Z");
  if (!drawing.title.empty())
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, drawing.title.c_str());
  paint_in_points(drawing, surface);
  return bytes;
}

// Cairo would turn text into paths, so the annotations are written separately.
std::string svg_of(Drawing drawing) {
  const std::string annotations = svg_elements(std::exchange(drawing.annotations, {}));
  const Point points = 1 / kMillimetresPerPoint * Point{drawing.width, drawing.height};
  std::string text;
  paint_in_points(drawing,
                  owned(cairo_svg_surface_create_for_stream(append_to_string, &text, points.x, points.y)));
  if (!annotations.empty())
    text.insert(text.rfind("</svg>"),
                fmt::format("<g id=\"annotations\" transform=\"scale({:.9g})\">\n{}</g>\n",
                            1 / kMillimetresPerPoint, annotations));
  const std::size_t tag = text.find("<svg");
  return text.substr(0, tag) +
         fmt::format(
             R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1" )"
             R"(width="{:.6g}mm" height="{:.6g}mm" viewBox="0 0 {:.7g} {:.7g}">)"
             "\n<title>{}</title>",
             drawing.width, drawing.height, points.x, points.y, xml_escaped(drawing.title)) +
         with_ids_from_zero(text.substr(text.find('>', tag) + 1));
}

Image image_of(const Drawing& drawing, int width) {
  constexpr int kLongestSide = 32767;
  const double rows = std::max(1.0, round(width * drawing.height / drawing.width));
  if (std::max<double>(width, rows) > kLongestSide) {
    throw Error("a page of {}x{} pixels is past the limit of {} a side; lower image.width", width, rows,
                kLongestSide);
  }
  Image image = {width, static_cast<int>(rows), {}};
  const Surface surface = owned(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, image.height));
  Painter(surface.get(), width / drawing.width)
      .paint({drawing.width, 2 * drawing.height + drawing.width / width}, kWhite);
  Painter(surface.get(), width / drawing.width).paint(drawing, drawing.ground);
  cairo_surface_flush(surface.get());
  std::array<float, 256> linear{};
  for (std::size_t code = 0; code < linear.size(); ++code)
    linear[code] = static_cast<float>(srgb_to_linear(static_cast<double>(code) / 255));
  for (const char* name : {"R", "G", "B"}) {
    const unsigned char* code = cairo_image_surface_get_data(surface.get()) + (2 - image.channels.size());
    Channel channel(width, image.height);
    for (int row = 0; row < image.height; ++row) {
      for (float& value : channel.row(row)) value = linear[*std::exchange(code, code + 4)];
    }
    image.channels.push_back({name, channel});
  }
  image.channels.push_back({"A", Channel::uniform(width, 1)});
  return image;
}

}  // namespace geodesic::internal

#else

namespace geodesic::internal {
namespace {

[[noreturn]] void fail_without_cairo() {
  throw Error("this build cannot draw pages; configure it with -DGEODESIC_WITH_CAIRO=ON");
}

}  // namespace

bool has_cairo() { return false; }
std::string pdf_of(const Drawing& /*drawing*/) { fail_without_cairo(); }
std::string svg_of(Drawing /*drawing*/) { fail_without_cairo(); }
Image image_of(const Drawing& /*drawing*/, int /*width*/) { fail_without_cairo(); }

}  // namespace geodesic::internal

#endif
