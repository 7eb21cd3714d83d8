// Pictures as other programs write them. tests/data/pictures/README.md describes the stored files.
#include <OpenImageIO/imageio.h>

#include "fuzz/picture_reader.h"
#include "geodesic/io/pictures/icc_profile.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/render/texture/texture.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

class PictureFiles : public testing::Test {
 protected:
  struct Part {
    OIIO::ImageSpec spec;
    std::vector<float> values;
  };

  static std::string stored(const std::string& name) { return in_repository("tests/data/pictures/" + name); }

  static Texture texture(const std::string& path) {
    Asset asset;
    asset.path = path;
    return load_texture(asset, read_image_file);
  }

  static std::string refusal(const std::string& path) {
    return message_from([&] { texture(path); });
  }

  static double gap(Rgb a, Rgb b) { return std::max((a - b).largest(), (b - a).largest()); }

  /// Returns the largest difference in light between two files, which is infinite if their sizes differ.
  static double gap(const std::string& first, const std::string& second) {
    const Texture a = texture(first);
    const Texture b = texture(second);
    if (a.width() != b.width() || a.height() != b.height()) return INFINITY;
    double largest = 0;
    for (int y = 0; y < a.height(); ++y) {
      for (int x = 0; x < a.width(); ++x)
        largest = std::max(largest, gap(a.texel(x, y).light, b.texel(x, y).light));
    }
    return largest;
  }

  static Rgb first_light(const std::string& path) { return texture(path).texel(0, 0).light; }

  /// Returns a part of one pixel.
  static Part pixel(const std::vector<std::string>& names, std::vector<float> values,
                    const OIIO::TypeDesc& type = OIIO::TypeDesc::FLOAT) {
    OIIO::ImageSpec spec(1, 1, static_cast<int>(names.size()), type);
    spec.channelnames = names;
    return {spec, std::move(values)};
  }

  std::string written(const std::string& name, const std::vector<Part>& parts) const {
    std::string path = folder_ / name;
    std::vector<OIIO::ImageSpec> specs(parts.size());
    std::ranges::transform(parts, specs.begin(), &Part::spec);
    const auto output = OIIO::ImageOutput::create(path);
    EXPECT_TRUE(output->open(path, static_cast<int>(specs.size()), specs.data()));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      EXPECT_TRUE(i == 0 || output->open(path, specs[i], OIIO::ImageOutput::AppendSubimage));
      EXPECT_TRUE(output->write_image(OIIO::TypeDesc::FLOAT, parts[i].values.data()));
    }
    return path;
  }

  static std::string big_endian(std::initializer_list<std::uint32_t> numbers) {
    std::string bytes;
    for (const std::uint32_t number : numbers) {
      for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift & 0xffU);
    }
    return bytes;
  }

  static std::string chunk(const std::string& type, const std::string& contents) {
    std::uint32_t crc = ~0U;
    for (const char byte : type + contents) {
      crc ^= static_cast<unsigned char>(byte);
      for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc % 2 * 0xedb88320U);
    }
    return big_endian({static_cast<std::uint32_t>(contents.size())}) + type + contents + big_endian({~crc});
  }

  /// Writes a PNG file that has no metadata but these chunks.
  std::string png_with(const std::string& chunks, const Part& part) const {
    const std::string bytes = contents_of(written("plain.png", {part}));
    constexpr std::size_t kHeaderEnd = 33;
    return folder_.write("tagged.png",
                         bytes.substr(0, kHeaderEnd) + chunks + bytes.substr(bytes.find("IDAT") - 4));
  }

  Rgb png_light(const std::string& chunks, std::vector<float> codes) const {
    return first_light(png_with(chunks, pixel({"R", "G", "B"}, std::move(codes), OIIO::TypeDesc::UINT16)));
  }

  /// Writes a Radiance file of 3 by 2 greys, of 129/256 to 134/256 in stored order.
  std::string radiance_with(const std::string& lines, const std::string& axes = "-Y 2 +X 3") const {
    std::string bytes = "#?RADIANCE\n" + lines + "FORMAT=32-bit_rle_rgbe\n\n" + axes + "\n";
    for (int i = 129; i <= 134; ++i) bytes += std::string(3, static_cast<char>(i)) + '\x80';
    return folder_.write("a.hdr", bytes);
  }

  /// Returns the greys of a texture row by row, as their ranks from "a" on.
  static std::string ranks_in(const Texture& picture) {
    std::vector<double> greys;
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) greys.push_back(picture.texel(x, y).light.g);
    }
    std::string ranks = std::to_string(picture.width());
    for (const double grey : greys)
      ranks += static_cast<char>('a' + std::ranges::count_if(greys, [&](double x) { return x < grey; }));
    return ranks;
  }

  /// Entry n is the width and the rows of "abc" above "def", when it is shown with the Exif code n + 1.
  static constexpr std::array<std::string_view, 8> kShown = {"3abcdef", "3cbafed", "3fedcba", "3defabc",
                                                             "2adbecf", "2daebfc", "2fcebda", "2cfbead"};

  Scratch folder_;
};

