// The manual's pages, split into prose and examples, and the folder in which a reader would try those
// examples.
#pragma once

#include <filesystem>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include "support/files.h"

namespace geodesic::internal {

/// A fenced block of a Markdown file.
struct CodeBlock {
  std::string language;
  std::string text;
};

struct ManualPage {
  std::string path;                ///< Relative to the repository.
  std::vector<std::string> prose;  ///< The lines outside the code blocks.
  std::vector<CodeBlock> blocks;
};

inline ManualPage read_manual_page(const std::string& path) {
  ManualPage page = {.path = path, .prose = {}, .blocks = {}};
  std::istringstream lines(contents_of(in_repository(path)));
  bool in_block = false;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent != std::string::npos && line.substr(indent).starts_with("```")) {
      in_block = !in_block;
      if (in_block) page.blocks.push_back({.language = line.substr(indent + 3), .text = {}});
    } else if (in_block) {
      page.blocks.back().text += line + '\n';
    } else {
      page.prose.push_back(line);
    }
  }
  return page;
}

/// The README and every page in docs/.
inline std::vector<ManualPage> manual_pages() {
  std::vector<ManualPage> pages = {read_manual_page("README.md")};
  for (const std::string& name : files_below("docs", ".md"))
    pages.push_back(read_manual_page("docs/" + name));
  return pages;
}

/// Fills a folder with the files that the manual's examples expect a reader to have.
inline void add_readers_files(const Scratch& folder) {
  std::filesystem::create_directory_symlink(in_repository("docs"), folder / "docs");
  std::filesystem::copy(in_repository("docs/pictures/plate.png"), folder / "plate.png");
  std::filesystem::copy(in_repository("docs/examples/ordinary.frag"), folder / "black-hole.frag");
  std::filesystem::copy(in_repository("scenes/luminet.json"), folder / "plate.json");
  std::filesystem::copy(in_repository("scenes/films/beat.flac"), folder / "song.flac");
  std::filesystem::copy(in_repository("scenes/films/fly-by.chan"), folder / "shot.chan");
  folder.write("nebula.json", R"({"version": 2, "layers": [{"type": "noise"}]})");
}

/// Saves each example whose first line is a comment with a file's name, such as `// my-scene.json`.
inline void save_named_examples(const ManualPage& page, const Scratch& folder) {
  const std::regex named(R"(^// (\S+\.json)\n)");
  for (const CodeBlock& block : page.blocks) {
    if (std::smatch name; std::regex_search(block.text, name, named)) folder.write(name[1], block.text);
  }
}

}  // namespace geodesic::internal
