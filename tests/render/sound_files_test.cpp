// Sound files as encoders, taggers and `cat` leave them. clean.flac lasts 4 s and has a click every 0.5 s.
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/audio_decoder.h"
#include "geodesic/base/files/audio_mono.h"
#include "support/films.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

std::string sound_path(const std::string& name) { return in_repository("tests/data/sound/" + name); }
std::string sound_bytes(const std::string& name) { return contents_of(sound_path(name)); }

std::vector<float> interleaved_samples(const std::string& path) {
  AudioFile file(path);
  std::vector<float> samples;
  while (file.read(samples)) {
  }
  return samples;
}

std::vector<float> mono_samples(const std::string& path) {
  MonoAudio mono{AudioFile(path)};
  std::vector<float> samples;
  while (mono.read(1000, samples) > 0) {
  }
  return samples;
}

/// Expects `parts` copies of the clean file, each with up to `padding` seconds from its encoder.
void expect_clicks(const std::string& path, std::size_t parts = 1, double padding = 0) {
  const AudioFeatures features(path, -60);
  const auto copies = static_cast<double>(parts);
  EXPECT_NEAR(features.duration(), (4 + padding / 2) * copies, padding / 2 * copies + 1e-3) << path;
  ASSERT_EQ(features.rhythm().onsets.size(), 8 * parts) << path;
  for (int i = 0; const Onset& onset : features.rhythm().onsets)
    EXPECT_NEAR(onset.time, 0.5 * i++, 0.011 + padding * copies) << path;
}

class SoundFiles : public testing::Test {
 protected:
  /// Converts the clean file with ffmpeg, and returns the new file's path.
  std::string encoded(const std::string& name, const std::string& options) const {
    std::vector<std::string> command = {"ffmpeg", "-v", "error", "-i", sound_path("clean.flac")};
    for (const std::string& word : split(options, ' ')) command.push_back(word);
    command.push_back(scratch / name);
    EXPECT_EQ(run_tool(command).status, 0) << name;
    return scratch / name;
  }

  std::string refusal(const std::string& bytes) const {
    return message_from([&] { interleaved_samples(scratch.write("song", bytes)); });
  }

  const Scratch scratch;
};

TEST_F(SoundFiles, AllHaveTheLengthAndTheOnsetsOfTheCleanFile) {
  for (const char* name : {"clean.flac", "joined.mp3", "antiphase.flac"}) expect_clicks(sound_path(name));
  expect_clicks(sound_path("aac.m4a"), 1, 0.05);
  for (const char* name : {"vbr-no-header.mp3", "raw.aac"}) expect_clicks(sound_path(name), 1, 0.1);
}

TEST_F(SoundFiles, TheContentsDecideTheFormatAndTheNameDoesNot) {
  expect_clicks(scratch.write("-a: b.mp3", sound_bytes("aac.m4a")), 1, 0.05);
  expect_clicks(scratch.write("a.m4a", sound_bytes("joined.mp3")));
}

TEST_F(SoundFiles, TagsAndPaddingBetweenJoinedFilesAreSkipped) {
  const std::string mp3 = sound_bytes("vbr-no-header.mp3");
  const std::string id3v1 = "TAG" + std::string(125, 'x');
  const std::string items(3000, 'x');
  const std::string ape = "APETAGEX" + std::string(24, '\1');
  // This tag's 2048 bytes look like frames, and must not be played.
  const std::string id3v2 = std::string("ID3\3\0\0\0\0\x10\0", 10) + mp3.substr(0, 2048);
  const std::vector<float> plain = interleaved_samples(scratch.write("plain", mp3 + mp3));
  expect_clicks(scratch / "plain", 2, 0.1);
  for (const std::string& tags :
       {id3v1, id3v2, fmt::format("{0}{1}{0}{2}", ape, items, id3v1), items + ape,
        fmt::format("LYRICSBEGIN{}LYRICS200{}", items, id3v1), std::string(5000, '\0') + id3v2}) {
    const std::string path = scratch.write("tagged", fmt::format("{0}{1}{0}{1}", mp3, tags));
    EXPECT_TRUE(interleaved_samples(path) == plain) << printable(tags);
  }
  EXPECT_TRUE(interleaved_samples(scratch.write("padded", mp3 + mp3 + std::string(5000, '\0'))) == plain);
}

TEST_F(SoundFiles, JoinedFilesMayDifferInRateAndChannels) {
  const std::string stereo = contents_of(encoded("stereo.mp3", "-ac 2 -ar 48000"));
  const std::string path = scratch.write("a.mp3", sound_bytes("joined.mp3") + stereo);
  EXPECT_EQ(AudioFile(path).rate(), 48000);
  EXPECT_EQ(AudioFile(path).channels(), 2);
  expect_clicks(path, 2);
}

