#include "geodesic/scene/editor/editor_layer.h"

#include <fmt/core.h>

#include "geodesic/base/core/section.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/math/scalar.h"

namespace geodesic::internal {
namespace {

EditorColor within_reason(EditorColor color) {
  for (double& part : color.rgb) part = std::clamp(part, 0.0, 1e6);
  return {color.rgb, std::clamp(color.alpha, 0.0, 1.0)};
}

}  // namespace

bool EditorLayer::uses(const std::string& key) {
  used_.insert(key);
  return has(key);
}

double EditorLayer::number(const std::string& key, double fallback) {
  return uses(key) ? std::clamp(number_at(key), -1e15, 1e15) : fallback;
}

double EditorLayer::share(const std::string& key, double fallback) {
  return std::clamp(number(key, fallback), 0.0, 1.0);
}

int EditorLayer::integer(const std::string& key, int fallback) {
  return static_cast<int>(std::clamp(number(key, fallback), -2147483647.0, 2147483647.0));
}

int EditorLayer::seed(const std::string& key, int fallback) {
  return static_cast<int>(static_cast<std::uint64_t>(static_cast<std::int64_t>(number(key, fallback))) &
                          0x7fffffffU);
}

double EditorLayer::angle(const std::string& key, double fallback) {
  return std::remainder(number(key, fallback), 360);
}

bool EditorLayer::flag(const std::string& key, bool fallback) { return uses(key) ? flag_at(key) : fallback; }

std::string EditorLayer::text(const std::string& key, const std::string& fallback) {
  return uses(key) ? text_at(key) : fallback;
}

std::string EditorLayer::word(const std::string& key, const std::vector<std::string>& words,
                              const std::string& fallback) {
  std::string given = text(key, fallback);
  if (std::ranges::count(words, given) > 0) return given;
  std::string replacement = replacement_word(words, fallback);
  if (!given.empty())
    warn(key, fmt::format("{} is unknown, and counts as {}, as it does in the editor", in_quotes(given),
                          in_quotes(replacement)));
  return replacement;
}

EditorColor EditorLayer::color(const std::string& key, const Srgb& fallback) {
  return uses(key) ? within_reason(color_at(key, fallback)) : EditorColor{fallback};
}

std::vector<EditorStop> EditorLayer::stops(const std::string& key) {
  std::vector<EditorStop> result = uses(key) ? stops_at(key) : std::vector<EditorStop>();
  for (EditorStop& stop : result) stop = {std::clamp(stop.at, 0.0, 1e15), within_reason(stop.color)};
  if (result.size() < 2) result.clear();
  return result;
}

std::vector<std::string> EditorLayer::names(const std::string& key) {
  std::vector<std::string> result = uses(key) ? names_at(key) : std::vector<std::string>();
  std::erase(result, "");
  return result;
}

void EditorLayer::warn(const std::string& key, const std::string& text) {
  if (warnings_.size() < kMaxWarnings) warnings_.push_back(place_of(key) + ": " + text);
  if (warnings_.size() == kMaxWarnings)
    warnings_.push_back(place_of("") + ": any further warnings are not shown");
}

void EditorLayer::clamp_to_ranges(const FieldTable& fields) {
  for (const Field& field : fields) {
    const auto within = [&](double value) {
      const double clamped = min(max(value, field.info.range.min), field.info.range.max);
      if (clamped != value && field.unused_because.empty())
        warn("", fmt::format("our {} would be {:.4g}, and is limited to {:.4g}", field.key, value, clamped));
      return field.kind == FieldKind::integer
                 ? clamped
                 : parse_number(fmt::format("{:.6g}", clamped)).value_or(clamped) + 0.0;
    };
    if (field.items) {
      for (std::size_t i = 0; i < field.items->size(); ++i)
        clamp_to_ranges(field.items->at(i).current_fields());
      continue;
    }
    FieldValue value = field.get();
    if (const auto* number = std::get_if<double>(&value)) field.set(within(*number));
    auto* numbers = std::get_if<std::vector<double>>(&value);
    if (numbers == nullptr) continue;
    std::ranges::transform(*numbers, numbers->begin(), within);
    field.set(value);
  }
}

void EditorLayer::warn_of_unused() {
  for (const std::string& key : keys()) {
    if (!used_.contains(key)) warn(key, "not carried over");
  }
}

}  // namespace geodesic::internal
