#pragma once

#include <string_view>

namespace geodesic::internal {

/// A file that is built into the program. embed_folder in lib/cmake/embed.cmake makes lists of them.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace geodesic::internal
