#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/films.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using testing::Not;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Words plate() { return {in_repository("scenes/luminet-moving.json"), "--size", "301x151"}; }

std::string hash_in(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out.substr(outcome.out.find("pixel_hash"), 30);
}

void wait_for(const std::function<bool()>& has_happened) {
  for (int i = 0; i < 30000 && !has_happened(); ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

ProcessOptions signalled(int signal, const std::string& after_file) {
  return {.meanwhile = [=](int process) {
    wait_for([&] { return fs::exists(after_file); });
    ::kill(process, signal);
  }};
}

std::string probed(const std::string& path, const std::string& entries) {
  return run_tool({"ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=" + entries, "-of",
                   "csv=p=0", path})
      .out;
}

TEST(Film, AFrameIsTheSameAloneInSequenceAndAfterAKill) {
  const Scratch scratch;
  ASSERT_EQ(run_program(plate() + Words{"--frames", "37-37", "-o", scratch / "alone.png"}).status, 0);
  ASSERT_EQ(run_program(plate() + Words{"--frames", "35-38", "-o", scratch / "row%04d.png", "--threads", "1"})
                .status,
            0);
  ASSERT_EQ(run_program({scratch / "alone.png", "-o", scratch / "again.png"}).status, 0);
  const Words film = plate() + Words{"--frames", "1-80", "-o", scratch / "f###.png"};
  EXPECT_EQ(run_program(film, signalled(SIGKILL, scratch / "f003.png")).status, -1);
  ASSERT_FALSE(fs::exists(scratch / "f080.png"));
  const auto written = fs::last_write_time(scratch / "f002.png");
  EXPECT_THAT(run_program(film + Words{"--resume"}).err, HasSubstr("finished frames skipped"));
  EXPECT_EQ(fs::last_write_time(scratch / "f002.png"), written);
  EXPECT_EQ(scratch.names().size(), 86);
  for (const char* name : {"row0037.png", "again.png", "f037.png"})
    EXPECT_TRUE(contents_of(scratch / name) == contents_of(scratch / "alone.png")) << name;
  EXPECT_FALSE(contents_of(scratch / "f036.png") == contents_of(scratch / "alone.png"));
}

TEST(Film, ThreeMpiRanksShareTheFrames) {
  const Scratch scratch;
  fs::permissions(scratch / ".", fs::perms::all);
  fs::copy(program_path(), scratch / "program");
  fs::copy(plate()[0], scratch / "scene.json");
  // Open MPI will not run as root.
  const Words user =
      ::geteuid() == 0 ? Words{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"} : Words();
  const Outcome outcome = run_tool(user + Words{"env",
                                                "-C",
                                                scratch / ".",
                                                "HOME=" + scratch / ".",
                                                "TMPDIR=" + scratch / ".",
                                                "mpirun",
                                                "--oversubscribe",
                                                "--mca",
                                                "oob_tcp_if_include",
                                                "lo",
                                                "-n",
                                                "3",
                                                "./program",
                                                "scene.json",
                                                "--size",
                                                "301x151",
                                                "--frames",
                                                "33-39",
                                                "--shard",
                                                "auto",
                                                "-o",
                                                "f##.png",
                                                "--stats"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("\"frames\": 3,"), HasSubstr("\"frames\": 2,"),
                                 Not(HasSubstr("\"frames\": 7"))));
  for (int frame = 33; frame <= 39; ++frame) EXPECT_TRUE(fs::exists(scratch / fmt::format("f{}.png", frame)));
  run_program(plate() + Words{"--frames", "37", "-o", scratch / "alone.png"});
  EXPECT_TRUE(contents_of(scratch / "f37.png") == contents_of(scratch / "alone.png"));
}

TEST(Film, ASlurmArrayGivesTheShard) {
  const Scratch scratch;
  const Words film = plate() + Words{"--frames", "1-7", "--shard", "auto", "-o", scratch / "#.csv"};
  run_program(film, {.environment = {"SLURM_ARRAY_TASK_ID=2", "SLURM_ARRAY_TASK_MIN=1",
                                     "SLURM_ARRAY_TASK_COUNT=3", "SLURM_PROCID=0", "SLURM_NTASKS=1"}});
  EXPECT_THAT(scratch.names(), ElementsAre("2.csv", "5.csv"));
  EXPECT_THAT(run_program(film).err, HasSubstr("no rank is in the environment"));
}

TEST(Film, ABatchScriptTakesEveryFrameAndAStepOfSrunItsShare) {
  const auto frames_with = [](const Words& environment) {
    const Scratch scratch;
    run_program(plate() + Words{"--frames", "1-4", "--shard", "auto", "-o", scratch / "#.csv"},
                {.environment = environment});
    return scratch.names();
  };
  const Words script = {"SLURM_PROCID=0", "SLURM_NTASKS=4"};
  EXPECT_THAT(frames_with(script), ElementsAre("1.csv", "2.csv", "3.csv", "4.csv"));
  EXPECT_THAT(frames_with(script + Words{"SLURM_STEP_NUM_TASKS=2"}), ElementsAre("1.csv", "3.csv"));
}

TEST(Film, ResumeRedoesForeignAndDamagedFrames) {
  const Scratch scratch;
  const Words film = plate() + Words{"--frames", "1-3", "-o", scratch / "#.png", "--resume"};
  run_program(film);
  const std::string second = contents_of(scratch / "2.png");
  scratch.write("3.png", contents_of(scratch / "3.png").substr(0, 20000));
  run_program(plate() + Words{"--frames", "2", "-o", scratch / "#.png", "--set", "style.seed=5"});
  const Outcome outcome = run_program(film + Words{"--stats"});
  EXPECT_THAT(outcome.err, HasSubstr("2.png is damaged or from another scene"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("frames": 2, "skipped_frames": 1)"));
  EXPECT_TRUE(contents_of(scratch / "2.png") == second);
  scratch.write("1.csv", "stale");
  const Words wider = film + Words{"-o", scratch / "#.csv", "--stats"};
  run_program(wider);
  EXPECT_NE(contents_of(scratch / "1.csv"), "stale");
  EXPECT_THAT(run_program(wider + Words{"--set", "output.video_quality=5"}).out,
              HasSubstr(R"("skipped_frames": 3)"));
}

TEST(Film, CtrlCKeepsFinishedFramesAndNothingElse) {
  const Scratch scratch;
  const std::string old = scratch.write("film.mp4", "old");
  const Words film = plate() + Words{"--frames", "1-60", "-o", old};
  const Outcome stopped = run_program(film, signalled(SIGINT, old + ".frames/000002.png"));
  EXPECT_EQ(stopped.status, -1);
  EXPECT_THAT(stopped.err, HasSubstr("--resume goes on"));
  EXPECT_THAT(scratch.names(), ElementsAre("film.mp4", "film.mp4.frames"));
  for (const fs::path& file : fs::directory_iterator(old + ".frames")) EXPECT_EQ(file.extension(), ".png");
  EXPECT_EQ(contents_of(old), "old");
  EXPECT_THAT(run_program(film + Words{"--resume"}).err, HasSubstr("finished frames skipped"));
  EXPECT_THAT(scratch.names(), ElementsAre("film.mp4"));
  EXPECT_EQ(probed(old, "nb_read_frames"), "60\n");
}

TEST(Film, ResumeSkipsAFinishedVideoOfTheSameSceneAndFrames) {
  const Scratch scratch;
  const auto frames_rendered = [&](const Words& more) {
    const std::string stats =
        run_program(plate() +
                    Words{"--resume", "--stats", "-o", scratch / "a.mp4", "-o", scratch / "a.webm"} + more)
            .out;
    return stats.substr(stats.find(R"("frames": )") + 10, 1);
  };
  EXPECT_EQ(frames_rendered({"--frames", "1-3"}), "3");
  EXPECT_EQ(frames_rendered({"--frames", "1-3"}), "0");
  EXPECT_EQ(frames_rendered({"--frames", "1-2"}), "2");
  EXPECT_EQ(frames_rendered({"--frames", "1-2", "--set", "camera.inclination=70"}), "2");
  EXPECT_THAT(scratch.names(), ElementsAre("a.mp4", "a.webm"));
}

TEST(Film, VideosOfOddSizeCarryTheSound) {
  const Scratch scratch;
  const std::string sound =
      scratch.write("-a: b.wav", wav_of(0.1, 44100, [](double t) { return std::sin(3000 * t) / 2; }));
  const Outcome outcome =
      run_program(plate() + Words{"--frames", "1-6", "--set", "sound.file=" + sound, "--set",
                                  "style.theme=blueprint", "-o", scratch / "$(a) %d.mp4", "-o",
                                  scratch / "a.webm", "-o", scratch / "a.gif", "-o", scratch / "#.exr"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(probed(scratch / "$(a) %d.mp4", "codec_name,width,height,pix_fmt"),
            "h264,302,152,yuv420p\naac\n");
  EXPECT_EQ(probed(scratch / "a.webm", "codec_name,width,height,pix_fmt"), "vp9,301,151,yuv420p\nopus\n");
  EXPECT_EQ(probed(scratch / "a.gif", "width,height,nb_read_frames"), "301,151,6\n");
  const std::string pixel =
      run_tool({"ffmpeg", "-v", "error", "-i", scratch / "a.webm", "-vf", "format=rgb24,crop=1:1:150:60",
                "-frames:v", "1", "-f", "rawvideo", "-"})
          .out;
  ASSERT_EQ(pixel.size(), 3);
  for (std::size_t i = 0; const int ground : {0x10, 0x30, 0x5c}) EXPECT_NEAR(pixel[i++], ground, 4);
}

TEST(Film, TroubleIsKnownBeforeAnyFrame) {
  const Scratch scratch;
  const Scratch tools;
  const auto message = [&](const Words& more, const Words& environment = {}) {
    const Outcome outcome = run_program(plate() + more, {.environment = environment});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(scratch.names(), testing::IsEmpty());
    return outcome.err;
  };
  EXPECT_THAT(message({"--frames", "1-2", "-o", scratch / "a.png"}),
              HasSubstr("2 frames need a number in the file's name"));
  EXPECT_THAT(message({"--frames", "0-2", "-o", scratch / "#.png"}), HasSubstr("counted from 1"));
  EXPECT_THAT(message({"-o", scratch / "a.mp4"}, {"PATH=" + tools / "."}), HasSubstr("a video needs ffmpeg"));
  fs::permissions(tools.write("ffmpeg", "#!/bin/sh\necho no such encoder >&2\nexit 3\n"),
                  fs::perms::owner_all);
  EXPECT_THAT(message({"-o", scratch / "a.mp4"}, {"PATH=" + tools / "."}),
              HasSubstr("ffmpeg failed with status 3: no such encoder"));
  EXPECT_THAT(message({"-o", scratch / "a.mp4", "--shard", "0/2"}),
              HasSubstr("a shard cannot write a video"));
  EXPECT_THAT(message({"-o", scratch / "a.png", "--shard", "0/2"}), HasSubstr("must be .exr"));
  EXPECT_THAT(
      message(
          {"-o", scratch / "#.png", "--set",
           R"(animation.tracks=[{"key": "disk.outer_radius", "keyframes": [{"value": 90}, {"time": 9, "value": 2}]}])"}),
      HasSubstr("seconds: disk.outer_radius"));
}

TEST(Film, WatchRendersEachSaveAndOutlivesABadOne) {
  const Scratch scratch;
  const std::string preview = scratch / "preview.png";
  const auto edit = [&](int process) {
    wait_for([&] { return fs::exists(preview); });
    scratch.write("s.json", "{,");
    std::this_thread::sleep_for(std::chrono::milliseconds(400));
    fs::rename(scratch.write("new", R"({"camera": {"inclination": 33}})"), scratch / "s.json");
    wait_for([&] { return contents_of(preview).find("\"inclination\":33") != std::string::npos; });
    ::kill(process, SIGINT);
  };
  EXPECT_THAT(run_program({scratch.write("s.json", "{}"), "--watch", "-o", preview}, {.meanwhile = edit}).err,
              HasSubstr("s.json:1:2"));
  EXPECT_THAT(run_program({"info", preview}).out,
              AllOf(HasSubstr("\"inclination\": 33"), HasSubstr("\"width\": 640")));
}

Words parts_of(const Words& scene, int count, const Scratch& scratch) {
  Words parts;
  for (int k = 0; k < count; ++k) {
    EXPECT_EQ(run_program(scene +
                          Words{"--shard", fmt::format("{}/{}", k, count), "-o", scratch / "part{shard}.exr"})
                  .status,
              0);
    parts.insert(parts.begin(), scratch / fmt::format("part{}.exr", k));
  }
  return parts;
}

void expect_parts_to_merge(const std::string& name, const Words& options = {}) {
  const Scratch scratch;
  const Words scene = Words{in_repository("scenes/" + name + ".json"), "--size", "40x200"} + options;
  const Outcome merged =
      run_program(Words{"merge", "--stats", "-o", scratch / "merged.png"} + parts_of(scene, 5, scratch));
  EXPECT_EQ(hash_in(merged), hash_in(run_program(scene + Words{"--stats", "-o", scratch / "whole.png"})))
      << name;
  EXPECT_TRUE(contents_of(scratch / "merged.png") == contents_of(scratch / "whole.png")) << name;
}

TEST(Parts, MergeToTheWholeFrame) {
  expect_parts_to_merge("luminet-moving", {"--frames", "37", "--set", "image.channels=[\"radius\"]"});
  expect_parts_to_merge("eht/model-3", {"--set", "disk.beam=20"});
}

TEST(Parts, MergeWithMotionBlurAndWithAHalftone) {
  expect_parts_to_merge("films/beat", {"--frames", "13", "--set", "animation.shutter=1", "--set",
                                       "animation.shutter_samples=2"});
  expect_parts_to_merge("halftones/voronoi");
}

TEST(Parts, ThoseThatDoNotFitAreNamed) {
  const Scratch scratch;
  const Words scene = {in_repository("scenes/kerr-flux.json"), "--size", "16x16"};
  const Words parts = parts_of(scene, 4, scratch);
  run_program(scene + Words{"--shard", "1/4", "--set", "black_hole.spin=0.1", "-o", scratch / "other.exr"});
  const Outcome outcome =
      run_program({"merge", scratch / "other.exr", parts[0], parts[3], parts[0], "-o", scratch / "a.png"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("other.exr is from another scene"), HasSubstr("part 3/4 is repeated"),
                    HasSubstr("parts 1/4 and 2/4 are missing")));
  EXPECT_THAT(run_program(scene + Words{"--shard", "1/4", "-o", parts[0]}).err,
              HasSubstr("it holds part 3/4"));
  run_program(scene + Words{"-o", scratch / "whole.exr"});
  EXPECT_THAT(run_program({"merge", scratch / "whole.exr", "-o", scratch / "a.png"}).err,
              HasSubstr("whole.exr: not a part"));
  EXPECT_FALSE(fs::exists(scratch / "a.png"));
}

}  // namespace
}  // namespace geodesic::internal
