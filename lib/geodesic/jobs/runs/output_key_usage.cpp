#include "geodesic/jobs/runs/output_key_usage.h"

#include "geodesic/io/fits/fits_file.h"
#include "geodesic/io/pictures/image_formats.h"
#include "geodesic/io/video/video.h"
#include "geodesic/jobs/banner/banner_file.h"
#include "geodesic/jobs/files/flux_table.h"
#include "geodesic/scene/key_walk.h"

namespace geodesic::internal {
namespace {

using Rules = std::vector<UnusedKeys>;

/// Answers questions about the formats of a request's outputs.
struct OutputFormats {
  const Paths& paths;

  bool has(std::string_view extension) const {
    return std::ranges::count(paths, extension, extension_of) > 0;
  }
  bool has(Codec codec) const {
    return std::ranges::any_of(paths, [codec](const std::filesystem::path& path) {
      return image_format_of(path) != nullptr && image_format_of(path)->codec == codec;
    });
  }
  bool has_video() const { return std::ranges::any_of(paths, is_video); }
  /// The frames of a video pass through PNG files.
  bool has_png() const { return has(Codec::png) || has_video(); }
  bool has_integers(const OutputSettings& settings) const {
    return has_png() || has(Codec::jpeg) || (has(Codec::tiff) && settings.tiff_type != SampleType::float32);
  }
};

/// The keys of the style that only turn light into the codes of an integer file.
std::vector<std::string> display_keys_of(const SceneSettings& scene) {
  std::vector<std::string> keys;
  for_each_key(scene, [&](const std::string& path, const Field& field) {
    if (path.starts_with("style.") && field.info.first_use == RenderStep::display) keys.push_back(path);
  });
  return keys;
}

Rules format_rules(const OutputFormats& formats, const SceneSettings& scene, bool wants_statistics) {
  const bool has_fits = formats.has(kFitsExtension);
  const bool has_paper = formats.has(".svg") || formats.has(".pdf");
  const bool has_table = std::ranges::any_of(
      formats.paths, [&](const std::filesystem::path& path) { return is_flux_table(scene, path); });
  const bool is_measured = has_fits || has_table || wants_statistics || scene.quotes_units ||
                           scene.style->info().is_page ||
                           scene.world.disk->info().radiometry == Radiometry::specific_intensity ||
                           (scene.image.has_further_maps() && scene.style->info().shows_specific_intensity);
  return {{!formats.has_png(), "no output is a PNG file", {"output.png_type"}},
          {!formats.has(Codec::tiff), "no output is a TIFF file", {"output.tiff_type"}},
          {!formats.has(Codec::jpeg), "no output is a JPEG file", {"output.jpeg_quality"}},
          {!formats.has(Codec::exr),
           "no output is an EXR file",
           {"output.exr_type", "output.exr_compression", "style.passes"}},
          {!formats.has(Codec::exr) && !formats.has(Codec::hdr) &&
               !(formats.has(Codec::tiff) && scene.output.tiff_type == SampleType::float32),
           "no output is a float picture",
           {"output.color_space"}},
          {!formats.has_video(), "no output is a video", {"output.video_quality"}},
          {!formats.has(Codec::exr) && !has_fits && !wants_statistics,
           "only EXR and FITS files hold data channels",
           {"image.channels"}},
          {!formats.has_integers(scene.output) && !scene.has_halftone() && !scene.has_annotated_picture(),
           "it only shapes 8-bit and 16-bit integer files, and no output is one", display_keys_of(scene)},
          {!is_measured,
           "only FITS files and --stats use physical units",
           {"units", "disk.atmosphere", "disk.color_correction"},
           {"units.length"}},
          {!is_measured && scene.image.has_further_maps(),
           "only FITS files and --stats use it",
           {"image.stokes", "image.frequencies"}},
          {!has_fits,
           "no output is a FITS file",
           {"units.source", "units.right_ascension", "units.declination", "units.mjd"}},
          {!has_fits && !wants_statistics && scene.style->info().draws_dots && !scene.has_halftone(),
           "a plate's dots need no antialiasing, and no output is a FITS file",
           {"image.samples"}},
          {!has_paper, "no output is an SVG or PDF file", {"print.title"}},
          {!has_paper && !scene.print.nib && !scene.print.plotter && !scene.has_halftone(),
           "no output is an SVG or PDF file",
           {"print.paper", "print.paper_width", "print.paper_height", "print.orientation", "print.margin"}},
          {!formats.has(".wav"), "no output is a WAV file", {"waves.solar_masses"}},
          {!formats.has(".wav") && !formats.has(".csv") && !scene.style->info().is_page,
           "no output holds the waves",
           {"waves"}},
          {!formats.has(".csv"), "no output is a table", {"system.sample_interval"}}};
}

}  // namespace

std::vector<UnusedKeys> keys_unused_by(const FileRequest& request, const SceneSettings& scene) {
  Rules rules = format_rules({request.outputs}, scene, request.wants_statistics());
  rules.push_back(
      {!request.frames && !scene.animation.is_film() && std::ranges::none_of(request.outputs, is_banner),
       "this render is a still",
       {"animation.fps", "animation.speed", "animation.shutter", "animation.shutter_samples", "style.parcels",
        "style.even_parcels"}});
  rules.push_back({request.frames || OutputFormats{request.outputs}.has_video(),
                   "each frame has its own time",
                   {"animation.time"}});
  rules.push_back({request.seeds.has_value(), "--seeds overrides it", {"sky.seed"}});
  // `--size` gives both sides, so a picture's embedded scene may hold one that was ignored.
  rules.push_back(
      {scene.style->info().is_page, "a figure's height follows from its layout", {"image.height"}});
  rules.push_back({scene.style->info().is_camera_view && !scene.world.camera->faces().empty(),
                   "a cubemap's width follows from image.height",
                   {"image.width"}});
  for (UnusedKeys& rule : rules) rule.is_only_for_set = true;
  return rules;
}

}  // namespace geodesic::internal
