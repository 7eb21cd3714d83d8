// Shows text through Cairo from our own outlines, so that it needs no installed font and stays text in a PDF.
#pragma once

#ifdef GEODESIC_WITH_CAIRO

#include <cairo.h>

#include <map>
#include <memory>

#include "geodesic/base/image/drawing.h"

namespace geodesic::internal {

/// A font that gains each letter when it is first shown. A PDF file embeds it as a Type 3 font.
class OutlineFont {
 public:
  OutlineFont();

  /// Draws the text with the context's source.
  void show(cairo_t* context, const Text& text);

 private:
  cairo_glyph_t glyph_of(const Letter& letter, bool has_serifs);
  void show_run(cairo_t* context, std::span<const Letter> letters, bool has_serifs);

  std::unique_ptr<cairo_font_face_t, decltype(&cairo_font_face_destroy)> face_;
  std::vector<Letter>* glyphs_;  ///< The face owns them, since a surface may need them until it is finished.
  std::map<std::tuple<std::string, bool, bool>, std::size_t> indices_;
};

}  // namespace geodesic::internal

#endif
