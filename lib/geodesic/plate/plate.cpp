#include "geodesic/plate/plate.h"

#include <fmt/format.h>

#include "geodesic/plate/paper.h"
#include "geodesic/plate/raster.h"
#include "geodesic/render/center_pass.h"

namespace geodesic::internal {
namespace {

Image draw(const Sheet& sheet, const std::vector<Dot>& dots, const std::vector<Point>& paper, Stage stage) {
  const Frame& frame = sheet.frame;
  std::vector<Mark> marks;
  marks.reserve(dots.size() + paper.size());
  for (const Dot& dot : dots) marks.push_back({frame.in_pixels(dot.center), dot.opacity});
  for (const Point& place : paper) marks.push_back({frame.in_pixels(place), sheet.style.paper_strength});
  const Canvas canvas = {frame.width, frame.height, sheet.style.ink_color(), sheet.style.ground_color()};
  return rasterize(canvas, std::move(marks), sheet.dot_diameter / (2 * frame.pixel_size), stage);
}

}  // namespace

Plate render_plate(const PlateStyle& style, const Tracer& tracer, const ImageSettings& settings,
                   Stage stage) {
  const Sheet sheet(style, frame_of(tracer.world(), settings.width, settings.height));
  const double data_share = settings.channels.empty() ? 0 : 0.5;
  const Stage inking = stage.part(1 - data_share);
  Plate plate;
  plate.dots = place_dots(sheet, tracer, inking.part(0.75));
  plate.image = draw(sheet, plate.dots, paper_dots(sheet, tracer), inking.part(0.25));
  std::erase_if(plate.dots, [&](const Dot& dot) { return !sheet.frame.contains(dot.center, 0); });

  const std::vector<Channel> data =
      trace_centers({tracer, {}}, sheet.frame, settings.channels, nullptr, stage.part(data_share));
  plate.image.channels.insert(plate.image.channels.end(), data.begin(), data.end());
  return plate;
}

std::string dots_csv(const std::vector<Dot>& dots) {
  std::string text = "id,order,x,y,radius,azimuth\n";
  for (std::size_t id = 0; id < dots.size(); ++id) {
    const Dot& dot = dots[id];
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{}\n", id, dot.order, dot.center.x, dot.center.y,
                   dot.radius, dot.azimuth);
  }
  return text;
}

}  // namespace geodesic::internal
