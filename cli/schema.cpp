#include "commands.h"
#include "console.h"
#include "geodesic/scene/scene_file.h"

namespace cli {

Status SchemaCommand::run() const {
  print_data(markdown ? scene_reference() : scene_schema());
  return Status::done;
}

}  // namespace cli
