#include "geodesic/verify/diff/views.h"

#include <fmt/core.h>

#include <algorithm>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

constexpr int kLongestSide = 2048;
constexpr Srgb kNotFinite = {1, 0, 1};

/// The channels that one view shows, as indices into the pair's channels.
struct Group {
  std::string name;
  std::vector<std::size_t> channels;
  ChannelErrors errors = {};
};

std::vector<Group> groups_of(const Diff& diff) {
  std::vector<Group> groups;
  for (std::size_t c = 0; c < diff.pair.channels.size(); ++c) {
    const ChannelPair& channel = diff.pair.channels[c];
    const ChannelErrors errors =
        diff.result.channels.empty() ? ChannelErrors{} : diff.result.whole.channels[c];
    if (channel.quantity == Quantity::alpha && errors.differing == 0 && !groups.empty()) continue;
    const bool extends_colors =
        c > 0 && c < 3 && groups.back().name + channel.name == std::string("RGB", c + 1);
    if (!extends_colors) groups.push_back({"", {}});
    groups.back().name += channel.name;
    groups.back().channels.push_back(c);
    groups.back().errors.add(errors);
  }
  std::stable_partition(groups.begin(), groups.end(),
                        [](const Group& group) { return group.errors.failing > 0; });
  return groups;
}

bool group_fails_at(const Diff& diff, const Group& group, std::size_t index) {
  return std::ranges::any_of(group.channels, [&](std::size_t c) { return diff.failing[c][index] != 0; });
}

/// Marks the pixels around each pixel in which the group fails, so that isolated failures are easy to see.
/// The result is empty if there are no failures, or too many to overlook.
std::vector<bool> halos_of(const Diff& diff, const Group& group) {
  if (group.errors.failing == 0 ||
      1000 * group.errors.failing > group.channels.size() * diff.pair.size.pixels())
    return {};
  const Size size = diff.pair.size;
  const int reach = std::max(size.width, size.height) / 150 + 1;
  std::vector<bool> halos(size.pixels());
  for (std::size_t index = 0; index < halos.size(); ++index) {
    if (!group_fails_at(diff, group, index)) continue;
    const auto column = static_cast<int>(index % static_cast<std::size_t>(size.width));
    const auto row = static_cast<int>(index / static_cast<std::size_t>(size.width));
    for (int y = std::max(row - reach, 0); y <= std::min(row + reach, size.height - 1); ++y) {
      for (int x = std::max(column - reach, 0); x <= std::min(column + reach, size.width - 1); ++x)
        halos[size.index_of(x, y)] = true;
    }
  }
  return halos;
}

class Painter {
 public:
  Painter(const Diff& diff, const Group& group)
      : diff_(diff), pair_(diff.pair), group_(group), first_(pair_.channels[group.channels[0]]) {
    find_range();
  }

  View view() const {
    const auto side = [&](Size size, Channel ChannelPair::*pixels) {
      return painted(size, [&](int x, int y) { return shade(pixels, x, y); });
    };
    View view = {group_.name,
                 side(pair_.size, &ChannelPair::reference),
                 side(pair_.candidate_size, &ChannelPair::candidate),
                 std::nullopt,
                 fmt::format("{:.4g} to {:.4g}", lowest_, highest_),
                 group_.errors.max_abs};
    if (is_comparable()) view.heat_map = painted(pair_.size, [&](int x, int y) { return heat(x, y); });
    return view;
  }

 private:
  bool is_comparable() const { return pair_.size == pair_.candidate_size; }

  void find_range() {
    for (const std::size_t c : group_.channels) {
      for (int row = 0; row < pair_.size.height; ++row) {
        for (const float value : pair_.channels[c].reference.row(row)) {
          if (!std::isfinite(value)) continue;
          if (!measures_light(first_.quantity)) lowest_ = std::min<double>(lowest_, value);
          highest_ = std::max<double>(highest_, value);
        }
      }
    }
    if (highest_ == lowest_ || pair_.is_encoded(first_)) highest_ = lowest_ + 1;
  }

  double error_at(int x, int y) const {
    double error = 0;
    for (const std::size_t c : group_.channels) {
      const ChannelPair& channel = pair_.channels[c];
      error = std::max(
          error,
          difference_of(channel.quantity, channel.reference.at(x, y), channel.candidate.at(x, y)).absolute);
    }
    return error;
  }

