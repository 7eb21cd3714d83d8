// Arguments that several commands take.
#include "commands.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/image_file.h"

namespace cli {

std::pair<int, int> parse_size(const std::string& text) {
  const std::vector<std::string> parts = split(lower_case(text), 'x');
  const auto side = [&](const std::string& part) {
    const int value = parse_count(part).value_or(0);
    if (parts.size() == 2 && value >= 1 && value <= 65500) return value;
    throw Error("--size {}: expected WIDTHxHEIGHT, as in 1920x1080, each from 1 to 65500", printable(text));
  };
  return {side(parts.front()), side(parts.back())};
}

geodesic::Scene SceneArguments::open() const {
  if (!size) return geodesic::open_scene(path, sets);
  const auto [width, height] = parse_size(*size);
  return geodesic::open_scene_at_size(path, width, height, sets);
}

geodesic::Options RunArguments::resolve() const {
  // This setting is for the whole process, so the library leaves it to the program.
  set_codec_threads(choose_threads(threads));
  return {threads, isa};
}

}  // namespace cli
