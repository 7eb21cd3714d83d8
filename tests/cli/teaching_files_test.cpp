// The files that teachers and publishers get: text in SVG and PDF, plotter dots, the banner, and the "Try"
// lines.
#include "geodesic/base/core/text.h"
#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

class AnnotatedFiles : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Each, AnnotatedFiles, testing::Values("plate", "flux", "color", "figure"),
                         test_name);

TEST_P(AnnotatedFiles, TextStaysTextInSvgAndPdf) {
  const Scratch folder;
  const std::string scene = folder.write(
      "scene.json",
      R"({"version": 1, "image": {"width": 200, "height": 100}, "style": {"type": ")" + GetParam() + R"("},
    "annotations": {"labels": [{"type": "shadow", "text": "<b>Tom & \"Жук\"</text>"}], "captions": [{"text": "ISCO at {derived.isco} 𝑀"}]}})");
  const Outcome outcome =
      run_program({scene, "-o", folder / "a.svg", "-o", folder / "a.pdf", "-o", folder / "b.pdf"});
  ASSERT_EQ(outcome.err, "");
  EXPECT_THAT(contents_of(folder / "a.svg"),
              AllOf(HasSubstr(">&#60;b&#62;Tom &#38; &#34;Жук&#34;&#60;/text&#62;</tspan></text>"),
                    HasSubstr(">ISCO at 6.00 <")));
  EXPECT_EQ(run_tool({"rsvg-convert", folder / "a.svg", "-o", folder / "a.png"}).status, 0);
  EXPECT_THAT(run_tool({"pdftotext", folder / "a.pdf", "-"}).out,
              AllOf(HasSubstr("<b>Tom & \"Жук\"</text>"), HasSubstr("ISCO at 6.00 M")));
  EXPECT_EQ(contents_of(folder / "a.pdf"), contents_of(folder / "b.pdf"));
}

std::string grey_codes_of(const std::string& file, const std::string& filter = "null") {
  return run_tool({"ffmpeg", "-loglevel", "error", "-i", file, "-vf", filter, "-frames:v", "1", "-f",
                   "rawvideo", "-pix_fmt", "gray", "-"})
      .out;
}

/// Returns the fraction of a page that is dark, as librsvg draws it.
double ink_in_librsvg(const std::string& svg) {
  const std::string raw = svg + ".png";
  EXPECT_EQ(run_tool({"rsvg-convert", "-b", "white", "-w", "1200", svg, "-o", raw}).status, 0);
  const std::string grey = grey_codes_of(raw);
  double sum = 0;
  for (const char code : grey) sum += 1 - static_cast<unsigned char>(code) / 255.0;
  return sum / static_cast<double>(grey.size());
}

TEST(PlotterFiles, DotsAreSolidInLibrsvg) {
  const Scratch folder;
  for (const char* plotter : {"true", "false"}) {
    ASSERT_EQ(run_program({"luminet", "--size", "100x50", "--set", "print.nib=1.5", "--set",
                           "print.polarity=positive", "--set", set("print.plotter", plotter), "-o",
                           folder / (plotter + std::string(".svg"))})
                  .status,
              0);
  }
  EXPECT_NEAR(ink_in_librsvg(folder / "true.svg") / ink_in_librsvg(folder / "false.svg"), 1.05, 0.1);
}

TEST(BannerFile, IsUnderTwoMegabytesAndCrisp) {
  const Scratch folder;
  ASSERT_EQ(run_program({"banner", "-o", folder / "banner.mp4"}).status, 0);
  EXPECT_LT(std::filesystem::file_size(folder / "banner.mp4"), 2000000);
  ASSERT_EQ(run_program({"banner", "--frames", "63", "-o", folder / "frame.png"}).status, 0);
  const std::string decoded = grey_codes_of(folder / "banner.mp4", "select=eq(n\\,62)");
  const std::string exact = grey_codes_of(folder / "frame.png");
  ASSERT_EQ(decoded.size(), exact.size());
  // This is the part of the differences between neighbouring pixels that survives. Blur would lower it.
  double kept = 0;
  double all = 0;
  for (std::size_t i = 1; i < exact.size(); ++i) {
    const auto step = [i](const std::string& codes) {
      return 1.0 * static_cast<unsigned char>(codes[i]) - static_cast<unsigned char>(codes[i - 1]);
    };
    kept += step(decoded) * step(exact);
    all += step(exact) * step(exact);
  }
  fmt::print("{} bytes, contrast {}\n", std::filesystem::file_size(folder / "banner.mp4"), kept / all);
  EXPECT_GT(kept / all, 0.9);
}

/// Returns the indented lines of a scene's opening comment, which follow its "Try:".
std::vector<std::string> try_lines_of(const std::string& file) {
  std::vector<std::string> lines;
  const std::string text = contents_of(in_repository("scenes/" + file));
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with("//   ")) lines.push_back(line.substr(5));
  }
  EXPECT_EQ(text.find("Try") != std::string::npos, !lines.empty()) << file;
  return lines;
}

std::vector<std::string> scenes_with_try_lines() {
  std::vector<std::string> files = files_below("scenes", ".json");
  std::erase_if(files, [](const std::string& file) {
    return contents_of(in_repository("scenes/" + file)).find("Try") == std::string::npos;
  });
  return files;
}

class TryLines : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Shipped, TryLines, testing::ValuesIn(scenes_with_try_lines()), test_name);

// Each line is pasted into a shell as it stands, with its comment.
TEST_P(TryLines, RunWithoutWarningsAndChangeThePicture) {
  const Scratch folder;
  const auto picture_with = [&](const std::string& line) {
    const Outcome outcome =
        run_tool({"bash", "-c", R"("$0" "$1" -o "$2" --size 96x54 )" + line, program_path(),
                  in_repository("scenes/" + GetParam()), folder / "a.png"});
    EXPECT_EQ(outcome.status, 0) << line;
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("warning"))) << line;
    return run_tool({"ffmpeg", "-loglevel", "error", "-i", folder / "a.png", "-f", "rawvideo", "-pix_fmt",
                     "rgb24", "-"})
        .out;
  };
  const std::string before = picture_with("");
  for (const std::string& line : try_lines_of(GetParam())) {
    EXPECT_THAT(line, testing::MatchesRegex("--set .* # [A-Z].*\\."));
    const std::string after = picture_with(line);
    ASSERT_EQ(after.size(), before.size());
    double changed = 0;
    double bright = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
      changed +=
          std::abs(static_cast<unsigned char>(after[i]) - static_cast<unsigned char>(before[i])) > 10 ? 1 : 0;
      bright += static_cast<unsigned char>(after[i]) > 80 ? 1 : 0;
    }
    EXPECT_GT(changed / static_cast<double>(after.size()), 0.01) << line;
    EXPECT_GT(bright / static_cast<double>(after.size()), 0.01) << line << " shows nothing";
  }
}

}  // namespace
}  // namespace geodesic::internal
