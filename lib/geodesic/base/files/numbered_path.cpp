#include "geodesic/base/files/numbered_path.h"

#include <fmt/core.h>

#include <regex>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

const std::regex& frame_placeholder() {
  // A bare %d counts only at the end of a word, so that 100%done.png is an ordinary name.
  static const std::regex kPlaceholder("#+|%(0[1-9])d|%d(?=[[:punct:] ]|$)");
  return kPlaceholder;
}

}  // namespace

bool has_frame_placeholder(const std::filesystem::path& path) {
  return std::regex_search(path.filename().string(), frame_placeholder());
}

int count_frame_placeholders(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  return static_cast<int>(
      std::distance(std::sregex_iterator(name.begin(), name.end(), frame_placeholder()), {}));
}

std::filesystem::path frame_path(const std::filesystem::path& path, int frame) {
  const std::string name = path.filename().string();
  std::string filled;
  auto rest = name.cbegin();
  for (std::smatch match; std::regex_search(rest, name.cend(), match, frame_placeholder());
       rest = match[0].second) {
    const auto digits = match[1].matched        ? std::stol(match.str(1))
                        : match.str()[0] == '#' ? match.length()
                                                : 1;
    filled += fmt::format("{}{:0{}}", match.prefix().str(), frame, digits);
  }
  return path.parent_path() / filled.append(rest, name.cend());
}

std::optional<int> number_in(const std::filesystem::path& pattern, const std::string& name) {
  const std::string pattern_name = pattern.filename().string();
  std::smatch match;
  if (!std::regex_search(pattern_name, match, frame_placeholder()) || !name.starts_with(match.prefix().str()))
    return std::nullopt;
  const auto start = static_cast<std::size_t>(match.position());
  for (std::size_t digits = 1; start + digits <= name.size(); ++digits) {
    const std::optional<int> number = parse_count(std::string_view(name).substr(start, digits));
    if (!number || frame_path(pattern_name, *number) == name) return number;
  }
  return std::nullopt;
}

}  // namespace geodesic::internal
