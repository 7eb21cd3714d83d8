#include "geodesic/base/image/svg_elements.h"

#include <fmt/core.h>

#include <utility>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

std::string path_data(const std::vector<Polyline>& lines) {
  std::string data;
  for (const Polyline& line : lines) {
    for (char command = 'M'; const Point& point : line)
      data += fmt::format("{}{:.4f} {:.4f}", std::exchange(command, 'L'), point.x, point.y);
  }
  return data;
}

std::string element_of(const Stroke& stroke) {
  return fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:.4g}\"/>\n",
                     path_data(stroke.lines), hex_of(stroke.pen.color), stroke.pen.width);
}

std::string element_of(const Fill& fill) {
  return fmt::format("<path d=\"{}\" fill=\"{}\" fill-opacity=\"{}\"/>\n", path_data(fill.outlines),
                     hex_of(fill.color), fill.opacity);
}

std::string element_of(const Discs& discs) {
  std::string svg;
  for (const Point& center : discs.centers)
    svg += fmt::format("<circle cx=\"{:.4f}\" cy=\"{:.4f}\" r=\"{:.4g}\" fill=\"{}\"/>\n", center.x, center.y,
                       discs.radius, hex_of(discs.color));
  return svg;
}

/// The fonts after the first have the same widths. The text is set a hundred times too large and scaled down,
/// because viewers round the widths of letters at small sizes.
std::string element_of(const Text& text) {
  constexpr double kScale = 100;
  std::string svg = fmt::format(
      R"svg(<text transform="scale({})" font-family="{}" fill="{}" style="font-kerning:none" xml:space="preserve">)svg",
      1 / kScale,
      text.has_serifs ? "STIXGeneral, Times New Roman, Liberation Serif, serif"
                      : "Liberation Sans, Arial, Helvetica, sans-serif",
      hex_of(text.color));
  for (auto next = text.letters.begin(); next != text.letters.end();) {
    const Letter& first = *next;
    std::string run;
    for (;
         next != text.letters.end() && next->origin.y == first.origin.y && next->is_italic == first.is_italic;
         ++next)
      run += next->utf8;
    svg += fmt::format(R"(<tspan x="{:.2f}" y="{:.2f}" font-size="{:.2f}"{}>{}</tspan>)",
                       kScale * first.origin.x, kScale * first.origin.y, kScale * first.em,
                       first.is_italic ? R"( font-style="italic")" : "", xml_escaped(run));
  }
  return svg + "</text>\n";
}

}  // namespace

std::string svg_elements(std::span<const AnnotationShape> shapes) {
  std::string svg;
  for (const AnnotationShape& shape : shapes)
    svg += std::visit([](const auto& kind) { return element_of(kind); }, shape);
  return svg;
}

}  // namespace geodesic::internal
