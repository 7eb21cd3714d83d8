#include "geodesic/render/styles/halftone/print.h"

#include <fmt/format.h>

#include <map>

#include "geodesic/base/core/text.h"
#include "geodesic/base/image/svg_elements.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/render/styles/halftone/pen_path.h"

namespace geodesic::internal {
namespace {

void arrange(std::vector<Mark>& marks, bool for_pen) {
  if (!for_pen) {
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return std::pair(mark.opacity, mark.size); });
    return;
  }
  std::vector<Point> centers(marks.size());
  std::ranges::transform(marks, centers.begin(), &Mark::center);
  std::vector<Mark> ordered(marks.size());
  std::ranges::transform(pen_path(centers), ordered.begin(), [&](std::size_t i) { return marks[i]; });
  marks = std::move(ordered);
}

/// Calls `visit` with each run of marks that have the same `key`.
template <class Key, class Visit>
void for_each_run(std::span<const Mark> marks, const Key& key, const Visit& visit) {
  for (auto begin = marks.begin(); begin != marks.end();) {
    const auto end =
        std::find_if(begin, marks.end(), [&](const Mark& mark) { return key(mark) != key(*begin); });
    visit(std::span(begin, end));
    begin = end;
  }
}

Srgb paint_of(const Print& print, double opacity) {
  return mixed(print.canvas.backdrop(), print.canvas.ink, opacity);
}

std::string paint_attributes(const Print& print, double opacity) {
  const std::string color = hex_of(paint_of(print, opacity));
  // librsvg leaves a hole in a circle that is smaller than its stroke. Close dashes with round caps fill it,
  // and plotters ignore dashes.
  if (print.settings.plotter)
    return fmt::format(
        R"(fill="{0}" stroke="{0}" stroke-width="{1:.4f}" stroke-linecap="round" stroke-dasharray="{2:.4g} {3:.4g}")",
        color, print.nib, 0.01 * print.nib, 0.12 * print.nib);
  if (print.canvas.ground) return fmt::format(R"(fill="{}")", color);
  return fmt::format(R"(fill="{}" opacity="{:.3g}")", hex_of(print.canvas.ink), opacity);
}

/// Appends the SVG circles of one mark. A pen follows a circle's outline, so a dot of the pen's own width is
/// a tiny circle (some drivers skip a single point), and a wider dot is filled with concentric rings.
void add_circles(const Print& print, const Mark& mark, std::string& svg) {
  const auto circle = [&](double radius) {
    fmt::format_to(std::back_inserter(svg), "<circle cx=\"{:.3f}\" cy=\"{:.3f}\" r=\"{:.4f}\"/>\n",
                   mark.center.x, mark.center.y, radius * print.nib);
  };
  if (!print.settings.plotter) return circle(mark.size / 2);
  constexpr double kTinyRadius = 0.04;
  constexpr double kRingSpacing = 0.8;
  double radius = (mark.size - 1) / 2;
  while (radius > 0.5) {
    circle(radius);
    radius -= kRingSpacing;
  }
  circle(std::max(radius, kTinyRadius));
}

Srgb color_of(const Stroke& stroke) { return stroke.pen.color; }
Srgb color_of(const auto& shape) { return shape.color; }

std::string layer_start(std::string id, const std::string& label) {
  std::ranges::replace(id, ' ', '-');
  return fmt::format("<g id=\"{}\" inkscape:groupmode=\"layer\" inkscape:label=\"{}\">\n", id, label);
}

}  // namespace

void Print::annotate(std::vector<AnnotationShape> shapes, std::span<const Box> boxes) {
  annotations = std::move(shapes);
  if (!settings.plotter) return;
  std::erase_if(annotations, [&](const AnnotationShape& shape) {
    return std::visit([](const auto& kind) { return color_of(kind); }, shape) == canvas.backdrop();
  });
  for (PrintLayer& layer : layers) {
    std::erase_if(layer.marks, [&](const Mark& mark) {
      return std::ranges::any_of(boxes, [&](const Box& box) { return box.contains(mark.center); });
    });
  }
}

