#include "geodesic/render/drawing/glyphs.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace geodesic::internal {
namespace {

constexpr int kPiecesPerCurve = 6;

/// They are sorted by font, and then by code.
const std::vector<Glyph>& all_glyphs() {
  static const std::vector<Glyph> glyphs = {
#ifdef GEODESIC_WITH_CAIRO
#include "glyphs.inc"
#endif
  };
  return glyphs;
}

/// Liberation Sans lacks the symbol of the Sun.
constexpr Glyph kSansSun = {
    0,
    U'☉',
    1600,
    100,
    0,
    1500,
    1400,
    false,
    "M 100 700 Q 155 1345 800 1400 Q 1445 1345 1500 700 Q 1445 55 800 0 Q 155 55 100 700 "
    "M 230 700 Q 275 175 800 130 Q 1325 175 1370 700 Q 1325 1225 800 1270 Q 275 1225 230 700 "
    "M 640 700 Q 653 847 800 860 Q 947 847 960 700 Q 947 553 800 540 Q 653 553 640 700"};

Point read_point(std::istream& path) {
  int x = 0;
  int y = 0;
  path >> x >> y;
  return {static_cast<double>(x), static_cast<double>(y)};
}

/// Reads the rest of a quadratic or cubic Bézier curve, and adds it to the outline as straight pieces.
void add_bezier(Polyline& outline, std::istream& path, bool is_cubic) {
  const Point a = outline.back();
  const Point b = read_point(path);
  const Point c = read_point(path);
  const Point d = is_cubic ? read_point(path) : c;
  for (int piece = 1; piece <= kPiecesPerCurve; ++piece) {
    const double t = static_cast<double>(piece) / kPiecesPerCurve;
    const auto quadratic = [t](Point from, Point control, Point to) {
      return (1 - t) * (1 - t) * from + 2 * t * (1 - t) * control + t * t * to;
    };
    outline.push_back(is_cubic ? (1 - t) * quadratic(a, b, c) + t * quadratic(b, c, d) : quadratic(a, b, c));
  }
}

}  // namespace

bool has_glyphs() { return !all_glyphs().empty(); }

const Glyph* find_glyph(char32_t code, Typeface typeface, FontStyle style) {
  if (typeface == Typeface::sans && (code == U'☉' || code == U'⊙')) return &kSansSun;
  const auto key_of = [](const Glyph& glyph) { return std::pair(glyph.font, glyph.code); };
  const std::pair key(4 * static_cast<int>(typeface) + static_cast<int>(style), code);
  const auto found = std::ranges::lower_bound(all_glyphs(), key, {}, key_of);
  return found != all_glyphs().end() && key_of(*found) == key ? &*found : nullptr;
}

std::vector<Polyline> outlines_of(const Glyph& glyph) {
  std::vector<Polyline> outlines;
  std::istringstream path(glyph.path);
  for (char verb = 0; path >> verb;) {
    if (verb == 'M') outlines.emplace_back();
    if (verb == 'Q' || verb == 'C') {
      add_bezier(outlines.back(), path, verb == 'C');
    } else {
      outlines.back().push_back(read_point(path));
    }
  }
  for (Polyline& outline : outlines) {
    if (glyph.is_anticlockwise) std::ranges::reverse(outline);
  }
  return outlines;
}

std::u32string code_points(const std::string& text) {
  return std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
}

std::string utf8_of(std::u32string_view codes) {
  const std::u8string bytes = std::filesystem::path(codes).u8string();
  return {bytes.begin(), bytes.end()};
}

}  // namespace geodesic::internal
