// The man page and shell completion, from the same declarations as --help.
#pragma once

#include <string>
#include <vector>

namespace cli {

struct ArgumentHelp {
  std::vector<std::string> flags;  ///< None for a positional argument.
  std::string value, help;
};

struct CommandHelp {
  std::string name, help;
  std::vector<ArgumentHelp> arguments;
};

/// The first command is the one whose name may be left out.
std::string man_page(const std::string& version, const std::vector<CommandHelp>& commands);
std::string bash_completion(const std::vector<CommandHelp>& commands);

}  // namespace cli
