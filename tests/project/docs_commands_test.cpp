// Runs the commands of each page of the manual, in order, in a folder of that page's own.
#include <gmock/gmock.h>

#include <regex>

#include "project/docs_pages.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

struct ManualCommand {
  std::string text;  ///< It has no comment.
  int status;        ///< It is 1 if the comment says that the command fails.
};

/// The lines of a page's shell examples that run the program or make a folder.
std::vector<ManualCommand> commands_on(const ManualPage& page) {
  std::vector<ManualCommand> commands;
  for (const CodeBlock& block : page.blocks) {
    if (block.language != "sh") continue;
    std::istringstream lines(std::regex_replace(block.text, std::regex(R"(\\\n)"), ""));
    for (std::string line; std::getline(lines, line);) {
      const std::string command = std::regex_replace(line, std::regex("^build/| +# .*"), "");
      // The viewer runs until it is stopped, and tests/browser has its tests.
      if (command.starts_with("render-blackhole view ")) continue;
      if (command.starts_with("render-blackhole ") || command.starts_with("mkdir "))
        commands.push_back({command, line.ends_with("# fails") ? 1 : 0});
    }
  }
  return commands;
}

/// Makes a render small and a film short, and leaves other commands as they are.
std::string made_quick(std::string command) {
  const std::regex not_a_render(
      "^mkdir |^render-blackhole "
      "(capture|diff|golden|import|info|merge|scenes|schema|shader|trace|validate)");
  if (std::regex_search(command, not_a_render)) return command;
  const bool is_film = std::regex_search(command, std::regex("mp4|webm|#"));
  command = std::regex_replace(command, std::regex(R"( --(size|frames) \S+)"), "");
  command = std::regex_replace(command, std::regex(R"(--seeds \S+)"), "--seeds 1-2");
  return command + " --size 24x12" + (is_film ? " --frames 1-2" : "");
}

TEST(Docs, TheirCommandsRun) {
  // With these variables, `--shard auto` finds itself the only task of a Slurm job array.
  const ProcessOptions job_array = {.environment = {"SLURM_ARRAY_TASK_ID=0", "SLURM_ARRAY_TASK_MIN=0",
                                                    "SLURM_ARRAY_TASK_MAX=0", "SLURM_ARRAY_TASK_COUNT=1"}};
  int count = 0;
  for (const ManualPage& page : manual_pages()) {
    const Scratch folder;
    add_readers_files(folder);
    save_named_examples(page, folder);
    for (const auto& [command, status] : commands_on(page)) {
      const std::string script = R"(render-blackhole() { "$0" "$@"; }; )" + made_quick(command);
      const Outcome outcome =
          run_tool({"env", "-C", folder / ".", "bash", "-c", script, program_path()}, job_array);
      EXPECT_EQ(outcome.status, status) << page.path << ": " << command << '\n' << outcome.err;
      EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("warning"))) << page.path << ": " << command;
      ++count;
    }
  }
  EXPECT_GE(count, 60);
}

}  // namespace
}  // namespace geodesic::internal
