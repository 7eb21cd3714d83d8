#include "geodesic/io/gl/includes.h"

#include <algorithm>
#include <regex>
#include <utility>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/io/gl/glsl_tokens.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxShaderBytes = std::size_t{4} << 20U;
constexpr std::size_t kMaxExpandedBytes = 2 * kMaxShaderBytes;
constexpr std::size_t kMaxIncludeDepth = 64;
constexpr std::size_t kMaxIncludes = 10000;

/// GLSL ends a line at a carriage return, a line feed, or both together.
std::string with_plain_line_breaks(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

class IncludeExpander {
 public:
  explicit IncludeExpander(const ShaderJob& job) : job_(job) {
    for (const std::string& folder : job.inputs.include_dirs) {
      if (std::error_code absent; !fs::is_directory(job.inputs.folder / folder, absent))
        throw Error("{}: the include folder {} does not exist", job.name,
                    (job.inputs.folder / folder).string());
    }
    expand(job.source, index_of(job.name));
  }

  const ExpandedShader& result() const { return result_; }

 private:
  std::size_t index_of(const fs::path& path) {
    std::vector<fs::path>& files = result_.files;
    std::error_code absent;
    const auto found = std::ranges::find_if(
        files, [&](const fs::path& known) { return fs::equivalent(known, path, absent); });
    if (found != files.end()) return static_cast<std::size_t>(found - files.begin());
    files.push_back(path);
    return files.size() - 1;
  }

  void add_line(const std::string& line, LineOrigin origin) {
    result_.text += line + '\n';
    result_.lines.push_back(origin);
    if (result_.text.size() > kMaxExpandedBytes)
      throw Error("{}: with its includes it is past the limit of {} MiB", job_.name,
                  kMaxExpandedBytes >> 20U);
  }

  void expand(const std::string& source, std::size_t file) {
    static const std::regex kOnce(R"(^\s{0,80}#\s{0,9}pragma\s{1,9}once\b)");
    static const std::regex kIncludeExtension(R"(^\s{0,80}#\s{0,9}extension\s{1,9}\w{1,40}include)");
    static const std::regex kInclude(R"(^\s{0,80}#\s{0,9}include\s{0,80}["<]([^">]{1,1000})[">])");
    const std::string text = with_plain_line_breaks(source);
    const std::vector<std::string> lines = split(text, '\n');
    const std::vector<std::string> code = split(without_comments(text), '\n');
    open_files_.push_back(file);
    bool is_guarded = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const LineOrigin origin = {file, i + 1};
      const auto matches = [&](const std::regex& pattern, std::smatch& match) {
        return trimmed(code[i]).starts_with('#') &&
               std::regex_search(code[i], match, pattern, std::regex_constants::match_continuous);
      };
      std::smatch match;
      if (matches(kInclude, match)) {
        include(match.str(1), origin);
      } else if (matches(kOnce, match) && !std::exchange(is_guarded, true)) {
        for (const char* directive : {"ifndef", "define"})
          add_line(fmt::format("#{} captured_file_{}", directive, file), origin);
      } else {
        add_line(matches(kIncludeExtension, match) ? "" : lines[i], origin);
      }
    }
    if (is_guarded) add_line("#endif", {file, lines.size()});
    open_files_.pop_back();
  }

  std::optional<fs::path> find_file(std::string name, std::size_t including_file) const {
    std::ranges::replace(name, '\\', '/');
    std::vector<fs::path> folders = {result_.files[including_file].parent_path()};
    for (const std::string& folder : job_.inputs.include_dirs) folders.push_back(job_.inputs.folder / folder);
    for (const fs::path& folder : folders) {
      if (std::error_code absent; fs::is_regular_file(folder / name, absent)) return folder / name;
    }
    return std::nullopt;
  }

  void include(const std::string& name, LineOrigin origin) {
    if (open_files_.size() > kMaxIncludeDepth || ++include_count_ > kMaxIncludes) {
      throw Error("{}:{}: past the limits of {} includes, nested {} deep",
                  result_.files[origin.file].string(), origin.number, kMaxIncludes, kMaxIncludeDepth);
    }
    const std::optional<fs::path> path = find_file(name, origin.file);
    if (!path)
      return add_line("#error " + name + " is neither beside this file nor in an --include-dir", origin);
    // A file that includes itself, by way of others, is skipped as an include guard would skip it.
    const std::size_t file = index_of(*path);
    if (std::ranges::count(open_files_, file) == 0) expand(read_shader_text(*path), file);
  }

  const ShaderJob& job_;
  ExpandedShader result_;
  std::vector<std::size_t> open_files_;
  std::size_t include_count_ = 0;
};

}  // namespace

std::string ExpandedShader::cite_lines(const std::string& log) const {
  const std::vector<std::string> texts = split(text, '\n');
  // Mesa writes "0:12(5): error", NVIDIA "0(12) : error" and others "ERROR: 0:12: ".
  const std::regex place(R"(^(?:ERROR: )?\d{1,3}[:(](\d{1,8})\)?(?:\(\d{1,8}\))? ?: )");
  std::string cited;
  for (const std::string& entry : split(trimmed(log), '\n')) {
    std::smatch match;
    const std::size_t number = std::regex_search(entry, match, place) ? std::stoul(match.str(1)) : 0;
    if (number < 1 || number > lines.size()) {
      cited += fmt::format("\n{}: {}", files[0].string(), match.empty() ? entry : match.suffix().str());
      continue;
    }
    const LineOrigin origin = lines[number - 1];
    cited += fmt::format("\n{}:{}: {}", files[origin.file].string(), origin.number, match.suffix().str());
    if (!texts[number - 1].starts_with("#error")) cited += "\n    " + printable(trimmed(texts[number - 1]));
  }
  return cited;
}

std::string read_shader_text(const fs::path& path) {
  std::string text = read_file(path, kMaxShaderBytes);
  if (text.find('\0') != std::string::npos) throw Error("{}: not UTF-8 text", path.string());
  return text;
}

ExpandedShader expand_includes(const ShaderJob& job) { return IncludeExpander(job).result(); }

}  // namespace geodesic::internal
