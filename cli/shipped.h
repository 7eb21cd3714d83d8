// The scenes that come with the program.
#pragma once

#include <optional>
#include <string>

namespace cli {

/// The path of the shipped scene of that name, unless there is a file of that name or no such scene.
std::string scene_path_of(const std::string& name);

/// The shipped scene that was probably meant, if there is no such file.
std::optional<std::string> shipped_name_like(const std::string& path);

}  // namespace cli
