#include "geodesic/jobs/files/outputs.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/fits/fits_file.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/io/vector/cairo_pages.h"
#include "geodesic/io/video/video.h"
#include "geodesic/jobs/banner/banner_file.h"
#include "geodesic/jobs/files/fits_output.h"
#include "geodesic/jobs/files/flux_table.h"
#include "geodesic/jobs/files/result_warnings.h"
#include "geodesic/jobs/files/sky_exports.h"
#include "geodesic/jobs/files/star_list.h"
#include "geodesic/jobs/files/system_files.h"
#include "geodesic/jobs/rendering/memory.h"
#include "geodesic/render/styles/plate/plate.h"

namespace geodesic::internal {
namespace {

constexpr std::string_view kFrequencyPlaceholder = "{frequency}";

bool names_frequency(const std::filesystem::path& path) {
  return path.string().find(kFrequencyPlaceholder) != std::string::npos;
}

/// Returns a name such as 86.5GHz.
std::string frequency_name(double hertz) {
  constexpr std::string_view kPrefixes = "kMGTPEZ";
  std::size_t prefix = 0;
  double value = hertz / 1e3;
  for (; value >= 1e3 && prefix + 1 < kPrefixes.size(); ++prefix) value /= 1e3;
  return fmt::format("{:.12g}{}Hz", value, kPrefixes[prefix]);
}

bool is_cube(const SceneSettings& scene) {
  return !scene.world.camera->faces().empty() && scene.style->info().is_camera_view;
}

bool has_stars(const SceneSettings& scene) {
  return scene.style->info().shows_sky && scene.sky.star_count().has_value();
}

std::vector<std::string> extensions_for(const SceneSettings& scene) {
  std::vector<std::string> extensions;
  for (const ImageFormat& format : kImageFormats) {
    if (format.holds_alpha || !has_transparent_background(scene)) extensions.emplace_back(format.extension);
  }
  if (scene.style->info().shows_flux && has_fits()) extensions.emplace_back(kFitsExtension);
  if (scene.has_dots() || scene.style->info().is_page) {
    if (has_cairo()) extensions.emplace_back(".pdf");
    extensions.insert(extensions.end(), {".svg", ".csv"});
  } else if (scene.has_annotated_picture() && has_cairo()) {
    extensions.insert(extensions.end(), {".pdf", ".svg"});
  }
  if (has_stars(scene)) extensions.emplace_back(".json");
  if ((has_stars(scene) || scene.world.system || is_flux_table(scene, "flux.csv")) &&
      std::ranges::count(extensions, ".csv") == 0)
    extensions.emplace_back(".csv");
  if (scene.world.system) extensions.emplace_back(".wav");
  if (!why_no_banner(scene)) extensions.insert(extensions.end(), {".html", ".js"});
  return extensions;
}

std::string why_unsupported(const SceneSettings& scene, const std::filesystem::path& path) {
  if (is_banner(path)) return why_no_banner(scene).value();
  if (lists_stars(scene, path)) return "this format lists the stars of a sky, and there are none";
  if (is_video(path)) return "a video takes many frames";
  const std::string extension = extension_of(path);
  if (image_format_of(path) != nullptr) return "this format cannot hold a transparent ground";
  if (extension == kFitsExtension)
    return has_fits() ? "FITS holds the light of the plate and flux styles" : "this build has no CFITSIO";
  if (extension == ".pdf" && !has_cairo()) return "this build has no Cairo";
  if ((extension == ".pdf" || extension == ".svg") && !scene.style->info().shows_flux)
    return "this format holds a figure, a picture with annotations, or the dots of the plate style";
  if (extension == ".pdf" || extension == ".svg" || extension == ".csv")
    return scene.style->info().shows_flux
               ? "this format holds a figure or dots, which --set halftone.type=voronoi would give"
               : "this format holds a figure, or the dots of the plate style";
  return "unknown extension";
}

/// Encodes a figure, an annotated picture, or the dots of a picture, as PDF, SVG or CSV.
std::string shapes_of(const Rendering& rendering, const std::string& extension) {
  if (rendering.page) return extension == ".pdf" ? pdf_of(*rendering.page) : svg_of(*rendering.page);
  const auto& figure = rendering.figure;
  if (extension == ".pdf") return figure ? pdf_of(figure->drawing) : pdf_of(drawing_of(*rendering.print));
  if (extension == ".svg") return figure ? svg_of(figure->drawing) : svg_of(*rendering.print);
  return figure ? figure->table : dots_csv(rendering.dots);
}

void write_encoded(const Image& image, const Encoding& encoding, const std::filesystem::path& path,
                   FileTransaction& files, std::vector<std::string>& warnings) {
  const EncodedImage encoded = encode_image(image, encoding, path.string());
  files.write(path, {reinterpret_cast<const char*>(encoded.bytes.data()), encoded.bytes.size()});
  warnings.insert(warnings.end(), encoded.warnings.begin(), encoded.warnings.end());
}

Encoding encoding_of(const Rendering& rendering, const ImageFormat& format) {
  const SceneSettings& scene = rendering.scene;
  const StyleInfo style = scene.style->info();
  return {.format = format,
          .settings = scene.output,
          .display = rendering.display,
          .scene = "",
          .crop = rendering.region,
          .space = style.is_camera_view || style.is_page ? scene.output.color_space : nullptr};
}

void write_picture(const Rendering& rendering, const ImageFormat& format, const std::filesystem::path& path,
                   FileTransaction& files, std::vector<std::string>& warnings) {
  const SceneSettings& scene = rendering.scene;
  Encoding encoding = encoding_of(rendering, format);
  if (rendering.figure)
    encoding.dpi = rendering.image.width * kMillimetresPerInch / rendering.figure->drawing.width;
  std::ranges::copy(display_warnings(rendering, format, path), std::back_inserter(warnings));
  const Paths paths = face_paths(scene, path);
  const bool is_cross = is_cube(scene) && scene.output.cube_layout == CubeLayout::cross;
  for (int face = 0; const std::filesystem::path& target : paths) {
    const Image image = paths.size() > 1 ? face_of(rendering.image, face++)
                        : is_cross       ? cross_of(rendering.image)
                                         : rendering.image;
    encoding.scene = scene_json_for(scene, target);
    write_encoded(image, encoding, target, files, warnings);
  }
}

/// Writes a cropped picture. No scene is embedded, since the file would then pass for the scene's whole
/// picture.
void write_region(const Rendering& rendering, const std::filesystem::path& path, FileTransaction& files,
                  std::vector<std::string>& warnings) {
  if (image_format_of(path) == nullptr)
    throw Error("{}: a region can be written only as pixels, such as .png or .exr", path.string());
  ImageFormat format = *image_format_of(path);
  format.holds_scene = false;
  write_encoded(rendering.image, encoding_of(rendering, format), path, files, warnings);
}

void write_fits(const Rendering& rendering, const std::filesystem::path& path, FileTransaction& files) {
  for (std::size_t index = 0; const std::filesystem::path& target : files_of(rendering.scene, path)) {
    const std::optional<std::size_t> frequency =
        names_frequency(path) ? std::optional(index++) : std::nullopt;
    files.write(target, fits_of(rendering.measurement.value(), frequency, rendering.scene, target));
  }
}

void write_output(const Rendering& rendering, const std::filesystem::path& path, FileTransaction& files,
                  std::vector<std::string>& warnings) {
  check_output(rendering.scene, path);
  if (rendering.region) return write_region(rendering, path, files, warnings);
  if (is_banner(path)) return files.write(path, banner_text(rendering.scene, path, warnings));
  if (is_fits(path)) return write_fits(rendering, path, files);
  if (is_flux_table(rendering.scene, path))
    return files.write(path, flux_table_header(rendering.scene) + flux_table_rows(rendering));
  if (is_system_file(rendering.scene, path)) return write_system_file(rendering.scene, path, files);
  if (lists_stars(rendering.scene, path)) return files.write(path, star_list(rendering.scene, path));
  if (const ImageFormat* format = image_format_of(path))
    return write_picture(rendering, *format, path, files, warnings);
  if (rendering.figure && extension_of(path) == ".csv" &&
      std::ranges::count(rendering.figure->table, '\n') == 1)
    warnings.push_back(path.string() + ": the figure has no curves to list");
  files.write(path, shapes_of(rendering, extension_of(path)));
}

}  // namespace

bool has_transparent_background(const SceneSettings& scene) {
  const HalftoneSettings* settings = halftone_settings_of(scene.halftone);
  if (settings != nullptr && settings->ground != HalftoneSettings::kFromStyle)
    return !parse_hex_color(settings->ground);
  return scene.style->info().is_transparent;
}

void check_output(const SceneSettings& scene, const std::filesystem::path& path) {
  const std::vector<std::string> extensions = extensions_for(scene);
  if (std::ranges::count(extensions, extension_of(path)) == 0) {
    throw Error("{}: {}; this scene can be written as {}, and a film as .mp4, .webm or .gif", path.string(),
                why_unsupported(scene, path), listed(extensions, "or"));
  }
  if (needs_rays(scene, path)) check_memory(scene, path);
  const Paths paths = files_of(scene, path);
  if (paths.size() > 1 && !names_frequency(path) && (!is_cube(scene) || image_format_of(path) == nullptr))
    throw Error("{}: only the pixels of a picture can be cut into faces", path.string());
  for (const std::filesystem::path& target : paths) check_writable(target);
}

bool needs_rays(const SceneSettings& scene, const std::filesystem::path& path) {
  return !lists_stars(scene, path) && !is_system_file(scene, path) && !is_banner(path);
}

bool needs_measurement(const SceneSettings& scene, const std::filesystem::path& path) {
  return is_fits(path) || is_flux_table(scene, path);
}

bool is_fits(const std::filesystem::path& path) { return extension_of(path) == kFitsExtension; }

Paths files_of(const SceneSettings& scene, const std::filesystem::path& path) {
  if (!names_frequency(path)) return face_paths(scene, path);
  if (!is_fits(path) || !measures_janskys(scene.world, scene.units))
    throw Error("{}: {} is for FITS files in janskys", path.string(), kFrequencyPlaceholder);
  Paths paths;
  for (const double frequency : scene.image.frequencies_from(scene.units.frequency))
    paths.push_back(fill_placeholder(path, kFrequencyPlaceholder, frequency_name(frequency)));
  return paths;
}

std::string png_for_screen(const Rendering& rendering) {
  Encoding encoding = encoding_of(rendering, *image_format_of("screen.png"));
  encoding.settings = {};
  const std::vector<unsigned char> bytes = encode_image(rendering.image, encoding, "the picture").bytes;
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> write_outputs(const Rendering& rendering,
                                       std::span<const std::filesystem::path> paths, int threads,
                                       FileTransaction& files) {
  std::vector<std::string> warnings = rendering.warnings;
  // Jobs check their outputs before they render. This covers the library's callers, and NAME.failed.EXT.
  FilePlan plan(rendering.scene.input_files());
  for (const std::filesystem::path& path : paths) plan.add_outputs(files_of(rendering.scene, path));
  with_threads(threads, [&] {
    std::ranges::copy(result_warnings(rendering), std::back_inserter(warnings));
    for (const std::filesystem::path& path : paths) write_output(rendering, path, files, warnings);
  });
  return warnings;
}

std::vector<std::string> save(const Rendering& rendering, std::span<const std::filesystem::path> paths,
                              int threads) {
  FileTransaction files;
  std::vector<std::string> warnings = write_outputs(rendering, paths, threads, files);
  files.commit();
  return warnings;
}

}  // namespace geodesic::internal
