// Build tool: glyph_outlines REGULAR.ttf ITALIC.ttf OUT writes the rows of draw/text.cpp's glyph table.
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

int append(void* path, char verb, std::initializer_list<const FT_Vector*> points) {
  std::string& text = *static_cast<std::string*>(path);
  text += verb;
  for (const FT_Vector* point : points)
    text += std::to_string(point->x) + ' ' + std::to_string(point->y) + ' ';
  return 0;
}

/// Writes the face's glyph for `shape` under the code point `code`, if it has one.
void write_glyph(std::ostream& out, FT_Face face, FT_ULong code, FT_ULong shape) {
  if (FT_Get_Char_Index(face, shape) == 0 || FT_Load_Char(face, shape, FT_LOAD_NO_SCALE) != 0) return;
  const FT_Outline_Funcs pen = {[](const FT_Vector* to, void* path) { return append(path, 'M', {to}); },
                                [](const FT_Vector* to, void* path) { return append(path, 'L', {to}); },
                                [](const FT_Vector* control, const FT_Vector* to, void* path) {
                                  return append(path, 'Q', {control, to});
                                },
                                nullptr,
                                0,
                                0};
  std::string path;
  FT_Outline_Decompose(&face->glyph->outline, &pen, &path);
  out << '{' << code << ", " << face->glyph->advance.x << ", \"" << path << "\"},\n";
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<const char*> paths(argv + 1, argv + argc);
  FT_Library library = nullptr;
  FT_Face regular = nullptr;
  FT_Face italic = nullptr;
  if (paths.size() != 3 || FT_Init_FreeType(&library) != 0 ||
      FT_New_Face(library, paths[0], 0, &regular) != 0 || FT_New_Face(library, paths[1], 0, &italic) != 0) {
    std::cerr << "glyph_outlines: cannot open the fonts\n";
    return 1;
  }
  std::ofstream out(paths[2]);
  for (FT_ULong code = ' '; code < 0x2700; ++code) {
    const bool wanted = code < 0x180 || (code >= 0x370 && code < 0x460) || code >= 0x2000;
    if (wanted) write_glyph(out, regular, code, code);
    if (code == 0x210e) write_glyph(out, italic, code, 'h');
  }
  // Unicode's mathematical italic alphabets.
  for (FT_ULong i = 0; i < 52; ++i) write_glyph(out, italic, 0x1d434 + i, i < 26 ? 'A' + i : 'a' + i - 26);
  for (FT_ULong i = 0; i < 25; ++i) write_glyph(out, italic, 0x1d6fc + i, 0x3b1 + i);
  FT_Done_FreeType(library);
  return out.flush() ? 0 : 1;
}
