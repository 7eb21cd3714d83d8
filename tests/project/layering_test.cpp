// Checks which headers each group of the library includes. The programs in links/ check what each one links.
#include <map>
#include <set>

#include "geodesic/base/core/text.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// The other groups whose headers each group may include.
const std::map<std::string, std::set<std::string>> kGroups = {
    {"base", {}},
    {"physics", {"base"}},
    {"render", {"base", "physics"}},
    {"scene", {"base", "physics", "render"}},
    {"io", {"base"}},
    {"jobs", {"base", "physics", "render", "scene", "io"}},
    {"verify", {"base", "physics", "render", "scene", "io", "jobs"}},
    {"api", {"base", "physics", "render", "scene", "io", "jobs", "verify"}}};

/// The paths that may include each outside library, by the first part of the header's name.
const std::map<std::string, std::string> kLibraryUsers = {
    {"OpenImageIO", "io/codecs/.*"},
    {"png.h>", "io/pictures/png_writer.cpp"},
    {"zlib.h>", "io/pictures/parallel_deflate.cpp"},
    {"fitsio.h>", "io/fits/.*"},
    {"cairo.h>", "io/vector/.*"},
    {"sndfile.h>", "base/files/sndfile_library.h"},
    {"Eigen", "physics/nbody/tendex.cpp|verify/fit/least_squares.cpp"},
    {"EGL", "io/gl/egl_.*"},
    {"GLES3", "io/gl/egl_.*"},
    {"nlohmann", "scene/.*"},
    {"tbb", "base/core/parallel.cpp"},
    {"oneapi", "base/core/parallel.cpp"},
    {"CLI", "nowhere"}};

struct Include {
  std::string file;
  std::vector<std::string> parts;
};

std::vector<Include> includes_below(const std::string& folder) {
  std::vector<Include> includes;
  for (const char* extension : {".h", ".cpp"}) {
    for (const std::string& file : files_below(folder, extension)) {
      for (const std::string& line : split(contents_of(in_repository(folder) / file), '\n')) {
        if (line.starts_with("#include ")) includes.push_back({file, split(line.substr(10), '/')});
      }
    }
  }
  return includes;
}

TEST(Layering, AGroupIncludesOnlyTheGroupsThatItMayUse) {
  const std::vector<Include> includes = includes_below("lib/geodesic");
  ASSERT_GT(includes.size(), 100);
  for (const auto& [file, parts] : includes) {
    const std::string group = split(file, '/')[0];
    if (parts[0] != "geodesic" || parts[1] == group) continue;
    EXPECT_THAT(kGroups.at(group), testing::Contains(parts[1])) << file;
  }
}

TEST(Layering, EachOutsideLibraryIsIncludedInOnePlace) {
  for (const auto& [file, parts] : includes_below("lib/geodesic")) {
    if (!kLibraryUsers.contains(parts[0])) continue;
    EXPECT_THAT(file, testing::MatchesRegex(kLibraryUsers.at(parts[0]))) << parts[0];
  }
}

TEST(Layering, PublicHeadersIncludeOnlyEachOther) {
  for (const auto& [file, parts] : includes_below("lib/geodesic/api")) {
    if (file.starts_with("impl/") || parts.size() == 1) continue;
    EXPECT_THAT(parts, ElementsAre("geodesic", "api", testing::_)) << file;
  }
}

TEST(Layering, TheProgramLeavesRenderingToTheLibrary) {
  std::set<std::string> groups;
  for (const auto& [file, parts] : includes_below("cli")) {
    if (parts[0] == "geodesic") groups.insert(parts[1]);
  }
  EXPECT_THAT(groups, AllOf(testing::Contains("api"), testing::Not(testing::Contains("physics")),
                            testing::Not(testing::Contains("render"))));
}

TEST(Layering, NoCodeAsksWhichKindItHolds) {
  for (const char* folder : {"lib", "cli"}) {
    for (const char* extension : {".h", ".cpp"}) {
      for (const std::string& file : files_below(folder, extension)) {
        EXPECT_THAT(contents_of(in_repository(folder) / file),
                    testing::Not(testing::ContainsRegex(R"(dynamic_cast|typeid|type\(\) == ")")))
            << file;
      }
    }
  }
}

TEST(Layering, EachGroupHasAFolderOfTests) {
  for (const auto& [group, used] : kGroups)
    EXPECT_THAT(files_below("tests/" + group, ".cpp"), testing::Not(testing::IsEmpty())) << group;
}

}  // namespace
}  // namespace geodesic::internal
