#include "geodesic/render/sampling/image_settings.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {

FieldTable ImageSettings::fields() {
  Field further =
      list_field("frequencies", frequencies, 256,
                 {.unit = "Hz",
                  .range = {1e3, 1e22},
                  .help = "Frequencies that are measured besides units.frequency, along the same rays."});
  further.min_items = 0;
  std::vector<std::string> channel_words = channel_groups();
  channel_words.insert(channel_words.end(), {kStMap, kMotion});
  return {
      field("width", width,
            {.unit = "pixels",
             .range = {1, 65500},
             .help = "The picture's width. A picture has at most 2²⁹ pixels."}),
      field(
          "height", height,
          {.unit = "pixels",
           .range = {1, 65500},
           .help =
               "The picture's height. For a cubemap it is the side of each face, and the width is ignored."}),
      field("samples", samples,
            {.unit = "rays per pixel",
             .range = {1, 65536},
             .words = {"adaptive"},
             .help = "Antialiasing for the flux and color styles, halftones and FITS. 1 samples only the "
                     "pixel's centre; adaptive finds every edge and ring. For a simulation in the flux style "
                     "the default is 1."}),
      choice_field(
          "filter", filter, {{PixelFilter::box, "box"}, {PixelFilter::tent, "tent"}},
          {.help = "The color style's pixel filter. `tent` reaches the centres of the neighbouring pixels. "
                   "Adaptive sampling always uses it across edges, and along them too for a volume."}),
      field("channels", channels,
            {.words = channel_words,
             .help = "Data that EXR and FITS files hold beside the picture, taken at each pixel's centre. "
                     "Only EXR files hold `st` and `motion`."}),
      field("stokes", stokes,
            {.help =
                 "Also measures Stokes Q, U and V, in janskys, for FITS, EXR and CSV files and `--stats`."}),
      further};
}

std::vector<double> ImageSettings::frequencies_from(double first) const {
  std::vector<double> all = {first};
  for (const double frequency : frequencies) {
    if (std::ranges::count(all, frequency) == 0) all.push_back(frequency);
  }
  return all;
}

}  // namespace geodesic::internal
