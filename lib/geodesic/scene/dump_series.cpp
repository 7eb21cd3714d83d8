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

/// Lists the series' files. It also fills in `first`, so that a scene which a frame embeds keeps its meaning
/// when earlier dumps are added or removed.
DumpPaths list_series(DumpSeries& series, const std::filesystem::path& pattern) {
  if (series.first) check_readable(frame_path(pattern, *series.first));
  const std::map<int, std::filesystem::path> files = numbered_files(pattern);
  if (files.empty())
    throw Error("{}: no file has such a name; number 7 would be {}", pattern.string(),
                frame_path(pattern.filename(), 7).string());
  series.first = series.first.value_or(files.begin()->first);
  DumpPaths paths;
  int count = 0;
  for (const auto& [number, path] : files) {
    if (number >= series.first && number <= series.last.value_or(number) && count++ % series.step == 0)
      paths.push_back(path);
  }
  if (paths.empty())
    throw Error("{}: none of its {} files has a number from first_dump to last_dump", pattern.string(),
                files.size());
  return paths;
}

void open_first_dump(DumpSeries& series, const std::filesystem::path& folder) {
  if (series.file.empty()) throw Error("a simulation needs the name of its dump");
  const std::filesystem::path path = folder / series.file;
  std::error_code unreadable;
  const bool exists = std::filesystem::exists(path, unreadable);
  if (!exists && std::filesystem::exists(series.file, unreadable))
    throw Error("{}: there is no such file, since paths count from the scene's folder; give it as {}",
                path.string(), std::filesystem::absolute(series.file).string());
  series.is_numbered = !exists && has_frame_placeholder(path);
  series.paths =
      std::make_shared<const DumpPaths>(series.is_numbered ? list_series(series, path) : DumpPaths{path});
  series.current = open_dump(series.paths->front());
  series.first_time = series.current->header().time;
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
    open_first_dump(*series, scene.folder);
    if (!has_spin) scene.world.black_hole.spin = series->current->header().grid.spin;
    if (series->is_numbered)
      scene.animation.natural_duration = static_cast<double>(series->paths->size()) / scene.animation.fps;
  });
}

std::optional<Conflict> select_dump(SceneSettings& scene) {
  DumpSeries* series = scene.world.disk->dumps();
  if (series == nullptr) return std::nullopt;
  const DumpPaths& paths = *series->paths;
  const double frames = std::floor(scene.animation.seconds() * scene.animation.fps + 0.5);
  const auto index = static_cast<std::size_t>(std::clamp(frames, 0.0, static_cast<double>(paths.size() - 1)));
  if (std::exchange(series->index, index) == index) return std::nullopt;
  return conflict_of_file([&] { series->current = open_dump(paths[index]); });
}

std::optional<Conflict> dump_spin_conflict(const SceneSettings& scene) {
  constexpr double kSpinTolerance = 1e-6;  // Some dumps hold the spin as a float.
  const DumpSeries* series = scene.world.disk->dumps();
  if (series == nullptr) return std::nullopt;
  const double spin = series->current->header().grid.spin;
  if (abs(scene.world.black_hole.spin - spin) <= kSpinTolerance) return std::nullopt;
  return Conflict{
      "black_hole.spin",
      fmt::format("{} contradicts {}, whose spin is {}; leave the key out, and the first dump gives it",
                  scene.world.black_hole.spin, series->paths->at(series->index).string(), spin)};
}

}  // namespace geodesic::internal
