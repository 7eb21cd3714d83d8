#include "geodesic/render/styles/plate/plate.h"

#include <fmt/format.h>

#include "geodesic/render/sampling/center_pass.h"
#include "geodesic/render/styles/plate/paper.h"
#include "geodesic/render/styles/plate/raster.h"

namespace geodesic::internal {
namespace {

Image draw(const Plate& plate, Stage stage) {
  const Frame& frame = plate.frame;
  std::vector<Mark> marks;
  marks.reserve(plate.dots.size() + plate.paper.size());
  for (const Dot& dot : plate.dots) marks.push_back({frame.in_pixels(dot.center), dot.opacity, dot.size});
  for (const Point& place : plate.paper) marks.push_back({frame.in_pixels(place), plate.paper_strength});
  return rasterize(plate.canvas, std::move(marks), plate.dot_diameter / (2 * frame.pixel_size), stage);
}

}  // namespace

Plate draw_plate(const PlateLayout& layout, std::vector<Dot> dots, const Canvas& canvas, const Tracer& tracer,
                 const std::vector<std::string>& channels, Stage stage) {
  const double data_share = channels.empty() ? 0 : 0.8;
  Plate plate = {{},
                 std::move(dots),
                 paper_dots(layout, tracer),
                 layout.style.paper_strength,
                 layout.dot_diameter,
                 layout.frame,
                 canvas};
  plate.image = draw(plate, stage.part(1 - data_share));
  std::erase_if(plate.dots, [&](const Dot& dot) { return !layout.frame.contains(dot.center, 0); });
  std::erase_if(plate.paper, [&](Point place) { return !layout.frame.contains(place, 0); });

  const std::vector<NamedChannel> data =
      trace_centers({tracer, {}}, layout.frame, channels, nullptr, stage.part(data_share));
  plate.image.channels.insert(plate.image.channels.end(), data.begin(), data.end());
  return plate;
}

std::string dots_csv(const std::vector<Dot>& dots) {
  std::string text = "id,order,x,y,radius,azimuth\n";
  for (int row = 0; const Dot& dot : dots) {
    const int id = dot.id < 0 ? row++ : dot.id;
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{}\n", id, dot.order, dot.center.x, dot.center.y,
                   dot.radius, dot.azimuth);
  }
  return text;
}

}  // namespace geodesic::internal
