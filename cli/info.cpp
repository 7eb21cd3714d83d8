#include "commands.h"
#include "console.h"
#include "geodesic/scene/scene_file.h"

namespace cli {

Status InfoCommand::run() const {
  print_data(scene_only ? indented_scene_json(scene.open()) : scene_info(scene.open()));
  return Status::done;
}

}  // namespace cli
