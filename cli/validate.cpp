#include "commands.h"
#include "console.h"
#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/error.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/scene/assets.h"
#include "warnings.h"

namespace cli {

Status ValidateCommand::run() const {
  Status status = Status::done;
  for (const std::string& path : paths) {
    try {
      const geodesic::Scene scene = geodesic::open_scene(path, sets);
      check_named_files(ApiAccess::settings_of(scene));
      warn_of_unused_keys(scene);
      for (const std::string& warning : asset_warnings(ApiAccess::settings_of(scene)))
        print_message("warning: " + warning);
      if (!quiet) print_data(path + ": valid\n");
    } catch (const Error& error) {
      print_message(error.what());
      status = Status::error;
    }
  }
  return status;
}

}  // namespace cli
