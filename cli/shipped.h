// The scenes that come with the program.
#pragma once

#include <string>

namespace cli {

/// The path of the shipped scene of that name, unless there is a file of that name or no such scene.
std::string scene_path_of(const std::string& name);

}  // namespace cli
