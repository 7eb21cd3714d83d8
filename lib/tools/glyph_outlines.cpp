// Build tool: glyph_outlines OUT FONT... writes the rows of the table in render/drawing/glyphs.cpp. The fonts
// come in fours, one for each typeface: regular, italic, bold and bold italic.
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <cmath>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

struct CodeRange {
  FT_ULong first, last;
};

/// Gathers the SVG path commands of a glyph, scaled to 2048 units an em.
struct PathWriter {
  double scale;
  std::string text = {};

  std::string number(FT_Pos value) const {
    return std::to_string(std::lround(scale * static_cast<double>(value)));
  }
};

int append(void* writer, char verb, std::initializer_list<const FT_Vector*> points) {
  PathWriter& path = *static_cast<PathWriter*>(writer);
  path.text += verb;
  for (const FT_Vector* point : points)
    path.text += path.number(point->x) + ' ' + path.number(point->y) + ' ';
  return 0;
}

const FT_Outline_Funcs kPen = {
    [](const FT_Vector* to, void* path) { return append(path, 'M', {to}); },
    [](const FT_Vector* to, void* path) { return append(path, 'L', {to}); },
    [](const FT_Vector* control, const FT_Vector* to, void* path) {
      return append(path, 'Q', {control, to});
    },
    [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* path) {
      return append(path, 'C', {first, second, to});
    },
    0,
    0};

/// Writes the rows of one font, in the order of their codes.
struct FontWriter {
  std::ostream& out;
  std::size_t font;

  /// Writes the face's glyph for `shape` under the code point `code`, if it has one.
  void glyph(FT_Face face, FT_ULong code, FT_ULong shape) const {
    if (FT_Get_Char_Index(face, shape) == 0 || FT_Load_Char(face, shape, FT_LOAD_NO_SCALE) != 0) return;
    PathWriter path = {2048.0 / face->units_per_EM};
    FT_Outline& outline = face->glyph->outline;
    FT_Outline_Decompose(&outline, &kPen, &path);
    FT_BBox ink;
    FT_Outline_Get_CBox(&outline, &ink);
    out << '{' << font << ", " << code;
    for (const FT_Pos value : {face->glyph->advance.x, ink.xMin, ink.yMin, ink.xMax, ink.yMax})
      out << ", " << path.number(value);
    out << ", " << (FT_Outline_Get_Orientation(&outline) == FT_ORIENTATION_POSTSCRIPT ? "true" : "false")
        << ", \"" << path.text << "\"},\n";
  }

  void ranges(FT_Face face, std::initializer_list<CodeRange> wanted) const {
    for (const auto [first, last] : wanted) {
      for (FT_ULong code = first; code <= last; ++code) glyph(face, code, code);
    }
  }

  /// A regular font also holds Unicode's mathematical italics. The serif one has the symbols of mathematics.
  void regular(FT_Face face, FT_Face italic, bool has_symbols) const {
    ranges(face, {{' ', 0x17f}});
    if (has_symbols) ranges(face, {{0x2c6, 0x2dc}});
    ranges(face, {{0x370, 0x45f}, {0x2000, 0x210d}});
    glyph(italic, 0x210e, 'h');
    ranges(face, {{0x210f, 0x230b}});
    ranges(face, {{has_symbols ? 0x25a0U : 0x230cU, has_symbols ? 0x2609U : 0x26ffU}});
    if (has_symbols) ranges(face, {{0x27c2, 0x27c2}, {0x27e8, 0x27e9}, {0x27f5, 0x27fa}});
    for (FT_ULong i = 0; i < 52; ++i) glyph(italic, 0x1d434 + i, i < 26 ? 'A' + i : 'a' + i - 26);
    if (has_symbols) ranges(face, {{0x1d49c, 0x1d4b5}, {0x1d538, 0x1d550}});
    for (FT_ULong i = 0; i < 25; ++i) glyph(italic, 0x1d6fc + i, 0x3b1 + i);
  }
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<const char*> paths(argv + 1, argv + argc);
  FT_Library library = nullptr;
  if (paths.size() != 9 || FT_Init_FreeType(&library) != 0) return 1;
  std::vector<FT_Face> faces(paths.size() - 1);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (FT_New_Face(library, paths[i + 1], 0, &faces[i]) == 0) continue;
    std::cerr << "glyph_outlines: cannot open " << paths[i + 1] << '\n';
    return 1;
  }
  std::ofstream out(paths[0]);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const FontWriter writer = {out, i};
    if (i % 4 == 0) {
      writer.regular(faces[i], faces[i + 1], i > 0);
    } else {
      writer.ranges(faces[i], {{' ', 0xff}, {0x391, 0x3f5}});
    }
  }
  FT_Done_FreeType(library);
  return out.flush() ? 0 : 1;
}
