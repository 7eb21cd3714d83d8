#include "geodesic/pipeline/scene_io.h"

#include "geodesic/core/error.h"
#include "geodesic/core/parallel.h"
#include "geodesic/core/text.h"
#include "geodesic/io/image_file.h"
#include "geodesic/plate/plate.h"

namespace geodesic::internal {
namespace {

constexpr const char* kDotsExtension = ".csv";

std::vector<std::string> extensions_for(const SceneSettings& scene) {
  const auto* plate = std::get_if<PlateStyle>(&scene.style);
  const bool needs_alpha = plate != nullptr && !plate->ground_color();
  std::vector<std::string> extensions;
  for (const ImageFormat& format : kImageFormats) {
    if (format.holds_alpha || !needs_alpha) extensions.emplace_back(format.extension);
  }
  if (plate != nullptr) extensions.emplace_back(kDotsExtension);
  if (std::holds_alternative<FigureStyle>(scene.style))
    extensions.insert(extensions.end(), {".pdf", ".svg", ".csv"});
  return extensions;
}

std::string_view why_unfit(const std::filesystem::path& path) {
  if (image_format_of(path) != nullptr) return "this format cannot hold a transparent ground";
  return extension_of(path) == kDotsExtension ? "only a plate has dots to list" : "unknown extension";
}

void write_output(const Rendering& rendering, const std::filesystem::path& path, FileTransaction& files,
                  std::vector<std::string>& warnings) {
  check_output(rendering.scene, path);
  const ImageFormat* format = image_format_of(path);
  if (format == nullptr && rendering.figure) {
    const Figure& figure = *rendering.figure;
    const std::string extension = extension_of(path);
    return files.write(path, extension == ".pdf"   ? pdf_of(figure.drawing)
                             : extension == ".svg" ? svg_of(figure.drawing)
                                                   : figure.table);
  }
  if (format == nullptr) return files.write(path, dots_csv(rendering.dots));
  const Encoding encoding = {*format, rendering.scene.output, rendering.display, scene_json(rendering.scene)};
  const EncodedImage encoded = encode_image(rendering.image, encoding, path.string());
  files.write(path, {reinterpret_cast<const char*>(encoded.bytes.data()), encoded.bytes.size()});
  warnings.insert(warnings.end(), encoded.warnings.begin(), encoded.warnings.end());
}

}  // namespace

SceneSettings open_scene(const std::filesystem::path& path, const std::vector<Override>& overrides) {
  if (image_format_of(path) == nullptr) return read_scene_file(path, overrides);
  return parse_scene(read_embedded_scene(path), path.string() + " (its scene)", overrides,
                     path.parent_path());
}

void check_output(const SceneSettings& scene, const std::filesystem::path& path) {
  const std::vector<std::string> extensions = extensions_for(scene);
  if (std::ranges::count(extensions, extension_of(path)) == 0) {
    throw Error("{}: {}; this scene can be written as {}", path.string(), why_unfit(path),
                listed(extensions, "or"));
  }
  check_writable(path);
}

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
