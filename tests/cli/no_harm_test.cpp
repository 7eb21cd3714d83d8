// Aims every flag that writes a file at every kind of input of its command, by spellings that are drawn at
// random. Each run must be refused, and no file may change.
#include <regex>

#include "geodesic/base/core/text.h"
#include "geodesic/base/math/random.h"
#include "support/films.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

constexpr const char* kColorScene = R"({
  "style": {"type": "color"}, "image": {"width": 8, "height": 4}, "camera": {"type": "pinhole"},
  "disk": {"texture": "texture1.png"}, "finish": {"point_spread": "spread1.exr"}, "sound": {"file": "sound1.wav"},
  "sky": {"layers": [{"type": "image", "file": "sky1.png", "name": "1"}, {"type": "sprite", "file": "sprite1.png"},
                     {"type": "scatter", "shape": "picture", "file": "dot1.png", "count": 1},
                     {"type": "stars", "catalog": "stars1.csv"}]}})";
const Names kColorInputs = {"color1.json", "texture1.png", "spread1.exr", "sound1.wav",
                            "sky1.png",    "sprite1.png",  "dot1.png",    "stars1.csv"};

Names color_inputs_and(const Names& more) {
  Names names = kColorInputs;
  names.insert(names.end(), more.begin(), more.end());
  return names;
}

/// A command with OUT in the place of a file that it writes.
struct Writer {
  std::string name;
  std::string command;
  std::string extension;  ///< The one that OUT must have.
  Names inputs;
  /// If OUT can hold a placeholder, this is it, and `value` is what it becomes for one of the files.
  std::string placeholder = {}, value = "1";
};

class NoHarm : public testing::TestWithParam<Writer> {
 protected:
  NoHarm() {
    folder_.write("color1.json", kColorScene);
    folder_.write("sound1.wav", wav_of(0.1, 8000, [](double) { return 0.0; }));
    folder_.write("stars1.csv", "longitude,latitude,magnitude\n0,0,1\n");
    folder_.write("points1.csv", "x,y\n0,0\n");
    folder_.write("figure1.json",
                  R"({"style": {"type": "figure", "layers": [{"type": "points", "file": "points1.csv"},
        {"type": "raster", "channel": "picture", "scene": {"style": {"type": "color"}, "disk": {"texture": "texture1.png"}}}]}})");
    folder_.write(
        "system1.json",
        R"({"system": {"bodies": [{"type": "binary"}], "duration": 10}, "sound": {"file": "sound1.wav"}})");
    folder_.write("shader1.frag", "void mainImage(out vec4 color, in vec2 at) { color = vec4(1); }");
    folder_.write("editor1.json",
                  R"({"version": 2, "layers": [{"type": "sprite", "texture": "user:sprite1.png"}]})");
    folder_.write(
        "manifest1.json",
        R"({"cases": [{"scene": "color1.json", "image": "golden1.png"}, {"image": "other.png", "candidate": "picture1.png"}]})");
    EXPECT_EQ(run("luminet --size 8x4 --set style.type=flux -o picture1.png -o spread1.exr").status, 0);
    for (const char* name : {"texture1.png", "sky1.png", "sprite1.png", "dot1.png", "golden1.png"})
      fs::copy(folder_ / "picture1.png", folder_ / name);
    if (GetParam().command.starts_with("merge")) run("color1.json --frames 1 --shard 0/1 -o part1.exr");
    fs::create_directory(folder_ / "a");
    fs::create_directory_symlink("..", folder_ / "a/up");
  }

  Outcome run(const std::string& command) const {
    Names words = {"timeout", "60", "env", "-C", folder_ / ".", program_path()};
    for (const std::string& word : split(command, ' ')) words.push_back(word);
    return run_tool(words);
  }

  /// Returns a name for the input that has the writer's extension, and makes any link that this needs.
  std::string spell(const std::string& input, RandomSequence& random) {
    const Writer& writer = GetParam();
    const bool fits = fs::path(input).extension() == writer.extension && writer.value == "1";
    const std::uint64_t way = random.bits() % (fits ? 4 : 2);
    std::string name =
        way < 2 ? fmt::format("link{}{}{}", links_ += 'x', writer.value, writer.extension) : input;
    if (way == 0) fs::create_symlink(input, folder_ / name);
    if (way == 1) fs::create_hard_link(folder_ / input, folder_ / name);
    if (!writer.placeholder.empty())
      name.replace(name.rfind(writer.value), writer.value.size(), writer.placeholder);
    const Names folders = {"", "./a/../", "a/up/", folder_ / ""};
    return folders[random.bits() % folders.size()] + name;
  }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> files;
    for (const std::string& name : folder_.names())
      files[name] = fs::is_directory(folder_ / name) ? "" : contents_of(folder_ / name);
    return files;
  }

  Scratch folder_;
  std::string links_;
};

