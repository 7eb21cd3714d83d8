// The command `view`. Its server and its page are in view/.
#include <fmt/core.h>

#include <csignal>
#include <system_error>

#include "commands.h"
#include "console.h"
#include "geodesic/api/impl/access.h"
#include "geodesic/base/files/process.h"
#include "geodesic/scene/scene_file.h"
#include "view/http_server.h"
#include "view/routes.h"

namespace cli {
namespace {

void announce(const std::string& url, const std::filesystem::path& folder, bool opens_browser) {
  print_data(url + '\n');
  flush_data();
  print_message(fmt::format("the viewer saves and exports in {}; Ctrl-C stops it", folder.string()));
  try {
    if (opens_browser) start_detached({"xdg-open", url});
  } catch (const std::system_error& error) {
    print_message(fmt::format("cannot start xdg-open ({}), so open the address above yourself",
                              error.code().message()));
  }
}

}  // namespace

Status ViewCommand::run() const {
  const geodesic::Scene first = scene.open();
  const geodesic::Options options = how.resolve();
  ApiAccess::run_of(options);  // It checks them.
  Viewer viewer = {Workspace(scene.path), options, ApiAccess::settings_of(first).source.assignments};
  // A page that is closed in the middle of a reply must not end the program.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  serve_on_loopback(port, {.get = page_file,
                           .post = std::bind_front(handle_request, std::ref(viewer)),
                           .on_listening = [&](const std::string& url) {
                             announce(url, viewer.workspace.folder(), !no_open);
                           }});
}

}  // namespace cli
