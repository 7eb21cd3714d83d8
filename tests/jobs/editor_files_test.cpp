// Checks how `import` reads the editor's three formats, and that it harms no file.
#include "support/editor_files.h"

#include "geodesic/io/zip/zip_archive.h"
#include "support/pictures.h"

namespace geodesic::internal {
namespace {

using testing::UnorderedElementsAre;

struct StoredZipEntry {
  std::string name, bytes;
  std::optional<std::size_t> claimed_size = {};
  std::size_t unix_mode = 0100644;
};

std::string zip_integer(std::size_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i, value >>= 8U) bytes += static_cast<char>(value & 255U);
  return bytes;
}

std::uint32_t zip_checksum(const std::string& bytes) {
  std::uint32_t sum = ~0U;
  for (const char byte : bytes) {
    sum ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1U ^ (sum & 1U) * 0xedb88320U;
  }
  return ~sum;
}

/// Writes an archive without compression, as PKWARE's APPNOTE.TXT lays it out in section 4.3.
std::string stored_zip_of(const std::vector<StoredZipEntry>& entries) {
  std::string body;
  std::string directory;
  for (const auto& [name, bytes, claimed_size, unix_mode] : entries) {
    const std::string header = zip_integer(20, 2) + zip_integer(0, 8) + zip_integer(zip_checksum(bytes), 4) +
                               zip_integer(bytes.size(), 4) +
                               zip_integer(claimed_size.value_or(bytes.size()), 4) +
                               zip_integer(name.size(), 4);
    directory += fmt::format("PK\1\2\24\3{}{}{}{}{}", header, zip_integer(0, 8), zip_integer(unix_mode, 2),
                             zip_integer(body.size(), 4), name);
    body += fmt::format("PK\3\4{}{}{}", header, name, bytes);
  }
  const std::string count = zip_integer(entries.size(), 2);
  return body + directory + "PK\5\6" + zip_integer(0, 4) + count + count + zip_integer(directory.size(), 4) +
         zip_integer(body.size(), 4) + zip_integer(0, 2);
}

StoredZipEntry project_with_sprite(const std::string& picture) {
  return {"project.json", editor_json_of(R"({"type": "sprite", "texture": "user:)" + picture + "\"}")};
}

std::string editor_scene_of(const std::string& bytes) { return editor_plan_of(bytes).files.back().bytes; }

std::string editor_refusal_of(const std::string& bytes) {
  return message_from([&] { editor_plan_of(bytes); });
}

std::string editor_xml_of(const std::string& keys) {
  return "<spacescapelayers><layer>" + keys + "</layer></spacescapelayers>";
}

class EditorFiles : public testing::Test {
 protected:
  void import(const std::string& input, const std::string& output = "sky.json") const {
    write_import(plan_import(folder_ / input, folder_ / output));
  }
  Image panorama() const { return imported_panorama(contents_of(folder_ / "sky.json"), 128, folder_ / "."); }

  Scratch folder_;
  std::string flag_bundle_ = contents_of(in_repository("tests/data/editor/flag.zip"));
};

TEST_F(EditorFiles, ABundleShowsItsPictureAsASquareInItsDirection) {
  folder_.write("old.sspj", flag_bundle_);
  import("old.sspj");
  EXPECT_THAT(folder_.names(), UnorderedElementsAre("old.sspj", "sky.json", "sky-flag.png"));
  // The picture is four times as wide as it is high, and its square reaches 22.6° from its middle.
  const Image sky = panorama();
  for (const double latitude : {5, 20, 35}) {
    EXPECT_TRUE(is_near_color(screen_values_towards(sky, -73, latitude), {255, 0, 0}, 3)) << latitude;
    EXPECT_TRUE(is_near_color(screen_values_towards(sky, -47, latitude), {0, 0, 255}, 3)) << latitude;
  }
  EXPECT_TRUE(is_near_color(screen_values_towards(sky, -60, -9), {}, 3));
}