TEST_P(NoHarm, AnOutputThatIsAnInputIsRefused) {
  const Writer& writer = GetParam();
  RandomSequence random(20260101, writer.command.size());
  const int rounds = writer.inputs.size() < 4 ? 3 : 1;
  for (int round = 0; round < rounds; ++round) {
    for (const std::string& input : writer.inputs) {
      const std::string out = spell(input, random);
      folder_.write("update.json",
                    fmt::format(R"({{"cases": [{{"scene": "color1.json", "image": "{}"}}]}})", out));
      const auto before = contents();
      const Outcome outcome = run(std::regex_replace(writer.command, std::regex("OUT"), out));
      EXPECT_EQ(outcome.status, 2) << input << " as " << out;
      EXPECT_THAT(outcome.err, testing::ContainsRegex("would replace|is also another"))
          << input << " as " << out;
      EXPECT_EQ(contents(), before) << input << " as " << out;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    EveryWriter, NoHarm,
    testing::Values(
        Writer{"Still", "color1.json -o new.exr -o OUT", ".png", kColorInputs},
        Writer{"StarList", "color1.json -o OUT", ".csv", {"stars1.csv"}},
        Writer{"UnreadTexture", "color1.json --set style.type=flux -o OUT", ".png", {"texture1.png"}},
        Writer{"EmbeddedScene", "picture1.png -o OUT", ".png", {"picture1.png"}},
        Writer{"Figure", "figure1.json -o OUT", ".csv", {"figure1.json", "points1.csv", "texture1.png"}},
        Writer{"System", "system1.json -o OUT", ".wav", {"sound1.wav"}},
        Writer{"Frames", "color1.json --frames 1-2 --resume -o OUT", ".png", kColorInputs, "#"},
        Writer{"Seeds", "color1.json --seeds 0-1 -o OUT", ".png", kColorInputs, "{seed}"},
        Writer{"Layers", "color1.json -o OUT", ".png", kColorInputs, "{layer}"},
        Writer{"Faces", "color1.json --set camera.type=cubemap -o OUT", ".png", kColorInputs, "{face}", "nz"},
        Writer{"Part", "color1.json --shard 1/2 -o OUT", ".exr", kColorInputs, "{shard}"},
        Writer{"Video", "color1.json -o OUT", ".mp4", kColorInputs},
        Writer{"Preview", "color1.json --watch -o OUT", ".png", kColorInputs},
        Writer{"Manifest", "color1.json -o new.png --manifest OUT", ".json", kColorInputs},
        Writer{"Merge",
               "merge part1.exr -o OUT",
               ".exr",
               {"part1.exr", "texture1.png", "spread1.exr", "sound1.wav", "sky1.png", "stars1.csv"}},
        Writer{"Shader", "shader color1.json -o OUT", ".frag", kColorInputs},
        Writer{"Capture", "capture shader1.frag -o OUT", ".png", {"shader1.frag"}},
        Writer{"DiffOfScene", "diff color1.json picture1.png --report OUT", ".html",
               color_inputs_and({"picture1.png"})},
        Writer{"DiffOfPictures",
               "diff sky1.png picture1.png --report OUT",
               ".html",
               {"sky1.png", "picture1.png"}},
        Writer{"GoldenReport", "golden check manifest1.json --report OUT", ".html",
               color_inputs_and({"manifest1.json", "golden1.png", "picture1.png"})},
        Writer{"GoldenJunit", "golden check manifest1.json --junit OUT", ".xml",
               color_inputs_and({"manifest1.json", "golden1.png", "picture1.png"})},
        Writer{"GoldenUpdate", "golden update update.json", ".png", kColorInputs},
        Writer{"Import", "import editor1.json -o OUT", ".json", {"editor1.json", "sprite1.png"}}),
    [](const testing::TestParamInfo<Writer>& writer) { return writer.param.name; });

TEST(Outputs, ThatWouldBeOneFileAreRefused) {
  const Scratch folder;
  const std::vector<Names> clashes = {
      {"-o", folder / "a.png", "--manifest", folder / "./a.png"},
      {"--frames", "1-11", "-o", folder / "f#.png", "-o", folder / "f1#.png"}};
  for (Names words : clashes) {
    words.insert(words.begin(), {"luminet", "--size", "8x4"});
    const Outcome outcome = run_program(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("would be the same file as"));
    EXPECT_THAT(folder.names(), ElementsAre());
  }
}

}  // namespace
}  // namespace geodesic::internal
