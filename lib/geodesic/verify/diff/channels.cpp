#include "geodesic/verify/diff/channels.h"

#include <algorithm>

#include "geodesic/base/core/fields.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

struct KnownChannel {
  std::string_view name, in_file;
  Quantity quantity;
};

constexpr std::array<KnownChannel, 14> kChannels = {{
    {"flux", "flux.Y", Quantity::flux},
    {"radius", "radius.Y", Quantity::length},
    {"azimuth", "azimuth.Y", Quantity::angle},
    {"order", "order.Y", Quantity::label},
    {"fate", "fate.Y", Quantity::label},
    {"shift", "shift.Y", Quantity::shift},
    {"delay", "delay.Y", Quantity::length},
    {"sky_x", "sky.X", Quantity::direction},
    {"sky_y", "sky.Y", Quantity::direction},
    {"sky_z", "sky.Z", Quantity::direction},
    {"R", "R", Quantity::color},
    {"G", "G", Quantity::color},
    {"B", "B", Quantity::color},
    {"A", "A", Quantity::alpha},
}};

}  // namespace

Quantity quantity_of(std::string_view name) {
  const auto* found = std::ranges::find(kChannels, name, &KnownChannel::name);
  return found == kChannels.end() ? Quantity::unknown : found->quantity;
}

bool can_be_fitted(const std::vector<std::string>& names) {
  const auto has = [&](const char* name) { return std::ranges::count(names, name) > 0; };
  return has("radius") || (has("sky_x") && has("sky_y") && has("sky_z"));
}

std::string listed_name_of(std::string_view file_channel) {
  const auto* found = std::ranges::find(kChannels, file_channel, &KnownChannel::in_file);
  return std::string(found == kChannels.end() ? file_channel : found->name);
}

std::string channel_list_error(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (is_ignored(name)) continue;
    if (quantity_of(name) == Quantity::unknown) {
      std::vector<std::string> known = names_in(kChannels);
      known.emplace_back("_");
      return "unknown channel " + in_quotes(name) + "; " +
             (name.size() > 1 ? suggestion(name, known) : "expected " + listed(known, "or"));
    }
    if (std::ranges::count(names, name) > 1) return in_quotes(name) + " is listed twice";
  }
  return std::ranges::all_of(names, is_ignored) ? "no channel is left to compare" : "";
}

}  // namespace geodesic::internal
