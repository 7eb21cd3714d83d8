// Checks that a film is never quietly wrong: mixed with another, cut short, misnamed or missing frames.
#include "geodesic/api/files.h"
#include "geodesic/jobs/files/frame_files.h"
#include "support/films.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

FileJob small_film(const std::vector<fs::path>& outputs, int inclination = 80) {
  return {.scene = Scene::parse(
              R"({"style": {"type": "flux"}, "image": {"width": 32, "height": 16, "samples": 1}})",
              {set("camera.inclination", inclination)}),
          .outputs = outputs,
          .frames = NumberRange{1, 4}};
}

/// Makes `job` run `other` once, when it has finished its first frame.
void interrupt_with(FileJob& job, const std::function<void()>& other) {
  job.callbacks.on_progress = [other, is_done = std::make_shared<bool>()](const FileProgress& progress) {
    if (progress.frame == 2 && !std::exchange(*is_done, true)) other();
  };
}

TEST(FilmSafety, ASecondRunIsRefusedWhileTheFirstWritesTheVideo) {
  const Scratch folder;
  small_film({folder / "alone.mp4"}).run();
  FileJob first = small_film({folder / "film.mp4"});
  std::string refusal;
  interrupt_with(first,
                 [&] { refusal = message_from([&] { small_film({folder / "./film.mp4"}, 30).run(); }); });
  first.run();
  EXPECT_THAT(refusal, HasSubstr("another run is writing this video"));
  EXPECT_EQ(contents_of(folder / "film.mp4"), contents_of(folder / "alone.mp4"));
  EXPECT_THAT(folder.names(), ElementsAre("alone.mp4", "film.mp4"));
}

TEST(FilmSafety, AFrameThatAnotherRunHasReplacedStaysOutOfTheVideo) {
  const Scratch folder;
  FileJob first = small_film({folder / "f#.png", folder / "film.webm"});
  interrupt_with(first, [&] { small_film({folder / "f#.png"}, 30).run(); });
  EXPECT_THAT(message_from([&] { first.run(); }), HasSubstr("f1.png: another run has replaced this frame"));
  EXPECT_FALSE(fs::exists(folder / "film.webm"));
}

class ResumedVideo : public testing::TestWithParam<std::string> {};

TEST_P(ResumedVideo, IsMadeAgainIfItIsCutShortOrDamaged) {
  const Scratch folder;
  FileJob job = small_film({folder / GetParam()});
  job.resume = true;
  job.run();
  const std::string whole = contents_of(folder / GetParam());
  std::string zeroed = whole;
  std::fill(zeroed.end() - 20, zeroed.end(), '\0');
  for (const std::string& damaged :
       {whole.substr(0, whole.size() * 3 / 4), whole.substr(0, whole.size() - 1), zeroed}) {
    folder.write(GetParam(), damaged);
    job.run();
    EXPECT_EQ(contents_of(folder / GetParam()), whole);
  }
}

INSTANTIATE_TEST_SUITE_P(FilmSafety, ResumedVideo, testing::Values("h264.mp4", "vp9.webm", "palette.gif"),
                         test_name);

TEST(FilmSafety, APercentSignInAWordIsNoPlaceholder) {
  EXPECT_EQ(frame_path("100%done-##.png", 7), "100%done-07.png");
  EXPECT_EQ(frame_path("50%décor %d0%b0 my%20dog.png", 7), "50%décor %d0%b0 my%20dog.png");
  EXPECT_EQ(frame_path("a%04db %d_%d.png", 7), "a0007b 7_7.png");
  const Scratch folder;
  EXPECT_THAT(message_from([&] { small_film({folder / "100%done.png"}).run(); }),
              HasSubstr("4 frames need a number"));
  EXPECT_THAT(folder.names(), ElementsAre());
}

TEST(FilmSafety, ASecondPlaceholderDrawsAWarning) {
  const Scratch folder;
  FileJob film = small_film({folder / "take#2-##.png"});
  std::string warnings;
  film.callbacks.on_warning = [&](const std::string& warning) { warnings += warning; };
  film.run();
  EXPECT_THAT(warnings, HasSubstr("take12-01.png"));
}

}  // namespace
}  // namespace geodesic::internal