TEST_F(PictureFiles, TaggedFilesLookLikeTheCleanOne) {
  for (const char* name : {"blender.exr", "lower-case.exr", "depth-first.exr", "overscan.exr"})
    EXPECT_EQ(gap(stored(name), stored("clean.exr")), 0) << name;
  EXPECT_EQ(gap(stored("crop.exr"), stored("crop-clean.exr")), 0);
  // Each limit is the rounding of its format.
  for (const auto& [name, limit] : {std::pair{"acescg.exr", 1e-3},
                                    {"linear-16.png", 1e-5},
                                    {"exposure.hdr", 0.004},
                                    {"orientation-3.tif", 0.004},
                                    {"orientation-6.jpg", 0.012}})
    EXPECT_LT(gap(stored(name), stored("clean.exr")), limit) << name;
}

TEST_F(PictureFiles, AllEightOrientationsComeOutUpright) {
  for (std::uint32_t code = 1; code <= 8; ++code) {
    Part part = {{3, 2, 1, OIIO::TypeDesc::UINT8}, {0, 0.2F, 0.4F, 0.6F, 0.8F, 1}};
    const std::string exif = big_endian({0x4d4d002a, 8, 0x10112, 0x30000, 0x10000 | code, 0, 0});
    EXPECT_EQ(ranks_in(texture(png_with(chunk("eXIf", exif), part))), kShown[code - 1]) << code;
    part.spec.attribute("Orientation", static_cast<int>(code));
    for (const char* name : {"a.tif", "a.jpg"})
      EXPECT_EQ(ranks_in(texture(written(name, {part}))), kShown[code - 1]) << name << " " << code;
  }
  EXPECT_EQ(gap(stored("orientation-7.webp"), stored("icc-clean.png")), 0);
}

TEST_F(PictureFiles, RadianceScanlinesMayRunInAnyDirection) {
  for (const auto& [axes, shown] : {std::pair{"-Y 2 +X 3", "3abcdef"},
                                    {"-Y 2 -X 3", "3cbafed"},
                                    {"+Y 2 -X 3", "3fedcba"},
                                    {"+Y 2 +X 3", "3defabc"},
                                    {"+X 2 -Y 3", "2adbecf"},
                                    {"-X 2 -Y 3", "2daebfc"},
                                    {"-X 2 +Y 3", "2fcebda"},
                                    {"+X 2 +Y 3", "2cfbead"}})
    EXPECT_EQ(ranks_in(texture(radiance_with("", axes))), shown) << axes;
}

TEST_F(PictureFiles, RadianceExposuresMultiply) {
  const Rgb plain = first_light(radiance_with(""));
  EXPECT_EQ(gap(first_light(radiance_with("EXPOSURE=2\n# EXPOSURE=9\nEXPOSURE= +4.0e0\n")), 0.125 * plain),
            0);
  EXPECT_EQ(gap(first_light(radiance_with("old.hdr:\n\tEXPOSURE=2\nEXPOSURE=0\n")), plain), 0);
  EXPECT_EQ(gap(first_light(radiance_with("COLORCORR=1 2 4\n")), Rgb{1, 0.5, 0.25} * plain), 0);
  EXPECT_THAT(refusal(radiance_with("EXPOSURE=1,5\n")), AllOf(HasSubstr("a.hdr"), HasSubstr("EXPOSURE=1,5")));
  EXPECT_THAT(refusal(radiance_with("EXPOSURE=-2\n")), HasSubstr("out of the range"));
}

