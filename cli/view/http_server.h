#pragma once

#include <functional>

#include "view/reply.h"

namespace cli {

/// Answers requests for /TOKEN/NAME. Both functions are called from several threads at once, and may throw.
struct HttpHandlers {
  std::function<Reply(const std::string& name)> get;
  std::function<Reply(const std::string& name, const std::string& body)> post;
  std::function<void(const std::string& url)> on_listening;
};

/// Returns a file of the page, which is built into the program. An empty name stands for index.html.
Reply page_file(const std::string& name);

/// Serves on 127.0.0.1 until the program is stopped. Port 0 takes a free one.
[[noreturn]] void serve_on_loopback(int port, const HttpHandlers& handlers);

}  // namespace cli