  bool fails_at(int x, int y) const { return group_fails_at(diff_, group_, pair_.size.index_of(x, y)); }

  Srgb shade(Channel ChannelPair::*side, int x, int y) const {
    const ChannelPair* alpha = pair_.is_encoded(first_) ? pair_.find("A") : nullptr;
    Srgb shares = {0, 0, 0};
    for (std::size_t i = 0; i < group_.channels.size(); ++i) {
      const double value = (pair_.channels[group_.channels[i]].*side).at(x, y);
      if (!std::isfinite(value)) return kNotFinite;
      shares[i] = std::clamp((value - lowest_) / (highest_ - lowest_), 0.0, 1.0);
      if (measures_light(first_.quantity) && !pair_.is_encoded(first_)) shares[i] = pow(shares[i], 1 / 2.4);
      if (alpha != nullptr && (alpha->*side).at(x, y) < 1) shares[i] *= (alpha->*side).at(x, y);
    }
    if (group_.channels.size() > 1) return shares;
    return (measures_light(first_.quantity) ? light_map_ : data_map_)->at(shares[0]);
  }

  /// Returns the heat map's colour: shades of blue for errors that pass, and red to yellow for those that
  /// fail.
  Srgb heat(int x, int y) const {
    const double error = error_at(x, y);
    if (std::isinf(error)) return kNotFinite;
    if (!halos_.empty() && halos_[pair_.size.index_of(x, y)] && !fails_at(x, y))
      return srgb_of_code(0x701818);
    if (error == 0 && !fails_at(x, y)) return {0, 0, 0};
    const double level =
        error == 0
            ? 0
            : std::max(1 + log(error / group_.errors.max_abs) * std::numbers::log10e / kHeatDecades, 0.0);
    return fails_at(x, y) ? mixed(srgb_of_code(0xc81e1e), srgb_of_code(0xffe95c), level)
                          : mixed(srgb_of_code(0x0a1428), srgb_of_code(0x3c8ce6), level);
  }

  std::pair<int, int> worst_in_block(Size size, int left, int top, int side) const {
    std::pair worst = {left, top};
    if (side == 1 || !is_comparable()) return worst;
    std::pair<bool, double> largest = {false, 0};
    for (int y = top; y < std::min(top + side, size.height); ++y) {
      for (int x = left; x < std::min(left + side, size.width); ++x) {
        const std::pair badness = {fails_at(x, y), error_at(x, y)};
        if (badness <= largest) continue;
        largest = badness;
        worst = {x, y};
      }
    }
    return worst;
  }

  Image painted(Size size, const std::function<Srgb(int, int)>& color) const {
    const int side = (std::max(size.width, size.height) + kLongestSide - 1) / kLongestSide;
    const int width = (size.width + side - 1) / side;
    const int height = (size.height + side - 1) / side;
    Image image = grey_image(width, height, Channel(width, height));
    for (std::size_t c = 1; c < 3; ++c) image.channels[c].pixels = Channel(width, height);
    parallel_for(static_cast<std::size_t>(height), [&](std::size_t index) {
      const int row = static_cast<int>(index);
      for (int column = 0; column < width; ++column) {
        const auto [x, y] = worst_in_block(size, column * side, row * side, side);
        const Srgb srgb = color(x, y);
        for (std::size_t c = 0; c < 3; ++c)
          image.channels[c].pixels.set(column, row, srgb_to_linear(srgb[c]));
      }
    });
    return image;
  }

  const Diff& diff_;
  const ImagePair& pair_;
  const Group& group_;
  const ChannelPair& first_;
  std::vector<bool> halos_ = halos_of(diff_, group_);
  const Colormap* light_map_ = find_colormap("inferno");
  const Colormap* data_map_ = find_colormap("viridis");
  double lowest_ = 0, highest_ = 0;
};

}  // namespace

std::vector<View> views_of(const Diff& diff, std::size_t max_views) {
  std::vector<View> views;
  for (const Group& group : groups_of(diff)) {
    if (views.size() < max_views) views.push_back(Painter(diff, group).view());
  }
  return views;
}

}  // namespace geodesic::internal