TEST_F(PictureFiles, TheColourLayerIsFoundAmongPasses) {
  const std::vector<float> values = {9, 9, 9, 1, 2, 3};
  for (const auto& [other, picture] : {std::pair{"Albedo.", "Sky."},
                                       {"View.AO.", "View.Combined."},
                                       {"View.Env.", "View.Combined."},
                                       {"View.Combined.", "Composite.Combined."},
                                       {"beauty.", ""}}) {
    std::vector<std::string> names;
    for (const std::string prefix : {other, picture})
      names.insert(names.end(), {prefix + "red", prefix + "G", prefix + "b"});
    EXPECT_EQ(gap(first_light(written("a.exr", {pixel(names, values)})), {1, 2, 3}), 0) << picture;
  }
  EXPECT_EQ(gap(first_light(written("a.exr", {pixel({"N.X", "N.Y", "N.Z", "Y"}, {9, 9, 9, 2})})), {2, 2, 2}),
            0);
  EXPECT_THAT(refusal(written("a.exr", {pixel({"a.R", "a.G", "a.B", "b.R", "b.G", "b.B"}, values)})),
              HasSubstr(R"("a" and "b" could be the picture)"));
  EXPECT_THAT(refusal(written("a.exr", {pixel({"U", "V", "Z"}, {1, 2, 3})})),
              HasSubstr("neither R, G and B"));
}

TEST_F(PictureFiles, TheColourLayerMayBeALaterPartWithTagsOfItsOwn) {
  std::vector<Part> parts = {pixel({"Z"}, {9}), pixel({"R", "G", "B"}, {9, 9, 9}),
                             pixel({"R", "G", "B"}, {1, 2, 3})};
  for (std::size_t i = 0; const char* name : {"depth", "diffuse", "sky"})
    parts[i++].spec.attribute("oiio:subimagename", name);
  EXPECT_EQ(gap(first_light(written("a.exr", parts)), {1, 2, 3}), 0);
  parts[2].spec.attribute("colorInteropID", "lin_adobergb_scene");
  parts[2].values = {1, 0, 0};
  EXPECT_LT(gap(first_light(written("a.exr", parts)), {1.3984, 0, 0}), 1e-3);
}

TEST_F(PictureFiles, ADataWindowMayLieAnywhere) {
  for (const auto& [left, top, grey] : {std::tuple{-5, 7, 4.0}, {-4, 8, 0.5}, {-6, 6, 0.0}, {50, 50, 0.0}}) {
    Part part = {{2, 2, 1, OIIO::TypeDesc::FLOAT}, {0.5, 2, 3, 4}};
    part.spec.set_roi({left, left + 2, top, top + 2, 0, 1, 0, 1});
    part.spec.set_roi_full({-4, -1, 8, 10});
    const Texture picture = texture(written("a.exr", {part}));
    EXPECT_EQ(picture.width(), 3);
    EXPECT_EQ(picture.height(), 2);
    EXPECT_EQ(picture.texel(0, 0).light.g, grey) << left;
    EXPECT_EQ(picture.texel(2, 1).light.g, 0);
  }
}

// The expected colour is the first column of the matrix in ITU-R BT.2407, section 2.2, added to a grey.
TEST_F(PictureFiles, StatedPrimariesAreConverted) {
  const Rgb expected = 0.2 * kWhiteLight + 0.4 * Rgb{1.6605, -0.1246, -0.0182};
  const std::vector<float> values = {0.6F, 0.2F, 0.2F};
  Part part = pixel({"R", "G", "B"}, values);
  const std::array<float, 8> xy = {0.708F, 0.292F, 0.17F, 0.797F, 0.131F, 0.046F, 0.3127F, 0.329F};
  part.spec.attribute("chromaticities", {OIIO::TypeDesc::FLOAT, 8}, xy.data());
  EXPECT_LT(gap(first_light(written("a.exr", {part})), expected), 1e-4);
  const std::string primaries = big_endian({31270, 32900, 70800, 29200, 17000, 79700, 13100, 4600});
  EXPECT_LT(gap(png_light(chunk("gAMA", big_endian({100000})) + chunk("cHRM", primaries), values), expected),
            1e-4);
  EXPECT_LT(gap(png_light(chunk("cICP", big_endian({0x09080001})), values), expected), 1e-4);
  const std::array<float, 8> line = {0.1F, 0.1F, 0.2F, 0.2F, 0.3F, 0.3F, 0.3F, 0.3F};
  part.spec.attribute("chromaticities", {OIIO::TypeDesc::FLOAT, 8}, line.data());
  EXPECT_THAT(refusal(written("a.exr", {part})), HasSubstr("form no colour space"));
}

