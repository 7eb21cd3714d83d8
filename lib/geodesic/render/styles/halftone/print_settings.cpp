#include "geodesic/render/styles/halftone/print_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"

namespace geodesic::internal {

FieldTable PrintSettings::fields() {
  const auto side = [](const char* help) {
    return FieldInfo{.unit = "mm", .range = {10, 5000}, .words = {"paper"}, .help = help};
  };
  FieldTable table = {
      table_field("paper", paper, kPaperSizes,
                  {.replaces = {"paper_width", "paper_height"},
                   .help = "A preset for the size of an SVG or PDF page."}),
      field("paper_width", paper_width, side("The page's width as it is viewed, whatever the orientation.")),
      field("paper_height", paper_height,
            side("The page's height as it is viewed, whatever the orientation.")),
      choice_field("orientation", orientation,
                   {{Orientation::automatic, "auto"},
                    {Orientation::landscape, "landscape"},
                    {Orientation::portrait, "portrait"}},
                   {.help = "The page's orientation; auto follows the picture's shape."}),
      field("margin", margin,
            {.unit = "mm",
             .range = {0, 2000},
             .help = "The smallest blank margin on each side of the picture."}),
      field("nib", nib,
            {.unit = "mm",
             .range = {0.01, 50},
             .words = {"auto"},
             .help = "A dot's diameter on the paper. For a screen halftone, it is the smallest dot's."}),
      field("dots", dots,
            {.range = {1, kMaxDots},
             .words = {"auto"},
             .help = "How many dots to draw, not counting the graph paper."}),
      choice_field(
          "polarity", polarity,
          {{Polarity::automatic, "auto"}, {Polarity::positive, "positive"}, {Polarity::negative, "negative"}},
          {.help = "positive is dark dots on a light ground, and negative the reverse; auto keeps the "
                   "scene's colours, but is positive for a plotter."}),
      field(
          "plotter", plotter,
          {.help = "Suits a pen plotter: no background, no faint dots, and dots ordered for short travel."}),
      text_field("title", title, {.help = "The title in the metadata of SVG and PDF files."})};
  return with_unused_keys(std::move(table), {{paper_width && paper_height,
                                              "print.paper_width and paper_height override it",
                                              {"paper", "orientation"}}});
}

Page PrintSettings::page_for(const Frame& frame) const {
  const PaperSize& size = *paper;
  const bool landscape = orientation == Orientation::automatic ? frame.width > frame.height
                                                               : orientation == Orientation::landscape;
  const double width = paper_width.value_or(landscape ? size.long_side : size.short_side);
  const double height = paper_height.value_or(landscape ? size.short_side : size.long_side);
  return {width, height, frame.center,
          std::min((width - 2 * margin) / frame.extent.x, (height - 2 * margin) / frame.extent.y)};
}

Canvas PrintSettings::polarized(Canvas canvas) const {
  if (polarity == Polarity::automatic && !plotter) return canvas;
  const bool is_negative = luminance_of(canvas.ink) > luminance_of(canvas.backdrop());
  if (is_negative == (polarity == Polarity::negative)) return canvas;
  const Srgb ink = canvas.backdrop();
  if (canvas.ground) canvas.ground = canvas.ink;
  canvas.ink = ink;
  return canvas;
}

Conflict PrintSettings::conflict_of_size(const char* key, const std::string& cause,
                                         const Frame& frame) const {
  const Point size = page_for(frame).scale * frame.extent;
  return {key, fmt::format("{} for a picture of {:.4g} × {:.4g} mm", cause, size.x, size.y)};
}

}  // namespace geodesic::internal
