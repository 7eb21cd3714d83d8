#include "view/access.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <system_error>

#include "geodesic/base/core/text.h"

namespace cli {

std::string random_token() {
  std::array<std::uint64_t, 2> bits = {};
  if (::getentropy(bits.data(), sizeof bits) != 0)
    throw std::system_error(errno, std::generic_category(), "getentropy");
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

bool is_same_token(std::string_view given, std::string_view token) {
  if (given.size() != token.size()) return false;
  unsigned differences = 0;
  for (std::size_t i = 0; i < token.size(); ++i) differences |= static_cast<unsigned>(given[i] != token[i]);
  return differences == 0;
}

bool is_loopback_host(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && geodesic::internal::parse_count(host.substr(colon + 1));
  const std::string name = geodesic::internal::lower_case(has_port ? host.substr(0, colon) : host);
  return name == "127.0.0.1" || name == "localhost" || name == "[::1]";
}

bool is_loopback_origin(std::string_view origin) {
  constexpr std::string_view kScheme = "http://";
  return origin.starts_with(kScheme) && is_loopback_host(origin.substr(kScheme.size()));
}

}  // namespace cli
