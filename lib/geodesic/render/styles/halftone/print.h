// Lays out a picture of dots on paper, for SVG and PDF files and for pen plotters. Lengths are in millimetres
// from the paper's top left corner.
#pragma once

#include "geodesic/base/image/drawing.h"
#include "geodesic/render/styles/halftone/print_settings.h"
#include "geodesic/render/styles/plate/plate.h"

namespace geodesic::internal {

struct PrintLayer {
  std::string name;
  std::vector<Mark> marks;  ///< In the order in which they are drawn.
};

struct Print {
  PrintSettings settings;
  Page page;
  Canvas canvas;
  double nib = 0;                  ///< The diameter of a mark of size 1.
  std::vector<PrintLayer> layers;  ///< Ordered from bottom to top.
  std::vector<AnnotationShape> annotations = {};

  /// A pen cannot paint over dots, so for a plotter this removes those in the boxes of the texts, and keeps
  /// no backgrounds.
  void annotate(std::vector<AnnotationShape> shapes, std::span<const Box> boxes);
  std::size_t dot_count() const;
  /// Returns the distance that a pen travels from dot to dot, starting each layer at the paper's corner.
  double travel() const;
  /// Describes the number of dots, the nib and, for a plotter, the pen's travel.
  std::string summary() const;
};

/// Puts a plate on paper, with one layer for the graph paper and one for each image order.
Print print_of(const Plate& plate, const PrintSettings& settings);

/// Returns an SVG document with a circle element for each dot, grouped in Inkscape layers.
std::string svg_of(const Print& print);
Drawing drawing_of(const Print& print);

}  // namespace geodesic::internal
