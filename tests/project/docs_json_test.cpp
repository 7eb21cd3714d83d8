// Runs every JSON example of the manual: scenes are rendered, and golden manifests are updated and checked.
#include <gmock/gmock.h>

#include "project/docs_pages.h"
#include "support/program.h"

namespace geodesic::internal {
namespace {

/// The first character that is neither white space nor part of a `//` comment, or 0 if there is none.
char first_token_of(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (!line.starts_with("//")) return line.front();
  }
  return 0;
}

/// A block without a language counts if it starts as JSON does, so that a forgotten label hides no example.
bool is_json_example(const CodeBlock& block) {
  const char first = first_token_of(block.text);
  return block.language.starts_with("json") ||
         (block.language.empty() && (first == '{' || first == '[' || first == '"'));
}

/// A warning would mean that the example sets a key without effect, or does not draw all that it asks for.
void expect_clean_run(const std::vector<std::string>& arguments) {
  const Outcome outcome = run_program(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("warning")));
}

void run_json_example(const ManualPage& page, const std::string& json) {
  ASSERT_EQ(first_token_of(json), '{') << "An example must be a whole scene or a whole golden manifest.";
  const Scratch folder;
  add_readers_files(folder);
  save_named_examples(page, folder);
  const std::string file = folder.write("example.json", json);
  if (json.find(R"("cases")") != std::string::npos) {
    expect_clean_run({"golden", "update", file});
    expect_clean_run({"golden", "check", file});
  } else {
    expect_clean_run({file, "--size", "48x24", "-o", folder / "example.png"});
    EXPECT_TRUE(std::filesystem::exists(folder / "example.png"));
  }
}

TEST(Docs, TheirJsonExamplesRun) {
  int count = 0;
  for (const ManualPage& page : manual_pages()) {
    for (const CodeBlock& block : page.blocks) {
      if (!is_json_example(block)) continue;
      SCOPED_TRACE(page.path + ":\n" + block.text);
      run_json_example(page, block.text);
      ++count;
    }
  }
  EXPECT_GE(count, 14);
}

}  // namespace
}  // namespace geodesic::internal
