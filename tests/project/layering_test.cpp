#include "geodesic/core/text.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// A folder may include itself and those before it.
const std::vector<std::string> kLayers = {
    "core",   "math",     "spacetime", "color",   "image",    "trace",    "camera", "nbody",
    "draw",   "io",       "gl",        "texture", "sound",    "motion",   "sky",    "disk",
    "volume", "realtime", "diff",      "render",  "lens",     "radiance", "orrery", "post",
    "plate",  "halftone", "figure",    "scene",   "pipeline", "api"};

/// Heavy libraries stay in the one place that needs them.
const std::map<std::string, std::string> kHomes = {{"OpenImageIO", "io/"},
                                                   {"fitsio.h>", "io/fits_"},
                                                   {"sndfile.h>", "sound/audio_file.cpp"},
                                                   {"Eigen", "nbody/tendex.cpp"},
                                                   {"EGL", "gl/egl_"},
                                                   {"GLES3", "gl/egl_"},
                                                   {"nlohmann", "scene/"},
                                                   {"tbb", "core/parallel.cpp"},
                                                   {"oneapi", "core/parallel.cpp"},
                                                   {"CLI", "nowhere"}};

struct Include {
  std::string file;
  std::vector<std::string> parts;
};

std::vector<Include> library_includes() {
  std::vector<Include> includes;
  for (const char* extension : {".h", ".cpp"}) {
    for (const std::string& file : files_below("lib/geodesic", extension)) {
      for (const std::string& line : split(contents_of(in_repository("lib/geodesic") / file), '\n')) {
        if (line.starts_with("#include ")) includes.push_back({file, split(line.substr(10), '/')});
      }
    }
  }
  return includes;
}

std::ptrdiff_t layer_of(const std::string& folder) {
  EXPECT_THAT(kLayers, testing::Contains(folder));
  return std::ranges::find(kLayers, folder) - kLayers.begin();
}

TEST(Layering, IncludesRunOneWay) {
  const std::vector<Include> includes = library_includes();
  ASSERT_GT(includes.size(), 100);
  for (const auto& [file, parts] : includes) {
    if (parts[0] != "geodesic") continue;
    EXPECT_LE(layer_of(parts[1]), layer_of(split(file, '/')[0])) << file << " includes " << parts[1];
  }
}

TEST(Layering, LibrariesStayAtHome) {
  for (const auto& [file, parts] : library_includes()) {
    if (!kHomes.contains(parts[0])) continue;
    EXPECT_THAT(file, testing::StartsWith(kHomes.at(parts[0]))) << parts[0];
  }
}

TEST(Layering, PublicHeadersIncludeOnlyEachOther) {
  for (const auto& [file, parts] : library_includes()) {
    if (!file.starts_with("api/") || file.starts_with("api/impl/") || parts.size() == 1) continue;
    EXPECT_THAT(parts, ElementsAre("geodesic", "api", testing::_)) << file;
  }
}

}  // namespace
}  // namespace geodesic::internal