TEST_F(EditorFiles, AspectWidensASpritesSquareInEachFormatOfPicture) {
  for (const std::string name : {"tall.png", "tall.jpg", "tall.webp"}) {
    store_picture({2, 8, {"R", "G", "B"}, {}, std::vector<float>(48, 1)}, folder_ / name, "uint8");
    const std::string sprite =
        R"({"type": "sprite", "apparentSize": 0.3, "aspect": 3, "texture": "user:)" + name + "\"}";
    folder_.write("in.zip", stored_zip_of({{"project.json", editor_json_of(sprite)},
                                           {"assets/" + name, contents_of(folder_ / name)}}));
    import("in.zip");
    const Image sky = panorama();  // The sprite reaches 43.2° to each side, and 17.4° up.
    for (const auto& [longitude, latitude, value] :
         {std::tuple{38, 0, 255}, {49, 0, 0}, {0, 12, 255}, {0, 23, 0}})
      EXPECT_NEAR(screen_values_towards(sky, longitude, latitude).g, value, 3) << name << ' ' << longitude;
  }
}

TEST_F(EditorFiles, ABundleThatWasZippedAgainInAFolderStillOpens) {
  const ImportPlan plan =
      editor_plan_of(stored_zip_of({{"my sky/", ""},
                                    {"__MACOSX/my sky/project.json", "?"},
                                    {"my sky\\assets\\a b.png", "picture"},
                                    {"my sky/project.json", project_with_sprite("a b.png").bytes}}));
  ASSERT_EQ(plan.files.size(), 2);
  EXPECT_EQ(plan.files[0].path, "nowhere/sky-a_b.png");
  EXPECT_EQ(plan.files[0].bytes, "picture");
}

TEST_F(EditorFiles, EntriesStayInsideTheOutputFolder) {
  for (const char* name : {"../a.png", "assets/../../a.png", "/a.png", R"(assets\..\..\a.png)", "C:\\a.png"})
    EXPECT_THAT(editor_refusal_of(stored_zip_of({project_with_sprite("../../a.png"), {name, "picture"}})),
                HasSubstr("leads out of the archive's folder"));
  EXPECT_THAT(
      editor_refusal_of(stored_zip_of({project_with_sprite("a.png"), {"assets/a.png", "..", {}, 0120777}})),
      HasSubstr("is a link"));
  folder_.write("in.zip",
                stored_zip_of({project_with_sprite("deep/a.png"), {"assets/deep/a.png", "picture"}}));
  import("in.zip");
  EXPECT_THAT(folder_.names(), UnorderedElementsAre("in.zip", "sky.json", "sky-deep_a.png"));
}

TEST_F(EditorFiles, AnOversizedZipIsRefusedBeforeAnythingIsUnpacked) {
  // These entries hold no data, so only their headers can have caused the refusal.
  EXPECT_THAT(editor_refusal_of(stored_zip_of({project_with_sprite("a"),
                                               {"assets/a", "", kMaxZipBytes / 2},
                                               {"assets/b", "", kMaxZipBytes / 2}})),
              HasSubstr("larger than the limit of 256 MiB"));
  EXPECT_THAT(editor_refusal_of(stored_zip_of({{"project.json", "", 5000000}})), HasSubstr("limit of 4 MiB"));
  EXPECT_THAT(editor_refusal_of(stored_zip_of(std::vector<StoredZipEntry>(4097, {"a", ""}))),
              HasSubstr("limit of 4096 entries"));
  EXPECT_THAT(editor_refusal_of(stored_zip_of({project_with_sprite("a"), {"assets/a", "too long", 2}})),
              HasSubstr("more than the 2 bytes"));
  std::filesystem::resize_file(folder_.write("huge.zip", "PK"), kMaxZipBytes + 1);
  EXPECT_THAT(message_from([&] { import("huge.zip"); }), AllOf(HasSubstr("huge.zip"), HasSubstr("limit")));
}

