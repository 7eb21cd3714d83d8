#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/section.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/post/post_processing.h"

namespace geodesic::internal {
namespace {

std::vector<UnusedKeys> unused_keys_of(const PostProcessing& post) {
  return {{post.scattered_share() == 0, "bloom, flare, streak and point spread are all off", {"threshold"}},
          {post.bloom == 0, "finish.bloom is 0", {"bloom_size"}},
          {post.flare == 0, "finish.flare is 0", {"flare_size"}},
          {post.streak == 0, "finish.streak is 0", {"streak_size"}},
          {post.glow == 0, "finish.glow is 0", {"glow_size"}},
          {!post.point_spread.is_named(),
           "there is no finish.point_spread",
           {"point_spread_share", "point_spread_size"}},
          {post.point_spread_share == 0,
           "finish.point_spread_share is 0",
           {"point_spread", "point_spread_size"}}};
}

}  // namespace

FieldTable Caption::fields() {
  return {
      text_field("text", text,
                 {.help = "The text. A key in braces, such as {black_hole.spin}, is replaced by its value."}),
      field("at", at,
            {.range = {0, 1},
             .help = "The position [x, y] from the top left, as fractions of the frame's width and height."}),
      choice_field("align", align,
                   {{Alignment::left, "left"}, {Alignment::center, "center"}, {Alignment::right, "right"}},
                   {.help = "Which part of the text lies at `at`."}),
      field("size", size,
            {.range = {1e-3, 0.5}, .help = "The font size, as a fraction of the frame's shorter side."}),
      color_field("color", color, {.help = "The text's colour, before exposure and tone mapping."})};
}

FieldTable PostProcessing::fields() {
  const auto share = [](const char* key, double& member, const char* help) {
    return field(key, member, {.range = {0, 1}, .help = help});
  };
  const auto size = [](const char* key, double& member, const char* help) {
    return field(key, member, {.unit = "frame widths", .range = {1e-5, 1}, .help = help});
  };
  FieldTable table = {
      field("threshold", threshold,
            {.range = {0, 1e6},
             .help = "The luminance around which bloom, flare, streak and point spread set in."}),
      share("bloom", bloom, "The fraction of bright light that spreads into a small halo."),
      size("bloom_size", bloom_size,
           "The standard deviation of the narrower of the bloom's two Gaussians. The other is 8/3 as wide."),
      share("flare", flare, "The fraction of bright light that spreads into a wide, half-desaturated haze."),
      size("flare_size", flare_size, "The flare's standard deviation."),
      share("streak", streak, "The fraction of bright light that spreads into a horizontal streak."),
      size("streak_size", streak_size, "The streak's horizontal standard deviation."),
      point_spread.file_field("point_spread", "A picture of the lens's point spread function.",
                              "point_spread_hash"),
      point_spread.hash_field("point_spread_hash"),
      share("point_spread_share", point_spread_share,
            "The fraction of bright light that is convolved with `point_spread`."),
      size("point_spread_size", point_spread_size, "The width of the `point_spread` picture."),
      share("glow", glow, "The fraction of all light, however dim, that is blurred."),
      size("glow_size", glow_size, "The glow's standard deviation."),
      field("fringing", fringing,
            {.range = {0, 0.1},
             .help = "Chromatic aberration: the fraction by which the red image is larger than the green, "
                     "and the green than the blue."}),
      share("vignette", vignette, "The fraction of their light that the corners lose."),
      share("grain", grain, "The contrast of film grain in the mid-tones."),
      field("letterbox", letterbox,
            {.range = {0.1, 10},
             .words = {"none"},
             .help = "Adds black bars that leave a picture with this ratio of width to height."}),
      items_field("captions", captions, "caption", "A line of text.", 32,
                  {.help = "Lines of text, drawn after all other effects."})};
  return with_unused_keys(first_used_in(RenderStep::display, std::move(table)), unused_keys_of(*this));
}

}  // namespace geodesic::internal
