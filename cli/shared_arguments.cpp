#include "commands.h"
#include "geodesic/core/error.h"
#include "geodesic/core/parallel.h"
#include "geodesic/core/text.h"
#include "geodesic/io/image_file.h"
#include "geodesic/pipeline/scene_io.h"

namespace cli {

SceneSettings SceneArguments::open() const {
  std::vector<Override> overrides = overrides_of(sets);
  if (size) {
    const std::string origin = "--size " + printable(*size);
    const std::vector<std::string> sides = split(lower_case(*size), 'x');
    if (sides.size() != 2) throw Error("{}: expected WIDTHxHEIGHT, as in 1920x1080", origin);
    overrides.push_back({"image.width=" + sides[0], origin});
    overrides.push_back({"image.height=" + sides[1], origin});
  }
  return open_scene(path, overrides);
}

Run RunArguments::resolve() const {
  Run run = {choose_threads(threads), choose_isa(isa)};
  set_codec_threads(run.threads);
  return run;
}

}  // namespace cli
