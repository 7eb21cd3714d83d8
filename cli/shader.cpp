#include "commands.h"
#include "geodesic/core/error.h"

namespace cli {

Status ShaderCommand::run() const { throw Error("{}: this build has no shader solver", scene.path); }

}  // namespace cli
