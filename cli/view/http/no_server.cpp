// Stands in for server.cpp in a build without cpp-httplib.
#include "geodesic/base/core/error.h"
#include "view/http_server.h"

namespace cli {

void serve_on_loopback(int /*port*/, const HttpHandlers& /*handlers*/) {
  throw geodesic::internal::Error("this build has no cpp-httplib, which the viewer needs");
}

}  // namespace cli
