#include "geodesic/io/vector/outline_font.h"

#ifdef GEODESIC_WITH_CAIRO

#include <algorithm>

namespace geodesic::internal {
namespace {

const cairo_user_data_key_t kGlyphsKey = {};

void add_outlines(cairo_t* context, const Letter& letter, Point origin, double em) {
  for (const Polyline& outline : letter.outlines) {
    cairo_new_sub_path(context);
    for (const Point& point : outline)
      cairo_line_to(context, origin.x + em * point.x, origin.y + em * point.y);
    cairo_close_path(context);
  }
}

cairo_status_t draw_glyph(cairo_scaled_font_t* font, unsigned long index, cairo_t* context,
                          cairo_text_extents_t* extents) {
  const auto& glyphs = *static_cast<const std::vector<Letter>*>(
      cairo_font_face_get_user_data(cairo_scaled_font_get_font_face(font), &kGlyphsKey));
  if (index >= glyphs.size()) return CAIRO_STATUS_SUCCESS;
  add_outlines(context, glyphs[index], {}, 1);
  cairo_fill(context);
  extents->x_advance = glyphs[index].advance;
  return CAIRO_STATUS_SUCCESS;
}

}  // namespace

// Glyph 0 is empty, as it stands for a missing character.
OutlineFont::OutlineFont()
    : face_(cairo_user_font_face_create(), cairo_font_face_destroy), glyphs_(new std::vector<Letter>(1)) {
  cairo_font_face_set_user_data(face_.get(), &kGlyphsKey, glyphs_,
                                [](void* glyphs) { delete static_cast<std::vector<Letter>*>(glyphs); });
  cairo_user_font_face_set_render_glyph_func(face_.get(), draw_glyph);
}

cairo_glyph_t OutlineFont::glyph_of(const Letter& letter, bool has_serifs) {
  const auto [entry, is_new] =
      indices_.try_emplace({letter.utf8, letter.is_italic, has_serifs}, glyphs_->size());
  if (is_new) glyphs_->push_back(letter);
  return {entry->second, letter.origin.x, letter.origin.y};
}

void OutlineFont::show_run(cairo_t* context, std::span<const Letter> letters, bool has_serifs) {
  std::string utf8;
  std::vector<cairo_glyph_t> glyphs;
  std::vector<cairo_text_cluster_t> clusters;
  for (const Letter& letter : letters) {
    utf8 += letter.utf8;
    glyphs.push_back(glyph_of(letter, has_serifs));
    clusters.push_back({static_cast<int>(letter.utf8.size()), 1});
  }
  const auto count = static_cast<int>(letters.size());
  cairo_set_font_face(context, face_.get());
  cairo_set_font_size(context, letters.front().em);
  cairo_show_text_glyphs(context, utf8.data(), static_cast<int>(utf8.size()), glyphs.data(), count,
                         clusters.data(), count,
                         {});  // NOLINT(bugprone-invalid-enum-default-initialization): no flag is 0
}

// On pixels, Cairo would round each glyph's position, so the outlines are filled as they are.
void OutlineFont::show(cairo_t* context, const Text& text) {
  if (cairo_surface_has_show_text_glyphs(cairo_get_target(context)) == 0) {
    for (const Letter& letter : text.letters) add_outlines(context, letter, letter.origin, letter.em);
    return cairo_fill(context);
  }
  for (auto begin = text.letters.begin(); begin != text.letters.end();) {
    const auto end =
        std::find_if(begin, text.letters.end(), [&](const Letter& letter) { return letter.em != begin->em; });
    show_run(context, {begin, end}, text.has_serifs);
    begin = end;
  }
}

}  // namespace geodesic::internal

#endif
