// Interprets what the header of a picture file says about its orientation and its colours, in any format.
#pragma once

#include <string>

#include "geodesic/base/color/color_encoding.h"

namespace geodesic::internal {

/// The attributes that OpenImageIO has decoded, and the bytes in which to look for those that it misses.
struct FileHeader {
  std::string format;      ///< OpenImageIO's name for the format.
  std::string bytes = {};  ///< This holds the first `bytes_needed(format)` bytes of the file.
  int decoded_orientation = 1;
  std::string icc_profile = {};
  std::optional<Chromaticities> chromaticities = {};
  std::string color_space = {};  ///< The name of the colour space, if the file gives one.

  static std::size_t bytes_needed(std::string_view format);

  /// Returns the Exif code of the way in which the decoded pixels are stored.
  int orientation() const;
  /// Throws if the file states an encoding that is malformed or not supported.
  ColorEncoding encoding() const;
};

}  // namespace geodesic::internal
