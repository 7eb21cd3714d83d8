#include "geodesic/base/core/text.h"
#include "geodesic/base/math/random.h"
#include "geodesic/render/drawing/math_commands.h"
#include "geodesic/render/drawing/math_parser.h"
#include "geodesic/render/drawing/text.h"
#include "geodesic/scene/scene_file.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

constexpr Font kMathFont = {1, Typeface::serif, true};

TextBox formula(std::u32string_view text, Typeface typeface = Typeface::serif) {
  return typeset_formula(text, typeface);
}
double width_of(std::u32string_view text) { return formula(text).width; }

TEST(MathText, VariablesAreItalicAndNamesAndDigitsAreUpright) {
  for (const Typeface typeface : {Typeface::sans, Typeface::serif}) {
    std::u32string italic;
    std::u32string upright;
    for (const PlacedGlyph& set :
         formula(UR"(r_\mathrm{ISCO} = 6\,GM/c^2 \Delta\alpha \sin x_{\rm g}\upmu)", typeface).glyphs)
      (set.glyph->is_italic() ? italic : upright) += set.glyph->code;
    EXPECT_EQ(utf8_of(italic), "rGMcαx");
    EXPECT_EQ(utf8_of(upright), "ISCO=6/2Δsingμ");
  }
}

// The spaces are those of The TeXbook, chapter 18, in eighteenths of an em.
TEST(MathText, SpacesFollowTheClassesOfAtomsAndNotTheSpacesTyped) {
  EXPECT_NEAR(width_of(U"1=2") - width_of(U"1{=}2"), 10.0 / 18, 1e-12);
  EXPECT_NEAR(width_of(U"1-2") - width_of(U"1{-}2"), 8.0 / 18, 1e-12);
  EXPECT_NEAR(width_of(U"1,2") - width_of(U"1{,}2"), 3.0 / 18, 1e-12);
  EXPECT_NEAR(width_of(UR"(1\,2)") - width_of(U"1 2"), 3.0 / 18, 1e-12);
  EXPECT_EQ(width_of(U"1=-2"), width_of(U"1={-}2"));
  EXPECT_EQ(width_of(U"x^{1+2}"), width_of(U"x^{1{+}2}"));
  EXPECT_GT(width_of(UR"(\text{a b})"), width_of(UR"(\mathrm{a b})") + 0.2);
}

TEST(MathText, ScriptsAreSmallerAndStackWithoutTouching) {
  const std::vector<PlacedGlyph> set = formula(U"x_{b}^{p^2}").glyphs;
  ASSERT_EQ(set.size(), 4);
  EXPECT_NEAR(set[1].scale.x / set[0].scale.x, 0.7, 1e-12);
  EXPECT_NEAR(set[2].scale.x / set[0].scale.x, 0.5, 1e-12);
  EXPECT_GT(set[1].origin.y + set[1].scale.y * set[1].glyph->bottom,
            set[3].origin.y + set[3].scale.y * set[3].glyph->top + 0.15);
  EXPECT_EQ(width_of(U"x_1^2"), width_of(U"x^2_1"));
  EXPECT_EQ(width_of(U"x^12"), width_of(U"x^{1}2"));
}

TEST(MathText, AFractionHasABarBetweenItsPartsAndGetsRoom) {
  const TextBox box = formula(UR"(\frac{g}{h})");
  ASSERT_EQ(box.rules.size(), 1);
  EXPECT_GT(box.glyphs[0].origin.y + box.glyphs[0].scale.y * box.glyphs[0].glyph->bottom, box.rules[0][0].y);
  EXPECT_LT(box.glyphs[1].origin.y + box.glyphs[1].scale.y * box.glyphs[1].glyph->top, box.rules[0][2].y);
  EXPECT_GT(text_overflow(R"($\dfrac{GM}{c^2}$)", kMathFont).below, 0.3);
  EXPECT_GT(formula(UR"(\left(\dfrac12\right))").height, 1.3 * formula(U"(").height);
}

