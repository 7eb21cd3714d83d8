// Turns annotations into vector shapes.
#pragma once

#include "geodesic/render/annotations/annotation_settings.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

/// The picture, or the panel of a figure, that is to be annotated. Lengths are in the units of the page, and
/// y points down.
struct AnnotatedArea {
  Box frame;
  double em;                                  ///< The font size for an `annotations.size` of 1.
  Srgb ink, ground;                           ///< The colours that stand for `auto`.
  std::vector<std::optional<Point>> targets;  ///< There is one for each label, or none if it cannot be seen.
  Point hole;                                 ///< Labels lie on the side away from it.
  std::optional<double> length_of_m = {};     ///< There is none if the area has no scale.
  std::vector<Box> reserved = {};             ///< Labels keep out of these.
  bool shows_disk_look = true;                ///< Whether a chequered disk would show as one.
};

/// A label as it has been drawn.
struct DrawnLabel {
  std::size_t index;  ///< Its place in `annotations.labels`.
  Box box;
  Point target;
};

struct Annotations {
  std::vector<AnnotationShape> shapes;
  std::vector<DrawnLabel> labels;
  std::vector<Box> boxes;  ///< Those of all the texts.
  std::vector<std::string> warnings;
};

Annotations draw_annotations(const AnnotationSettings& settings, const World& world,
                             const AnnotatedArea& area);

}  // namespace geodesic::internal
