// For commands that messages suggest. The program itself never starts a shell.
#pragma once

#include <string>
#include <string_view>

namespace geodesic::internal {

/// Returns the text as a POSIX shell reads one word, in single quotes if it needs them.
std::string shell_word(std::string_view text);

}  // namespace geodesic::internal