TEST(MathText, EveryCommandHasAGlyphInBothTypefaces) {
  for (const Typeface typeface : {Typeface::sans, Typeface::serif}) {
    for (const std::string& name : math_command_names())
      EXPECT_EQ(find_formula_mistake("$\\" + name + "{M}$", {1, typeface, true}), std::nullopt) << name;
    EXPECT_EQ(find_formula_mistake(R"($\mathcal{ABCDEFGHIJKLMNOPQRSTUVWXYZ}\mathbb{ABCHNPQRZ}$)",
                                   {1, typeface, true}),
              std::nullopt);
  }
}

TEST(MathText, AMistakeIsNamedWhenTheSceneIsRead) {
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{R"($\alpah$)", R"(did you mean \alpha?)"},
                                          {"$中$", "lacks the character \"中\" (U+4E2D)"},
                                          {"$x", "no $ closes"},
                                          {"$x_1_2$", "two subscripts"},
                                          {"${x$", "a } is missing"},
                                          {"$x}$", "closes nothing"},
                                          {"$x^$", "ends where more"},
                                          {R"($\left(x$)", R"(\right is missing)"},
                                          {"$$x$$", "one dollar sign"},
                                          {"$\theta$", "double each backslash"},
                                          {'$' + std::string(900, '{') + '$', "limit of 64 levels"}}) {
    for (const char* key : {"style.title", "style.y_label", "style.layers.0.legend"}) {
      const std::vector<std::string> changes = {"style.type=figure", "style.math=true", set(key, text)};
      EXPECT_THAT(message_from([&] { scene_with(changes); }), AllOf(HasSubstr(key), HasSubstr(cause)));
    }
  }
  EXPECT_THAT(message_from([] { parse_scene(R"({"style": {"title": "$\alpha$"}})", "s"); }),
              HasSubstr("a lone backslash"));
}

TEST(MathText, OutsideFormulasTextIsAsWithoutThem) {
  const Font plain = {1, Typeface::serif};
  EXPECT_EQ(text_width(R"(M_{☉} for \$5 中)", kMathFont), text_width("M_{☉} for $5 中", plain));
  EXPECT_FALSE(can_draw("中 $x$", kMathFont));
  EXPECT_TRUE(can_draw(R"($\lesssim$)", kMathFont));
  EXPECT_GT(text_width(R"($\alpha$)", plain), 3 * text_width(R"($\alpha$)", kMathFont));
  EXPECT_EQ(find_formula_mistake(R"($\alpah and $5 $)", plain), std::nullopt);
}

TEST(MathText, TexThatIsNotSetIsAWarning) {
  const auto warnings = [](const char* title, const char* math) {
    return rendered({"style.type=figure", title, math, "image.width=50"}).warnings;
  };
  EXPECT_THAT(warnings(R"(style.title=$\alpha$)", "style.math=false"),
              ElementsAre(HasSubstr("set style.math")));
  EXPECT_THAT(warnings(R"(style.title=\alpha)", "style.math=true"),
              ElementsAre(HasSubstr("between dollar signs")));
  EXPECT_THAT(warnings(R"(style.title=5\% of $\bm B \big(5\%\big)$)", "style.math=true"), testing::IsEmpty());
}

TEST(MathText, RandomFormulasAreSetOrRefusedCleanly) {
  const std::vector<std::string> pieces = split(
      R"(x 1 + = { } { } ^ _ ' \frac \sqrt [ ] \left \right ( . \rm \text \dot \ \, \alpha ~ \prime)", ' ');
  RandomSequence random(1, 0);
  int accepted = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text = "$";
    for (std::uint64_t left = random.bits() % 7; left-- > 0;) text += pieces[random.bits() % pieces.size()];
    text += " y$";
    if (find_formula_mistake(text, kMathFont)) continue;
    ++accepted;
    EXPECT_LT(abs(text_width(text, kMathFont)) + text_overflow(text, kMathFont).total(), 20) << text;
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace geodesic::internal