TEST_F(EditorFiles, DamagedFilesAreNamedWithTheCause) {
  EXPECT_THAT(editor_refusal_of(flag_bundle_.substr(0, flag_bundle_.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(editor_refusal_of(stored_zip_of({{"preview.png", "?"}})), HasSubstr("holds no project.json"));
  std::string altered = stored_zip_of({project_with_sprite("a"), {"assets/a", "picture"}});
  altered[altered.find("picture")] = 'm';
  EXPECT_THAT(editor_refusal_of(altered), HasSubstr("assets/a: cannot unpack"));
  EXPECT_THAT(editor_refusal_of("<spacescapelayers>\n<layer>\n</spacescapelayers>"),
              HasSubstr("input:3: not valid XML"));
  EXPECT_EQ(editor_refusal_of(""), "nowhere/input: the file is empty");
  EXPECT_THAT(editor_refusal_of("<svg/>"), HasSubstr("found <svg>"));
  std::string nested;
  for (int i = 0; i < 40; ++i) nested = fmt::format("<a>{}</a>", nested);
  EXPECT_THAT(editor_refusal_of(editor_xml_of(nested)), HasSubstr("limit of 32 levels"));
}

TEST_F(EditorFiles, AnUnpackedPictureNeverReplacesADifferentFile) {
  folder_.write("in.zip", flag_bundle_);
  folder_.write("sky-flag.png", "the user's own");
  std::filesystem::create_symlink("absent.png", folder_ / "sky-flag-2.png");
  import("in.zip");
  import("in.zip");  // The second import finds its picture already there.
  EXPECT_THAT(folder_.names(),
              UnorderedElementsAre("in.zip", "sky.json", "sky-flag.png", "sky-flag-2.png", "sky-flag-3.png"));
  EXPECT_EQ(contents_of(folder_ / "sky-flag.png"), "the user's own");
  EXPECT_THAT(contents_of(folder_ / "sky.json"), HasSubstr("sky-flag-3.png"));
}

TEST_F(EditorFiles, TheSceneNeverReplacesTheInputOrATexture) {
  const std::string project = project_with_sprite("a.png").bytes;
  folder_.write("in.json", project);
  folder_.write("a.png", "picture");
  std::filesystem::create_directory_symlink(".", folder_ / "here");
  std::filesystem::create_symlink("in.json", folder_ / "soft.json");
  std::filesystem::create_hard_link(folder_ / "in.json", folder_ / "hard.json");
  std::filesystem::create_symlink("a.png", folder_ / "soft-texture.json");
  std::filesystem::create_hard_link(folder_ / "a.png", folder_ / "hard-texture.json");
  for (const char* output : {"in.json", "./in.json", "here/in.json", "soft.json", "hard.json",
                             "soft-texture.json", "hard-texture.json"})
    EXPECT_THAT(message_from([&] { import("in.json", output); }), HasSubstr("would replace")) << output;
  EXPECT_EQ(contents_of(folder_ / "in.json"), project);
  EXPECT_EQ(contents_of(folder_ / "a.png"), "picture");
}

TEST_F(EditorFiles, AFailedImportLeavesNoPicture) {
  folder_.write("in.zip", flag_bundle_);
  std::filesystem::create_directory(folder_ / "sky.json");
  EXPECT_THAT(message_from([&] { import("in.zip"); }), HasSubstr("sky.json"));
  EXPECT_THAT(folder_.names(), UnorderedElementsAre("in.zip", "sky.json"));
}

TEST_F(EditorFiles, EveryTypeOfLayerRendersWithoutAnUnusedKey) {
  const std::string scene = editor_scene_of(contents_of(in_repository("tests/data/editor/every-type.json")));
  EXPECT_GT(sum_of(imported_panorama(scene, 16)), 0);
  for (const char* layers :
       {"", R"({"type": "sprite"})", R"({"type": "blackhole", "discAmount": 0, "photonRing": 0})",
        R"({"type": "blackhole", "discDoppler": 0, "seed": 4})"})
    EXPECT_THAT(unused_key_warnings(parse_scene(editor_scene_of(editor_json_of(layers)), "imported")),
                ElementsAre());
}

TEST_F(EditorFiles, XmlGivesTheSameSkyInEachEncoding) {
  const std::string xml = contents_of(in_repository("tests/data/editor/two-layers.xml"));
  const std::string scene = editor_scene_of(xml);
  EXPECT_THAT(scene, AllOf(HasSubstr("Gas & dust"), HasSubstr(R"("dots")")));
  EXPECT_TRUE(is_near_color(mean_screen_values(imported_panorama(scene, 128)), {51, 153, 102}, 1.5));
  std::string utf16 = "\xff\xfe";
  for (const char c : xml) utf16 += {c, '\0'};
  EXPECT_EQ(editor_scene_of(utf16), scene);
  EXPECT_EQ(editor_scene_of("\xef\xbb\xbf" + xml), scene);
}

TEST_F(EditorFiles, EachKindOfXmlValueMeansWhatItsJsonDoes) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", R"("type": "points")"},
      {"<type>comet</type><tail>long</tail>", R"("type": "points")"},
      {"<numPoints>12.9 stars</numPoints><seed>none</seed>",
       R"("type": "points", "numPoints": 12, "seed": 0)"},
      {"<maskEnabled>yes</maskEnabled><visible>1</visible><maskNoiseType/>",
       R"("type": "points", "maskEnabled": true)"},
      {"<visible>True</visible>", R"("type": "points", "visible": false)"},
      {"<farColor>1 0.5\n0</farColor><sourceBlendFactor>src_alpha</sourceBlendFactor>",
       R"("type": "points", "farColor": {"r": 1, "g": 0.5, "b": 0, "a": 1}, "sourceBlendFactor": "src_alpha")"},
      {"<colorRamp>0 1 0 0; 0.5 0 0 1 1;</colorRamp><noiseType>ridged</noiseType><type>noise</type>",
       R"("type": "noise", "noiseType": "ridged", "colorRamp": [{"t": 0, "color": {"r": 1}}, {"t": 0.5, "color": {"b": 1}}])"},
      {"<type>noise</type><colorRamp>0 1 0 0</colorRamp><noiseType>billow</noiseType>", R"("type": "noise")"},
      {"<type>billboards</type><huePalette>3 1 0 0; 1 0 1 0</huePalette><textureMix>sun.png; "
       "proc:halo</textureMix>",
       R"("type": "billboards", "huePalette": [{"t": 0.75, "color": {"r": 1}}, {"t": 0.25, "color": {"g": 1}}],
          "textureMix": ["sun.png", "proc:halo"])"},
      {"<type>billboards</type><dataFile>F:/stars.csv</dataFile>",
       R"("type": "billboards", "dataFile": "any")"},
      {"<type>billboards</type><dataFile></dataFile>", R"("type": "billboards")"},
      {"<type>sun</type><destBlendFactor>other</destBlendFactor>",
       R"("type": "sun", "destBlendFactor": "one")"},
      {"<type>blackhole</type><discTiltDeg>-6e1</discTiltDeg>",
       R"("type": "blackhole", "discTiltDeg": -60)"}};
  for (const auto& [xml, json] : cases)
    EXPECT_EQ(editor_scene_of(editor_xml_of(xml)), editor_scene_of(editor_json_of('{' + json + '}'))) << xml;
  EXPECT_THAT(editor_plan_of(editor_xml_of("\n<hdrPower>1,5</hdrPower>")).warnings,
              ElementsAre(HasSubstr(R"(input:2: layers.0.hdrPower: "1,5" counts as 1)")));
}

}  // namespace
}  // namespace geodesic::internal
