#include "geodesic/pipeline/scene_io.h"

#include "geodesic/core/error.h"
#include "geodesic/core/parallel.h"
#include "geodesic/core/text.h"
#include "geodesic/io/fits_file.h"
#include "geodesic/io/image_file.h"
#include "geodesic/pipeline/fits_io.h"
#include "geodesic/plate/plate.h"

namespace geodesic::internal {
namespace {

#ifdef GEODESIC_WITH_CAIRO
constexpr bool kHasPdf = true;
#else
constexpr bool kHasPdf = false;
#endif

bool has_transparent_ground(const SceneSettings& scene) {
  const Toning* toning = toning_of(scene.halftone);
  if (toning != nullptr && toning->ground != Toning::kFromStyle) return !parse_hex_color(toning->ground);
  const auto* plate = std::get_if<PlateStyle>(&scene.style);
  return plate != nullptr && !plate->ground_color();
}

std::vector<std::string> extensions_for(const SceneSettings& scene) {
  std::vector<std::string> extensions;
  for (const ImageFormat& format : kImageFormats) {
    if (format.holds_alpha || !has_transparent_ground(scene)) extensions.emplace_back(format.extension);
  }
  if (scene.shows_light() && has_fits()) extensions.emplace_back(kFitsExtension);
  if (scene.has_dots() || std::holds_alternative<FigureStyle>(scene.style)) {
    if (kHasPdf) extensions.emplace_back(".pdf");
    extensions.insert(extensions.end(), {".svg", ".csv"});
  }
  return extensions;
}

std::string_view why_unfit(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (image_format_of(path) != nullptr) return "this format cannot hold a transparent ground";
  if (extension == kFitsExtension)
    return has_fits() ? "FITS holds the light of the plate and flux styles" : "this build has no CFITSIO";
  if (extension == ".pdf" && !kHasPdf) return "this build has no Cairo";
  if (extension == ".pdf" || extension == ".svg" || extension == ".csv")
    return "this format holds a figure, or the dots of a plate or of a halftone.type";
  return "unknown extension";
}

/// For the formats that hold lines or dots.
std::string shapes_of(const Rendering& rendering, const std::string& extension) {
  const auto& figure = rendering.figure;
  if (extension == ".pdf") return figure ? pdf_of(figure->drawing) : pdf_of(drawing_of(*rendering.print));
  if (extension == ".svg") return figure ? svg_of(figure->drawing) : svg_of(*rendering.print);
  return figure ? figure->table : dots_csv(rendering.dots);
}

void write_output(const Rendering& rendering, const std::filesystem::path& path, FileTransaction& files,
                  std::vector<std::string>& warnings) {
  check_output(rendering.scene, path);
  if (needs_measurement(path))
    return files.write(path, fits_of(rendering.measurement.value(), rendering.scene));
  if (rendering.figure && extension_of(path) == ".csv" &&
      std::ranges::count(rendering.figure->table, '\n') == 1)
    warnings.push_back(path.string() + ": the figure has no curves to list");
  const ImageFormat* format = image_format_of(path);
  if (format == nullptr) return files.write(path, shapes_of(rendering, extension_of(path)));
  Encoding encoding = {*format, rendering.scene.output, rendering.display, scene_json(rendering.scene)};
  if (rendering.figure)
    encoding.dpi = rendering.image.width * kMillimetresPerInch / rendering.figure->drawing.width;
  const EncodedImage encoded = encode_image(rendering.image, encoding, path.string());
  files.write(path, {reinterpret_cast<const char*>(encoded.bytes.data()), encoded.bytes.size()});
  warnings.insert(warnings.end(), encoded.warnings.begin(), encoded.warnings.end());
}

}  // namespace

SceneSettings open_scene(const std::filesystem::path& path, const std::vector<Override>& overrides) {
  const bool is_fits = extension_of(path) == kFitsExtension;
  if (!is_fits && image_format_of(path) == nullptr) return read_scene_file(path, overrides);
  return parse_scene(is_fits ? read_fits_scene(path) : read_embedded_scene(path),
                     path.string() + " (its scene)", overrides, path.parent_path());
}

void check_output(const SceneSettings& scene, const std::filesystem::path& path) {
  const std::vector<std::string> extensions = extensions_for(scene);
  if (std::ranges::count(extensions, extension_of(path)) == 0) {
    throw Error("{}: {}; this scene can be written as {}", path.string(), why_unfit(path),
                listed(extensions, "or"));
  }
  check_writable(path);
}

bool needs_measurement(const std::filesystem::path& path) { return extension_of(path) == kFitsExtension; }

std::vector<std::string> save(const Rendering& rendering, std::span<const std::filesystem::path> paths,
                              int threads) {
  FileTransaction files;
  std::vector<std::string> warnings = rendering.warnings;
  with_threads(threads, [&] {
    for (const std::filesystem::path& path : paths) write_output(rendering, path, files, warnings);
  });
  files.commit();
  return warnings;
}

}  // namespace geodesic::internal
