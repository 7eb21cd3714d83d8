#include "geodesic/scene/dump_series.h"

#include <map>

#include "geodesic/base/core/error.h"
#include "geodesic/base/files/files.h"
#include "geodesic/base/files/numbered_path.h"
#include "geodesic/scene/dump_reader.h"

namespace geodesic::internal {
namespace {

using DumpPaths = std::vector<std::filesystem::path>;

/// Returns the files of the pattern's folder that it matches, by their numbers.
std::map<int, std::filesystem::path> numbered_files(const std::filesystem::path& pattern) {
  std::map<int, std::filesystem::path> files;
  std::error_code failure;
  for (const auto& entry : std::filesystem::directory_iterator(pattern.parent_path() / ".", failure)) {
    if (const auto number = number_in(pattern, entry.path().filename().string()))
      files[*number] = frame_path(pattern, *number);
  }
  if (failure) throw Error("{}: cannot list its folder: {}", pattern.string(), failure.message());
  return files;
}

DumpPaths paths_in_series(const DumpSeries& series, const std::filesystem::path& pattern) {
  if (!series.is_numbered) return {pattern};
  if (series.first) check_readable(frame_path(pattern, *series.first));
  DumpPaths paths;
  int count = 0;
  for (const auto& [number, path] : numbered_files(pattern)) {
    if (number >= series.first.value_or(0) && number <= series.last.value_or(number) &&
        count++ % series.step == 0)
      paths.push_back(path);
  }
  if (paths.empty())
    throw Error("{}: no file has such a name, as {} would, with a number from first_dump to last_dump",
                pattern.string(), frame_path(pattern.filename(), 7).string());
  return paths;
}

/// Runs `work`, and turns its error into a conflict of the key disk.file.
template <class Work>
std::optional<Conflict> conflict_of_file(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return Conflict{"disk.file", error.what()};
  }
}

}  // namespace

std::optional<Conflict> open_dump_series(SceneSettings& scene, bool has_spin) {
  DumpSeries* series = scene.world.disk->dumps();
  if (series == nullptr) return std::nullopt;
  return conflict_of_file([&] {
    if (series->file.empty()) throw Error("a simulation needs the name of its dump");
    series->is_numbered = has_frame_placeholder(series->file);
    series->paths = std::make_shared<const DumpPaths>(paths_in_series(*series, scene.folder / series->file));
    series->current = open_dump(series->paths->front());
    if (!has_spin) scene.world.black_hole.spin = series->current->header().grid.spin;
    if (series->is_numbered)
      scene.animation.natural_duration = static_cast<double>(series->paths->size()) / scene.animation.fps;
  });
}

std::optional<Conflict> select_dump(SceneSettings& scene) {
  constexpr double kSpinTolerance = 1e-6;  // Some dumps hold the spin as a float.
  DumpSeries* series = scene.world.disk->dumps();
  if (series == nullptr) return std::nullopt;
  const DumpPaths& paths = *series->paths;
  const double frames = std::floor(scene.animation.seconds() * scene.animation.fps + 0.5);
  const auto index = static_cast<std::size_t>(std::clamp(frames, 0.0, static_cast<double>(paths.size() - 1)));
  if (std::exchange(series->index, index) != index) {
    if (auto conflict = conflict_of_file([&] { series->current = open_dump(paths[index]); })) return conflict;
  }
  const double spin = series->current->header().grid.spin;
  if (abs(scene.world.black_hole.spin - spin) <= kSpinTolerance) return std::nullopt;
  return Conflict{
      "black_hole.spin",
      fmt::format("{} contradicts {}, whose spin is {}; leave the key out, and the first dump gives it",
                  scene.world.black_hole.spin, paths[index].string(), spin)};
}

}  // namespace geodesic::internal
