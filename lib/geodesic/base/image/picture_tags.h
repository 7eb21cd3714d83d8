// What a picture file says about the meaning of its channels.
#pragma once

#include "geodesic/base/color/color_encoding.h"
#include "geodesic/base/image/color_layer.h"

namespace geodesic::internal {

/// The causes in this struct are clauses about the file, such as "its ICC profile is cut short". They do not
/// stop a file from being read, because its stored values can still be compared.
struct PictureTags {
  std::optional<ColorLayer> layer;
  std::string why_no_layer;
  ColorEncoding encoding;
  std::string why_no_encoding;  ///< This is empty if `encoding` is the one that the file states.
  /// This is true if integer colours were multiplied by alpha after their encoding, as a TIFF file can state.
  bool has_premultiplied_codes = false;
  bool is_cube_map = false;
  bool was_cropped = false;  ///< This is true if the file has pixels outside its display window.
};

}  // namespace geodesic::internal
