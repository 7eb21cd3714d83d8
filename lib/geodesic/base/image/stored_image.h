// An image together with the facts about its source that are needed to interpret its values.
#pragma once

#include <filesystem>
#include <optional>

#include "geodesic/base/image/display.h"

namespace geodesic::internal {

/// The sample type in which colours were stored; `full` means float32. Integer samples are scaled to [0, 1]
/// when they are read, and have straight alpha.
enum class Depth { uint8, uint16, half, full };

inline bool is_integer(Depth depth) { return depth == Depth::uint8 || depth == Depth::uint16; }

struct PictureTags;

/// The pixels of a file, a shader's output or a render, upright but without any colour conversion.
struct StoredImage {
  static constexpr double kMaxValues = 0x1p31;

  std::string name;  ///< Error messages refer to the image by this name.
  Image image;
  Depth depth = Depth::full;
  bool can_hold_data = false;  ///< This is true if the format can store named channels besides the colours.
  std::string scene = {};      ///< This is the scene embedded in the file, or is empty.
  /// For a render, this says how it would be converted to integer codes.
  std::optional<Display> display = {};
  /// For a picture file, this says what its channels mean. See picture_tags.h.
  std::shared_ptr<const PictureTags> tags = {};
};

/// Decodes an image file. Code that does not link the codecs takes this function as a pointer.
using PictureReader = StoredImage (*)(const std::filesystem::path&);

}  // namespace geodesic::internal
