// The viewer's server. Only this file uses cpp-httplib.
#include <httplib.h>

#include <optional>

#include "geodesic/base/core/error.h"
#include "view/access.h"
#include "view/http_server.h"

namespace cli {
namespace {

constexpr const char* kAddress = "127.0.0.1";
constexpr std::size_t kMaxBodyBytes = std::size_t{16} << 20U;
/// A browser opens up to six connections, and each holds a thread.
constexpr std::size_t kThreads = 12;

/// The body goes through a provider, because the library would otherwise compress it, which only costs time
/// here.
void send(Reply reply, httplib::Response& response) {
  response.status = static_cast<int>(reply.status);
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  if (reply.body.empty()) return;
  const auto body = std::make_shared<std::string>(std::move(reply.body));
  response.set_content_provider(body->size(), reply.type,
                                [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                  return offset <= body->size() && length <= body->size() - offset &&
                                         sink.write(body->data() + offset, length);
                                });
}

Reply reply_of(const std::function<Reply()>& handle) {
  try {
    return handle();
  } catch (const Refusal& refusal) {
    return {.status = refusal.status(), .body = refusal.what()};
  } catch (const std::runtime_error& error) {
    return {.status = HttpStatus::unprocessable, .body = error.what()};
  } catch (const std::bad_alloc&) {
    return {.status = HttpStatus::server_error, .body = "out of memory; try a smaller size"};
  } catch (const std::exception& error) {
    return {.status = HttpStatus::server_error, .body = error.what()};
  }
}

/// Returns the cause if the request must be refused. `prefix` is /TOKEN/.
std::optional<std::string> why_forbidden(const httplib::Request& request, const std::string& prefix) {
  if (request.get_header_value_count("Host") != 1 || !is_loopback_host(request.get_header_value("Host")))
    return "The Host header must name 127.0.0.1, localhost or [::1].";
  const std::size_t origins = request.get_header_value_count("Origin");
  if (origins > 1 || (origins == 1 && !is_loopback_origin(request.get_header_value("Origin"))))
    return "Pages of other sites may not use this viewer.";
  if (!is_same_token(std::string_view(request.path).substr(0, prefix.size()), prefix))
    return "This address lacks the token. Open the whole URL that render-blackhole view printed.";
  // A compressed body could unpack to any size, and a body in chunks does not state its size.
  if (request.has_header("Content-Encoding") || request.has_header("Transfer-Encoding") ||
      request.has_header("Range"))
    return "The viewer takes only plain, whole messages.";
  return std::nullopt;
}

void configure(httplib::Server& server) {
  server.new_task_queue = [] {
    return new httplib::ThreadPool(kThreads);
  };  // NOLINT(*-owning-memory): the server owns it
  server.set_payload_max_length(kMaxBodyBytes);
  server.set_tcp_nodelay(true);
  // The body of a refused request is not read, so its connection cannot serve another.
  server.set_keep_alive_max_count(1);
  // By default the library would share a port that is in use.
  server.set_socket_options([](int socket) {
    const int enabled = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled);
  });
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy",
                               "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action "
                               "'none'; frame-ancestors 'none'"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
}

int bind_port(httplib::Server& server, int port) {
  const int bound = port == 0                             ? server.bind_to_any_port(kAddress)
                    : server.bind_to_port(kAddress, port) ? port
                                                          : -1;
  if (bound >= 0) return bound;
  throw geodesic::internal::Error("--port {}: cannot listen on {}: {}", port, kAddress,
                                  std::generic_category().message(errno));
}

}  // namespace

void serve_on_loopback(int port, const HttpHandlers& handlers) {
  const std::string prefix = '/' + random_token() + '/';
  httplib::Server server;
  configure(server);
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const std::optional<std::string> cause = why_forbidden(request, prefix);
    if (!cause) return httplib::Server::HandlerResponse::Unhandled;
    send({.status = HttpStatus::forbidden, .body = *cause}, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const std::string pattern = prefix + "([a-z.-]{0,40})";
  server.Get(pattern, [&](const httplib::Request& request, httplib::Response& response) {
    send(reply_of([&] { return handlers.get(request.matches[1]); }), response);
  });
  server.Post(pattern, [&](const httplib::Request& request, httplib::Response& response) {
    send(reply_of([&] { return handlers.post(request.matches[1], request.body); }), response);
  });
  handlers.on_listening(fmt::format("http://{}:{}{}", kAddress, bind_port(server, port), prefix));
  server.listen_after_bind();
  throw geodesic::internal::Error("the viewer's server has stopped: {}",
                                  std::generic_category().message(errno));
}

}  // namespace cli
