// The answers of the viewer's server.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>

namespace cli {

enum class HttpStatus : std::uint16_t {
  ok = 200,
  no_content = 204,
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  conflict = 409,
  unprocessable = 422,
  server_error = 500
};

struct Reply {
  HttpStatus status = HttpStatus::ok;
  std::string type = "text/plain; charset=utf-8";
  std::string body = {};
  std::map<std::string, std::string> headers = {};
};

/// A request that is not carried out. The page shows the message.
class Refusal : public std::runtime_error {
 public:
  Refusal(HttpStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}
  HttpStatus status() const { return status_; }

 private:
  HttpStatus status_;
};

}  // namespace cli
