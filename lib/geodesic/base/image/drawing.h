// A page of vector graphics, described as a list of simple shapes that is independent of any file format.
// Coordinates are in millimetres from the page's top left corner.
#pragma once

#include <optional>
#include <variant>

#include "geodesic/base/color/srgb.h"
#include "geodesic/base/image/image.h"
#include "geodesic/base/math/point.h"

namespace geodesic::internal {

inline constexpr double kMillimetresPerInch = 25.4;
inline constexpr double kMillimetresPerPoint = kMillimetresPerInch / 72;
inline constexpr Srgb kBlack = {0, 0, 0};
inline constexpr Srgb kWhite = {1, 1, 1};

/// A polyline is closed if its last point equals its first.
using Polyline = std::vector<Point>;

struct Box {
  double left = 0, top = 0, right = 0, bottom = 0;

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  Point center() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool contains(Point p) const { return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom; }
  bool overlaps(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
  Box grown_by(double margin) const { return {left - margin, top - margin, right + margin, bottom + margin}; }
  Polyline outline() const {
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}};
  }
};

struct Pen {
  Srgb color = kBlack;
  double width = 0.2;
  /// These lengths alternate between dash and gap. An empty list gives a solid line.
  std::vector<double> dashes = {};
};

struct Stroke {
  std::vector<Polyline> lines;
  Pen pen;
};

/// An area that is filled by the non-zero winding rule.
struct Fill {
  std::vector<Polyline> outlines;
  Srgb color = kBlack;
  double opacity = 1;
};

/// Filled circles that share one radius and one colour.
struct Discs {
  std::vector<Point> centers;
  double radius = 0;
  Srgb color = kBlack;
};

/// A raster image that is stretched over `box`. Its pixels are 8-bit sRGB with straight alpha, top row first.
struct Bitmap {
  Box box;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;
};

/// Clips the following shapes to a box, until the next Clip. A Clip without a box turns clipping off.
struct Clip {
  std::optional<Box> box;
};

using Shape = std::variant<Stroke, Fill, Discs, Bitmap, Clip>;

/// One character of a text, with its shape.
struct Letter {
  std::string utf8;
  bool is_italic = false;
  Point origin;  ///< The start of its baseline.
  double em = 0;
  double advance = 0;              ///< In ems.
  std::vector<Polyline> outlines;  ///< In ems from the origin, with y pointing down.
};

/// A line of text that stays text in a vector file.
struct Text {
  std::vector<Letter> letters;
  Srgb color = kBlack;
  bool has_serifs = false;
};

/// A shape of a label, a caption, a scale bar or a legend.
using AnnotationShape = std::variant<Stroke, Fill, Discs, Text>;

struct Drawing {
  double width = 0;
  double height = 0;
  /// This is the background colour. Without one, the page is transparent.
  std::optional<Srgb> ground = kWhite;
  std::string title = {};  ///< The title goes into the file's metadata.
  std::vector<Shape> shapes = {};
  std::vector<AnnotationShape> annotations = {};  ///< They lie over all the shapes.
};

/// Rasterises a drawing to an opaque image `width` pixels wide, whose height follows from the page's aspect
/// ratio. A transparent page becomes white. The renderer takes this function as a pointer because it does not
/// link Cairo.
using DrawingRasterizer = Image (*)(const Drawing& drawing, int width);

}  // namespace geodesic::internal
