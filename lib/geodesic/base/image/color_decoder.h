// Converts the stored colours of a picture file to linear light with the primaries of sRGB.
#pragma once

#include "geodesic/base/image/picture_tags.h"
#include "geodesic/base/image/stored_image.h"

namespace geodesic::internal {

class ColorDecoder {
 public:
  /// Floats are always linear, so only integer depths use the encoding's curves.
  ColorDecoder(const PictureTags& tags, Depth depth);

  /// Returns whether the samples mean anything other than they would in a file without tags.
  bool converts() const;

  /// Takes integer samples on a scale of 0 to 1, and returns their light with straight alpha. Floats stay
  /// premultiplied. A colour outside the gamut of sRGB gets a negative component.
  Rgb operator()(Rgb samples, double alpha) const;

 private:
  double decoded(std::size_t component, double sample) const;

  bool is_integer_;
  bool divides_by_alpha_;
  std::array<std::vector<double>, 3> tables_;  ///< Each has the light of every code, or is empty for sRGB.
  std::optional<ColorMatrix> matrix_;
};

}  // namespace geodesic::internal
