// Decides who may use the viewer's server. The token keeps out the machine's other users. The checks of
// headers keep out other sites' pages, even one whose name has been pointed at 127.0.0.1 (DNS rebinding).
#pragma once

#include <string>
#include <string_view>

namespace cli {

/// Returns 128 random bits as hexadecimal digits.
std::string random_token();

/// Compares in a time that does not depend on where the texts differ.
bool is_same_token(std::string_view given, std::string_view token);

/// These take the values of the headers `Host` and `Origin`, and accept any port.
bool is_loopback_host(std::string_view host);
bool is_loopback_origin(std::string_view origin);

}  // namespace cli
