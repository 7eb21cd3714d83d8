// Finds the channels that hold the picture itself, among all the layers and parts of a file.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

namespace geodesic::internal {

struct ChannelName {
  std::size_t part;  ///< The index of the subimage.
  std::string part_name;
  std::string name;  ///< The name within its part, such as "ViewLayer.Combined.R".
};

/// Indices into a list of channels. A grey picture has the same one for all three colours.
struct ColorLayer {
  std::array<std::size_t, 3> colors;
  std::optional<std::size_t> alpha = {};

  bool is_grey() const { return colors[0] == colors[1]; }
};

/// Chooses a layer by the rules in docs/picture-files.md. It throws if there is none, or if several are
/// equally likely.
ColorLayer find_color_layer(std::span<const ChannelName> channels);

}  // namespace geodesic::internal
