#include "geodesic/verify/compare/diff_files.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/image/picture_tags.h"
#include "geodesic/io/pictures/color_space_tags.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/io/pictures/raw_file.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/verify/compare/displacement.h"
#include "geodesic/verify/compare/embedded_display.h"
#include "geodesic/verify/compare/render_for_diff.h"
#include "geodesic/verify/compare/traced_reference.h"
#include "geodesic/verify/compare/untested.h"

namespace geodesic::internal {
namespace {

/// Finds the display transform that made the integers of `coarse`, for comparing it with a picture of a
/// higher depth. It comes from that picture's render, or else from a scene embedded in either file.
Display display_between(const StoredImage& fine, const StoredImage& coarse) {
  if (fine.display) return *fine.display;
  const StoredImage& holder = coarse.scene.empty() ? fine : coarse;
  return holder.scene.empty() ? Display() : embedded_display(holder, fine.image);
}

Display display_for(const StoredImage& a, const StoredImage& b) {
  if (a.depth == b.depth || !is_integer(std::min(a.depth, b.depth))) return {};
  return a.depth < b.depth ? display_between(b, a) : display_between(a, b);
}

/// Whether the picture seems to be ray data read back from a GPU. An alpha of −1 or 2 can only be an image
/// order or a ray's fate.
bool looks_like_a_read_back(const Image& image) {
  const Channel* alpha = image.find("A");
  for (int row = 0; alpha != nullptr && row < image.height; ++row) {
    if (std::ranges::any_of(alpha->row(row), [](float value) { return value == -1 || value == 2; }))
      return true;
  }
  return false;
}

void check_channels(const DiffSettings& settings) {
  if (settings.channels.empty()) return;
  if (const std::string error = channel_list_error(settings.channels); !error.empty())
    throw Error("channels: {}", error);
}

ImagePair pair_with_scene(const StoredImage& reference, const StoredImage& candidate,
                          const DiffSettings& settings, const SceneSettings* scene, const Run& run) {
  ImagePair pair = pair_images(reference, candidate, settings.channels, display_for(reference, candidate));
  if (scene != nullptr && pair.size == pair.candidate_size)
    pair.scene = trace_scene_reference(*scene, pair, run);
  return pair;
}

/// Whether this program wrote the file in the scene's own colour space, other than sRGB. The reference must
/// then be converted and rounded in the same way, to have the same bits.
bool is_in_output_space(const StoredImage& file, const SceneSettings& scene) {
  const OutputSpace* space = scene.output.color_space;
  return space != kOutputSpaces.data() && !is_integer(file.depth) && file.tags != nullptr &&
         file.tags->encoding.matrix && file.scene.find(in_quotes(space->name)) != std::string::npos;
}

}  // namespace

StoredImage read_for_diff(const std::filesystem::path& path, const DiffSettings& settings) {
  check_channels(settings);
  if (is_scene_file(path))
    throw Error("{}: only the reference, which comes first, can be a scene", path.string());
  if (!is_raw_file(path)) return read_image_file(path);
  if (!settings.size || settings.channels.empty()) {
    throw Error(
        "{}: a raw file needs its size and channels, as in --size 800x450 --channels "
        "flux,radius,azimuth,order",
        path.string());
  }
  return read_raw_file(
      path, {settings.size->width, settings.size->height, settings.channels.size(), settings.bottom_up});
}

Diff diff_images(const StoredImage& reference, const StoredImage& candidate, const DiffSettings& settings,
                 const SceneSettings* scene, const Run& run) {
  const Tolerance tolerance = settings.tolerance.resolve(scene != nullptr);
  return compare_pair(pair_with_scene(reference, candidate, settings, scene, run), tolerance);
}

Diff diff_candidate(const StoredImage& reference, const StoredImage& candidate, const DiffSettings& settings,
                    const SceneSettings& scene, const Run& run) {
  const Tolerance tolerance = settings.tolerance.resolve(true);
  ImagePair pair = pair_with_scene(reference, candidate, settings, &scene, run);
  if (pair.scene && (settings.needs_grade || tolerance.max_displacement))
    pair.graded = grade_pixels(scene, pair, run);
  Diff diff = compare_pair(std::move(pair), tolerance);
  if (diff.result.passed)
    std::ranges::copy(untested_parts(scene, diff), std::back_inserter(diff.result.untested));
  return diff;
}

Diff diff_files(const std::filesystem::path& reference, const std::filesystem::path& candidate,
                const DiffSettings& settings, const Run& run) {
  if (settings.fit) throw Error("{}: --fit needs a scene as the reference", reference.string());
  const StoredImage first = read_for_diff(reference, settings);
  return diff_images(first, read_for_diff(candidate, settings), settings, nullptr, run);
}

Diff diff_scene(const SceneSettings& scene, const std::string& name, const StoredImage& candidate,
                const DiffSettings& settings, const Run& run) {
  const Image& image = candidate.image;
  StoredImage reference = render_for_diff(with_channels(scene, names_in(image.channels)), name,
                                          {image.width, image.height}, settings.channels, run);
  if (is_in_output_space(candidate, scene) && settings.channels.empty()) {
    reference.image =
        with_converted_colors(reference.image, matrix_from_srgb(scene.output.color_space->primaries));
    reference.tags = candidate.tags;
  }
  Diff diff = diff_candidate(reference, candidate, settings, scene, run);
  diff.result.overrides = scene.source.assignments;
  if (!diff.result.passed && settings.channels.empty() && looks_like_a_read_back(image))
    diff.result.notes.emplace_back(
        "the candidate looks like data, not colours; list its channels, as in --channels "
        "flux,radius,azimuth,order");
  return diff;
}

}  // namespace geodesic::internal