std::size_t Print::dot_count() const {
  std::size_t count = 0;
  for (const PrintLayer& layer : layers) count += layer.marks.size();
  return count;
}

double Print::travel() const {
  double sum = 0;
  for (const PrintLayer& layer : layers) {
    Point pen;
    for (const Mark& mark : layer.marks) sum += length(mark.center - std::exchange(pen, mark.center));
  }
  return sum;
}

std::string Print::summary() const {
  const std::string dots = fmt::format("{} dots, nib {:.3g} mm", dot_count(), nib);
  return settings.plotter ? fmt::format("{}, pen travel {:.2f} m", dots, travel() / 1000) : dots;
}

Print print_of(const Plate& plate, const PrintSettings& settings) {
  const Page page = settings.page_for(plate.frame);
  Print print = {settings, page, plate.canvas, plate.dot_diameter * page.scale, {}};
  if (!plate.paper.empty()) print.layers.push_back({"grid", {}});
  for (const Point& place : plate.paper)
    print.layers[0].marks.push_back({page.place_of(place), plate.paper_strength});
  // The direct image comes last, as it hides the others.
  std::map<int, std::vector<Mark>, std::greater<>> orders;
  for (const Dot& dot : plate.dots)
    orders[dot.order].push_back({page.place_of(dot.center), round(dot.opacity * 255) / 255, dot.size});
  for (auto& [order, marks] : orders)
    print.layers.push_back({order < 0 ? "off the disk" : fmt::format("order {}", order), std::move(marks)});
  for (PrintLayer& layer : print.layers) arrange(layer.marks, settings.plotter);
  return print;
}

std::string svg_of(const Print& print) {
  std::string svg = fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">
)",
      print.page.width, print.page.height);
  if (!print.settings.title.empty()) svg += "<title>" + xml_escaped(print.settings.title) + "</title>\n";
  svg += "<desc>" + print.summary() + "</desc>\n";
  if (print.canvas.ground && !print.settings.plotter) {
    svg += fmt::format("{}<rect width=\"{}\" height=\"{}\" fill=\"{}\"/>\n</g>\n",
                       layer_start("ground", "ground"), print.page.width, print.page.height,
                       hex_of(*print.canvas.ground));
  }
  // Plotter software picks a layer by the number that its name begins with.
  for (int number = 1; const PrintLayer& layer : print.layers) {
    svg += layer_start(layer.name, fmt::format("{} {}", number++, layer.name));
    const auto opacity = [](const Mark& mark) { return mark.opacity; };
    for_each_run(layer.marks, opacity, [&](std::span<const Mark> run) {
      svg += "<g " + paint_attributes(print, run[0].opacity) + ">\n";
      for (const Mark& mark : run) add_circles(print, mark, svg);
      svg += "</g>\n";
    });
    svg += "</g>\n";
  }
  if (!print.annotations.empty())
    svg += layer_start("annotations", fmt::format("{} annotations", print.layers.size() + 1)) +
           svg_elements(print.annotations) + "</g>\n";
  return svg + "</svg>\n";
}

Drawing drawing_of(const Print& print) {
  Drawing drawing = {print.page.width, print.page.height,
                     print.settings.plotter ? std::nullopt : print.canvas.ground, print.settings.title};
  drawing.annotations = print.annotations;
  const auto look = [](const Mark& mark) { return std::pair(mark.opacity, mark.size); };
  for (const PrintLayer& layer : print.layers) {
    for_each_run(layer.marks, look, [&](std::span<const Mark> run) {
      Discs discs = {std::vector<Point>(run.size()), run[0].size * print.nib / 2,
                     paint_of(print, run[0].opacity)};
      std::ranges::transform(run, discs.centers.begin(), &Mark::center);
      drawing.shapes.emplace_back(std::move(discs));
    });
  }
  return drawing;
}

}  // namespace geodesic::internal
