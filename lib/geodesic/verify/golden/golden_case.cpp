#include "geodesic/verify/golden/golden_case.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/stopwatch.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/gl/capture.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/verify/compare/diff_files.h"
#include "geodesic/verify/compare/render_for_diff.h"
#include "geodesic/verify/diff/summary.h"
#include "geodesic/verify/golden/other_release.h"
#include "geodesic/verify/reports/reports.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

SceneSettings scene_of_case(const GoldenCase& entry) {
  std::vector<Override> overrides;
  overrides.reserve(entry.sets.size());
  for (const std::string& assignment : entry.sets)
    overrides.push_back({assignment, entry.scene.string() + " (set)"});
  return open_scene(entry.scene, overrides);
}

/// A case of the manifest, together with its loaded scene.
class Case {
 public:
  Case(const GoldenCase& entry, const Run& run) : entry_(entry), run_(run) {
    if (entry.scene.empty()) return;

    scene_ = with_channels(scene_of_case(entry), entry.settings.channels);
    if (const auto size = entry.settings.size)
      std::tie(scene_->image.width, scene_->image.height) = std::pair{size->width, size->height};
  }

  Diff check() const {
    Diff diff = compared();
    if (const std::string error = size_error(diff.result.candidate_size); !error.empty()) {
      diff.result.mismatches.push_back(error);
      diff.result.passed = false;
    }
    return diff;
  }

  /// Returns what the golden image should hold: the rendered scene if there is one, and otherwise the
  /// candidate.
  StoredImage source() const {
    if (scene_) return render();
    StoredImage stored = candidate();
    if (const std::string error = size_error({stored.image.width, stored.image.height}); !error.empty())
      throw Error("{}: {}", stored.name, error);
    return stored;
  }

  std::vector<unsigned char> encoded(const StoredImage& source) const {
    const ImageFormat format = *image_format_of(entry_.image);
    const auto is_data = [](const std::string& name) { return is_ray_data(quantity_of(name)); };
    if (format.codec != Codec::exr && std::ranges::any_of(entry_.settings.channels, is_data))
      throw Error("{}: a golden with data channels must be an .exr file", entry_.image.string());
    if (!scene_) return copied(source, format);
    return encode_image(source.image,
                        {format, scene_->output, *source.display, scene_json_for(*scene_, entry_.image)},
                        entry_.image.string())
        .bytes;
  }

 private:
  Diff compared() const {
    if (entry_.image.empty())
      return diff_scene(*scene_, entry_.scene.string(), candidate(), entry_.settings, run_);
    const StoredImage golden = read_image_file(entry_.image);
    Diff diff = diff_images(golden, entry_.candidate.empty() ? render() : candidate(), entry_.settings,
                            scene_ ? &*scene_ : nullptr, run_);
    if (diff.result.passed || diff.result.size != diff.result.candidate_size) return diff;
    if (const std::optional<std::string> advice = other_release_advice(entry_, golden))
      diff.result.causes.push_back({"other_release", *advice});
    return diff;
  }

  /// Returns an error message if the case asks for another size, and otherwise "".
  std::string size_error(Size found) const {
    const Size wanted = entry_.settings.size.value_or(found);
    if (found == wanted) return "";
    return fmt::format("the candidate is {}x{}, but the case's size is {}x{}", found.width, found.height,
                       wanted.width, wanted.height);
  }

  StoredImage render() const {
    return render_for_diff(*scene_, entry_.scene.string(), {scene_->image.width, scene_->image.height}, {},
                           run_);
  }

  StoredImage candidate() const {
    if (!entry_.has_shader()) return read_for_diff(entry_.candidate, entry_.settings);
    ShaderJob job = read_shader(entry_.candidate);
    job.uniforms = entry_.uniforms;
    const Size own = scene_ ? Size{scene_->image.width, scene_->image.height} : Size{job.width, job.height};
    job.width = entry_.settings.size.value_or(own).width;
    job.height = entry_.settings.size.value_or(own).height;
    return {entry_.candidate.string(), capture(job).image};
  }

