#include <vector>

#include "geodesic/base/core/embedded_file.h"
#include "view/http_server.h"

namespace cli {

Reply page_file(const std::string& name) {
  static const std::vector<geodesic::internal::EmbeddedFile> kFiles = {
#include "cli/view/page.inc"
  };
  const std::string wanted = name.empty() ? "index.html" : name;
  for (const auto& file : kFiles) {
    if (file.name != wanted) continue;
    const std::string type = wanted.ends_with(".js") ? "javascript" : wanted.substr(wanted.rfind('.') + 1);
    return {.type = "text/" + type + "; charset=utf-8", .body = std::string(file.text)};
  }
  throw Refusal(HttpStatus::not_found, "The viewer has no such file.");
}

}  // namespace cli
