#include "geodesic/base/core/stopwatch.h"
#include "support/films.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

TEST(ShippedScenes, WorkByNameAndCanBeListedAndCopied) {
  const Scratch scratch;
  EXPECT_EQ(run_program({"twin", "--size", "8x4", "-o", scratch / "a.png"}).status, 0);
  EXPECT_EQ(run_program({"diff", "twin", scratch / "a.png", "-q"}).status, 0);
  EXPECT_EQ(run_program({"validate", "eht/model-1"}).status, 0);
  const std::string list = run_program({"scenes"}).out;
  EXPECT_EQ(std::ranges::count(list, '\n'), files_below("scenes", ".json").size());
  EXPECT_THAT(list, AllOf(HasSubstr("\nfigures/luminet-05 "), testing::Not(HasSubstr(" \n")),
                          testing::Not(HasSubstr("et al\n"))));
  EXPECT_EQ(run_program({"scenes", "films/beat", "-o", scratch / "mine.json"}).status, 0);
  EXPECT_EQ(run_program({"validate", scratch / "mine.json"}).status, 0);
  EXPECT_EQ(run_program({"scenes", "polarized/torus", "-o", scratch / "torus.json"}).status, 0);
  EXPECT_THAT(run_program({"info", scratch / "torus.json"}).out, HasSubstr(R"("frames": 2)"));
  EXPECT_THAT(run_program({"scenes", "luminet", "-o", scratch / "mine.json"}).err,
              HasSubstr("it exists and differs"));
  EXPECT_THAT(run_program({"scenes", "luminett"}).err, HasSubstr("did you mean \"luminet\""));
}

TEST(StartUp, LoadsOpenImageIOOnlyForTheFilesThatNeedIt) {
  const Scratch scratch;
  const auto loads_it = [](const std::vector<std::string>& arguments) {
    const Outcome outcome = run_program(arguments, {.environment = {"LD_DEBUG=files"}});
    EXPECT_EQ(outcome.status, 0) << arguments[0];
    return outcome.err.find("libOpenImageIO") != std::string::npos;
  };
  EXPECT_FALSE(loads_it({"--version"}));
  EXPECT_FALSE(loads_it({"validate", "gargantua"}));
  EXPECT_FALSE(loads_it({"trace", "luminet", "--ray", "3,4"}));
  EXPECT_FALSE(loads_it({"twin", "--size", "8x4", "-o", scratch / "a.png"}));
  EXPECT_TRUE(loads_it({"twin", "--size", "8x4", "-o", scratch / "a.exr"}));
}

TEST(Slips, GetAHint) {
  const Scratch scratch;
  const std::string out = scratch / "a.png";
  for (const auto& [words, hint] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"lumnet", "-o", out}, R"(shipped scene "luminet"?)"},
           {{"luminet-06.json", "-o", out}, R"(shipped scene "figures/luminet-06"?)"},
           {{"luminet", out}, "needs -o"},
           {{"luminet", "--spin", "0.9"}, "--set black_hole.spin"},
           {{"kerr-flux", "-o", scratch / "a.svg"}, "--set halftone.type"},
           {{"twin", "--frames", "1-2", "-o", scratch / "a.mov"}, "unknown extension"},
           {{"twin", "--size", "4x2", "-o", scratch / "{faces}.png"}, R"(did you mean "{face}")"},
           {{"twin", "--size", "4x2", "-o", out, "--set", "finish.bloom=0.1"}, "only the color style"},
           {{"films/over-the-pole", "--size", "4x2", "-o", out, "--set", "camera.inclination=30"},
            "overrides it"},
           {{"twin", "--size", "4x2", "-o", out, "--set", "animation.duration=1", "--frames", "99"},
            "ends with frame"},
           {{"binary", "-o", out, "--set", "system.bodies.0.masses=[30,35]"}, "waves.solar_masses"}}) {
    EXPECT_THAT(run_program(words).err, HasSubstr(hint));
  }
  EXPECT_EQ(run_program({"help"}).out, run_program({"--help"}).out);
}

TEST(ShippedScenes, AFiguresTitleFollowsItsKeys) {
  const Scratch scratch;
  const auto svg = [&](const char* change) {
    run_program({"figures/luminet-06", "--size", "40x20", "--set", change, "-o", scratch / "a.svg"});
    return contents_of(scratch / "a.svg");
  };
  EXPECT_THAT(svg("camera.inclination=72.5"), HasSubstr("= 72.5°</title>"));
  EXPECT_THAT(svg("style.title=x_{a.b}"), HasSubstr("<title>x_{a.b}</title>"));
}

TEST(Completion, OffersCommandsScenesAndFlags) {
  const Scratch scratch;
  const std::string script = scratch.write("completion", run_program({"print", "completion"}).out);
  const auto offered = [&](std::vector<std::string> words) {
    words.insert(
        words.begin(),
        {"bash", "-c",
         R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _render_blackhole; echo "${COMPREPLY[*]}")",
         script, program_path()});
    return run_tool(words).out;
  };
  EXPECT_EQ(offered({"mer"}), "merge\n");
  EXPECT_EQ(offered({"lumi"}), "luminet luminet-moving\n");
  EXPECT_EQ(offered({"luminet", "--res"}), "--resume\n");
  EXPECT_EQ(offered({"diff", "--rep"}), "--report\n");
}

std::string repeated(const std::string& item, int count) {
  std::string text = item;
  for (int i = 1; i < count; ++i) text += ',' + item;
  return text;
}

TEST(Limits, AreRefusedAtOnceInFourGigabytes) {
#ifdef GEODESIC_WITH_ASAN
  GTEST_SKIP() << "ASan cannot start under a limit on address space";
#endif
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({"image": {"width": 70000}})", "65500"},
      {R"({"image": {"width": 40000, "height": 40000}})", "limit of 536870912 pixels"},
      {R"({"image": {"width": 20000, "height": 20000}, "style": {"type": "color"}})",
       "needs about 6.2 GB of memory, past the limit of 3.5 GB that ulimit -v"},
      {R"({"image": {"samples": 70000}})", "65536"},
      {R"({"animation": {"duration": 80000}})", "limit of 1000000 frames"},
      {R"({"sky": {"layers": [)" + repeated("{}", 65) + "]}}", "limit of 64 items"},
      {R"({"style": {"type": "color"}, "sky": {"layers": [)" +
           repeated(R"({"type": "stars", "count": 6e6})", 2) + "]}}",
       "limit of 10000000"},
      {R"({"system": {"bodies": [)" + repeated("{}", 33) + "]}}", "limit of 32 items"},
      {std::string(5 << 20, ' '), "limit of 4 MiB"},
      {std::string(100000, '['), "limit of 32 levels"}};
  for (const auto& [text, limit] : cases) {
    const Stopwatch stopwatch;
    const Outcome outcome =
        run_tool({"prlimit", "--as=4096000000", program_path(), scratch.write("s.json", text), "--threads",
                  "2", "-o", scratch / "a.png"});
    EXPECT_LT(stopwatch.seconds(), 2) << limit;
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(limit));
  }
}

}  // namespace
}  // namespace geodesic::internal
