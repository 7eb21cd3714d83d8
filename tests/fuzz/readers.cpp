// libFuzzer's way into the readers. FUZZ_READER names one. Any input may be refused, but only with an Error.
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "fuzz/picture_reader.h"
#include "fuzz/sound_reader.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/csv.h"
#include "geodesic/jobs/import/import_job.h"
#include "geodesic/render/sky/stars.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/verify/golden/manifest.h"

namespace geodesic::internal {
namespace {

std::filesystem::path saved(const std::string& text) {
  std::filesystem::path path = std::filesystem::current_path() / fmt::format("input-{}.json", ::getpid());
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

/// What is accepted must also be written, and read back as the same.
void check_round_trip(const SceneSettings& scene) {
  const std::string written = scene_json(scene);
  try {
    if (scene_json(parse_scene(written, "copy")) != written) throw std::logic_error("it changed: " + written);
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

void read(std::string_view reader, const std::string& text) {
  if (reader == "scene") check_round_trip(parse_scene(text, "input"));
  if (reader == "set") check_round_trip(parse_scene("{}", "input", overrides_of(split(text, '\n'))));
  if (reader == "manifest") read_manifest(saved(text));
  if (reader == "import") plan_import_of_bytes(text, "input", "output.json");
  if (reader == "picture") read_picture(text);
  if (reader == "sound") read_sound(text);
  if (reader == "csv" && text.size() % 2 == 0) read_csv_columns(text, {"x", "y"}, "input");
  if (reader == "csv" && text.size() % 2 == 1) read_catalog(text, "input");
}

}  // namespace
}  // namespace geodesic::internal

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const kReader =
      std::getenv("FUZZ_READER");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  try {
    geodesic::internal::read(kReader == nullptr ? "scene" : kReader, {bytes, bytes + size});
  } catch (const geodesic::internal::Error&) {
    return 0;
  }
  return 0;
}
