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
#include "geodesic/verify/fit/fit_scene.h"
#include "geodesic/verify/golden/other_release.h"
#include "geodesic/verify/reports/commands.h"
#include "geodesic/verify/reports/reports.h"
#include "geodesic/verify/shaders/capture_files.h"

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

  Diff check() {
    Diff diff = compared();
    if (scene_) diff.result.overrides = entry_.sets;
    std::ranges::copy(warnings_, std::back_inserter(diff.result.untested));
    if (const std::string error = size_error(diff.result.candidate_size); !error.empty()) {
      diff.result.mismatches.push_back(error);
      diff.result.passed = false;
    }
    return diff;
  }

  /// Returns what the golden image should hold: the rendered scene if there is one, and otherwise the
  /// candidate.
  StoredImage source() {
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
    if (!scene_ && entry_.has_shader()) return encode_capture(source.image, entry_.image);
    if (!scene_) return copied(source, format);
    return encode_image(source.image,
                        {format, scene_->output, *source.display, scene_json_for(*scene_, entry_.image)},
                        entry_.image.string())
        .bytes;
  }

 private:
  Diff compared_with(const StoredImage& golden) {
    if (entry_.candidate.empty()) return diff_images(golden, render(), entry_.settings, &*scene_, run_);
    if (scene_) return diff_candidate(golden, candidate(), entry_.settings, *scene_, run_);
    return diff_images(golden, candidate(), entry_.settings, nullptr, run_);
  }

  Diff compared() {
    if (entry_.image.empty())
      return diff_and_fit_scene(*scene_, entry_.scene.string(), candidate(), entry_.settings, run_);
    const StoredImage golden = read_image_file(entry_.image);
    Diff diff = compared_with(golden);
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

  /// Whether the golden is what a screen shows of a shader's colours.
  bool is_screenshot() const {
    const auto is_data = [](const std::string& name) { return is_ray_data(quantity_of(name)); };
    return !scene_ && entry_.has_shader() && extension_of(entry_.image) == ".png" &&
           std::ranges::none_of(entry_.settings.channels, is_data);
  }

  StoredImage candidate() {
    if (!entry_.has_shader()) return read_for_diff(entry_.candidate, entry_.settings);
    ShaderJob job = read_shader(entry_.candidate, entry_.inputs);
    const Size own = scene_ ? Size{scene_->image.width, scene_->image.height} : Size{job.width, job.height};
    job.width = entry_.settings.size.value_or(own).width;
    job.height = entry_.settings.size.value_or(own).height;
    const Capture captured = capture(job);
    warnings_ = captured.warnings;
    return {entry_.candidate.string(), is_screenshot() ? as_on_screen(captured.image) : captured.image};
  }

  /// A picture file is copied as it is. Floats from a raw file go to an EXR file, in order.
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
          "of up to four floats from a raw file",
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
  std::vector<std::string> warnings_;  ///< These come from the capture.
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

/// No step changes the golden of another case.
std::vector<NextStep> steps_after(const GoldenCase& entry, const CaseResult& result) {
  const std::string check = golden_command("check", entry.manifest.string(), entry.name);
  const std::string update = golden_command("update", entry.manifest.string(), entry.name);
  if (result.status == CaseResult::Status::passed) return {};
  if (result.status == CaseResult::Status::missing) return {{"To write this golden, and no other", update}};
  std::vector<NextStep> steps = {{"Once the cause is mended, to check this case again", check}};
  if (!result.comparison) return steps;
  if (entry.image.empty() && !entry.settings.fit && can_be_fitted(result.comparison->channels))
    return {{"To find the keys that explain the difference", check + " --fit"}};
  if (entry.scene.empty() || entry.candidate.empty())
    steps.push_back({"Only if the change is intended, to replace this golden and no other", update});
  return steps;
}

CaseResult checked(const GoldenCase& entry, bool wants_html, const Run& run) {
  Case opened(entry, run);
  std::error_code unreadable;
  if (!entry.image.empty() && fs::status(entry.image, unreadable).type() == fs::file_type::not_found)
    return {entry.name, CaseResult::Status::missing, entry.image.string() + " does not exist"};
  const Diff diff = opened.check();
  CaseResult result = {entry.name,
                       diff.result.passed ? CaseResult::Status::passed : CaseResult::Status::failed,
                       headline_of(diff.result), diff.result};
  for (const std::string& note : diff.result.untested)
    result.message += diff.result.passed ? "; " + note : "";
  if (wants_html) result.html = diff_html(diff, steps_after(entry, result));
  return result;
}

}  // namespace

std::vector<FileRole> files_read_by_shader(const GoldenCase& entry) {
  try {
    return entry.has_shader() ? files_read_by(read_shader(entry.candidate, entry.inputs))
                              : std::vector<FileRole>();
  } catch (const Error&) {
    std::vector<FileRole> files;
    files.reserve(entry.inputs.textures.size());
    for (const std::string& texture : entry.inputs.textures)
      files.push_back({entry.inputs.folder / texture.substr(texture.find('=') + 1), "a texture"});
    return files;
  }
}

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
    result = checked(entry, wants_html, run);
  } catch (const Error& error) {
    result = {entry.name, CaseResult::Status::error, error.what()};
  }
  result.next_steps = steps_after(entry, result);
  result.seconds = stopwatch.seconds();
  return result;
}

bool update_golden(const GoldenCase& entry, FileTransaction& files, const Run& run) {
  if (entry.image.empty()) return false;
  Case opened(entry, run);
  const StoredImage source = opened.source();
  if (is_up_to_date(entry, source)) return false;
  const std::vector<unsigned char> bytes = opened.encoded(source);
  std::error_code reported_by_the_write;
  fs::create_directories(entry.image.parent_path(), reported_by_the_write);
  files.write(entry.image, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  return true;
}

}  // namespace geodesic::internal
