#include "geodesic/scene/sections.h"

#include "geodesic/scene/length_unit.h"

namespace geodesic::internal {
namespace {

std::vector<Section> sections_in_m(SceneSettings& scene) {
  return {section("black_hole", "The black hole. Its mass is 1, so lengths and times are in units of M.",
                  scene.world.black_hole),
          section("camera", "Where the picture is taken from.", scene.world.camera),
          section("disk", "The glowing gas around the hole.", scene.world.disk),
          section("jet", "Gas that streams out along the spin axis, for the color style.", scene.jet),
          section("sky", "What lies behind the hole, for the color style.", scene.sky),
          section("units", "The unit of length, and physical units for angles on the sky and for janskys.",
                  scene.units),
          section("solver", "How rays are traced.", scene.world.solver),
          section("style", "How the traced rays become a picture.", scene.style),
          section("finish", "Post-processing for the color style, applied in the order of these keys.",
                  scene.post),
          section("halftone", "Redraws the style's brightness as dots of one ink.", scene.halftone),
          section("print", "How the dots of a plate or a halftone are put on paper.", scene.print),
          section("annotations",
                  "Labels, captions, a scale bar and a legend, for any picture and for a figure's panels.",
                  scene.annotations),
          section("animation", "What turns the scene into a film.", scene.animation),
          section("sound", "An audio file, which animation tracks can follow.", scene.sound),
          section("system",
                  "Several bodies, which move under their gravity. Lengths and times are in the unit of "
                  "their masses.",
                  scene.system),
          section("waves", "The observer of a system's gravitational waves.", scene.waves),
          section("overlay", "What the color style draws of a system.", scene.overlay),
          section("tendex", "A system's tidal field, in red where it stretches and blue where it squeezes.",
                  scene.tendex),
          section("image", "The picture's size, sampling and data channels.", scene.image),
          section("output", "How files are encoded. None of this changes pixel_hash.", scene.output)};
}

}  // namespace

std::vector<Section> sections_of(SceneSettings& scene) {
  std::vector<Section> sections = sections_in_m(scene);
  for (Section& section : sections) section = in_length_unit(std::move(section), scene.units);
  return sections;
}

}  // namespace geodesic::internal
