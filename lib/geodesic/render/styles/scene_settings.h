#pragma once

#include <filesystem>

#include "geodesic/base/files/file_plan.h"
#include "geodesic/base/image/output_settings.h"
#include "geodesic/physics/emitters/jet.h"
#include "geodesic/physics/nbody/system.h"
#include "geodesic/physics/simulation/dump.h"
#include "geodesic/render/animation/animation.h"
#include "geodesic/render/annotations/annotation_settings.h"
#include "geodesic/render/overlay/overlay_settings.h"
#include "geodesic/render/post/post_processing.h"
#include "geodesic/render/sampling/image_settings.h"
#include "geodesic/render/sky/layers.h"
#include "geodesic/render/styles/halftone/halftone_settings.h"
#include "geodesic/render/styles/halftone/print_settings.h"
#include "geodesic/render/styles/style.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

inline constexpr int kSceneVersion = 1;

/// A key that `--set` has changed.
struct SetKey {
  std::string path;
  std::string origin;  ///< What messages call the change.
};

/// Where the keys of a scene came from. No render depends on it.
struct SceneSource {
  std::vector<SetKey> set_keys;
  /// Returns where a key was given, as "file:line:column" or as its `--set`, or nothing if it was left out.
  std::function<std::optional<std::string>(const std::string&)> place_of = [](const std::string&) {
    return std::nullopt;
  };
  std::vector<std::string> assignments = {};  ///< Every change to the scene's text, as KEY.PATH=VALUE.
  /// Returns the keys that were given, after those changes. It is empty for a scene that was not read.
  std::function<std::string()> given_json = {};
};

/// A whole scene as plain structs, with a member for each section of the file. The default is Luminet's
/// plate.
struct SceneSettings {
  World world;  ///< It holds the sections black_hole, camera, disk and solver.
  Jet jet;
  PhysicalUnits units;
  Style style;
  ImageSettings image;
  OutputSettings output;
  AnnotationSettings annotations;
  Halftone halftone;
  PrintSettings print;
  SkySettings sky;
  PostProcessing post;  ///< This is the section `finish`.
  Animation animation;
  SoundSettings sound;
  SystemSettings system;
  WaveSettings waves;
  OverlaySettings overlay;
  TendexSettings tendex;
  std::filesystem::path folder;  ///< The scene's paths are relative to it.
  std::filesystem::path file;    ///< The file that it was read from, if any.

  /// Every file that the scene names, whether or not its style reads it.
  std::vector<FileRole> named_files;
  SceneSource source;
  bool quotes_units = false;  ///< Whether a caption or a label gives a value in physical units.

  /// What messages call the scene.
  std::string name() const { return file.empty() ? "the scene" : file.string(); }

  /// The grid of the picture's pixels.
  Frame frame() const { return frame_of(world, image.width, image.height); }

  /// The source's time in M, now and in the first frame. For a simulation these are the times of its dumps.
  double source_time() const {
    const DumpSeries* series = world.disk->dumps();
    return series == nullptr ? world.clock.now : series->current->header().time;
  }
  double first_source_time() const {
    const DumpSeries* series = world.disk->dumps();
    return series == nullptr ? animation.start : series->first_time;
  }

  /// Whether the picture changes with the clock, while no key changes.
  bool follows_clock() const {
    return world.system || world.disk->info().changes_with_time || style->follows_clock(*this);
  }

  /// Whether this is an instant of a motion-blurred frame, during which the stars may move.
  bool has_star_trails() const {
    return animation.half_instant != 0 && (world.system || !animation.tracks.empty()) &&
           style->info().shows_sky && sky.star_count();
  }
  /// The files that no run of this scene may replace: its own, and those that it names.
  std::vector<FileRole> input_files() const {
    std::vector<FileRole> files = named_files;
    if (!file.empty()) files.push_back({file, "the scene"});
    return files;
  }

  bool has_halftone() const { return halftone_settings_of(halftone) != nullptr; }
  /// Whether annotations are drawn on a camera's picture. A figure draws them in its panels.
  bool has_annotated_picture() const { return annotations.exists() && style->info().is_camera_view; }
  /// Whether the finished picture is made of dots.
  bool has_dots() const { return style->info().draws_dots || has_halftone(); }
};

/// The services of the scene reader that a style needs to derive scenes from its own.
struct SceneEditor {
  /// The scene as it is at its present time, without tracks or sound.
  SceneSettings (*frozen)(SceneSettings scene);
  /// The scene after the changes in a JSON object. Throws if the result is not valid.
  SceneSettings (*changed)(const SceneSettings& scene, const std::string& changes);
  /// The text with the scene's value in place of each {section.key}.
  std::string (*with_values)(const std::string& text, SceneSettings scene);
  /// The scene at a time of its film.
  SceneSettings (*at_time)(SceneSettings scene, double seconds);
};

}  // namespace geodesic::internal