TEST_F(SoundFiles, OggFlacWavAndAacMayBeJoinedToo) {
  const std::string wav = contents_of(encoded("a.wav", "-c:a pcm_s16le"));
  expect_clicks(scratch.write("two.wav", wav + wav), 2);
  const std::string ogg = contents_of(encoded("a.ogg", "-c:a libvorbis"));
  expect_clicks(scratch.write("two.ogg", ogg + ogg), 2);
  expect_clicks(scratch.write("two.flac", sound_bytes("clean.flac") + sound_bytes("antiphase.flac")), 2);
  expect_clicks(scratch.write("two.aac", sound_bytes("raw.aac") + sound_bytes("raw.aac")), 2, 0.1);
}

TEST_F(SoundFiles, AToneThatIsUpsampledEqualsOneMadeAtTheHigherRate) {
  const auto tone = [](double t) { return 0.5 * std::sin(2 * kPi * 3000 * t); };
  const auto decoder = upsampled(sndfile_decoder(scratch.write("a.wav", wav_of(0.5, 22050, tone))), 48000);
  std::vector<float> samples;
  for (auto more = decoder->next(); !more.empty(); more = decoder->next())
    samples.insert(samples.end(), more.begin(), more.end());
  ASSERT_EQ(samples.size(), 24000);
  for (std::size_t i = 50; i < 23950; ++i)
    ASSERT_NEAR(samples[i], tone(static_cast<double>(i) / 48000), 1e-3);
}

// Version 0.1.0 read every file with libsndfile, and took the mean of its channels.
TEST_F(SoundFiles, OrdinaryStereoKeepsEveryBit) {
  for (const std::string& path : {encoded("a.mp3", "-af pan=stereo|c0=c0|c1=-0.5*c0 -q:a 4"),
                                  encoded("a.flac", "-af pan=stereo|c0=c0|c1=c0,adelay=0|7")}) {
    const auto decoder = sndfile_decoder(path);
    std::vector<float> mean;
    for (auto more = decoder->next(); !more.empty(); more = decoder->next()) {
      for (std::size_t i = 0; i < more.size(); i += 2) mean.push_back((more[i] + more[i + 1]) / 2);
    }
    EXPECT_NEAR(static_cast<double>(mean.size()) / decoder->rate, 4, 0.01);
    EXPECT_TRUE(mono_samples(path) == mean) << path;
  }
}

TEST_F(SoundFiles, ChannelsInAntiphaseGiveTheCleanSamples) {
  const std::vector<float> clean = mono_samples(sound_path("clean.flac"));
  // In the second file, the right channel is reversed only between two pauses.
  for (const std::string& path :
       {sound_path("antiphase.flac"),
        encoded("part.flac",
                "-af aeval='val(0)|val(0)*(1-2*between(t,1.4,2.9))':c=stereo -sample_fmt s16")}) {
    const std::vector<float> mixed = mono_samples(path);
    ASSERT_EQ(mixed.size(), clean.size());
    for (std::size_t i = 0; i < clean.size(); ++i) ASSERT_NEAR(mixed[i], clean[i], 1e-4) << path << ' ' << i;
  }
  expect_clicks(encoded("a.mp3", "-af pan=stereo|c0=c0|c1=-0.9*c0"));
  expect_clicks(encoded("quad.flac", "-af pan=quad|c0=c0|c1=c0|c2=-1*c0|c3=-1*c0"));
}

TEST_F(SoundFiles, DamageIsRefusedWithItsCause) {
  const std::string m4a = sound_bytes("aac.m4a");
  const std::string mp3 = sound_bytes("vbr-no-header.mp3");
  EXPECT_THAT(refusal(m4a.substr(0, 9000)), HasSubstr("song: not readable audio: it is cut short"));
  EXPECT_THAT(refusal(sound_bytes("raw.aac").substr(0, 9000)),
              HasSubstr("it is cut short in the frame at byte"));
  EXPECT_THAT(refusal(sound_bytes("joined.mp3").substr(0, 1500)), HasSubstr("it is cut short at byte"));
  EXPECT_THAT(refusal(m4a + m4a), HasSubstr("it is 2 MP4 files in a row"));
  EXPECT_THAT(refusal(mp3 + std::string(5000, '\0') + mp3),
              HasSubstr("damaged: the 5000 bytes from byte 14054"));
  EXPECT_THAT(refusal(mp3 + std::string(5000, 'x')), HasSubstr("damaged: the 5000 bytes from byte 14054"));
}

TEST_F(SoundFiles, OnlyAacNeedsFfmpeg) {
  const auto without_ffmpeg = [&](const std::string& name) {
    return run_program({"validate", "luminet", "--set", "sound.file=" + sound_path(name)},
                       {.environment = {"PATH=" + scratch / "nothing"}});
  };
  EXPECT_EQ(without_ffmpeg("joined.mp3").status, 0);
  const Outcome outcome = without_ffmpeg("aac.m4a");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("AAC and M4A need ffmpeg"));
}

}  // namespace
}  // namespace geodesic::internal
