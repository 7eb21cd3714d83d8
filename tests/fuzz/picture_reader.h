// Feeds bytes to the parts of the picture reader that are not OpenImageIO's.
#pragma once

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/image/color_decoder.h"
#include "geodesic/base/image/color_layer.h"
#include "geodesic/io/pictures/file_header.h"

namespace geodesic::internal {

/// Takes each line as the name of a channel. An empty line starts a new part.
inline void read_channel_names(const std::string& text) {
  std::vector<ChannelName> channels;
  std::size_t part = 0;
  for (const std::string& line : split(text.substr(0, 2048), '\n')) {
    if (line.empty() && !channels.empty()) ++part;
    channels.push_back({part, part % 2 == 0 ? "" : line, line});
  }
  if (channels.empty()) return;
  const ColorLayer layer = find_color_layer(channels);
  if (std::max(std::ranges::max(layer.colors), layer.alpha.value_or(0)) >= channels.size())
    throw std::logic_error("the layer names a channel that does not exist");
}

inline void read_picture_header(const FileHeader& header) {
  static_cast<void>(header.orientation());
  PictureTags tags;
  tags.encoding = header.encoding();
  const Rgb light = ColorDecoder(tags, Depth::uint8)({0, 0.5, 1}, 1);
  if (!std::isfinite(light.r + light.g + light.b)) throw std::logic_error("a colour is not finite");
}

/// Reads the bytes as a file of each format, as an ICC profile, and as the names of channels.
inline void read_picture(const std::string& bytes) {
  std::vector<FileHeader> headers = {{.format = "tiff", .icc_profile = bytes}};
  for (const char* format : {"png", "jpeg", "webp", "heif", "hdr"}) headers.push_back({format, bytes});
  for (const FileHeader& header : headers) {
    try {
      read_picture_header(header);
    } catch (const Error&) {
      continue;
    }
  }
  read_channel_names(bytes);
}

}  // namespace geodesic::internal
