// Declares each command of the program as a struct of its arguments with a `run` method. arguments.cpp
// defines the flags that fill them in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geodesic/api/files.h"

namespace cli {

// The commands work through the public API. Helpers for text and files, and the few commands that the API
// does not offer, come from inside the library.
using namespace geodesic::internal;

/// The exit statuses, which are those of diff(1).
enum class Status { done = 0, different = 1, error = 2 };

/// The arguments that select a scene and change its keys.
struct SceneArguments {
  std::string path;
  std::vector<std::string> sets;
  std::optional<std::string> size;

  geodesic::Scene open() const;
};

/// Reads the value of `--size WxH`.
std::pair<int, int> parse_size(const std::string& text);

/// The arguments that choose the threads and the instruction set.
struct RunArguments {
  int threads = 0;
  std::string isa = "best";

  geodesic::Options resolve() const;
};

struct RenderCommand {
  SceneArguments scene;
  RunArguments how;
  std::vector<std::string> outputs;
  std::optional<std::string> seeds, manifest, frames, shard, region;
  bool resume = false;
  bool watch = false;
  bool quiet = false;
  bool stats = false;

  Status run() const;
};

/// Renders a preview whenever the scene is saved, until the program is stopped.
[[noreturn]] void watch_scene(const RenderCommand& command);

struct ViewCommand {
  SceneArguments scene;  ///< Here a shipped scene keeps its name.
  RunArguments how;
  int port = 0;
  bool no_open = false;

  Status run() const;
};

struct MergeCommand {
  std::vector<std::string> parts, outputs;
  RunArguments how;
  bool stats = false;

  Status run() const;
};

struct TraceCommand {
  SceneArguments scene;
  RunArguments how;
  std::vector<std::string> rays;
  std::vector<std::string> pixels;
  std::optional<std::string> rays_file;

  Status run() const;
};

struct ShaderCommand {
  SceneArguments scene;
  RunArguments how;
  std::vector<std::string> outputs;
  bool sky = false;
  bool color = false;
  bool quiet = false;

  Status run() const;
};

struct CaptureCommand {
  std::string path;
  std::vector<std::string> outputs;
  std::optional<std::string> size;
  std::vector<std::string> uniforms, defines, textures, include_dirs;
  std::string probe;
  bool quiet = false;

  Status run() const;
};

struct DiffCommand {
  std::string reference, candidate;
  std::vector<std::string> sets;
  std::optional<std::string> channels, size, rows, report;
  std::string preset = "exact";
  std::optional<std::string> max_ulps, max_abs, max_rel, max_failing, max_flip;
  RunArguments how;
  bool fit = false;
  bool json = false;
  bool quiet = false;

  Status run() const;
};

struct GoldenCommand {
  std::string action, manifest;
  std::vector<std::string> only;
  std::optional<std::string> report, junit;
  RunArguments how;
  bool fit = false;
  bool json = false;
  bool quiet = false;

  Status run() const;
};

struct ImportCommand {
  std::string path, output;

  Status run() const;
};

struct ValidateCommand {
  std::vector<std::string> paths;
  std::vector<std::string> sets;
  bool quiet = false;

  Status run() const;
};

struct InfoCommand {
  SceneArguments scene;
  bool scene_only = false;

  Status run() const;
};

struct SchemaCommand {
  bool markdown = false;

  Status run() const;
};

struct ScenesCommand {
  std::optional<std::string> name, output;

  Status run() const;
};

/// Parses the command line and runs its command. Throws on any error.
Status run_command_line(int count, const char* const* words);

}  // namespace cli
