// What a video holds besides its pixels: the sound track and the colour tags.
#include "geodesic/base/core/text.h"
#include "support/films.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

/// Runs a film of 2 s and two frames.
Outcome run_tiny_film(const std::vector<std::string>& more,
                      const std::vector<std::string>& environment = {}) {
  std::vector<std::string> words = split("luminet --size 16x16 --set animation.fps=1 --frames 1-2", ' ');
  words.insert(words.end(), more.begin(), more.end());
  return run_program(words, {.environment = environment});
}

// The film starts 1.75 s into the file, so it runs across the joint of joined.mp3.
TEST(VideoTracks, TheSoundTrackHasTheClicksThatTheSceneHeard) {
  const Scratch scratch;
  for (const std::string name : {"vbr-no-header.mp3", "joined.mp3", "raw.aac", "antiphase.flac"}) {
    const std::string sound = in_repository("tests/data/sound/" + name);
    const Outcome outcome = run_tiny_film(
        {"--set", "sound.file=" + sound, "--set", "sound.offset=1.75", "-o", scratch / "a.mp4"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const AudioFeatures heard(sound, -60);
    const AudioFeatures played(scratch / "a.mp4", -60);
    EXPECT_NEAR(played.duration(), 2, 0.03) << name;
    std::vector<double> times;
    for (const Onset& onset : played.rhythm().onsets) {
      if (onset.time > 0.1) times.push_back(1.75 + onset.time);  // The film starts within a sound.
    }
    ASSERT_EQ(times.size(), 4) << name;
    for (std::size_t i = 0; i < 4; ++i)
      EXPECT_NEAR(times[i], heard.rhythm().onsets.at(4 + i).time, 0.015) << name;
  }
}

// New releases of ffmpeg take the tags only from the frames. This script makes any release do so.
constexpr const char* kFfmpegWithoutColorOptions = R"(#!/bin/sh
skip=
for word; do
  shift
  case $skip$word in
    -color*) skip=yes ;;
    yes*) skip= ;;
    *) set -- "$@" "$word" ;;
  esac
done
PATH=${PATH#*:} exec ffmpeg "$@"
)";

TEST(VideoTracks, TheFramesCarryTheColorTags) {
  const Scratch scratch;
  std::filesystem::permissions(scratch.write("ffmpeg", kFfmpegWithoutColorOptions),
                               std::filesystem::perms::owner_all);
  const std::string path = scratch / "" + ':' + std::string(trimmed(run_tool({"printenv", "PATH"}).out));
  const Outcome outcome =
      run_tiny_film({"-o", scratch / "a.mp4", "-o", scratch / "a.webm"}, {"PATH=" + path});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  for (const char* name : {"a.mp4", "a.webm"}) {
    const Outcome tags =
        run_tool({"ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
                  "stream=color_range,color_space,color_transfer,color_primaries", scratch / name});
    EXPECT_THAT(tags.out, HasSubstr("tv,bt709,iec61966-2-1,bt709")) << name;
  }
}

}  // namespace
}  // namespace geodesic::internal
