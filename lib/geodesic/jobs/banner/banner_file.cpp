#include "geodesic/jobs/banner/banner_file.h"

#include <fmt/core.h>

#include <cassert>
#include <set>

#include "geodesic/base/core/embedded_file.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/core/version.h"
#include "geodesic/base/files/files.h"
#include "geodesic/jobs/banner/plate_json.h"
#include "geodesic/render/styles/plate/plate_style.h"

namespace geodesic::internal {
namespace {

/// A browser has to test every parcel several times a second, and a float32 must hold each id.
constexpr int kMostBannerParcels = 5000000;

const std::vector<EmbeddedFile>& script_files() {
  static const std::vector<EmbeddedFile> kFiles = {
#include "geodesic/jobs/banner/script.inc"
  };
  return kFiles;
}

std::string_view script_file(std::string_view name) {
  const auto file = std::ranges::find(script_files(), name, &EmbeddedFile::name);
  assert(file != script_files().end());
  return file->text;
}

/// Appends a module after those that it imports, without its imports and exports. The modules then share one
/// scope, so their names must differ. Each import must be one line.
// NOLINTNEXTLINE(misc-no-recursion): each module is entered once
void append_module(const std::string& name, std::set<std::string>& entered, std::string& script) {
  constexpr std::string_view kExport = "export ";
  if (!entered.insert(name).second) return;
  std::string own;
  for (const std::string& line : split(script_file(name), '\n')) {
    if (line.starts_with("import "))
      append_module(split(split(line, '/').back(), '"').front(), entered, script);
    else
      own += line.substr(line.starts_with(kExport) ? kExport.size() : 0) + '\n';
  }
  script += own;
}

/// The modules become one function, whose text also serves as the script of the worker.
std::string script_of(Json plate) {
  for (const auto& [name, text] : script_files()) {
    if (name.ends_with(".glsl")) plate["shaders"][std::string(name)] = text;
  }
  std::string modules;
  std::set<std::string> entered;
  append_module("main.js", entered, modules);
  return fmt::format(
      "// A moving plate, written by {}, under the MIT licence.\n"
      "// Load this script, and put <black-hole-banner></black-hole-banner> where the plate should be.\n"
      "(function program(plate) {{\n\"use strict\";\n{}start(program, plate);\n}})({});\n",
      program_signature(), modules, plate.dump(-1, ' ', true));
}

}  // namespace

bool is_banner(const std::filesystem::path& path) {
  return extension_of(path) == ".html" || extension_of(path) == ".js";
}

std::optional<std::string> why_no_banner(const SceneSettings& scene) {
  const PlateStyle* style = scene.style->plate();
  const World& world = scene.world;
  if (style == nullptr) return "a web banner shows the plate style, as in the scene luminet-moving";
  const std::array<std::pair<bool, std::string>, 8> obstacles = {{
      {!world.has_spacetime() || !world.disk->info().has_surface, "needs one hole with a thin disk"},
      {!world.solver->info().is_exact, "needs the reference solver"},
      {!world.camera->info().is_planar, "needs a distant or a pinhole camera"},
      {style->parcels == 0 || style->parcels > kMostBannerParcels,
       fmt::format("needs style.parcels from 1 to {}", kMostBannerParcels)},
      {!scene.animation.tracks.empty(), "cannot follow animation.tracks"},
      {scene.has_halftone(), "cannot show a halftone"},
      {scene.has_annotated_picture(), "cannot show annotations"},
      {scene.print.nib || scene.print.dots || scene.print.plotter,
       "cannot follow print.nib, print.dots or print.plotter"},
  }};
  for (const auto& [applies, cause] : obstacles) {
    if (applies) return "a web banner " + cause;
  }
  return std::nullopt;
}

std::string banner_text(const SceneSettings& scene, const std::filesystem::path& path,
                        std::vector<std::string>& warnings) {
  constexpr std::string_view kPlaceholder = "/* The banner's script goes here. */\n";
  // Every instruction set gives the same bits.
  std::string script = script_of(plate_json(scene, choose_isa("best"), warnings));
  if (extension_of(path) == ".js") return script;
  std::string page(script_file("page.html"));
  return page.replace(page.find(kPlaceholder), kPlaceholder.size(), script);
}

}  // namespace geodesic::internal
