#include "geodesic/render/annotations/annotation_settings.h"

#include <fmt/core.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"

namespace geodesic::internal {
namespace {

Field text_color_field(std::string& color) {
  return color_field("color", color,
                     {.words = {kAutomaticColor}, .help = "Its colour, if not that of the section."});
}

Field around_field(double& angle) {
  return angle_field("angle", angle,
                     "Where on it the leader ends, anticlockwise from the right. 90 is along the spin axis.");
}

FieldTable look_fields(AnnotationSettings& settings) {
  return {
      field(
          "size", settings.size,
          {.range = {0.1, 10},
           .help = "Scales all text. At 1 it is 1/32 of a picture's shorter side, or a figure's font size."}),
      choice_field("font", settings.typeface, {{Typeface::sans, "sans"}, {Typeface::serif, "serif"}},
                   {.help = "The typeface: Liberation Sans, or STIX, which matches Times."}),
      color_field("color", settings.color,
                  {.words = {kAutomaticColor},
                   .help = "The colour of text and lines. `auto` is the ink of a plate, or else white on a "
                           "dark picture."}),
      color_field("background", settings.background,
                  {.words = {kAutomaticColor}, .help = "The colour behind text and beside lines."}),
      field("background_opacity", settings.background_opacity,
            {.range = {0, 1}, .help = "The opacity of the boxes behind text."})};
}

}  // namespace

Field QuotingText::field(const char* help) {
  return text_field(
      "text", given,
      {.help = std::string(help) +
               " A key in braces, such as {black_hole.spin} or {derived.isco}, is replaced by its value."});
}

FieldTable LabelBase::with_label_fields(const FieldTable& own) {
  return joined(joined({text.field("The label's text.")}, own),
                {field("offset", offset,
                       {.unit = "font sizes",
                        .range = {-1000, 1000},
                        .help = "How far [right, up] the text's centre lies from the target, if there is "
                                "room. [0, 0] puts it on the side away from the hole."}),
                 text_color_field(color)});
}

FieldTable DiskLabel::fields() {
  return with_label_fields(
      {field("radius", radius,
             {.unit = "M",
              .range = {1, 1e6},
              .words = {"inner"},
              .help = "The point's radius. `inner` is the disk's inner edge."}),
       angle_field("azimuth", azimuth,
                   "The point's φ. With the camera's default azimuth, 0 is the near side, 90 the right and "
                   "180 the far side."),
       field("order", order,
             {.range = {0, 3}, .help = "The image order: 0 is the direct image, and 1 the secondary."}),
       field("orbits", orbits,
             {.help = "Carries the point around with the gas in a film, from that azimuth at time 0."})});
}

FieldTable ShadowLabel::fields() { return with_label_fields({around_field(angle)}); }

FieldTable PhotonRingLabel::fields() { return with_label_fields({around_field(angle)}); }

FieldTable PointLabel::fields() {
  return with_label_fields(
      {field("position", position,
             {.range = {-1e30, 1e30},
              .help = "[x, y] on the image plane, where lengths are in M, or on the axes of a plot."})});
}

FieldTable AnnotationCaption::fields() {
  return {
      text.field("The caption's text."),
      field("at", at,
            {.range = {0, 1},
             .help = "The position [x, y] from the top left, as fractions of the frame's width and height."}),
      choice_field("align", align, {{0.0, "left"}, {0.5, "center"}, {1.0, "right"}},
                   {.help = "Which part of the text lies at `at`."}),
      field("size", size, {.range = {0.1, 10}, .help = "Its size, relative to that of the labels."}),
      text_color_field(color)};
}

FieldTable LegendItem::fields() {
  return {text.field("What the colour stands for."),
          color_field("color", color, {.help = "The colour of the swatch."})};
}

FieldTable AnnotationSettings::fields() {
  using enum Corner;
  constexpr std::size_t kMostItems = 64;
  const FieldTable contents = {
      items_field("labels", labels, "label", "A text with a leader line to something in the picture.",
                  kMostItems, {.help = "The labels. Earlier ones get the first choice of place."}),
      items_field("captions", captions, "annotation caption", "A text at a fixed place in the frame.",
                  kMostItems, {.help = "The captions."}),
      field("scale_bar", scale_bar,
            {.unit = "M",
             .range = {1e-9, 1e7},
             .words = {"none"},
             .help = "The length of a scale bar. For a pinhole camera it holds at the hole's distance."}),
      choice_field("legend", legend,
                   {{none, "none"},
                    {top_left, "top_left"},
                    {top_right, "top_right"},
                    {bottom_left, "bottom_left"},
                    {bottom_right, "bottom_right"}},
                   {.help = "The corner that gets a legend."}),
      items_field("legend_items", legend_items, "legend item", "One line of a legend.", kMostItems,
                  {.help = "The lines of the legend. Without any, it explains a chequered disk."})};
  return with_unused_keys(first_used_in(RenderStep::display, joined(contents, look_fields(*this))),
                          {{legend == none, "annotations.legend is none", {"legend_items"}},
                           {!exists(),
                            "there are no annotations",
                            {"size", "font", "color", "background", "background_opacity"}}});
}

std::vector<std::pair<std::string, QuotingText*>> AnnotationSettings::texts() {
  std::vector<std::pair<std::string, QuotingText*>> all;
  all.reserve(labels.size() + captions.size() + legend_items.size());
  for (std::size_t i = 0; i < labels.size(); ++i)
    all.emplace_back(fmt::format("labels.{}.text", i), &common_keys_of(labels[i]).text);
  for (std::size_t i = 0; i < captions.size(); ++i)
    all.emplace_back(fmt::format("captions.{}.text", i), &captions[i].text);
  for (std::size_t i = 0; i < legend_items.size(); ++i)
    all.emplace_back(fmt::format("legend_items.{}.text", i), &legend_items[i].text);
  return all;
}

}  // namespace geodesic::internal