  /// A picture file is copied as it is. Floats from a shader or a raw file go to an EXR file, in order.
  std::vector<unsigned char> copied(StoredImage source, ImageFormat format) const {
    if (extension_of(entry_.candidate) == extension_of(entry_.image)) {
      const std::string bytes = read_file(entry_.candidate, std::size_t{8} << 30U);
      return {bytes.begin(), bytes.end()};
    }
    const bool is_picture = image_format_of(entry_.candidate) != nullptr;
    std::vector<NamedChannel>& channels = source.image.channels;
    if (format.codec != Codec::exr || is_picture || is_integer(source.depth) ||
        channels.size() > Image::kColorChannels) {
      throw Error(
          "{}: without a scene, a golden is a copy of the candidate in the same format, or an .exr file "
          "of up to four floats from a shader or a raw file",
          entry_.image.string());
    }
    const Channel filler = Channel::uniform(source.image.width, 1);
    channels.resize(Image::kColorChannels, {"", filler});
    for (std::size_t c = 0; c < channels.size(); ++c) channels[c].name = std::string(1, "RGBA"[c]);
    format.holds_scene = false;
    return encode_image(source.image, {format, {}, {}, ""}, entry_.image.string()).bytes;
  }

  const GoldenCase& entry_;
  const Run& run_;
  std::optional<SceneSettings> scene_;
};

/// Compares pixels and not bytes, since another version of zlib may compress the same pixels differently.
bool is_up_to_date(const GoldenCase& entry, const StoredImage& source) {
  try {
    const StoredImage golden = read_image_file(entry.image);
    const std::vector<std::string> listed =
        source.display ? std::vector<std::string>() : entry.settings.channels;
    return compare_pair(pair_images(golden, source, listed, source.display.value_or(Display())), {})
        .result.passed;
  } catch (const Error&) {
    return false;
  }
}

/// Takes all quoted text in a broken scene, and all values in the case's `set`, as possible names of files.
std::vector<FileRole> files_mentioned_by(const GoldenCase& entry) {
  std::error_code absent;
  const bool is_readable = is_scene_file(entry.scene) && fs::file_size(entry.scene, absent) <= kMaxSceneBytes;
  std::string text = is_readable ? read_file(entry.scene, kMaxSceneBytes) : "";
  for (const std::string& assignment : entry.sets) text += '"' + assignment.substr(assignment.find('=') + 1);
  std::vector<FileRole> files;
  for (const std::string& name : split(text, '"')) {
    const fs::path path = entry.scene.parent_path() / name;
    if (fs::is_regular_file(path, absent))
      files.push_back({path, "a file that " + entry.scene.string() + " names"});
  }
  return files;
}

}  // namespace

std::vector<FileRole> files_named_by_scene(const GoldenCase& entry) {
  try {
    return entry.scene.empty() ? std::vector<FileRole>() : scene_of_case(entry).named_files;
  } catch (const Error&) {
    return files_mentioned_by(entry);
  }
}

CaseResult check_golden(const GoldenCase& entry, bool wants_html, const Run& run) {
  const Stopwatch stopwatch;
  CaseResult result = {entry.name};
  try {
    const Case opened(entry, run);
    std::error_code unreadable;
    if (!entry.image.empty() && fs::status(entry.image, unreadable).type() == fs::file_type::not_found) {
      return {entry.name, CaseResult::Status::missing,
              entry.image.string() + " does not exist; golden update writes it"};
    }
    const Diff diff = opened.check();
    result.status = diff.result.passed ? CaseResult::Status::passed : CaseResult::Status::failed;
    result.message = headline_of(diff.result);
    result.comparison = diff.result;
    if (wants_html) result.html = diff_html(diff);
  } catch (const Error& error) {
    result = {entry.name, CaseResult::Status::error, error.what()};
  }
  result.seconds = stopwatch.seconds();
  return result;
}

bool update_golden(const GoldenCase& entry, FileTransaction& files, const Run& run) {
  if (entry.image.empty()) return false;
  const Case opened(entry, run);
  const StoredImage source = opened.source();
  if (is_up_to_date(entry, source)) return false;
  const std::vector<unsigned char> bytes = opened.encoded(source);
  std::error_code reported_by_the_write;
  fs::create_directories(entry.image.parent_path(), reported_by_the_write);
  files.write(entry.image, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  return true;
}

}  // namespace geodesic::internal
