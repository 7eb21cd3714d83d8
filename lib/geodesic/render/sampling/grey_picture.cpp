#include "geodesic/render/sampling/grey_picture.h"

#include "geodesic/render/sampling/center_pass.h"
#include "geodesic/render/sampling/pixel_means.h"

namespace geodesic::internal {

Image render_brightness(const Brightness& brightness, const ImageSettings& settings, Stage stage) {
  const Frame frame = frame_of(brightness.tracer.world(), settings.width, settings.height);
  Channel grey(frame.width, frame.height);
  Image image = grey_image(frame.width, frame.height, grey);
  const bool centers_only = settings.samples == 1 && !brightness.tracer.has_medium();
  const double center_share = centers_only ? 1 : settings.channels.empty() ? 0 : 0.5;
  const std::vector<NamedChannel> data = trace_centers(
      brightness, frame, settings.channels, centers_only ? &grey : nullptr, stage.part(center_share));
  if (!centers_only) {
    for_each_tile(frame, stage.part(1 - center_share), [&](const Tile& tile) {
      const std::vector<double> means = pixel_means(brightness, frame, tile, settings.samples);
      fill_tile(grey, tile, [&](std::size_t i) { return means[i]; });
      stage.finish_tile(image, tile);
    });
  }

  image.channels.insert(image.channels.end(), data.begin(), data.end());
  return image;
}

}  // namespace geodesic::internal
