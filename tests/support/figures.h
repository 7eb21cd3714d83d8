// Test helpers that render a figure and read its table of curves.
#pragma once

#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {

/// Renders a small figure with these layers, which are a list in JSON.
inline Rendering figure_of_layers(const std::string& layers, std::vector<std::string> changes) {
  changes.insert(changes.begin(), {"style.type=figure", "image.width=100", "style.layers=" + layers});
  return rendered(changes);
}

/// Returns the points of all the figure's curves of one quantity.
inline Polyline points_named(const Rendering& rendering, const std::string& quantity) {
  Polyline points;
  for (const CsvRow& row : rows_of(rendering.figure.value().table)) {
    if (row.at("quantity") == quantity) points.push_back({std::stod(row.at("x")), std::stod(row.at("y"))});
  }
  return points;
}

/// Returns the figure's shapes of one kind.
template <class Kind>
std::vector<Kind> shapes_in(const Rendering& rendering) {
  std::vector<Kind> found;
  for (const Shape& shape : rendering.figure.value().drawing.shapes) {
    if (const auto* kind = std::get_if<Kind>(&shape)) found.push_back(*kind);
  }
  return found;
}

/// Returns where a point lies in the first panel, from (0, 0) at its bottom left to (1, 1).
inline Point share_of_panel(const Rendering& rendering, Point on_page) {
  const Box box = shapes_in<Clip>(rendering).front().box.value();
  return {(on_page.x - box.left) / box.width(), (box.bottom - on_page.y) / box.height()};
}

}  // namespace geodesic::internal