TEST_F(PictureFiles, APngHasTheCurveThatItStates) {
  const auto grey = [&](const std::string& chunks, float code = 0.2F) {
    return png_light(chunks, {code, code, code}).g;
  };
  const std::string gamma = chunk("gAMA", big_endian({45455}));
  const double srgb = std::pow(0.255 / 1.055, 2.4);
  EXPECT_NEAR(grey(""), srgb, 1e-7);
  EXPECT_NEAR(grey(chunk("gAMA", big_endian({55556}))), std::pow(0.2, 1.8), 1e-5);
  EXPECT_NEAR(grey(gamma), std::pow(0.2, 2.2), 1e-5);
  EXPECT_EQ(grey(gamma + chunk("sRGB", std::string(1, '\0'))), grey(""));
  EXPECT_EQ(grey(gamma + chunk("cHRM", big_endian({31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000}))),
            grey(""));
  // ITU-R BT.2408 puts the reference white at 58% in PQ, and at 75% in HLG.
  EXPECT_NEAR(grey(chunk("cICP", big_endian({0x01100001})), 0.58F), 1, 0.01);
  EXPECT_NEAR(grey(chunk("cICP", big_endian({0x01120001})), 0.75F), 1, 0.001);
  EXPECT_THAT(message_from([&] { grey(chunk("cICP", big_endian({0x01630001}))); }), HasSubstr("number 99"));
}

TEST_F(PictureFiles, IccProfilesUndoWhatLittleCmsDid) {
  for (const char* name : {"icc-exponent.webp", "icc-parametric.png", "icc-table.tif"})
    EXPECT_LT(gap(stored(name), stored("icc-clean.png")), 0.007) << name;
  EXPECT_LT(gap(stored("icc-exponent.jpg"), stored("icc-clean.png")), 0.02);
}

TEST_F(PictureFiles, AnIccProfileThatCannotBeAppliedIsRefused) {
  std::string profile = contents_of(stored("table.icc"));
  for (std::size_t size = 0; size + 2 < profile.size(); ++size)
    EXPECT_THAT(message_from([&] { encoding_of_icc_profile(profile.substr(0, size)); }), HasSubstr("ICC"))
        << size;
  profile.replace(16, 4, "CMYK");
  EXPECT_THAT(message_from([&] { encoding_of_icc_profile(profile); }), HasSubstr("CMYK"));
}

TEST_F(PictureFiles, BothKindsOfAlphaInATiffGiveTheSameLight) {
  Part straight = pixel({"R", "G", "B", "A"}, {1, 0.5F, 0, 0.4F}, OIIO::TypeDesc::UINT8);
  straight.spec.attribute("oiio:UnassociatedAlpha", 1);
  const Part premultiplied = pixel({"R", "G", "B", "A"}, {0.4F, 0.2F, 0, 0.4F}, OIIO::TypeDesc::UINT8);
  for (const Part& part : {straight, premultiplied})
    EXPECT_LT(gap(first_light(written("a.tif", {part})), 0.4 * Rgb{1, 0.214, 0}), 0.001);
}

TEST_F(PictureFiles, ACubeMapBecomesItsPanorama) {
  const Texture clean = texture(stored("cube-clean.exr"));
  for (const char* name : {"cube.exr", "cube-mipmaps.exr"}) {
    const Texture cube = texture(stored(name));
    for (const Point p : scattered_points(200, 0.5)) {
      const Vec3 direction = equirectangular_direction(p + Point{0.5, 0.5});
      EXPECT_LT(gap(cube.sample_equirectangular(direction, 0).light,
                    clean.sample_equirectangular(direction, 0).light),
                0.03)
          << name;
    }
  }
}

TEST_F(PictureFiles, DamagedHeadersAreReadOrRefused) {
  for (const char* name : {"parametric.icc", "linear-16.png", "orientation-6.jpg", "orientation-7.webp",
                           "exposure.hdr", "channel-names.txt"}) {
    const std::string bytes = contents_of(stored(name));
    for (std::size_t i = 0; i < std::min<std::size_t>(bytes.size(), 400); ++i) {
      std::string damaged = bytes;
      damaged[i] = '\xff';
      EXPECT_NO_THROW(message_from([&] { read_picture(damaged); })) << name << " " << i;
    }
  }
}

}  // namespace
}  // namespace geodesic::internal
