// Prepares two images for comparison, by matching up their channels and bringing them to the same colour
// encoding and precision.
#pragma once

#include <functional>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/image/stored_image.h"
#include "geodesic/base/math/point.h"
#include "geodesic/verify/diff/channels.h"
#include "geodesic/verify/diff/grade.h"
#include "geodesic/verify/diff/regions.h"

namespace geodesic::internal {

/// The same channel of the reference and of the candidate.
struct ChannelPair {
  std::string name;
  Quantity quantity;
  Channel reference, candidate;
  /// This is the extra error that each pixel is allowed, because its value would change that much if its ray
  /// were slightly off. See edge_tolerance.h.
  std::optional<Channel> edge_tolerance = {};
  /// This is true if the edge tolerance comes from tracing nearby rays. Otherwise it is estimated from
  /// neighbouring pixels, which accounts for gradients but not for sharp edges.
  bool edge_tolerance_is_traced = false;

  double edge_tolerance_at(int column, int row) const {
    return edge_tolerance ? edge_tolerance->at(column, row) : 0;
  }
};

/// The extra information that is available when the reference is a scene and not just an image.
struct SceneReference {
  Regions regions;
  /// This is the factor by which the frequency ratio g would change if the gas orbited the other way.
  Channel reversed_shift;
  /// Returns whether the ray of pixel (column, row) crosses the disk's plane while still far from the black
  /// hole.
  std::function<bool(int, int)> crosses_far_out;
  Point hole;  ///< This is the position of the black hole, in pixels from the top left corner.
  /// Traces rays through the given points, in pixels from the top left corner. It returns one vector of
  /// values for each channel, which is empty unless the channel is ray data, and then one vector of the rays'
  /// fates.
  std::function<std::vector<std::vector<float>>(std::span<const Point>)> values_at;
};

/// Two images with matched channels, in the same colour encoding.
struct ImagePair {
  std::string reference_name, candidate_name;
  Size size, candidate_size;
  std::vector<ChannelPair> channels = {};
  Depth depth = Depth::full;  ///< This is the lower of the two images' depths.
  /// If this is true, colours are sRGB-encoded with straight alpha. Otherwise they are linear.
  bool is_srgb = false;
  /// These describe differences in size or in the set of channels, which fail under any tolerance.
  std::vector<std::string> mismatches = {};
  std::vector<std::string> notes = {};
  std::vector<std::string> untested = {};  ///< These say what the comparison cannot test.
  std::optional<SceneReference> scene = {};
  std::optional<GradedPixels> graded = {};  ///< There is one if a candidate's hits are compared with a scene.

  /// Returns null if no channel has that name.
  const ChannelPair* find(std::string_view name) const;
  bool is_encoded(const ChannelPair& channel) const { return is_srgb && channel.quantity == Quantity::color; }
};

/// Pairs up the channels of two images. `listed` names what the channels hold, in order; if it is empty,
/// channels are matched by their own names. If their depths differ and one holds integers, `display` says how
/// those integers were made.
ImagePair pair_images(const StoredImage& reference, const StoredImage& candidate,
                      const std::vector<std::string>& listed, const Display& display = {});

/// Rounds to the nearest float16 value. Finite values that are too large become the largest float16.
float rounded_to_half(float value);

/// Returns a channel that holds `value(column, row)` at each pixel. The rows are computed in parallel.
template <class Value>
Channel generate_channel(Size size, const Value& value) {
  Channel pixels(size.width, size.height);
  parallel_for(static_cast<std::size_t>(size.height), [&](std::size_t index) {
    const int row = static_cast<int>(index);
    for (int column = 0; column < size.width; ++column) pixels.set(column, row, value(column, row));
  });
  return pixels;
}

}  // namespace geodesic::internal
